//===- Execution.h - Runs a lowered model once ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_RUN_EXECUTION_H
#define ONNX_IR_TOOLS_ONNX_IR_RUN_EXECUTION_H

#include "onnx-ir-run/Ports.h"

#include "mlir/Support/Timing.h"

namespace mlir::onnx_ir::runner {

/// Compiles `module`, which is used up, and runs it on `inputs`. Unless
/// `optimize` decides it, the code is optimised where its data is large.
FailureOr<SmallVector<TensorData>>
execute(ModuleOp module, ArrayRef<TensorData> inputs, ArrayRef<Port> outputs,
        std::optional<bool> optimize, TimingScope &timing);

} // namespace mlir::onnx_ir::runner

#endif // ONNX_IR_TOOLS_ONNX_IR_RUN_EXECUTION_H
