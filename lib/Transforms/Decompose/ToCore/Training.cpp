//===- Training.cpp - Optimizers as arithmetic ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Training.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
/// What one step reads for one weight, all in one element type. The gradient
/// includes the regularization.
struct Step {
  Expr rate, count, weight, gradient;
  SmallVector<Expr, 2> states;
};
} // namespace

/// `update` gives the new weight, and then the new states.
template <typename OpT>
static Outputs optimize(OpT op, Expr rate,
                        function_ref<Outputs(const Step &)> update) {
  Value noSizes = rate.getReplacement().integers({});
  auto toScalar = [&](Expr x) {
    return x.rank() == 0 ? x : x.reshape(noSizes);
  };
  rate = toScalar(rate);
  Expr count = toScalar(rate.wrap(op.getT()));

  ValueRange inputs = op.getInputs();
  Outputs outputs(op->getNumResults());
  // Only the gradients have no output.
  size_t numWeights = inputs.size() - outputs.size();
  for (size_t first : llvm::seq(numWeights)) {
    SmallVector<Expr, 4> own;
    for (size_t i = first; i < inputs.size(); i += numWeights)
      own.push_back(rate.wrap(inputs[i]));
    Type type = own[0].elementType();
    for (Expr x : own)
      if (x.elementType().isF64())
        type = x.elementType();

    Expr weight = own[0].to(type);
    Step step = {rate.to(type),
                 count.to(type),
                 weight,
                 weight * op.getNormCoefficient() + own[1],
                 {}};
    for (Expr state : llvm::drop_begin(own, 2))
      step.states.push_back(state.to(type));
    for (auto [kind, value] : llvm::enumerate(update(step)))
      outputs[kind * numWeights + first] = value;
  }
  return outputs;
}

static Outputs adagrad(AdagradOp op, Expr first) {
  return optimize(op, first, [&](const Step &step) -> Outputs {
    Expr rate = step.rate / (step.count * op.getDecayFactor() + 1);
    Expr squares = step.states[0] + square(step.gradient);
    Expr norm = sqrt(squares) + op.getEpsilon();
    return {step.weight - rate * step.gradient / norm, squares};
  });
}

static Expr updateMean(Expr mean, Expr sample, double decay) {
  Expr kept = mean * decay;
  return kept + sample * (1 - decay);
}

static Outputs adam(AdamOp op, Expr first) {
  return optimize(op, first, [&](const Step &step) -> Outputs {
    Expr mean = updateMean(step.states[0], step.gradient, op.getAlpha());
    Expr meanSquare =
        updateMean(step.states[1], square(step.gradient), op.getBeta());

    // The share of a running mean that is not its initial zero.
    Expr one = step.count.scalar(1);
    auto getShare = [&](double decay) {
      return one - one.scalar(decay).apply<PowOp>(step.count);
    };
    Expr root = sqrt(getShare(op.getBeta()));
    Expr correction = root / getShare(op.getAlpha());
    Expr rate = step.rate * where(step.count > 0, correction, one);
    Expr norm = sqrt(meanSquare) + op.getEpsilon();
    Expr weight = step.weight - rate * (mean / norm);
    return {weight * (1.0 - op.getNormCoefficientPost()), mean, meanSquare};
  });
}

static Outputs momentum(MomentumOp op, Expr first) {
  return optimize(op, first, [&](const Step &step) -> Outputs {
    Expr one = step.count.scalar(1);
    Expr push = step.gradient * where(step.count > 0, op.getBeta(), one);
    Expr velocity = step.states[0] * op.getAlpha() + push;
    Expr direction = op.getMode() == MomentumMode::Nesterov
                         ? step.gradient + velocity * op.getAlpha()
                         : velocity;
    return {step.weight - step.rate * direction, velocity};
  });
}

void to_core::populateTrainingPatterns(RewritePatternSet &patterns) {
  addDecomposition<adagrad>(patterns);
  addDecomposition<adam>(patterns);
  addDecomposition<momentum>(patterns);
}
