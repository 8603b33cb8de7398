//===- Suppression.cpp - Picking among boxes that overlap -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Ordering.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"
#include "onnx-ir/Dialect/Ops/Image.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace {
/// The bounds along each of the two axes.
struct Box {
  Scalar area() const { return (high[0] - low[0]) * (high[1] - low[1]); }

  Scalars low, high;
};

/// Goes through each class's boxes from the best down, and fills a list that
/// has room for all that could be picked.
class Suppression {
public:
  Suppression(NonMaxSuppressionOp op, Lowering &l)
      : op(op), l(l), boxes(l.get(op.getBoxes())),
        scores(l.get(op.getScores())) {}

  LogicalResult lower();

private:
  Box readBox(Scalar batch, Scalar index);
  Scalar overlaps(const Box &first, const Box &second);
  Scalar isClear(Scalar batch, Scalar index, const Tensor &picks, Scalar begin,
                 Scalar end);
  State pickInClass(Scalar batch, Scalar label, const State &before);

  NonMaxSuppressionOp op;
  Lowering &l;
  Tensor boxes, scores, order;
  Scalar limit, maxOverlap, minScore;
};
} // namespace

Box Suppression::readBox(Scalar batch, Scalar index) {
  Box box;
  for (int64_t axis : {0, 1}) {
    Scalar first = l.extract(boxes, {batch, index, axis});
    Scalar second = l.extract(boxes, {batch, index, axis + 2});
    bool isCentered = op.getCenterPointBox();
    box.low.push_back(isCentered ? first - second / 2 : min(first, second));
    box.high.push_back(isCentered ? first + second / 2 : max(first, second));
  }
  return box;
}

Scalar Suppression::overlaps(const Box &first, const Box &second) {
  Scalar shared = 1;
  for (int64_t axis : {0, 1}) {
    Scalar low = max(first.low[axis], second.low[axis]);
    shared = shared * max(min(first.high[axis], second.high[axis]) - low, 0);
  }
  Scalar covered = first.area();
  covered = covered + second.area() - shared;
  return (shared > 0) & (shared / covered > maxOverlap);
}

/// Whether a box overlaps none of the picks from `begin` up to `end`.
Scalar Suppression::isClear(Scalar batch, Scalar index, const Tensor &picks,
                            Scalar begin, Scalar end) {
  Box box = readBox(batch, index);
  auto goesOn = [&](const State &state) { return state.scalars[0] < end; };
  auto compare = [&](const State &state) {
    Scalar pick = state.scalars[0];
    Box other = readBox(batch, l.toIndex(l.extract(picks, {pick, 2})));
    return State{{select(overlaps(box, other), end, pick) + 1}};
  };
  return l.whileLoop({{begin}}, goesOn, compare).scalars[0] == end;
}

/// The state is the number of picks, and their list.
State Suppression::pickInClass(Scalar batch, Scalar label,
                               const State &before) {
  Scalar begin = before.scalars[0], numBoxes = scores.sizes[2];
  auto goesOn = [&](const State &state) {
    return (state.scalars[0] - begin < limit) & (state.scalars[1] < numBoxes);
  };
  auto consider = [&](const State &state) {
    Scalar count = state.scalars[0], place = state.scalars[1], next = place + 1;
    Tensor picks = state.tensors[0];
    Scalar index = l.toIndex(l.extract(order, {batch, label, place}));
    Scalar isPicked = isClear(batch, index, picks, begin, count);
    if (!minScore.isNull()) {
      Scalar score = l.extract(scores, {batch, label, index});
      isPicked = isPicked & (score > minScore);
      next = select(score <= minScore, numBoxes, next);
    }
    // The next box overwrites one that is not picked.
    Scalars row = {batch, label, index};
    for (auto [column, entry] : llvm::enumerate(row))
      picks =
          l.insert(l.convert(entry, l.getI64Type()), picks, {count, column});
    return State{{select(isPicked, count + 1, count), next}, {picks}};
  };
  State after = l.whileLoop({{begin, 0}, before.tensors}, goesOn, consider);
  after.scalars.pop_back();
  return after;
}

LogicalResult Suppression::lower() {
  limit = clamp(l.index(op.getMaxOutputBoxesPerClass()), 0, scores.sizes[2]);
  maxOverlap = l.element(op.getIouThreshold(), scores.elementType);
  minScore = l.element(op.getScoreThreshold(), scores.elementType);
  order = sortPositions(l, scores.sizes, Axis(2), scores.sizes[2],
                        [&](ArrayRef<Scalar> first, ArrayRef<Scalar> second) {
                          Scalar score = l.extract(scores, first);
                          return isBelow(l.extract(scores, second), score);
                        });
  Scalar numClasses = scores.sizes[1], numLanes = scores.sizes[0] * numClasses;
  Tensor room = l.fill({numLanes * limit, 3}, l.getI64Type(), 0);
  State picked = l.forLoop(
      0, numLanes, {{0}, {room}}, [&](Scalar lane, const State &before) {
        Scalar batch = lane / numClasses;
        return pickInClass(batch, lane % numClasses, before);
      });
  return l.set(op.getSelectedIndices(),
               l.slice(picked.tensors[0], {0, 0}, {picked.scalars[0], 3}));
}

static LogicalResult lowerSuppression(NonMaxSuppressionOp op, Lowering &l) {
  return Suppression(op, l).lower();
}

namespace mlir::onnx_ir::to_linalg {
void populateSuppressionRules(Rules &rules) { rules.add(lowerSuppression); }
} // namespace mlir::onnx_ir::to_linalg
