//===- Reduce.cpp - Means and the places of minima ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Decompose/ToCore/SizeLists.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Cast.h"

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

/// Inference must see what the count is for. Otherwise it presumes that a float
/// holds it exactly, and the mean of a large tensor fails that premise.
static Expr divideByCount(Expr sum, Expr count) {
  Replacement &r = sum.getReplacement();
  if (r.in.constant(count))
    return sum / count;
  GraphBuilder uninferred(r.rewriter, r.getLoc());
  Value divisor = uninferred.op<CastOp>(count, {{"to", sum.elementType()}});
  Value quotient = uninferred.op<DivOp>({sum, divisor});
  for (Value built : {divisor, quotient})
    llvm::consumeError(r.rewriter.getAnalysis().inferOp(built.getDefiningOp()));
  return sum.wrap(quotient);
}

static Expr mean(ReduceMeanOp op, Expr x) {
  x = x.widened();
  SmallVector<Setting> config = getSharedConfig<ReduceSumOp>(op);
  config.emplace_back("axes", op.getAxes().getAttribute());
  Expr sum = claimShape(x.apply<ReduceSumOp>(op.getDynamicAxes(), config),
                        x.getReplacement().in.shape(op.getReduced()));
  Expr count = countTerms(op, x, sum);
  return x.elementType().isInteger() ? sum / maximum(count, 1)
                                     : divideByCount(sum, count);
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
