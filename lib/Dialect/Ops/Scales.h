//===- Scales.h - Checks of scales and zero points --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_SCALES_H
#define ONNX_IR_LIB_DIALECT_OPS_SCALES_H

#include "onnx-ir/Dialect/Inference.h"

namespace mlir::onnx_ir {

/// Objects unless each scale or zero point may be one for the whole tensor, or,
/// if `weights` is given, one for each of their filters.
LogicalResult checkQuantization(Inference &in, ArrayRef<Value> operands,
                                Value weights = {});

enum class MatrixSide : uint8_t { Left, Right };

/// Scales and zero points go with the rows of a left factor, and with the
/// columns of a right one.
LogicalResult checkFactor(Inference &in, MatrixSide side, Value matrix,
                          ArrayRef<Value> parameters);

/// The rule of an op whose operands are data, a scale and maybe a zero point.
LogicalResult inferScaled(Inference &in, Operation *op, int64_t axis,
                          int64_t blockSize);

/// The axis from the front. Where one scale serves all, it may be any number.
int64_t getScaledAxis(Inference &in, Value input, int64_t axis);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_SCALES_H
