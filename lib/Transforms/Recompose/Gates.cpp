//===- Gates.cpp - Recomposes Swish, HardSwish and Mish -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Hints.h"
#include "Transforms/Recompose/FormulaReader.h"
#include "Transforms/Recompose/Recompose.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Math.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

/// Replaces the root of `read` by the activation `OpT` of `x`.
template <typename OpT>
static LogicalResult activate(FormulaReader &read, Replacement &r, Value x,
                              ArrayRef<Setting> config = {}) {
  if (!read.hasFusableType())
    return r.refuse("it computes in neither float32 nor a 16-bit float");
  if (!read.keepsRankOf(x))
    return r.refuse("a number raises the rank");
  Value y = r.op<OpT>(x, config);
  hintIf(read.isNarrow(), y, attr::kNarrow);
  return r.replaceWith(y);
}

/// Reads `product` as a tensor times the result of a `GateOp`.
template <typename GateOp>
static std::pair<Value, GateOp> readGated(FormulaReader &read, MulOp product) {
  for (unsigned side : {1, 0})
    if (auto gate =
            product ? read.inner<GateOp>(product.getOperand(side)) : GateOp())
      return {product.getOperand(1 - side), gate};
  return {};
}

/// `x * sigmoid(alpha * x)`.
static LogicalResult recomposeSwish(MulOp op, Replacement &r) {
  FormulaReader read(r.in, op);
  auto [x, sigmoid] = readGated<SigmoidOp>(read, op);
  if (!sigmoid)
    return r.refuse("neither factor is a Sigmoid of its own");
  Value input = sigmoid->getOperand(0);
  std::optional<double> alpha;
  if (input == x)
    alpha = 1;
  else if (auto scaled = read.inner<MulOp>(input);
           scaled && llvm::is_contained(scaled->getOperands(), x))
    alpha = read.number(scaled.getA() == x ? scaled.getB() : scaled.getA());
  if (!alpha || !std::isfinite(*alpha))
    return r.refuse("the Sigmoid is of no multiple of the other factor");
  return activate<SwishOp>(read, r, x, {{"alpha", *alpha}});
}

/// `swish(a) * b`, where neither broadcasts.
static LogicalResult recomposeSwiGlu(MulOp op, Replacement &r) {
  FormulaReader read(r.in, op);
  auto [b, swish] = readGated<SwishOp>(read, op);
  if (!swish)
    return r.refuse("neither factor is a Swish of its own");
  std::optional<Shape> shape = r.in.shape(b);
  if (!shape || !(shape == r.in.shape(swish)) || !read.hasFusableType())
    return r.refuse("a factor may broadcast, or they are float64");
  Value y =
      r.op<SwiGLUOp>({swish->getOperand(0), b}, {{"alpha", swish.getAlpha()}});
  hintIf(read.isNarrow(), y, attr::kNarrow);
  return r.replaceWith(y);
}

/// `x * hardsigmoid(x)`.
static LogicalResult recomposeHardSwish(MulOp op, Replacement &r) {
  FormulaReader read(r.in, op);
  auto [x, gate] = readGated<HardSigmoidOp>(read, op);
  if (!gate || gate->getOperand(0) != x || gate.getBeta() != 0.5 ||
      !read.hasFusableType() || !read.isNear(gate.getAlpha(), 1.0 / 6))
    return r.refuse("neither factor is `clip(x / 6 + 0.5)` of the other");
  return activate<HardSwishOp>(read, r, x);
}

/// `x * clip(x + 3, 0, 6) / 6`.
static LogicalResult recomposeRelu6Form(Operation *op, Replacement &r) {
  FormulaReader read(r.in, op);
  // Few products have such a factor, so that is looked for first.
  auto holdsClip = [](Operation *product) {
    return isa_and_present<DivOp, MulOp>(product) &&
           llvm::any_of(product->getOperands(), [](Value factor) {
             return factor.getDefiningOp<ClipOp>() != nullptr;
           });
  };
  if (!holdsClip(op) && !holdsClip(op->getOperand(0).getDefiningOp()) &&
      !holdsClip(op->getOperand(1).getDefiningOp()))
    return r.refuse("no factor is a Clip");
  ScaledProduct y = read.product(op->getResult(0));
  if (!read.hasFusableType() || !y.hasFactors(2) ||
      !read.isNear(y.coefficient, 1.0 / 6))
    return r.refuse("it is not a sixth of a product of two tensors");
  auto isBound = [&](Parameter bound, double number) {
    return r.in.floats(bound) == SmallVector<double>{number};
  };
  for (unsigned side : {0, 1}) {
    Value x = y.factors[side];
    auto clip = read.inner<ClipOp>(y.factors[1 - side]);
    if (clip && isBound(clip.getMin(), 0) && isBound(clip.getMax(), 6) &&
        read.plusNumber(clip.getInput()) == std::pair(x, 3.0))
      return activate<HardSwishOp>(read, r, x);
  }
  return r.refuse("neither factor is `clip(x + 3, 0, 6)` of the other");
}

/// `x * tanh(softplus(x))`.
static LogicalResult recomposeMish(MulOp op, Replacement &r) {
  // From here on the Tanh of `x` is 1, like that of its Softplus.
  constexpr double kLowestThreshold = 10;
  FormulaReader read(r.in, op);
  auto [x, tanh] = readGated<TanhOp>(read, op);
  if (!tanh)
    return r.refuse("neither factor is a Tanh of its own");
  Value curve = tanh->getOperand(0);
  // PyTorch's softplus takes `x` itself above a threshold.
  if (auto choice = read.inner<WhereOp>(curve); choice && choice.getX() == x)
    if (auto test = read.inner<GreaterOp>(choice.getCondition());
        test && test.getA() == x &&
        read.number(test.getB()).value_or(0) >= kLowestThreshold)
      curve = choice.getY();
  auto softplus = read.inner<SoftplusOp>(curve);
  if (!softplus || softplus->getOperand(0) != x)
    return r.refuse("the Tanh is of no Softplus of the other factor");
  return activate<MishOp>(read, r, x);
}

void onnx_ir::populateGateRecompositions(RewritePatternSet &patterns) {
  addPattern(patterns, "recompose-swish", recomposeSwish);
  addPattern(patterns, "recompose-swiglu", recomposeSwiGlu);
  addPattern(patterns, "recompose-hard-swish", recomposeHardSwish);
  addPattern<DivOp, MulOp>(patterns, "recompose-hard-swish",
                           recomposeRelu6Form);
  addPattern(patterns, "recompose-mish", recomposeMish);
}
