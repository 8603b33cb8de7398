//===- Activation.cpp - Activation functions ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Activation.h"

#include "Dialect/Ops/Elementwise.h"
#include "Dialect/Ops/Kernels.h"

#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

static double elu(double x, double alpha) {
  return x < 0 ? alpha * std::expm1(x) : x;
}

static double softplus(double x) {
  return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x)));
}

static double sigmoid(double x) { return 1 / (1 + std::exp(-x)); }

static double hardSigmoid(double x, double alpha, double beta) {
  return std::clamp(alpha * x + beta, 0.0, 1.0);
}

static double swish(double x, double alpha) { return x * sigmoid(alpha * x); }

static double gelu(double x, GeluApproximation form) {
  using llvm::numbers::inv_sqrt2, llvm::numbers::inv_sqrtpi,
      llvm::numbers::sqrt2;
  if (form == GeluApproximation::None)
    return x / 2 * std::erfc(-x * inv_sqrt2);
  double inner = sqrt2 * inv_sqrtpi * (x + 0.044715 * x * x * x);
  return x / 2 * (1 + std::tanh(inner));
}

/// The evaluator of a unary op that is defined on the reals alone.
static LogicalResult evaluateCurve(Inference &in, Operation *op,
                                   FloatLoop<> curve) {
  return evaluateUnary(in, op, {curve});
}

//===----------------------------------------------------------------------===//
// Rectifiers
//===----------------------------------------------------------------------===//

LogicalResult ReluOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::rectify);
}

LogicalResult ReluOp::evaluate(Inference &in) {
  auto relu = [](auto x) { return std::max<decltype(x)>(x, 0); };
  return evaluateUnary(in, *this, {relu, relu, relu});
}

/// ONNX lets only the slope broadcast, but ONNX Runtime lets both, and models
/// rely on that.
LogicalResult PReluOp::infer(Inference &in) {
  return inferBroadcast(in, *this);
}

LogicalResult PReluOp::evaluate(Inference &in) {
  return evaluateBinary(
      in, *this,
      {[](double x, double slope) { return x < 0 ? x * slope : x; },
       [](uint64_t x, uint64_t) { return x; },
       [](int64_t x, uint64_t slope) {
         return x < 0 ? static_cast<int64_t>(x * slope) : x;
       }});
}

LogicalResult LeakyReluOp::evaluate(Inference &in) {
  double alpha = getAlpha();
  return evaluateCurve(in, *this,
                       [&](double x) { return x < 0 ? alpha * x : x; });
}

LogicalResult ThresholdedReluOp::evaluate(Inference &in) {
  double alpha = getAlpha();
  return evaluateCurve(in, *this, [&](double x) { return x > alpha ? x : 0; });
}

LogicalResult ShrinkOp::evaluate(Inference &in) {
  double bias = getBias();
  double lambd = getLambd();
  return evaluateCurve(in, *this, [&](double x) {
    if (x < -lambd)
      return x + bias;
    return x > lambd ? x - bias : 0;
  });
}

LogicalResult EluOp::evaluate(Inference &in) {
  double alpha = getAlpha();
  return evaluateCurve(in, *this, [&](double x) { return elu(x, alpha); });
}

LogicalResult CeluOp::evaluate(Inference &in) {
  double alpha = getAlpha();
  return evaluateCurve(in, *this, [&](double x) {
    return x < 0 ? alpha * std::expm1(x / alpha) : x;
  });
}

LogicalResult SeluOp::evaluate(Inference &in) {
  double alpha = getAlpha();
  double gamma = getGamma();
  return evaluateCurve(in, *this,
                       [&](double x) { return gamma * elu(x, alpha); });
}

LogicalResult SoftplusOp::evaluate(Inference &in) {
  return evaluateCurve(in, *this, softplus);
}

//===----------------------------------------------------------------------===//
// Sigmoids, and their products with the input
//===----------------------------------------------------------------------===//

LogicalResult SigmoidOp::evaluate(Inference &in) {
  return evaluateCurve(in, *this, sigmoid);
}

LogicalResult HardSigmoidOp::evaluate(Inference &in) {
  double alpha = getAlpha();
  double beta = getBeta();
  return evaluateCurve(in, *this,
                       [&](double x) { return hardSigmoid(x, alpha, beta); });
}

LogicalResult SoftsignOp::evaluate(Inference &in) {
  return evaluateCurve(in, *this,
                       [](double x) { return x / (1 + std::abs(x)); });
}

LogicalResult SwishOp::evaluate(Inference &in) {
  double alpha = getAlpha();
  return evaluateCurve(in, *this, [&](double x) { return swish(x, alpha); });
}

LogicalResult HardSwishOp::evaluate(Inference &in) {
  return evaluateCurve(
      in, *this, [](double x) { return x * hardSigmoid(x, 1.0 / 6, 0.5); });
}

LogicalResult MishOp::evaluate(Inference &in) {
  return evaluateCurve(in, *this,
                       [](double x) { return x * std::tanh(softplus(x)); });
}

LogicalResult GeluOp::evaluate(Inference &in) {
  GeluApproximation form = getApproximate();
  return evaluateCurve(in, *this, [&](double x) { return gelu(x, form); });
}

//===----------------------------------------------------------------------===//
// Gated units
//===----------------------------------------------------------------------===//

static LogicalResult inferGatedUnit(Inference &in, Value gate, Value linear,
                                    Value result) {
  std::optional<Shape> shape = in.shape(gate);
  std::optional<Shape> other = in.shape(linear);
  if (!shape || !other)
    return in.setShapeLike(result, shape ? gate : linear);
  bool agree = shape->size() == other->size();
  for (auto [size, otherSize] : llvm::zip(*shape, *other))
    agree = agree && in.unify(size, otherSize);
  if (!agree)
    return in.error() << "expected inputs of one shape, but found " << gate
                      << " and " << linear;
  return in.setShape(result, *shape);
}

LogicalResult GeGLUOp::infer(Inference &in) {
  return inferGatedUnit(in, getA(), getB(), getY());
}

LogicalResult GeGLUOp::evaluate(Inference &in) {
  GeluApproximation form = getApproximate();
  auto gate = [&](double a, double b) { return gelu(a, form) * b; };
  return evaluateBinary(in, *this, {gate});
}

LogicalResult SwiGLUOp::infer(Inference &in) {
  return inferGatedUnit(in, getA(), getB(), getY());
}

LogicalResult SwiGLUOp::evaluate(Inference &in) {
  double alpha = getAlpha();
  auto gate = [&](double a, double b) { return swish(a, alpha) * b; };
  return evaluateBinary(in, *this, {gate});
}
