//===- Activation.cpp - Activations as arithmetic -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Activation.h"
#include "Dialect/Hints.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Rectifiers
//===----------------------------------------------------------------------===//

static Expr pRelu(PReluOp op, Expr x) {
  Expr scaled = x * op.getSlope();
  return where(x < 0, scaled, x);
}

static Expr leakyRelu(LeakyReluOp op, Expr x) {
  x = x.widened();
  Expr scaled = x * op.getAlpha();
  return where(x < 0, scaled, x);
}

static Expr thresholdedRelu(ThresholdedReluOp op, Expr x) {
  x = x.widened();
  Expr zero = x.scalar(0);
  return where(x > op.getAlpha(), x, zero);
}

static Expr shrink(ShrinkOp op, Expr x) {
  // The settings need not be whole.
  if (x.elementType().isInteger(64))
    return x.getReplacement().refuse("no float holds all 64-bit integers");
  x = x.elementType().isInteger() ? x.to(Float64Type::get(op.getContext()))
                                  : x.widened();
  Expr above = where(x > op.getLambd(), x - op.getBias(), x.scalar(0));
  return where(x < -op.getLambd(), x + op.getBias(), above);
}

/// `alpha * (exp(x / width) - 1)` below zero, and `x` elsewhere.
static Expr exponentialUnit(Expr x, float alpha, float width) {
  x = x.widened();
  Expr tail = (exp(x / width) - 1) * alpha;
  return where(x < 0, tail, x);
}

static Expr elu(EluOp op, Expr x) {
  return exponentialUnit(x, op.getAlpha(), 1);
}

static Expr celu(CeluOp op, Expr x) {
  return exponentialUnit(x, op.getAlpha(), op.getAlpha());
}

static Expr selu(SeluOp op, Expr x) {
  return exponentialUnit(x, op.getAlpha(), 1) * op.getGamma();
}

/// `log(1 + exp(x))`, with no exponential that can overflow.
static Expr softplus(SoftplusOp, Expr x) {
  x = x.widened();
  Expr excess = exp(-abs(x)).apply<Log1pOp>();
  return x.apply<ReluOp>() + excess;
}

//===----------------------------------------------------------------------===//
// Gates
//===----------------------------------------------------------------------===//

static Expr softsign(SoftsignOp, Expr x) {
  x = x.widened();
  return x / (abs(x) + 1);
}

static Expr hardSigmoid(HardSigmoidOp op, Expr x) {
  Expr line = x.widened() * op.getAlpha() + op.getBeta();
  return line.apply<ClipOp>({line.scalar(0), line.scalar(1)});
}

/// Widens `x`, unless the model's own spelling did not and is wanted again.
template <Reader reader>
static Expr widenFor(Operation *op, Expr x) {
  return reader == Reader::Runtime && op->hasAttr(attr::kNarrow) ? x
                                                                 : x.widened();
}

template <Reader reader>
static Expr hardSwish(HardSwishOp op, Expr x) {
  x = widenFor<reader>(op, x);
  return x * x.apply<HardSigmoidOp>({}, {{"alpha", 1.0 / 6}, {"beta", 0.5}});
}

template <Reader reader>
static Expr swish(SwishOp op, Expr x) {
  x = widenFor<reader>(op, x);
  return x * (x * op.getAlpha()).apply<SigmoidOp>();
}

template <Reader reader>
static Expr mish(MishOp op, Expr x) {
  x = widenFor<reader>(op, x);
  return x * tanh(x.apply<SoftplusOp>());
}

template <Reader reader>
static Expr gelu(GeluOp op, Expr x) {
  using namespace llvm::numbers;
  x = widenFor<reader>(op, x);
  if (op.getApproximate() == GeluApproximation::None) {
    Expr gate = (x / sqrt2).apply<ErfOp>() + 1;
    return x * 0.5 * gate;
  }
  Expr cube =
      reader == Reader::Runtime ? x.apply<PowOp>(x.scalar(3)) : square(x) * x;
  Expr gate = tanh((x + cube * 0.044715) * (sqrt2 * inv_sqrtpi)) + 1;
  return x * 0.5 * gate;
}

static Expr geGlu(GeGLUOp op, Expr a) {
  return a.widened().apply<GeluOp>({}, {{"approximate", op.getApproximate()}}) *
         op.getB();
}

template <Reader reader>
static Expr swiGlu(SwiGLUOp op, Expr a) {
  a = widenFor<reader>(op, a);
  Replacement &r = a.getReplacement();
  Expr gate(r, r.op<SwishOp>(a, {{"alpha", op.getAlpha()}}));
  if (a == op.getA())
    gate.getDefiningOp()->setDiscardableAttrs(
        op->getDiscardableAttrDictionary());
  return gate * op.getB();
}

template <Reader reader>
static void addFusableGates(RewritePatternSet &patterns) {
  addDecomposition<gelu<reader>>(patterns);
  addDecomposition<hardSwish<reader>>(patterns);
  addDecomposition<mish<reader>>(patterns);
  addDecomposition<swiGlu<reader>>(patterns);
  addDecomposition<swish<reader>>(patterns);
}

void composite::populateActivationPatterns(RewritePatternSet &patterns) {
  addFusableGates<Reader::Backend>(patterns);
  addDecomposition<celu>(patterns);
  addDecomposition<elu>(patterns);
  addDecomposition<geGlu>(patterns);
  addDecomposition<hardSigmoid>(patterns);
  addDecomposition<leakyRelu>(patterns);
  addDecomposition<pRelu>(patterns);
  addDecomposition<selu>(patterns);
  addDecomposition<shrink>(patterns);
  addDecomposition<softplus>(patterns);
  addDecomposition<softsign>(patterns);
  addDecomposition<thresholdedRelu>(patterns);
}

void composite::populateRuntimeActivationPatterns(RewritePatternSet &patterns) {
  addFusableGates<Reader::Runtime>(patterns);
}
