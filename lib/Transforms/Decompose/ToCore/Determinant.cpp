//===- Determinant.cpp - Det by Gaussian elimination ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Classical/Repetition.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Linear.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// One step with partial pivoting, on the matrices and the products of their
/// pivots so far. No later step reads the rows up to this one.
static classical::Exprs eliminate(Expr step, ArrayRef<Expr> state) {
  Expr matrices = state[0], product = state[1];
  Expr size = matrices.size(1), rows = size.iota().unsqueeze(1);
  step = step.unsqueeze(0);

  Expr candidates = where(rows < step, -1, abs(matrices.gather(step, 2)));
  // A column of NaNs has no largest element.
  Expr chosen = maximum(candidates.apply<ArgMaxOp>({}, {{"axis", 1}}), step);
  Expr pivotRow = matrices.apply<GatherElementsOp>(chosen.apply<ExpandOp>(size),
                                                   {{"axis", 1}});
  Expr pivot = pivotRow.gather(step, 2);

  Expr others = where(equal(rows, chosen), matrices.gather(step, 1), matrices);
  Expr ratios = others.gather(step, 2) / where(equal(pivot, 0), 1, pivot);
  return {others - ratios * pivotRow,
          product * where(equal(chosen, step), pivot, -pivot)};
}

static Expr det(DetOp, Expr x) {
  Replacement &r = x.getReplacement();
  if (!isa<FloatType>(x.elementType()))
    return r.refuse("its input holds no floats");
  auto batchAxes = llvm::to_vector(llvm::seq(*x.rank() - 2));
  Expr count(r, r.integers(1)), size = x.size(-1);
  for (int64_t axis : batchAxes)
    count = count * x.size(axis);
  Expr matrices = x.widened().reshape({count, size, size});
  Expr ones =
      count.concat(r.integers({1, 1}), 0).filled(1, matrices.elementType());
  classical::Exprs start = {matrices, ones};
  return classical::repeat(size, start, eliminate)[1].reshape(
      x.sizes(batchAxes));
}

void to_core::populateDeterminantPatterns(RewritePatternSet &patterns) {
  addDecomposition<det, Needs::TypesAndRanks>(patterns);
}
