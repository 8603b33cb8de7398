//===- Suppression.cpp - NonMaxSuppression as a loop ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Classical/Masks.h"
#include "Transforms/Decompose/Classical/Repetition.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Image.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::classical;

namespace {
/// The bounds of some boxes along each of the two axes.
struct Boxes {
  /// The last axis of `numbers` has the four that describe a box.
  Boxes(Expr numbers, bool areCentered);

  Expr low[2], high[2], area;
};
} // namespace

Boxes::Boxes(Expr numbers, bool areCentered) {
  Replacement &r = numbers.getReplacement();
  for (int64_t axis : {0, 1}) {
    Expr first = numbers.gather(r.integer(axis), 3);
    Expr second = numbers.gather(r.integer(axis + 2), 3);
    low[axis] = areCentered ? first - second / 2 : minimum(first, second);
    high[axis] = areCentered ? first + second / 2 : maximum(first, second);
  }
  Expr height = high[0] - low[0];
  area = height * (high[1] - low[1]);
}

static Expr overlap(const Boxes &some, const Boxes &others, Expr threshold) {
  auto getSharedLength = [&](int64_t axis) {
    Expr start = maximum(some.low[axis], others.low[axis]);
    return maximum(minimum(some.high[axis], others.high[axis]) - start, 0);
  };
  Expr height = getSharedLength(0);
  Expr shared = height * getSharedLength(1);
  Expr isAbove = shared / (some.area + others.area - shared) > threshold;
  return both(shared > 0, isAbove);
}

/// In each trip, every class of every image picks the best of its `candidates`,
/// and drops those that overlap it. Gives each class's picks in their order,
/// followed by the number of boxes wherever it has run out.
static Expr pickBoxes(NonMaxSuppressionOp op, Expr boxes, Expr scores,
                      Expr candidates) {
  Replacement &r = boxes.getReplacement();
  Expr count = scores.size(2), positions = count.iota();
  Expr limit = readScalar(r, op.getMaxOutputBoxesPerClass());
  Expr turns = minimum(count, maximum(limit, 0)).iota();
  Expr threshold = op.getIouThreshold() ? readScalar(r, op.getIouThreshold())
                                        : scores.scalar(0);
  Expr lanes = scores.sizes({0, 1});
  Boxes all(boxes.unsqueeze(1), op.getCenterPointBox());
  scores = where(isNaN(scores), kInfinity, scores);

  auto pickBest = [&](Expr trip, ArrayRef<Expr> state) {
    Expr isLeft = state[0], picks = state[1], isGone = negation(isLeft);
    Expr best = where(isGone, -kInfinity, scores).max(2);
    Expr pick = where(either(isGone, scores < best), count, positions)
                    .apply<ReduceMinOp>({}, {{"axes", {2}}});
    Expr rows = minimum(pick, count - 1).apply<ExpandOp>(r.integers(4));
    Boxes picked(
        boxes.apply<GatherElementsOp>(rows, {{"axis", 1}}).unsqueeze(2),
        op.getCenterPointBox());
    Expr isCovered = overlap(all, picked, threshold);
    isLeft = both(isLeft, negation(either(isCovered, equal(positions, pick))));
    return Exprs{isLeft, where(equal(turns, trip), pick, picks)};
  };
  Expr numTurns = turns.size(0);
  Expr noPicks = count.apply<ExpandOp>(lanes.concat(numTurns, 0));
  return repeatWhile(
      numTurns, {candidates, noPicks},
      [](ArrayRef<Expr> state) { return state[0]; }, pickBest)[1];
}

static Expr nonMaxSuppression(NonMaxSuppressionOp op, Expr boxes) {
  Replacement &r = boxes.getReplacement();
  Type i64 = r.rewriter.getI64Type();
  Expr scores = boxes.wrap(op.getScores());
  Dim numSelected = boxes.wrap(op.getSelectedIndices()).dim(0);
  if (numSelected == 0 || product(*r.in.shape(scores)) == 0)
    return boxes.wrap(r.integers({0, 3})).filled(0, i64);

  // Most of a detector's boxes score too low in every class, so they are
  // dropped before the loop.
  Expr least, kept;
  if (op.getScoreThreshold())
    least = readScalar(r, op.getScoreThreshold());
  if (least && !(scores.dim(2) == 1)) {
    Expr numClasses = (scores > least).to(i64).sum({0, 1}).squeeze({0, 1});
    kept = findTrue(numClasses > 0).squeeze(1);
    boxes = boxes.gather(kept, 1);
    scores = scores.gather(kept, 2);
  }

  Expr candidates =
      least ? scores > least : scores.sizes().filled(1, r.rewriter.getI1Type());
  Expr picks = pickBoxes(op, boxes, scores, candidates);
  Expr places = findTrue(picks < scores.size(2), numSelected);
  Expr indices = picks.apply<GatherNDOp>(places).unsqueeze(1);
  Expr isIndex = equal(boxes.wrap(r.integers({0, 1, 2})), 2);
  return where(isIndex, kept ? kept.gather(indices) : indices, places);
}

void to_core::populateSuppressionPatterns(RewritePatternSet &patterns) {
  addDecomposition<nonMaxSuppression, Needs::TypesAndRanks>(patterns);
}
