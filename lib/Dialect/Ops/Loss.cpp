//===- Loss.cpp - Losses of classifiers -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Loss.h"

#include "Dialect/Ops/ExpectedShape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The scores have the shape of the labels, with the classes as axis 1.
static LogicalResult inferLoss(Inference &in, Value scores, Value labels,
                               Value weights, LossReduction reduction,
                               Value loss) {
  if (failed(in.requireRankAtLeast(scores, 2)) ||
      failed(in.requireRankAtLeast(labels, 1)))
    return failure();
  Dim classes;
  std::optional<Shape> shape = in.shape(scores);
  if (shape) {
    classes = (*shape)[1];
    shape->erase(shape->begin() + 1);
    if (failed(unifyShape(in, labels, "the labels", *shape)))
      return failure();
  }
  if (failed(matchShape(in, weights, "the weights", {&classes})))
    return failure();
  if (reduction != LossReduction::None)
    return in.setRank(loss, 0);
  return shape ? in.setShape(loss, *shape) : in.setShapeLike(loss, labels);
}

LogicalResult NegativeLogLikelihoodLossOp::infer(Inference &in) {
  return inferLoss(in, getInput(), getTarget(), getWeight(), getReduction(),
                   getLoss());
}

LogicalResult SoftmaxCrossEntropyLossOp::infer(Inference &in) {
  if (failed(inferLoss(in, getScores(), getLabels(), getWeights(),
                       getReduction(), getOutput())))
    return failure();
  return in.setShapeLike(getLogProb(), getScores());
}
