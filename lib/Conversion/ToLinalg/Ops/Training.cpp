//===- Training.cpp - Optimizers ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Training.h"

#include "Conversion/ToLinalg/Elementary.h"
#include "Conversion/ToLinalg/Elementwise.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace {
/// What one step reads, for one element of a weight.
struct Step {
  Scalar rate, count, weight, gradient;
  ArrayRef<Scalar> states;
};
} // namespace

/// `update` gives the new weight, and then the new states. It meets a gradient
/// that includes the regularization.
template <typename OpT>
static LogicalResult
lowerOptimizer(OpT op, Lowering &l,
               function_ref<Scalars(const Step &)> update) {
  ValueRange inputs = op.getInputs(), outputs = op.getOutputs();
  size_t numWeights = inputs.size() - outputs.size();
  for (size_t index : llvm::seq(outputs.size())) {
    Value output = outputs[index];
    size_t weight = index % numWeights, kind = index / numWeights;
    SmallVector<Value> sources = {inputs[weight], inputs[numWeights + weight]};
    // A new state depends on no other state, and need not broadcast with one.
    for (size_t i = 2 * numWeights + weight; i < inputs.size(); i += numWeights)
      sources.push_back(inputs[kind == 0 ? i : numWeights + index]);

    Type type = Lowering::elementTypeOf(output);
    Scalar rate = l.element(Value(op.getR()), type);
    Scalar count = l.element(Value(op.getT()), type);
    auto formula = [&](ArrayRef<Scalar> elements) {
      Scalars x;
      for (Scalar element : elements)
        x.push_back(l.convert(element, type));
      Scalar gradient = x[0] * op.getNormCoefficient() + x[1];
      return update({rate, count, x[0], gradient,
                     ArrayRef<Scalar>(x).drop_front(2)})[kind];
    };
    if (failed(lowerFormula(l, output, sources, formula)))
      return failure();
  }
  return success();
}

static LogicalResult lowerAdagrad(AdagradOp op, Lowering &l) {
  return lowerOptimizer(op, l, [&](const Step &step) {
    Scalar rate = step.rate / (step.count * op.getDecayFactor() + 1);
    Scalar squares = step.states[0] + step.gradient * step.gradient;
    Scalar norm = squares.apply<math::SqrtOp>() + op.getEpsilon();
    return Scalars{step.weight - rate * step.gradient / norm, squares};
  });
}

static LogicalResult lowerAdam(AdamOp op, Lowering &l) {
  double alpha = op.getAlpha(), beta = op.getBeta();
  return lowerOptimizer(op, l, [&](const Step &step) {
    Scalar mean = step.states[0] * alpha + step.gradient * (1 - alpha);
    Scalar square = step.gradient * step.gradient;
    Scalar meanSquare = step.states[1] * beta + square * (1 - beta);

    // The share of a running mean that is not its initial zero.
    auto getShare = [&](double decay) {
      Scalar base = l.convert(Scalar(decay), step.count.getType());
      return 1 - power(l, base, step.count);
    };
    Scalar correction = getShare(beta).apply<math::SqrtOp>() / getShare(alpha);
    Scalar rate = step.rate * select(step.count > 0, correction, 1);
    Scalar norm = meanSquare.apply<math::SqrtOp>() + op.getEpsilon();
    Scalar weight = step.weight - rate * (mean / norm);
    return Scalars{weight * (1.0 - op.getNormCoefficientPost()), mean,
                   meanSquare};
  });
}

static LogicalResult lowerMomentum(MomentumOp op, Lowering &l) {
  return lowerOptimizer(op, l, [&](const Step &step) {
    Scalar push =
        select(step.count > 0, step.gradient * op.getBeta(), step.gradient);
    Scalar velocity = step.states[0] * op.getAlpha() + push;
    Scalar direction = op.getMode() == MomentumMode::Nesterov
                           ? step.gradient + velocity * op.getAlpha()
                           : velocity;
    return Scalars{step.weight - step.rate * direction, velocity};
  });
}

namespace mlir::onnx_ir::to_linalg {
void populateTrainingRules(Rules &rules) {
  rules.add(lowerAdagrad);
  rules.add(lowerAdam);
  rules.add(lowerMomentum);
}
} // namespace mlir::onnx_ir::to_linalg
