//===- Math.cpp - Quotients, roots and other functions --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Math.h"

#include "Conversion/ToTosa/Ops/Elementwise.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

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
void populateMathRules(Rules &rules) {
  rules.add<AbsOp>(mapping(abs));
  rules.add<AtanOp>(mapping(arcTangent));
  rules.add<CosOp>(mapping(apply<tosa::CosOp>));
  rules.add<DivOp>(folding(operator/));
  rules.add<ErfOp>(mapping(errorFunction));
  rules.add<ExpOp>(mapping(apply<tosa::ExpOp>));
  rules.add<FloorOp>(mapping(floor));
  rules.add<LogOp>(mapping(apply<tosa::LogOp>));
  rules.add<NegOp>(mapping(operator-));
  rules.add<RoundOp>(mapping(roundToEven));
  rules.add<SigmoidOp>(mapping(apply<tosa::SigmoidOp>));
  rules.add<SinOp>(mapping(apply<tosa::SinOp>));
  rules.add<SqrtOp>(mapping(sqrt));
  rules.add<TanhOp>(mapping(apply<tosa::TanhOp>));

  // Fast paths: TOSA has an op for each.
  rules.add<CeilOp>(mapping(apply<tosa::CeilOp>));
  rules.add<ReciprocalOp>(mapping(reciprocal));
}
} // namespace mlir::onnx_ir::to_tosa
