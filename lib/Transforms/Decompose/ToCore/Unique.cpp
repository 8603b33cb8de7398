//===- Unique.cpp - Unique as a sort --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Classical/Masks.h"
#include "Transforms/Decompose/Classical/Repetition.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::classical;

/// The positions of a vector's elements in rising order. Equal ones keep their
/// order. Sorting a permutation inverts it.
static Expr argSort(Expr keys) {
  auto sorted = keys.getReplacement().opWithOutputs<TopKOp>(
      2, {keys, keys.size(0)}, {{"axis", 0}, {"largest", false}});
  return keys.wrap(sorted.getIndices());
}

/// A matrix with a row for each slice, in a type that any runtime sorts.
static Expr getRows(Expr x, int64_t axis) {
  SmallVector<int64_t> perm = x.axesFrom(0);
  std::rotate(perm.begin(), perm.begin() + axis, perm.begin() + axis + 1);
  Expr rows = x.transpose(perm).apply<FlattenOp>({}, {{"axis", 1}});
  Type type = x.elementType();
  return type.isInteger() && type.getIntOrFloatBitWidth() < 32
             ? rows.to(IntegerType::get(x.getContext(), 32))
             : rows.widened();
}

/// Orders rows as words, by a stable sort of each column from the last on.
static Expr sortRows(Expr rows) {
  if (rows.dim(1) == 1)
    return argSort(rows.squeeze(1));
  Expr width = rows.size(1);
  return repeat(width, rows.size(0).iota(), [&](Expr trip, Expr order) {
    Expr column = rows.gather(-trip - 1, 1);
    return order.gather(argSort(column.gather(order)));
  });
}

/// Whether each row differs from the one before it. All NaNs are equal.
static Expr findChanges(Expr rows) {
  Expr places = rows.size(0).iota();
  Expr previous = rows.gather(maximum(places - 1, 0));
  Expr isSame = equal(rows, previous);
  if (!rows.elementType().isInteger()) {
    Expr isMissing = isNaN(rows);
    isSame = either(isSame, both(isMissing, isNaN(previous)));
  }
  Expr numChanges = negation(isSame).to(places.elementType()).sum(1).squeeze(1);
  Expr isFirst = equal(places, 0);
  return either(isFirst, numChanges > 0);
}

/// A group ends where the next one starts, and the last at `length`. IREE can
/// fail to schedule a Concat of a size that depends on data.
static Expr findEnds(Expr starts, Expr length) {
  Expr count = starts.size(0), next = count.iota() + 1;
  Expr isLast = equal(next, count);
  return where(isLast, length, starts.gather(where(isLast, 0, next)));
}

/// Equal slices are neighbours once sorted, and the first of a group is the one
/// that came first.
static Outputs unique(UniqueOp op, Expr x) {
  Replacement &r = x.getReplacement();
  if (!op.getAxis())
    x = x.reshape(r.integers(-1));
  int64_t axis = op.getAxis().value_or(0);
  axis += axis < 0 ? *x.rank() : 0;
  Expr length = x.size(axis);
  if (x.dim(axis) == 0 || x.dim(axis) == 1) {
    Expr places = length.iota();
    return {x, places, places, places + 1};
  }

  Expr rows = getRows(x, axis), order = sortRows(rows);
  Expr startsGroup = findChanges(rows.gather(order));
  Expr starts = findTrue(startsGroup, x.wrap(op.getY()).dim(axis)).squeeze(1);
  Expr ends = findEnds(starts, length);
  Expr firsts = order.gather(starts), counts = ends - starts;
  Expr ones = startsGroup.to(order.elementType());
  Expr groups = ones.apply<CumSumOp>(r.integer(0)) - 1;
  Expr inverse = groups.gather(argSort(order));
  if (!op.getSorted()) {
    Expr byArrival = argSort(firsts);
    firsts = firsts.gather(byArrival);
    counts = counts.gather(byArrival);
    inverse = argSort(byArrival).gather(inverse);
  }
  return {x.gather(firsts, axis), firsts, inverse, counts};
}

void to_core::populateUniquePatterns(RewritePatternSet &patterns) {
  addDecomposition<unique, Needs::TypesAndRanks>(patterns);
}
