//===- Execution.h - Runs a lowered model once ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_RUN_EXECUTION_H
#define ONNX_IR_TOOLS_ONNX_IR_RUN_EXECUTION_H

#include "Codegen/Stages.h"
#include "onnx-ir/Dialect/TensorData.h"

namespace mlir::onnx_ir::runner {

struct RunOptions {
  codegen::CodegenOptions codegen;
  /// By default, plain loops are optimised only where their data is large.
  std::optional<bool> optimize;
  /// Whether to run several times, and print the least time.
  bool benchmark = false;
};

/// Compiles `module`, which is used up, and runs it on `inputs`.
FailureOr<SmallVector<TensorData>> execute(ModuleOp module,
                                           ArrayRef<TensorData> inputs,
                                           const RunOptions &options,
                                           TimingScope &timing);

} // namespace mlir::onnx_ir::runner

#endif // ONNX_IR_TOOLS_ONNX_IR_RUN_EXECUTION_H
