//===- Runtime.h - The functions that compiled code calls -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_RUN_RUNTIME_H
#define ONNX_IR_TOOLS_ONNX_IR_RUN_RUNTIME_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::onnx_ir::runner {

/// Addresses by the names that compiled code knows them under.
using Symbols = llvm::StringMap<const void *>;

/// The conversions of 16-bit floats, which not every compiler's library has.
Symbols getRuntimeSymbols();

} // namespace mlir::onnx_ir::runner

#endif // ONNX_IR_TOOLS_ONNX_IR_RUN_RUNTIME_H
