//===- Ranking.cpp - Ops that order elements ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Ordering.h"
#include "Conversion/ToLinalg/Sums.h"
#include "Conversion/ToLinalg/Tables.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

template <typename OpT>
static LogicalResult lowerArgExtreme(OpT op, Lowering &l) {
  Tensor positions =
      findExtremes(l, l.get(op.getData()), op.getAxis(),
                   std::is_same_v<OpT, ArgMaxOp>, op.getSelectLastIndex());
  return l.set(op.getReduced(),
               l.reshape(positions, l.sizesOf(op.getReduced())));
}

/// Gives the elements of `data` at `positions` along `axis`.
static Tensor takeAlong(Emitter &e, const Tensor &data, Axis axis,
                        const Tensor &positions) {
  return e.map(positions, positions.sizes,
               [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
                 return e.extract(data, axis.replace(at, e.toIndex(x[0])));
               });
}

static LogicalResult lowerTopK(TopKOp op, Lowering &l) {
  Tensor x = l.get(op.getX());
  Axis axis(op.getAxis());
  Scalar k = l.index(op.getK()), length = axis.pick(x.sizes);
  l.require((k >= 0) & (k <= length),
            "'k' must be between 0 and the size of the axis");
  if (!k.isLiteral() || length.isLiteral())
    k = clamp(k, 0, length);
  auto precedes = [&](ArrayRef<Scalar> first, ArrayRef<Scalar> second) {
    Scalar lhs = l.widen(l.extract(x, first));
    Scalar rhs = l.widen(l.extract(x, second));
    return op.getLargest() ? isBelow(rhs, lhs) : isBelow(lhs, rhs);
  };
  Tensor positions = sortPositions(l, x.sizes, axis, k, precedes);
  (void)l.set(op.getIndices(), positions);
  return l.set(op.getValues(), takeAlong(l, x, axis, positions));
}

//===----------------------------------------------------------------------===//
// Unique
//===----------------------------------------------------------------------===//

/// Compares two slices of `data` as words, by their first unequal elements.
static Scalar isSliceBelow(Emitter &e, const Tensor &data, Axis axis,
                           Scalar first, Scalar second) {
  Scalars sizes = axis.replace(data.sizes, 1);
  Scalar count = product(sizes);
  auto compare = [&](Scalar i) {
    Scalars at = delinearize(i, sizes);
    Scalar lhs = e.widen(e.extract(data, axis.replace(at, first)));
    Scalar rhs = e.widen(e.extract(data, axis.replace(at, second)));
    Scalar whenNotBelow = select(isBelow(rhs, lhs), 1, 0);
    return select(isBelow(lhs, rhs), -1, whenNotBelow);
  };
  if (count.isSameAs(1))
    return compare(0) < 0;
  auto isOpen = [&](const State &state) {
    return (state.scalars[0] < count) & (state.scalars[1] == 0);
  };
  auto advance = [&](const State &state) {
    return State{{state.scalars[0] + 1, compare(state.scalars[0])}};
  };
  return e.whileLoop({{0, 0}}, isOpen, advance).scalars[1] < 0;
}

/// A vector of `i64` from a formula of indices.
static Tensor tabulate(Emitter &e, Scalar size,
                       function_ref<Scalar(Scalar)> formula) {
  return e.generate(size, [&](ArrayRef<Scalar> at) {
    return e.convert(formula(at[0]), e.getI64Type());
  });
}

static Tensor sortIntegers(Emitter &e, const Tensor &keys) {
  return sortPositions(e, keys.sizes, Axis(0), keys.sizes[0],
                       [&](ArrayRef<Scalar> first, ArrayRef<Scalar> second) {
                         Scalar key = e.extract(keys, first);
                         return key < e.extract(keys, second);
                       });
}

/// Equal slices are neighbours once sorted, and the first of a group is the one
/// that came first.
static LogicalResult lowerUnique(UniqueOp op, Lowering &l) {
  Tensor x = l.get(op.getX());
  if (isa<ComplexType>(x.elementType))
    return l.refuse("complex numbers have no order");
  if (!op.getAxis())
    x = l.reshape(x, product(x.sizes));
  Axis axis(op.getAxis().value_or(0));
  Scalar length = axis.pick(x.sizes);
  auto precedes = [&](ArrayRef<Scalar> first, ArrayRef<Scalar> second) {
    return isSliceBelow(l, x, axis, first[0], second[0]);
  };
  Tensor order = sortPositions(l, length, Axis(0), length, precedes);

  // The group of each place. One more place, at the end, gives their number.
  Tensor startsGroup = tabulate(l, length + 1, [&](Scalar place) {
    auto compareNeighbours = [&] {
      Scalar before = readIndex(l, order, place - 1);
      return State{{precedes(before, readIndex(l, order, place))}};
    };
    Scalar isEnd = l.convert((place > 0) & (place == length), l.getI1Type());
    return l
        .ifThen((place > 0) & (place < length), compareNeighbours, {{isEnd}})
        .scalars[0];
  });
  Tensor groups = sumPrefixes(l, startsGroup, Axis(0));
  Scalar numGroups = readIndex(l, groups, length);
  auto findStart = [&](Scalar group) {
    return bisect(l, 0, length, [&](Scalar place) {
      return readIndex(l, groups, place) >= group;
    });
  };
  Tensor firsts = tabulate(l, numGroups, [&](Scalar group) {
    return readIndex(l, order, findStart(group));
  });
  Tensor counts = tabulate(l, numGroups, [&](Scalar group) {
    Scalar start = findStart(group);
    return findStart(group + 1) - start;
  });
  // Sorting a permutation inverts it.
  Tensor inverse = takeAlong(l, groups, Axis(0), sortIntegers(l, order));

  if (!op.getSorted()) {
    Tensor byArrival = sortIntegers(l, firsts);
    firsts = takeAlong(l, firsts, Axis(0), byArrival);
    counts = takeAlong(l, counts, Axis(0), byArrival);
    inverse = takeAlong(l, sortIntegers(l, byArrival), Axis(0), inverse);
  }
  (void)l.set(op.getIndices(), firsts);
  (void)l.set(op.getInverseIndices(), inverse);
  (void)l.set(op.getCounts(), counts);
  Scalars sizes = axis.replace(x.sizes, numGroups);
  return l.set(op.getY(), l.generate(sizes, [&](ArrayRef<Scalar> at) {
    return l.extract(x, axis.replace(at, readIndex(l, firsts, axis.pick(at))));
  }));
}

namespace mlir::onnx_ir::to_linalg {
void populateRankingRules(Rules &rules) {
  rules.add(lowerArgExtreme<ArgMaxOp>);
  rules.add(lowerArgExtreme<ArgMinOp>);
  rules.add(lowerTopK);
  rules.add(lowerUnique);
}
} // namespace mlir::onnx_ir::to_linalg
