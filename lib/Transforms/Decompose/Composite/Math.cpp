//===- Math.cpp - Functions of one number by simpler ones -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Math.h"

#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Logic.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Zero and NaN stay as they are.
static Expr signOf(SignOp, Expr x) {
  if (x.elementType().isUnsignedInteger())
    return where(x > 0, 1, x);
  return where(x > 0, 1, where(x < 0, -1, x));
}

static Expr isNotANumber(IsNaNOp, Expr x) {
  x = x.widened();
  return equal(x, x).apply<NotOp>();
}

static Expr isInfinite(IsInfOp op, Expr x) {
  x = x.widened();
  if (op.getDetectPositive())
    return equal(op.getDetectNegative() ? abs(x) : x, kInfinity);
  return op.getDetectNegative() ? equal(x, -kInfinity) : x > kInfinity;
}

static Expr tangent(TanOp, Expr x) {
  x = x.widened();
  return x.apply<SinOp>() / x.apply<CosOp>();
}

static Expr arcSine(AsinOp, Expr x) {
  x = x.widened();
  return (x / sqrt((x.scalar(1) - x) * (x + 1))).apply<AtanOp>();
}

static Expr arcCosine(AcosOp, Expr x) {
  x = x.widened();
  return sqrt((x.scalar(1) - x) / (x + 1)).apply<AtanOp>() * 2;
}

/// `exp(x)` overflows before its half does.
static Expr hyperbolicCosine(CoshOp, Expr x) {
  Expr root = exp(abs(x.widened()) * 0.5);
  return root * 0.5 * root + root.scalar(0.5) / square(root);
}

/// A difference of powers would lose all precision near zero.
static Expr hyperbolicSine(SinhOp, Expr x) {
  x = x.widened();
  return tanh(x) * x.apply<CoshOp>();
}

/// From here on, `x * x + 1` rounds to `x * x` in every float type.
static constexpr double kLarge = 1 << 28;

static Expr areaSine(AsinhOp, Expr x) {
  x = x.widened();
  Expr size = abs(x), squared = square(x);
  Expr area = (size + squared / (sqrt(squared + 1) + 1)).apply<Log1pOp>();
  area = where(size > kLarge, log(size) + llvm::numbers::ln2, area);
  return area * x.apply<SignOp>();
}

static Expr areaCosine(AcoshOp, Expr x) {
  x = x.widened();
  Expr excess = x - 1;
  Expr area = (excess + sqrt(excess) * sqrt(x + 1)).apply<Log1pOp>();
  return where(x > kLarge, log(x) + llvm::numbers::ln2, area);
}

static Expr areaTangent(AtanhOp, Expr x) {
  x = x.widened();
  return (x.apply<Log1pOp>() - (-x).apply<Log1pOp>()) * 0.5;
}

void composite::populateMathPatterns(RewritePatternSet &patterns) {
  addDecomposition<arcCosine>(patterns);
  addDecomposition<arcSine>(patterns);
  addDecomposition<areaCosine>(patterns);
  addDecomposition<areaSine>(patterns);
  addDecomposition<areaTangent>(patterns);
  addDecomposition<hyperbolicCosine>(patterns);
  addDecomposition<hyperbolicSine>(patterns);
  addDecomposition<isInfinite>(patterns);
  addDecomposition<isNotANumber>(patterns);
  addDecomposition<signOf>(patterns);
  addDecomposition<tangent>(patterns);
}
