//===- Trials.h - Finds what lowers, by trying ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_STATUS_TRIALS_H
#define ONNX_IR_TOOLS_ONNX_IR_STATUS_TRIALS_H

#include "mlir/IR/MLIRContext.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::onnx_ir::status {

/// The names of the ops of which some instance is lowered.
struct LoweredOps {
  llvm::StringSet<> linalg, tosa, stablehlo;
};

/// Lowers a plain sample of each operator, and the functions in `files`, which
/// hold IR as the tests do. A part that does not parse or infer is passed over,
/// since many are meant not to.
LoweredOps tryLowerings(MLIRContext &context, ArrayRef<std::string> files);

} // namespace mlir::onnx_ir::status

#endif // ONNX_IR_TOOLS_ONNX_IR_STATUS_TRIALS_H
