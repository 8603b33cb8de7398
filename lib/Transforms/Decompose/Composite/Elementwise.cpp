//===- Elementwise.cpp - Arithmetic, comparisons and casts ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"
#include "onnx-ir/Dialect/Ops/Random.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static Expr addAll(Expr first, ValueRange others) {
  for (Value other : others)
    first = first + other;
  return first;
}

static Expr sumOfOperands(SumOp op, Expr first) {
  return addAll(op->getNumOperands() > 2 ? first.widened() : first,
                op->getOperands().drop_front());
}

static Expr meanOfOperands(MeanOp op, Expr first) {
  return addAll(first.widened(), op->getOperands().drop_front()) /
         op->getNumOperands();
}

/// Near zero, `log(u) / (u - 1)` changes so slowly that the rounding of
/// `u = 1 + x` does not show in it.
static Expr logOfOnePlus(Log1pOp, Expr x) {
  x = x.widened();
  Expr u = x + 1;
  Expr plain = log(u);
  Expr corrected = plain * (x / (u - 1));
  Expr nearZero = where(equal(u, 1), x, corrected);
  return where(x > 1, plain, nearZero);
}

/// The same holds of `(u - 1) / log(u)` for `u = exp(x)`.
static Expr expMinusOne(Expm1Op, Expr x) {
  x = x.widened();
  Expr u = exp(x);
  Expr plain = u - 1;
  Expr corrected = plain * (x / log(u));
  Expr nearZero = where(equal(u, 1), x, corrected);
  return where(abs(x) > 1, plain, nearZero);
}

/// Only integers have no NaN, for which every comparison is false.
template <typename OpT, typename StrictOpT, typename OppositeOpT>
static Expr compareWeakly(OpT op, Expr a) {
  if (a.elementType().isInteger())
    return a.apply<OppositeOpT>(op.getB()).template apply<NotOp>();
  Expr strictly = a.apply<StrictOpT>(op.getB());
  return strictly.apply<OrOp>(equal(a, op.getB()));
}

static Expr castLike(CastLikeOp op, Expr input) {
  Type type = input.wrap(op.getTargetType()).elementType();
  if (!type)
    return input.getReplacement().refuse("the type to cast to is not known");
  return input.apply<CastOp>({}, {{"to", type},
                                  {"saturate", op.getSaturate()},
                                  {"round_mode", op.getRoundMode()}});
}

/// A draw from [0, 1) is below `p` with probability `p`.
static Expr bernoulli(BernoulliOp op, Expr p) {
  p = p.widened();
  return p.apply<RandomUniformLikeOp>({}, {{"seed", op.getSeedAttr()}}) < p;
}

static Outputs dynamicQuantize(DynamicQuantizeLinearOp, Expr x) {
  Setting toScalar("keepdims", false);
  Expr low = minimum(x.apply<ReduceMinOp>({}, toScalar), 0);
  Expr range = maximum(x.apply<ReduceMaxOp>({}, toScalar), 0) - low;
  Expr step = range / 255;
  Expr scale = where(equal(range, 0), 1, step);
  // Quantising rounds and saturates as the zero point must.
  Expr noOffset =
      x.scalar(0).to(Builder(x.getContext()).getIntegerType(8, false));
  Expr zeroPoint = (-low).apply<QuantizeLinearOp>({scale, noOffset});
  return {x.apply<QuantizeLinearOp>({scale, zeroPoint}), scale, zeroPoint};
}

void composite::populateElementwisePatterns(RewritePatternSet &patterns) {
  addDecomposition<bernoulli>(patterns);
  addDecomposition<castLike, Needs::Nothing>(patterns);
  addDecomposition<compareWeakly<GreaterOrEqualOp, GreaterOp, LessOp>>(
      patterns);
  addDecomposition<compareWeakly<LessOrEqualOp, LessOp, GreaterOp>>(patterns);
  addDecomposition<dynamicQuantize>(patterns);
  addDecomposition<expMinusOne>(patterns);
  addDecomposition<logOfOnePlus>(patterns);
  addDecomposition<meanOfOperands>(patterns);
  addDecomposition<sumOfOperands>(patterns);
}
