//===- Ordering.cpp - Extremes and sorting --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Ordering.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

Scalar to_linalg::getWorst(Emitter &e, Type type, bool wantsLargest) {
  if (isa<FloatType>(type))
    return e.convert(wantsLargest ? -HUGE_VAL : HUGE_VAL, type);
  unsigned width = type.getIntOrFloatBitWidth();
  if (type.isUnsignedInteger() || width == 1)
    return e.convert(wantsLargest ? 0 : -1, type);
  return e.convert(wantsLargest ? llvm::minIntN(width) : llvm::maxIntN(width),
                   type);
}

Scalar to_linalg::isBelow(Scalar lhs, Scalar rhs) {
  if (!lhs.isFloat())
    return lhs < rhs;
  Scalar isNumber = lhs == lhs; // NOLINT(misc-redundant-expression)
  return isNumber & !(rhs <= lhs);
}

Scalar to_linalg::bisect(Emitter &e, Scalar begin, Scalar end,
                         function_ref<Scalar(Scalar)> holds) {
  auto isOpen = [](const State &range) {
    return range.scalars[0] < range.scalars[1];
  };
  auto halve = [&](const State &range) {
    Scalar low = range.scalars[0], high = range.scalars[1];
    Scalar middle = (low + high) >> 1, isPast = holds(middle);
    return State{
        {select(isPast, low, middle + 1), select(isPast, middle, high)}};
  };
  return e.whileLoop({{begin, end}}, isOpen, halve).scalars[0];
}

Tensor to_linalg::sortPositions(Emitter &e, ArrayRef<Scalar> sizes, Axis axis,
                                Scalar count, Precedes precedes) {
  Scalar length = axis.pick(sizes);
  // Only the first `count` places of each run are kept in order.
  auto mergeRuns = [&](Scalar width, const Tensor &order) {
    return e.generate(sizes, [&](ArrayRef<Scalar> at) {
      auto read = [&](Scalar place) {
        return e.extract(order, axis.replace(at, min(place, length - 1)));
      };
      auto overtakes = [&](Scalar place, Scalar other) {
        Scalars first = axis.replace(at, e.toIndex(read(place)));
        return precedes(first, axis.replace(at, e.toIndex(read(other))));
      };
      Scalar rank = axis.pick(at) & (2 * width - 1);
      Scalar left = axis.pick(at) - rank, right = min(left + width, length);
      Scalar numLeft = min(right - left, count);
      Scalar numRight = min(min(width, length - right), count);
      rank = select(rank < count, rank, 0);
      // How many of the items before this place come from the left run.
      Scalar taken = bisect(
          e, max(rank - numRight, 0), min(rank, numLeft), [&](Scalar guess) {
            return overtakes(right + rank - guess - 1, left + guess);
          });
      left = left + taken;
      right = right + rank - taken;
      Scalar isRight = (rank - taken < numRight) &
                       ((taken >= numLeft) | overtakes(right, left));
      return read(select(isRight, right, left));
    });
  };
  Tensor order = e.generate(sizes, [&](ArrayRef<Scalar> at) {
    return e.convert(axis.pick(at), e.getI64Type());
  });
  auto goesOn = [&](const State &state) { return state.scalars[0] < length; };
  auto advance = [&](const State &state) {
    Tensor merged = mergeRuns(state.scalars[0], state.tensors[0]);
    return State{{state.scalars[0] * 2}, {merged}};
  };
  if (length.getConstant().value_or(INT64_MAX) > 1)
    order = e.whileLoop({{1}, {order}}, goesOn, advance).tensors[0];
  return e.slice(order, Scalars(sizes.size(), 0), axis.replace(sizes, count));
}
