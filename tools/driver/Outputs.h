//===- Outputs.h - Which files a job may write ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_DRIVER_OUTPUTS_H
#define ONNX_IR_TOOLS_DRIVER_OUTPUTS_H

#include "driver/Driver.h"

namespace mlir::onnx_ir::driver {

/// Refuses an output that would replace the input with another kind of content,
/// or whose name stands for another kind.
LogicalResult checkOutputs(const Job &job, bool inputIsModel);

/// Keeps the passes from writing where the job does.
LogicalResult reserveOutputs(const Job &job, MLIRContext &context);

} // namespace mlir::onnx_ir::driver

#endif // ONNX_IR_TOOLS_DRIVER_OUTPUTS_H
