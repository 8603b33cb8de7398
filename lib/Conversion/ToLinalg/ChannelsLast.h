//===- ChannelsLast.h - Images with their channels last ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_CHANNELSLAST_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_CHANNELSLAST_H

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::onnx_ir::to_linalg {

/// Moves axis 1 to the end, where a backend can put it in the lanes of a
/// vector.
Tensor moveChannelsLast(Emitter &e, const Tensor &image);

/// The reverse. `keepChannelsLast` puts this transpose off.
Tensor moveChannelsFirst(Emitter &e, const Tensor &image);

/// Sinks each transpose of `moveChannelsFirst` through the ops that work in any
/// layout, so that the next layer's transpose cancels it.
void keepChannelsLast(func::FuncOp function);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_CHANNELSLAST_H
