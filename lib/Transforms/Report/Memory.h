//===- Memory.h - The peak of memory in reports -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_REPORT_MEMORY_H
#define ONNX_IR_LIB_TRANSFORMS_REPORT_MEMORY_H

#include "onnx-ir/Transforms/MemoryPlan.h"

#include "llvm/Support/JSON.h"

namespace mlir::onnx_ir {

/// Writes a line with the peak and its op, and one for each of the first few
/// values that it does not count.
void printPeak(const MemoryNeeds &needs, raw_ostream &os);

/// Adds `peak_bytes` and `peak` to the object that is open.
void addPeak(const MemoryNeeds &needs, llvm::json::OStream &stream);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_REPORT_MEMORY_H
