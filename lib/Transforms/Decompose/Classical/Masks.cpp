//===- Masks.cpp - Conditions in a decomposition --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Classical/Masks.h"

#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

Expr classical::both(Expr lhs, Expr rhs) { return lhs.apply<AndOp>(rhs); }
Expr classical::either(Expr lhs, Expr rhs) { return lhs.apply<OrOp>(rhs); }
Expr classical::negation(Expr x) { return x.apply<NotOp>(); }
Expr classical::isNaN(Expr x) { return negation(equal(x, x)); }

Expr classical::findTrue(Expr mask, Dim count) {
  Replacement &r = mask.getReplacement();
  Expr found = mask.wrap(r.op<NonZeroOp>(mask));
  if (!count.isUnknown()) {
    // Inference takes a size that depends on data from the result's type.
    found.setType(
        getTensorType({found.dim(0), count}, r.rewriter.getI64Type()));
    llvm::consumeError(r.rewriter.getAnalysis().inferOp(found.getDefiningOp()));
  }
  return found.transpose({1, 0});
}

Expr classical::readScalar(Replacement &r, Parameter parameter) {
  Expr x(r, r.operand(parameter));
  return x.rank() == 0 ? x : x.apply<ReshapeOp>(r.integers({}));
}
