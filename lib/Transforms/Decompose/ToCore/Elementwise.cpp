//===- Elementwise.cpp - Operators that others imply ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Without an upper limit, ONNX Runtime clips to the largest finite number.
static Expr relu(ReluOp, Expr x) {
  if (x.elementType().isInteger())
    return maximum(x, 0);
  return x.apply<ClipOp>({x.scalar(0), x.scalar(kInfinity)});
}

static Expr ceiling(CeilOp, Expr x) { return -(-x).apply<FloorOp>(); }

static Expr reciprocal(ReciprocalOp, Expr x) { return x.scalar(1) / x; }

static Expr greater(GreaterOp op, Expr a) { return a.wrap(op.getB()) < a; }

static Expr exclusiveOr(XorOp op, Expr a) {
  return equal(a, op.getB()).apply<NotOp>();
}

static Expr bitwiseOr(BitwiseOrOp op, Expr a) {
  Expr inBoth = a.apply<BitwiseAndOp>(op.getB());
  return a.apply<BitwiseXorOp>(op.getB()).apply<BitwiseXorOp>(inBoth);
}

static Expr bitwiseNot(BitwiseNotOp, Expr x) {
  Expr minusOne = x.wrap(x.getReplacement().integer(-1));
  return x.apply<BitwiseXorOp>(minusOne.to(x.elementType()));
}

void to_core::populateElementwisePatterns(RewritePatternSet &patterns) {
  addDecomposition<bitwiseNot>(patterns);
  addDecomposition<bitwiseOr>(patterns);
  addDecomposition<ceiling>(patterns);
  addDecomposition<exclusiveOr>(patterns);
  addDecomposition<greater>(patterns);
  addDecomposition<reciprocal>(patterns);
  addDecomposition<relu>(patterns);
}
