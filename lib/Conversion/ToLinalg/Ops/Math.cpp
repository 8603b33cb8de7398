//===- Math.cpp - Functions of one number ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Math.h"

#include "Conversion/ToLinalg/Elementary.h"
#include "Conversion/ToLinalg/Elementwise.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static Scalar magnitudeOf(Scalar x) {
  if (x.isFloat())
    return x.apply<math::AbsFOp>();
  return x.isUnsigned() ? x : max(x, -x);
}

/// A NaN stays.
static Scalar signOf(Scalar x) {
  return select(x > 0, 1, select(x < 0, -1, x));
}

/// The first version takes integers too.
static LogicalResult lowerErf(ErfOp op, Lowering &l) {
  return lowerFormula(l, op, [&](ArrayRef<Scalar> x) {
    Scalar real = x[0].isFloat() ? x[0] : l.convert(x[0], l.getF64Type());
    return real.apply<math::ErfOp>();
  });
}

template <typename OpT, Scalar (*function)(Emitter &, Scalar)>
static LogicalResult lowerOfAngle(OpT op, Lowering &l) {
  return lowerFormula(l, op,
                      [&](ArrayRef<Scalar> x) { return function(l, x[0]); });
}

template <typename OpT, typename MathOpT>
static void addFunction(Rules &rules) {
  rules.add<OpT>(unary([](Scalar x) { return x.apply<MathOpT>(); }));
}

namespace mlir::onnx_ir::to_linalg {
void populateMathRules(Rules &rules) {
  rules.add<AbsOp>(unary(magnitudeOf));
  rules.add<NegOp>(unary(operator-));
  rules.add<ReciprocalOp>(unary([](Scalar x) { return 1 / x; }));
  rules.add<SignOp>(unary(signOf));
  rules.add<AcoshOp>(unary(areaCosine));
  rules.add<AsinhOp>(unary(areaSine));
  rules.add<AtanhOp>(unary(areaTangent));
  rules.add<CoshOp>(unary(hyperbolicCosine));
  rules.add<SinhOp>(unary(hyperbolicSine));
  rules.add(lowerOfAngle<CosOp, cosine>);
  rules.add(lowerOfAngle<SinOp, sine>);
  rules.add(lowerOfAngle<TanOp, tangent>);
  rules.add(lowerErf);
  addFunction<AcosOp, math::AcosOp>(rules);
  addFunction<AsinOp, math::AsinOp>(rules);
  addFunction<AtanOp, math::AtanOp>(rules);
  addFunction<CeilOp, math::CeilOp>(rules);
  addFunction<ExpOp, math::ExpOp>(rules);
  addFunction<Expm1Op, math::ExpM1Op>(rules);
  addFunction<FloorOp, math::FloorOp>(rules);
  addFunction<LogOp, math::LogOp>(rules);
  addFunction<Log1pOp, math::Log1pOp>(rules);
  addFunction<RoundOp, math::RoundEvenOp>(rules);
  addFunction<SqrtOp, math::SqrtOp>(rules);
  addFunction<TanhOp, math::TanhOp>(rules);
}
} // namespace mlir::onnx_ir::to_linalg
