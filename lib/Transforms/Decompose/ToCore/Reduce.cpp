//===- Reduce.cpp - Means and the places of minima ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Decompose/ToCore/SizeLists.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_core;

/// How many elements of `x` each one of `sum` adds up.
static Expr countTerms(ReduceMeanOp op, Expr x, Expr sum) {
  std::optional<ArrayRef<int64_t>> axes = op.getStaticAxes();
  if (axes && !axes->empty() && x.rank() > 0)
    return x.sizes(*axes).apply<ReduceProdOp>({}, {{"keepdims", false}});
  return x.apply<SizeOp>() / maximum(sum.apply<SizeOp>(), 1);
}

static Expr mean(ReduceMeanOp op, Expr x) {
  x = x.widened();
  SmallVector<Setting> config = getSharedConfig<ReduceSumOp>(op);
  config.emplace_back("axes", op.getAxes().getAttribute());
  Expr sum = claimShape(x.apply<ReduceSumOp>(op.getDynamicAxes(), config),
                        x.getReplacement().in.shape(op.getReduced()));
  Expr count = countTerms(op, x, sum);
  return sum / (x.elementType().isInteger() ? maximum(count, 1) : count);
}

/// Flipping every bit turns the order of integers round, and cannot overflow.
static Expr argMin(ArgMinOp op, Expr x) {
  Expr minusOne = x.wrap(x.getReplacement().integer(-1));
  Expr keys =
      x.elementType().isInteger() ? minusOne.to(x.elementType()) - x : -x;
  return keys.apply<ArgMaxOp>({}, getSharedConfig<ArgMaxOp>(op));
}

void to_core::populateReducePatterns(RewritePatternSet &patterns) {
  addDecomposition<argMin>(patterns);
  addDecomposition<mean>(patterns);
}
