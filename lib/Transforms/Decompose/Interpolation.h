//===- Interpolation.h - Values between samples -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_INTERPOLATION_H
#define ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_INTERPOLATION_H

#include "onnx-ir/Transforms/Expr.h"

namespace mlir::onnx_ir::sampling {

//===----------------------------------------------------------------------===//
// Coordinates and indices
//===----------------------------------------------------------------------===//

Expr operator&(Expr lhs, Expr rhs);
Expr operator|(Expr lhs, Expr rhs);
Expr operator<=(Expr lhs, ExprOrNumber rhs);
Expr operator>=(Expr lhs, ExprOrNumber rhs);

Expr floor(Expr x);
Expr ceil(Expr x);
/// Takes halves away from zero, as C's `round` does.
Expr roundHalfAway(Expr x);
Expr clamp(Expr x, ExprOrNumber lowest, ExprOrNumber highest);

/// The product of the sizes from the axis `first` on.
Expr countElements(Expr x, int64_t first = 0);
/// Gives a vector `count` more axes of size 1, at the back.
Expr toColumn(Expr vector, int64_t count);

/// `i32` if that has ample room for positions up to `count`, and else `i64`.
Type getIndexType(Expr count);

//===----------------------------------------------------------------------===//
// Kernels
//===----------------------------------------------------------------------===//

/// The float that holds every value of `type`, or as many as a float can.
Type getBlendType(Type type);

/// How much a sample counts, by its distance from a point.
class Kernel {
public:
  static Kernel getTriangle() { return Kernel(std::nullopt); }
  /// Keys' kernel, with its slope at the distance 1.
  static Kernel getCubic(double slope) { return Kernel(slope); }

  /// The distance from which on the weight is 0.
  int getRadius() const { return slope ? 2 : 1; }
  Expr weigh(Expr offset) const;

private:
  explicit Kernel(std::optional<double> slope) : slope(slope) {}

  std::optional<double> slope;
};

//===----------------------------------------------------------------------===//
// Pixels
//===----------------------------------------------------------------------===//

/// One of the samples along an axis from which each point takes its value.
struct Tap {
  Expr index;
  /// It has an axis for the channels. Null for the only tap.
  Expr weight = {};
};
using Taps = SmallVector<Tap, 4>;

/// Reads an image of the sizes batch x channels x spatial axes at any points.
/// It keeps the channels of a pixel together, so that one index serves all.
class Pixels {
public:
  /// What lies beyond the edges.
  enum class Outside : uint8_t { Zeros, NearestPixel };

  Pixels(Expr image, Outside outside);

  /// The index of a whole float. NaN gives one that is far below 0.
  Expr toIndex(Expr whole) const;

  /// The taps around coordinates on one spatial axis.
  Taps surround(Expr coordinates, const Kernel &kernel) const;

  /// A weighted pixel of the entries `batch` for each choice of one tap on each
  /// spatial axis. All indices broadcast, and the channels are one more axis.
  SmallVector<Expr> read(Expr batch, ArrayRef<Taps> taps) const;

private:
  Expr image, table;
  /// The width of the zeros around the table's images.
  int border;
  Type indexType;
};

Expr addUp(ArrayRef<Expr> terms);

/// Fails the runs that ask for points of an image that has channels, but no
/// pixels.
Expr requirePixels(Expr image, Expr numPoints);

} // namespace mlir::onnx_ir::sampling

#endif // ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_INTERPOLATION_H
