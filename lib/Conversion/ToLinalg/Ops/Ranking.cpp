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

static LogicalResult lowerArgMax(ArgMaxOp op, Lowering &l) {
  Tensor positions =
      findExtremes(l, l.get(op.getData()), op.getAxis(),
                   /*wantsLargest=*/true, op.getSelectLastIndex());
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
