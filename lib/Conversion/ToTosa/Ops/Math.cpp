//===- Math.cpp - Quotients, roots and other functions --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Math.h"

#include "Conversion/ToTosa/Ops/Elementwise.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Logic.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

/// Whether it shows that `value` is 6.9999995 and not 7: an op near it rounds
/// or compares it. A quotient or a root in TOSA can be off by that much.
static bool needsExactIntegers(Value value, int depth = 3) {
  return llvm::any_of(value.getUsers(), [&](Operation *user) {
    if (isa<FloorOp, CeilOp, RoundOp, EqualOp, LessOp, GreaterOp, LessOrEqualOp,
            GreaterOrEqualOp>(user))
      return true;
    if (auto cast = dyn_cast<CastOp>(user); cast && cast.getTo().isInteger())
      return true;
    return depth != 0 && user->getNumResults() == 1 &&
           user->getResult(0).hasOneUse() &&
           needsExactIntegers(user->getResult(0), depth - 1);
  });
}

static LogicalResult lowerDiv(DivOp op, Lowering &l) {
  Tensor a = l.get(op.getA()).widened(), b = l.get(op.getB()).widened();
  Tensor quotient = a / b;
  if (a.isFloat() && needsExactIntegers(op.getC())) {
    // Halves count too, for Round.
    Tensor near = floor(quotient * 2 + 0.5) * 0.5;
    quotient = where(equal(near * b, a), near, quotient);
  }
  return l.set(op.getC(), quotient);
}

static LogicalResult lowerSqrt(SqrtOp op, Lowering &l) {
  Tensor x = l.get(op.getX()).widened();
  Tensor root = sqrt(x);
  if (needsExactIntegers(op.getY())) {
    Tensor near = floor(root + 0.5);
    root = where(equal(near * near, x), near, root);
  }
  return l.set(op.getY(), root);
}

/// Old opsets allow integers.
static Tensor errorFunction(Tensor x) {
  return apply<tosa::ErfOp>(x.isFloat() ? x
                                        : x.to(x.getEmitter().getF32Type()));
}

/// Brings the argument below tan(pi / 8), where nine terms of Taylor's series
/// have the precision of `f32`.
static Tensor arcTangent(Tensor x) {
  constexpr double kPi = llvm::numbers::pi;
  constexpr int kTerms = 9;
  x = x.widened();
  Tensor size = abs(x);
  Tensor isSteep = size > 1;
  Tensor t = where(isSteep, reciprocal(size), size);
  Tensor isTurned = t > llvm::numbers::sqrt2 - 1;
  t = where(isTurned, (t - 1) / (t + 1), t);

  Tensor step = -(t * t);
  Tensor series = t.scalar(1.0 / (2 * kTerms - 1));
  for (int term = kTerms - 1; term != 0; --term)
    series = series * step + 1.0 / (2 * term - 1);
  Tensor angle = series * t;
  angle = where(isTurned, angle + kPi / 4, angle);
  angle = where(isSteep, t.scalar(kPi / 2) - angle, angle);
  return where(x < 0, -angle, angle);
}

namespace mlir::onnx_ir::to_tosa {
void addMathRules(Rules &rules) {
  rules.add<AbsOp>(mapping(abs));
  rules.add<AtanOp>(mapping(arcTangent));
  rules.add<CeilOp>(mapping(apply<tosa::CeilOp>));
  rules.add<CosOp>(mapping(apply<tosa::CosOp>));
  rules.add<ErfOp>(mapping(errorFunction));
  rules.add<ExpOp>(mapping(apply<tosa::ExpOp>));
  rules.add<FloorOp>(mapping(floor));
  rules.add<LogOp>(mapping(apply<tosa::LogOp>));
  rules.add<NegOp>(mapping(operator-));
  rules.add<ReciprocalOp>(mapping(reciprocal));
  rules.add<RoundOp>(mapping(roundToEven));
  rules.add<SigmoidOp>(mapping(apply<tosa::SigmoidOp>));
  rules.add<SinOp>(mapping(apply<tosa::SinOp>));
  rules.add<TanhOp>(mapping(apply<tosa::TanhOp>));
  rules.add(lowerDiv);
  rules.add(lowerSqrt);
}
} // namespace mlir::onnx_ir::to_tosa
