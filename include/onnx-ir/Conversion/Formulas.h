//===- Formulas.h - Arithmetic of several backends --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_FORMULAS_H
#define ONNX_IR_CONVERSION_FORMULAS_H

#include "onnx-ir/Dialect/OpSupport.h"

/// A `Number` is a backend's integer, whose operators emit ops.
namespace mlir::onnx_ir {

/// The first position that a Slice takes on an axis of `size`, and how many it
/// takes. `step` is not 0, and adding a size to it does not overflow.
template <typename Number>
std::pair<Number, Number> locateSlice(const Number &start, const Number &end,
                                      const Number &step, const Number &size) {
  if (start.isSameAs(0) && end.isSameAs(INT64_MAX) && step.isSameAs(1))
    return {0, size};
  Number rises = step > 0, last = select(rises, size, size - 1);
  auto locate = [&](const Number &bound, const Number &lowest) {
    return clamp(select(bound < 0, bound + size, bound), lowest, last);
  };
  Number first =
      start.isSameAs(0) && rises.isSameAs(1) ? start : locate(start, 0);
  // ONNX Runtime goes to the end for these, in whichever direction it steps.
  Number goesToEnd = (end == INT32_MAX) | (end == INT64_MAX);
  Number stop = select(goesToEnd, select(rises, size, -1),
                       locate(end, select(rises, 0, -1)));
  return {first, max(ceilDiv(stop - first, step), 0)};
}

/// The position that a Pad copies to `position`, on an axis of `size`.
template <typename Number>
Number foldIntoAxis(const Number &position, const Number &size, PadMode mode) {
  if (mode == PadMode::Edge)
    return clamp(position, 0, size - 1);
  if (mode == PadMode::Wrap)
    return floorMod(position, max(size, 1));
  Number period = max(2 * (size - 1), 1), phase = floorMod(position, period);
  return min(phase, period - phase);
}

/// An output of the SplitMix64 generator, which gives them in any order. The
/// key is a `ui64`.
template <typename Number>
Number splitMix(const Number &key, const Number &counter) {
  Number z = key + (counter + 1) * 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

} // namespace mlir::onnx_ir

#endif // ONNX_IR_CONVERSION_FORMULAS_H
