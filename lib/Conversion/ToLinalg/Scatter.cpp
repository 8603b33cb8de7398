//===- Scatter.cpp - Scattering, as a gather ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Scatter.h"

#include "Conversion/ToLinalg/Ordering.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

/// The type in which the updates of one element are combined. No sum of
/// integers overflows on the way to their mean.
static Type getWorkingType(Type type, ScatterReduction reduction) {
  if (reduction != ScatterReduction::Mean)
    return type;
  if (isa<FloatType>(type))
    return getComputeType(type);
  return IntegerType::get(type.getContext(),
                          type.getIntOrFloatBitWidth() < 64 ? 64 : 128);
}

static Scalar combine(Emitter &e, ScatterReduction reduction, Scalar old,
                      Scalar update) {
  if (reduction == ScatterReduction::None)
    return update;
  Type type = old.getType();
  Scalar lhs = e.widen(old), rhs = e.convert(update, lhs.getType());
  if (reduction == ScatterReduction::Mul)
    return e.convert(lhs * rhs, type);
  if (reduction == ScatterReduction::Min)
    return e.convert(min(lhs, rhs), type);
  if (reduction == ScatterReduction::Max || type.isInteger(1))
    return e.convert(max(lhs, rhs), type);
  return e.convert(lhs + rhs, type);
}

static Scalar readIndex(Emitter &e, const Tensor &table, ArrayRef<Scalar> at) {
  return e.toIndex(e.extract(table, at));
}

/// Where in `order` the updates of each element of `sizes` start. One more
/// place along `axis` tells where the last ones end.
static Tensor findRuns(Emitter &e, Scalars sizes, int64_t axis,
                       const Tensor &targets, const Tensor &order) {
  sizes[axis] = sizes[axis] + 1;
  return e.generate(sizes, [&](ArrayRef<Scalar> at) {
    Scalar count = targets.sizes[axis];
    for (int64_t other : llvm::seq(targets.rank()))
      if (other != axis && !targets.sizes[other].isSameAs(sizes[other]))
        count = select(at[other] < targets.sizes[other], count, 0);
    Scalar start = bisect(e, 0, count, [&](Scalar place) {
      Scalar source = readIndex(e, order, Axis(axis).replace(at, place));
      return readIndex(e, targets, Axis(axis).replace(at, source)) >= at[axis];
    });
    return e.convert(start, e.getI64Type());
  });
}

Tensor to_linalg::scatter(Emitter &e, const Tensor &data, int64_t axis,
                          const Tensor &targets, const Tensor &updates,
                          ScatterReduction reduction) {
  Axis along(axis);
  auto precedes = [&](ArrayRef<Scalar> first, ArrayRef<Scalar> second) {
    Scalar target = e.extract(targets, first);
    return target < e.extract(targets, second);
  };
  Tensor order =
      sortPositions(e, targets.sizes, along, targets.sizes[axis], precedes);
  Scalars outer(ArrayRef(data.sizes).take_front(targets.rank()));
  Tensor runs = findRuns(e, outer, axis, targets, order);

  Type type = getWorkingType(data.elementType, reduction);
  return e.map(data, data.sizes, [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    ArrayRef<Scalar> lane = at.take_front(targets.rank());
    Scalar begin = readIndex(e, runs, lane);
    Scalar end = readIndex(e, runs, along.replace(lane, at[axis] + 1));
    auto apply = [&](Scalar place, const State &old) {
      Scalar source = readIndex(e, order, along.replace(lane, place));
      Scalar update = e.extract(updates, along.replace(at, source));
      return State{{combine(e, reduction, old.scalars[0], update)}};
    };
    Scalar result =
        e.forLoop(begin, end, {{e.convert(x[0], type)}}, apply).scalars[0];
    if (reduction != ScatterReduction::Mean)
      return result;
    Scalar count = e.convert(end - begin + 1, type);
    return result.isFloat() ? result / count : floorDiv(result, count);
  });
}
