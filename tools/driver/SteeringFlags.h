//===- SteeringFlags.h - The flags that steer a model -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_DRIVER_STEERINGFLAGS_H
#define ONNX_IR_TOOLS_DRIVER_STEERINGFLAGS_H

#include "mlir/Pass/PassManager.h"

namespace mlir::onnx_ir::driver {

/// Must be called before the command line is parsed.
void registerSteeringFlags();

/// Runs the passes that the flags stand for. Unless `passesFollow`, it then
/// infers what they have changed, so that a contradiction is reported.
LogicalResult applySteeringFlags(Operation *root, bool passesFollow);

} // namespace mlir::onnx_ir::driver

#endif // ONNX_IR_TOOLS_DRIVER_STEERINGFLAGS_H
