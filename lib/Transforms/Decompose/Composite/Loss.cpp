//===- Loss.cpp - Losses as gathers and sums ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Loss.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static Expr negativeLogLikelihood(NegativeLogLikelihoodLossOp op, Expr input) {
  Replacement &r = input.getReplacement();
  Expr target = input.wrap(op.getTarget()).to(r.getBuilder().getI64Type());

  // An ignored class may be out of range, and its score need not be finite.
  Expr isIgnored;
  if (std::optional<int64_t> ignored = op.getIgnoreIndex())
    isIgnored = equal(target, r.integer(*ignored));
  auto zeroIgnored = [&](Expr x) {
    return isIgnored ? where(isIgnored, 0, x) : x;
  };
  target = zeroIgnored(target);

  Expr picked =
      input.apply<GatherElementsOp>(target.unsqueeze(1), {{"axis", 1}});
  Expr loss = -picked.squeeze(1).widened();
  Expr weights;
  if (op.getWeight()) {
    weights = input.wrap(op.getWeight()).gather(target).widened();
    loss = loss * weights;
  }
  loss = zeroIgnored(loss);

  if (op.getReduction() == LossReduction::None)
    return loss;
  Setting toScalar("keepdims", false);
  Expr total = loss.apply<ReduceSumOp>({}, toScalar);
  if (op.getReduction() == LossReduction::Sum)
    return total;
  if (!weights)
    weights = target.sizes().filled(1, loss.elementType());
  return total / zeroIgnored(weights).apply<ReduceSumOp>({}, toScalar);
}

static Outputs softmaxCrossEntropy(SoftmaxCrossEntropyLossOp op, Expr scores) {
  Expr logProbabilities = scores.apply<LogSoftmaxOp>({}, {{"axis", 1}});
  return {logProbabilities.apply<NegativeLogLikelihoodLossOp>(
              {op.getLabels(), op.getWeights()},
              {{"reduction", op.getReduction()},
               {"ignore_index", op.getIgnoreIndexAttr()}}),
          logProbabilities};
}

void composite::populateLossPatterns(RewritePatternSet &patterns) {
  addDecomposition<negativeLogLikelihood>(patterns);
  addDecomposition<softmaxCrossEntropy, Needs::Nothing>(patterns);
}
