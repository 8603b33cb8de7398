//===- Scores.cpp - What the classical predictors share -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Classical/Scores.h"

#include "Transforms/Decompose/Classical/Masks.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;

Expr classical::getSamples(Expr features) {
  if (features.rank() == 1)
    features = features.unsqueeze(0);
  return features.elementType().isF64()
             ? features
             : features.to(Float32Type::get(features.getContext()));
}

Expr classical::addFirstClass(Expr scores, double total) {
  return (scores.scalar(total) - scores).concat(scores, 1);
}

/// With `skipsZeros`, a score that is about 0 takes no share.
static Expr softmax(Expr scores, bool skipsZeros) {
  Expr shares = exp(scores - scores.max(1));
  if (skipsZeros)
    shares = where(classical::negation(abs(scores) > 1e-7), 0, shares);
  return shares / shares.sum(1);
}

/// The normal quantile, by Winitzki's approximation as in other runtimes.
static Expr probit(Expr probability) {
  constexpr double kFit = 0.147;
  Expr x = probability * 2 - 1, below = -x + 1;
  Expr logarithm = log(below * (x + 1));
  Expr shift = logarithm / 2 + 2 / (llvm::numbers::pi * kFit);
  Expr squared = square(shift);
  Expr size = sqrt((sqrt(squared - logarithm / kFit) - shift) * 2);
  Expr isNegative = x < 0;
  return where(isNegative, -size, size);
}

static Expr transformScores(Expr scores, PostTransform transform) {
  switch (transform) {
  case PostTransform::None:
    return scores;
  case PostTransform::Softmax:
  case PostTransform::SoftmaxZero:
    return softmax(scores, transform == PostTransform::SoftmaxZero);
  case PostTransform::Logistic:
    return scores.apply<SigmoidOp>();
  case PostTransform::Probit:
    return probit(scores);
  }
  llvm_unreachable("unknown transform");
}

Outputs classical::classify(Operation *op, Expr votes, ArrayRef<int64_t> labels,
                            Expr scores, PostTransform transform) {
  Replacement &r = scores.getReplacement();
  if (!(scores.dim(1) == scores.wrap(op->getResult(1)).dim(1)))
    return r.refuse("its tables do not fit the number of its scores");
  Expr winners = votes.apply<ArgMaxOp>({}, {{"axis", 1}, {"keepdims", false}});
  return {Expr(r, r.integers(labels)).gather(winners),
          transformScores(scores, transform)};
}

Expr classical::transformTargets(Expr targets, PostTransform transform) {
  if (targets.dim(1) == 1 && transform != PostTransform::Probit)
    return targets;
  return transformScores(targets, transform);
}
