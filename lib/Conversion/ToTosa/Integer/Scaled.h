//===- Scaled.h - Real numbers as integers ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_INTEGER_SCALED_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_INTEGER_SCALED_H

#include "onnx-ir/Conversion/ToTosa/Tensor.h"

namespace mlir::onnx_ir::to_tosa {

using Reals = SmallVector<double>;

/// Runtimes compute scales in `f32`.
inline double roundToFloat(double x) { return static_cast<float>(x); }

/// How signed bytes stand for real numbers.
struct ByteScale {
  /// As QuantizeLinear and DequantizeLinear compute.
  int64_t quantize(double real) const;
  double dequantize(int64_t byte) const;

  double step;
  int64_t zero;
};

/// Real numbers, as `(integers - zeros) * scales`. The integers are signed
/// bytes, or sums in `i32` whose zero point is 0. Null stands for a failure,
/// and each function below hands that on.
struct Scaled {
  explicit operator bool() const { return static_cast<bool>(integers); }
  bool hasBytes() const { return integers && integers.width() == 8; }
  bool hasSums() const { return integers && integers.width() == 32; }
  bool isPerTensor() const { return scales.size() == 1; }
  /// Whether they are exact bytes with one scale.
  bool isPlain() const { return hasBytes() && isPerTensor() && error == 0; }
  bool varies(int64_t only) const { return isPerTensor() || axis == only; }
  /// No number has a greater magnitude.
  double getMagnitude() const {
    return static_cast<double>(reach) * *llvm::max_element(scales);
  }
  Scaled with(Tensor other) const {
    Scaled copy = *this;
    copy.integers = other;
    return copy;
  }

  Tensor integers;
  Reals scales = {1};
  Sizes zeros = {0};
  int64_t axis = 0;
  /// No element of `integers - zeros` has a greater magnitude.
  int64_t reach = UINT8_MAX;
  /// No number is farther from the one that it stands for.
  double error = 0;
  /// Whether numbers were cut off that saturate the layer's result. Nothing
  /// else may then be computed from them.
  bool isCutOff = false;
};

/// `tosa.rescale` is undefined where a product nears 2^30.
inline constexpr int kSumBits = 29;

//===----------------------------------------------------------------------===//
// Changing the scale
//===----------------------------------------------------------------------===//

/// Constants, as sums.
Scaled fromReals(Emitter &e, ArrayRef<double> reals, ArrayRef<int64_t> shape);

/// Splits constants into `count` tensors of bytes whose sum is close to them,
/// for the ops that take only bytes. The least significant comes first.
SmallVector<Scaled, 4> splitIntoDigits(Emitter &e, ArrayRef<double> reals,
                                       ArrayRef<int64_t> shape, int count);

/// Makes all `terms` sums of one scale, with room to add them up.
LogicalResult align(MutableArrayRef<Scaled> terms);
/// The same for a single one.
Scaled toSums(Scaled x);
/// Sums of the scale `unit`, which must leave them `kSumBits` at most.
Scaled inUnits(const Scaled &x, double unit);

/// Rounds to bytes, halves to the even number, and saturates. It may fail.
Tensor requantize(const Scaled &x, ByteScale to);

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

Scaled operator+(Scaled a, Scaled b);
Scaled operator-(Scaled a, Scaled b);
Scaled operator*(Scaled a, Scaled b);
/// A positive factor builds no op.
Scaled operator*(Scaled x, double factor);
Scaled maximum(Scaled a, Scaled b);
Scaled minimum(Scaled a, Scaled b);
Scaled clamp(Scaled x, double low, double high);
/// Keeps the axis, with size 1.
Scaled sumAlong(Scaled x, int64_t axis);
/// For numbers that are 1 at least.
Scaled invert(Scaled x);

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_INTEGER_SCALED_H
