//===- Ranking.cpp - Ops that order elements ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Lowering.h"
#include "Conversion/ToLinalg/Ordering.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

/// A NaN wins, as in NumPy.
template <typename OpT>
static LogicalResult lowerArgExtreme(OpT op, Lowering &l) {
  constexpr bool wantsLargest = std::is_same_v<OpT, ArgMaxOp>;
  Tensor data = l.get(op.getData());
  int64_t axis = op.getAxis();
  Scalars sizes = data.sizes;
  SmallVector<AffineExpr> loops = l.getLoops(data.rank()), kept = loops;
  sizes.erase(sizes.begin() + axis);
  kept.erase(kept.begin() + axis);
  l.require((data.sizes[axis] > 0) | (product(sizes) == 0),
            "the axis has no elements");

  auto beats = [](Scalar x, Scalar y) {
    if (wantsLargest)
      return isBelow(y, x);
    return x.isFloat() ? isBelow(-y, -x) : x < y;
  };
  auto step = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalar next = l.widen(x[0]), best = x[1];
    Scalar wins =
        op.getSelectLastIndex() ? !beats(best, next) : beats(next, best);
    return Scalars{select(wins, next, best),
                   select(wins, l.convert(at[axis], l.getI64Type()), x[2])};
  };
  Type type = getComputeType(data.elementType);
  Access outputs[] = {
      {l.fill(sizes, type, getWorst(l, type, wantsLargest)), kept},
      {l.fill(sizes, l.getI64Type(), 0), kept}};
  Tensor indices = l.generic(data.sizes, Access{data, loops}, outputs, step)[1];
  return l.set(op.getReduced(), l.reshape(indices, l.sizesOf(op.getReduced())));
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
  if (k.isLiteral() && length.isLiteral())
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

static Scalar lookUp(Emitter &e, const Tensor &vector, Scalar position) {
  return e.toIndex(e.extract(vector, position));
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
      Scalar before = lookUp(l, order, place - 1);
      return State{{precedes(before, lookUp(l, order, place))}};
    };
    Scalar isEnd = l.convert((place > 0) & (place == length), l.getI1Type());
    return l
        .ifThen((place > 0) & (place < length), compareNeighbours, {{isEnd}})
        .scalars[0];
  });
  Tensor groups = sumPrefixes(l, startsGroup, Axis(0));
  Scalar numGroups = lookUp(l, groups, length);
  auto findStart = [&](Scalar group) {
    return bisect(l, 0, length, [&](Scalar place) {
      return lookUp(l, groups, place) >= group;
    });
  };
  Tensor firsts = tabulate(l, numGroups, [&](Scalar group) {
    return lookUp(l, order, findStart(group));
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
    return l.extract(x, axis.replace(at, lookUp(l, firsts, axis.pick(at))));
  }));
}

namespace mlir::onnx_ir::to_linalg {
void addRankingRules(Rules &rules) {
  rules.add(lowerArgExtreme<ArgMaxOp>);
  rules.add(lowerArgExtreme<ArgMinOp>);
  rules.add(lowerTopK);
  rules.add(lowerUnique);
}
} // namespace mlir::onnx_ir::to_linalg
