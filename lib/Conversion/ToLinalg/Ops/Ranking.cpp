//===- Ranking.cpp - Ops that order elements ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Ordering.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

/// As in ONNX Runtime, a NaN wins only at the front.
static LogicalResult lowerArgMax(ArgMaxOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  int64_t axis = op.getAxis();
  Scalars sizes = data.sizes;
  SmallVector<AffineExpr> loops = l.getLoops(data.rank()), kept = loops;
  sizes.erase(sizes.begin() + axis);
  kept.erase(kept.begin() + axis);
  l.require((data.sizes[axis] > 0) | (product(sizes) == 0),
            "the axis has no elements");

  auto step = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalar next = l.widen(x[0]), best = x[1], isFirst = at[axis] == 0;
    Scalar wins =
        isFirst | (op.getSelectLastIndex() ? next >= best : next > best);
    return Scalars{select(wins, next, best),
                   select(wins, l.convert(at[axis], l.getI64Type()), x[2])};
  };
  Type type = getComputeType(data.elementType);
  Access outputs[] = {
      {l.fill(sizes, type, getWorst(l, type, /*wantsLargest=*/true)), kept},
      {l.fill(sizes, l.getI64Type(), 0), kept}};
  Tensor positions =
      l.generic(data.sizes, Access{data, loops}, outputs, step)[1];
  return l.set(op.getReduced(),
               l.reshape(positions, l.sizesOf(op.getReduced())));
}

/// Gives the elements of `data` at `positions` along `axis`.
static Tensor takeAlong(Emitter &e, const Tensor &data, Axis axis,
                        const Tensor &positions) {
  return e.map(positions, positions.sizes,
               [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
                 return e.extract(data, axis.replace(at, e.toIndex(x[0])));
               });
}

static LogicalResult lowerTopK(TopKOp op, Lowering &l) {
  Tensor x = l.get(op.getX());
  Axis axis(op.getAxis());
  Scalar k = l.index(op.getK()), length = axis.pick(x.sizes);
  l.require((k >= 0) & (k <= length),
            "'k' must be between 0 and the size of the axis");
  if (!k.isLiteral() || length.isLiteral())
    k = clamp(k, 0, length);
  auto precedes = [&](ArrayRef<Scalar> first, ArrayRef<Scalar> second) {
    Scalar lhs = l.widen(l.extract(x, first));
    Scalar rhs = l.widen(l.extract(x, second));
    return op.getLargest() ? isBelow(rhs, lhs) : isBelow(lhs, rhs);
  };
  Tensor positions = sortPositions(l, x.sizes, axis, k, precedes);
  (void)l.set(op.getIndices(), positions);
  return l.set(op.getValues(), takeAlong(l, x, axis, positions));
}

namespace mlir::onnx_ir::to_linalg {
void populateRankingRules(Rules &rules) {
  rules.add(lowerArgMax);
  rules.add(lowerTopK);
}
} // namespace mlir::onnx_ir::to_linalg
