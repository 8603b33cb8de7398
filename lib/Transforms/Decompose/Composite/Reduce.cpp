//===- Reduce.cpp - Reductions as sums, and running ones as scans ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Reduce.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Pool.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Reduces `x` over the axes of `op`.
template <typename ReductionT, typename OpT>
static Expr reduceLike(OpT op, Expr x, bool keepDims) {
  Parameter axes = op.getAxes();
  return x.apply<ReductionT>(
      axes.getOperand(), {{"axes", axes.getAttribute()},
                          {"keepdims", keepDims},
                          {"noop_with_empty_axes", op.getNoopWithEmptyAxes()}});
}

template <typename OpT>
static Expr sumLike(OpT op, Expr x) {
  Expr sum = reduceLike<ReduceSumOp>(op, x, op.getKeepdims());
  // With run-time axes, the rank may be one that only the model declares.
  std::optional<Shape> shape = getShape(op.getType());
  if (shape && !sum.rank()) {
    sum.setType(getTensorType(*shape, sum.elementType()));
    llvm::consumeError(
        x.getReplacement().rewriter.getAnalysis().inferOp(sum.getDefiningOp()));
  }
  return sum;
}

/// Roots and logarithms take only floats.
static Expr toFloat(Expr x) {
  return x.elementType().isInteger() ? x.to(Float64Type::get(x.getContext()))
                                     : x.widened();
}

static Expr reduceL1(ReduceL1Op op, Expr x) { return sumLike(op, abs(x)); }

static Expr reduceL2(ReduceL2Op op, Expr x) {
  return sqrt(sumLike(op, square(toFloat(x))));
}

static Expr reduceSumSquare(ReduceSumSquareOp op, Expr x) {
  return sumLike(op, square(x.widened()));
}

static Expr reduceLogSum(ReduceLogSumOp op, Expr x) {
  return log(sumLike(op, toFloat(x)));
}

/// Takes a finite maximum out of the exponentials, which could overflow.
static Expr reduceLogSumExp(ReduceLogSumExpOp op, Expr x) {
  x = toFloat(x);
  Expr peak = reduceLike<ReduceMaxOp>(op, x, /*keepDims=*/true);
  Expr shift = where(equal(abs(peak), kInfinity), 0, peak);
  Expr rest = log(sumLike(op, exp(x - shift)));
  return rest + (op.getKeepdims() ? shift : sumLike(op, shift));
}

static Expr globalAveragePool(GlobalAveragePoolOp, Expr x) {
  return x.mean(x.axesFrom(2));
}

static Expr globalMaxPool(GlobalMaxPoolOp, Expr x) {
  return x.max(x.axesFrom(2));
}

//===----------------------------------------------------------------------===//
// Running reductions
//===----------------------------------------------------------------------===//

namespace {
struct RunningReduction {
  int64_t axis;
  double identity;
  bool isExclusive = false;
  bool isReversed = false;
};
} // namespace

/// Scans forward along axis 0, which is all that some runtimes can do.
static Expr scan(Expr x, RunningReduction how,
                 function_ref<Value(GraphBuilder &, Value, Value)> combine) {
  auto orient = [&](Expr steps) {
    if (!how.isReversed)
      return steps;
    Replacement &r = steps.getReplacement();
    return steps.slice(0, r.integers(-1), r.integers(INT64_MIN), -1);
  };
  x = orient(x.swapAxes(0, how.axis));
  Expr start = x.sizes(x.axesFrom(1)).filled(how.identity, x.elementType());
  auto step = [&](GraphBuilder &g, ValueRange arguments) -> Outputs {
    Value next = combine(g, arguments[0], arguments[1]);
    return {next, how.isExclusive ? arguments[0] : next};
  };
  ValueRange results =
      buildWithBody(x.getReplacement(), ScanOp::getOperationName(), {start, x},
                    {{"num_scan_inputs", 1}}, 2, step);
  return orient(x.wrap(results.back())).swapAxes(0, how.axis);
}

/// Gives `x` three axes, of which `axis` is the middle one.
static Expr isolateAxis(Expr x, Expr axis) {
  Replacement &r = x.getReplacement();
  Expr sizes = x.sizes();
  auto count = [&](Value start, Value end) {
    return sizes.slice(0, start, end)
        .concat(r.integers(1), 0)
        .apply<ReduceProdOp>();
  };
  axis = axis.to(sizes.elementType()).reshape(r.integers(1)) % sizes.size(0);
  return x.reshape({count({}, axis), sizes.gather(axis), count(axis + 1, {})});
}

static Expr cumProd(CumProdOp op, Expr x) {
  auto along = [&](Expr data, int64_t axis) {
    return scan(data.widened(), {axis, 1, op.getExclusive(), op.getReverse()},
                [](GraphBuilder &g, Value product, Value next) {
                  return g.op<MulOp>({product, next});
                });
  };
  Replacement &r = x.getReplacement();
  if (std::optional<int64_t> axis = r.in.dim(op.getAxis()).getConstant();
      axis && x.rank())
    return along(x, *axis);
  Expr axis = x.wrap(r.operand(op.getAxis()));
  return along(isolateAxis(x, axis), 1).reshape(x.sizes());
}

/// No one shift suits all prefixes, so each step has its own.
static Expr logCumSumExp(LogCumSumExpOp op, Expr x) {
  return scan(x.widened(), {op.getAxis(), -kInfinity},
              [](GraphBuilder &g, Value total, Value next) {
                Setting first("axes", {0});
                Value pair = g.op<ConcatOp>({g.op<UnsqueezeOp>(total, first),
                                             g.op<UnsqueezeOp>(next, first)},
                                            {{"axis", 0}});
                return g.op<ReduceLogSumExpOp>(pair,
                                               {first, {"keepdims", false}});
              });
}

void composite::populateReducePatterns(RewritePatternSet &patterns) {
  addDecomposition<cumProd>(patterns);
  addDecomposition<globalAveragePool, Needs::Ranks>(patterns);
  addDecomposition<globalMaxPool, Needs::Ranks>(patterns);
  addDecomposition<logCumSumExp, Needs::TypesAndRanks>(patterns);
  addDecomposition<reduceL1>(patterns);
  addDecomposition<reduceL2>(patterns);
  addDecomposition<reduceLogSum>(patterns);
  addDecomposition<reduceLogSumExp>(patterns);
  addDecomposition<reduceSumSquare>(patterns);
}
