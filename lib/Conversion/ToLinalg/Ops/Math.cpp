//===- Math.cpp - Functions of one number ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Math.h"

#include "Conversion/ToLinalg/Elementary.h"
#include "Conversion/ToLinalg/Elementwise.h"
#include "onnx-ir/Dialect/Ops/Activation.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static Scalar magnitudeOf(Scalar x) {
  if (x.isFloat())
    return x.apply<math::AbsFOp>();
  return x.isUnsigned() ? x : max(x, -x);
}

static Scalar sigmoid(Scalar x) { return 1 / ((-x).apply<math::ExpOp>() + 1); }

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
  rules.add<AtanOp>(unary(arcTangent));
  rules.add<NegOp>(unary(operator-));
  rules.add<SigmoidOp>(unary(sigmoid));
  rules.add(lowerOfAngle<CosOp, cosine>);
  rules.add(lowerOfAngle<SinOp, sine>);
  rules.add(lowerErf);
  addFunction<ExpOp, math::ExpOp>(rules);
  addFunction<FloorOp, math::FloorOp>(rules);
  addFunction<LogOp, math::LogOp>(rules);
  addFunction<RoundOp, math::RoundEvenOp>(rules);
  addFunction<SqrtOp, math::SqrtOp>(rules);
  addFunction<TanhOp, math::TanhOp>(rules);
}
} // namespace mlir::onnx_ir::to_linalg
