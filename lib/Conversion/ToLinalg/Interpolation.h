//===- Interpolation.h - Values between samples -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_INTERPOLATION_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_INTERPOLATION_H

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

#include "mlir/Dialect/Math/IR/Math.h"

namespace mlir::onnx_ir::to_linalg {

/// The float that holds every value of `type`, or as many as a float can.
inline Type getBlendType(Type type) {
  if (!type.isInteger())
    return getComputeType(type);
  Builder builder(type.getContext());
  return type.getIntOrFloatBitWidth() < 32 ? builder.getF32Type()
                                           : builder.getF64Type();
}

/// The index of a whole float. A NaN, or one too large for an index, gives an
/// index that is outside of any tensor.
inline Scalar toPosition(Emitter &e, Scalar whole) {
  constexpr double kFar = 0x1p40;
  return e.toIndex(select(whole > -kFar, min(whole, kFar), -kFar));
}

inline Scalar weighLinearly(Scalar offset) {
  return max(1 - offset.apply<math::AbsFOp>(), 0);
}

/// Keys' cubic kernel, whose slope at 1 is `a`.
inline Scalar weighCubically(Scalar offset, double a) {
  Scalar x = offset.apply<math::AbsFOp>();
  Scalar inner = (x - 1) * (((a + 2) * x - 1) * x - 1);
  Scalar outer = a * (x - 1) * (x - 2) * (x - 2);
  return select(x <= 1, inner, select(x < 2, outer, 0));
}

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_INTERPOLATION_H
