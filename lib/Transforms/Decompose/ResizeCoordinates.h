//===- ResizeCoordinates.h - Where Resize samples ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_RESIZECOORDINATES_H
#define ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_RESIZECOORDINATES_H

#include "Transforms/Decompose/Interpolation.h"

#include "onnx-ir/Dialect/Ops/Image.h"

#include <cmath>

/// The formulas here serve tensors, for the decomposition, and single floats,
/// for a backend that checks whether its own op takes the same samples. They
/// round as ONNX Runtime's do, so the order of their terms matters.
namespace mlir::onnx_ir::sampling {

inline float floor(float x) { return std::floor(x); }
inline float where(bool condition, float chosen, float otherwise) {
  return condition ? chosen : otherwise;
}

/// How Resize changes one axis.
template <typename T>
struct Stretch {
  T from = {}, to = {}, scale = {};
  /// The part that `tf_crop_and_resize` takes, as fractions of the axis.
  T start = {}, end = {};
};

/// `shift + a / b - 0.5`, as if it were rounded only once, since ONNX Runtime
/// takes doubles for it. Few backends have those, so the errors are added back.
template <typename T>
T addQuotient(T shift, T a, T b) {
  // Halves of 12 bits have exact products.
  auto split = [](T whole) {
    T scaled = whole * 4097, high = scaled - (scaled - whole);
    return std::pair<T, T>(high, whole - high);
  };
  T quotient = a / b;
  auto [qHigh, qLow] = split(quotient);
  auto [bHigh, bLow] = split(b);
  T lost = (a - qHigh * bHigh - qHigh * bLow - qLow * bHigh - qLow * bLow) / b;
  auto addTo = [&lost](T lhs, auto rhs) {
    T sum = lhs + rhs, taken = sum - lhs;
    lost = lost + ((lhs - (sum - taken)) - (taken - rhs));
    return sum;
  };
  T sum = addTo(addTo(quotient, shift), -0.5F);
  return sum + lost;
}

/// Where the index `x` of the result lies in the input.
template <typename T>
T locateSample(CoordinateMode mode, const Stretch<T> &stretch, T x) {
  const auto &[from, to, scale, start, end] = stretch;
  switch (mode) {
  case CoordinateMode::HalfPixel:
    return (x + 0.5F) / scale - 0.5F;
  case CoordinateMode::HalfPixelSymmetric: {
    T shift = from / 2 * (-(to / (scale * from)) + 1);
    return addQuotient(shift, x + 0.5F, scale);
  }
  case CoordinateMode::PytorchHalfPixel:
    return where(to < 2, 0, (x + 0.5F) / scale - 0.5F);
  case CoordinateMode::AlignCorners:
    return where(to < 2, 0, x * (from - 1) / (to - 1));
  case CoordinateMode::Asymmetric:
    return x / scale;
  case CoordinateMode::TfHalfPixelForNn:
    return (x + 0.5F) / scale;
  case CoordinateMode::TfCropAndResize:
    break;
  }
  T last = from - 1, middle = (start + end) * 0.5F * last;
  T offset = x * (end - start) * last / (to - 1);
  return where(to < 2, middle, start * last + offset);
}

template <typename T>
T roundToSample(NearestMode mode, T source) {
  T below = floor(source);
  switch (mode) {
  case NearestMode::RoundPreferFloor:
    return below + (source - below > 0.5F);
  case NearestMode::RoundPreferCeil:
    return below + (source - below >= 0.5F);
  case NearestMode::Ceil:
    return below + (source > below);
  case NearestMode::Floor:
    break;
  }
  return below;
}

} // namespace mlir::onnx_ir::sampling

#endif // ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_RESIZECOORDINATES_H
