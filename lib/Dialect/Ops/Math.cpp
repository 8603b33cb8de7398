//===- Math.cpp - Functions of one number ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Math.h"

#include "Dialect/Ops/Elementwise.h"
#include "Dialect/Ops/Kernels.h"

#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

static LogicalResult evaluateFunction(Inference &in, Operation *op,
                                      double (*function)(double)) {
  return evaluateUnary(in, op, {function});
}

//===----------------------------------------------------------------------===//
// Signs and rounding
//===----------------------------------------------------------------------===//

LogicalResult AbsOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::abs);
}

LogicalResult AbsOp::evaluate(Inference &in) {
  return evaluateUnary(
      in, *this,
      {[](double x) { return std::abs(x); }, [](uint64_t x) { return x; },
       [](int64_t x) { return static_cast<int64_t>(llvm::AbsoluteValue(x)); }});
}

LogicalResult NegOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::negate);
}

LogicalResult NegOp::evaluate(Inference &in) {
  return evaluateUnary(in, *this, {std::negate<>(), std::negate<>()});
}

LogicalResult SignOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::sign);
}

LogicalResult SignOp::evaluate(Inference &in) {
  // Even an integer that a double cannot hold keeps its sign there.
  return evaluateFunction(in, *this, [](double x) -> double {
    return std::isnan(x) ? x : (x > 0) - (x < 0);
  });
}

LogicalResult CeilOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::ceil);
}

LogicalResult CeilOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::ceil);
}

LogicalResult FloorOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::floor);
}

LogicalResult FloorOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::floor);
}

LogicalResult RoundOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::round);
}

LogicalResult RoundOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::nearbyint);
}

//===----------------------------------------------------------------------===//
// Functions whose results have no formula
//===----------------------------------------------------------------------===//

LogicalResult ReciprocalOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, [](double x) { return 1 / x; });
}

LogicalResult SqrtOp::evaluate(Inference &in) {
  return evaluateUnary(in, *this, {[](double x) { return std::sqrt(x); }});
}

LogicalResult ExpOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::exp);
}

LogicalResult Expm1Op::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::expm1);
}

LogicalResult LogOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::log);
}

LogicalResult Log1pOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::log1p);
}

LogicalResult ErfOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::erf);
}

LogicalResult SinOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::sin);
}

LogicalResult CosOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::cos);
}

LogicalResult TanOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::tan);
}

LogicalResult AsinOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::asin);
}

LogicalResult AcosOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::acos);
}

LogicalResult AtanOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::atan);
}

LogicalResult SinhOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::sinh);
}

LogicalResult CoshOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::cosh);
}

LogicalResult TanhOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::tanh);
}

LogicalResult AsinhOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::asinh);
}

LogicalResult AcoshOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::acosh);
}

LogicalResult AtanhOp::evaluate(Inference &in) {
  return evaluateFunction(in, *this, std::atanh);
}
