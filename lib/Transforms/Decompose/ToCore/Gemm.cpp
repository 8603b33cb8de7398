//===- Gemm.cpp - Scaled products of integers -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Linear.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static bool isWhole(float number) {
  return number == std::trunc(number) && std::abs(number) < 0x1p63;
}

/// The composite pattern takes all other forms.
static Expr scaleIntegers(GemmOp op, Expr a) {
  Replacement &r = a.getReplacement();
  float alpha = op.getAlpha(), beta = op.getC() ? op.getBeta() : 0;
  if (!a.elementType().isInteger() || (alpha == 1 && (beta == 0 || beta == 1)))
    return r.refuse("its operands do not fit a product of matrices");
  if (!isWhole(alpha) || !isWhole(beta))
    return r.refuse(
        "ONNX does not say how a fraction of an integer is rounded");
  auto scale = [&](Expr x, float factor) {
    return x * r.integer(static_cast<int64_t>(factor));
  };
  Value c = beta == 0 ? Expr() : scale(a.wrap(op.getC()), beta);
  return scale(a, alpha).apply<GemmOp>(
      {op.getB(), c}, {{"transA", op.getTransA()}, {"transB", op.getTransB()}});
}

void to_core::populateGemmPatterns(RewritePatternSet &patterns) {
  addDecomposition<scaleIntegers, Needs::TypesAndRanks>(patterns);
}
