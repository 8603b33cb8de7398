//===- Scores.cpp - What classical models share ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Scores.h"

#include "Conversion/ToLinalg/Ordering.h"
#include "Conversion/ToLinalg/Tables.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

Tensor to_linalg::getSamples(Lowering &l, Value features) {
  Tensor x = l.get(features);
  if (x.rank() == 1)
    x = l.reshape(x, {1, x.sizes[0]});
  return x.elementType.isF64() ? x : l.convert(x, l.getF32Type());
}

Tensor to_linalg::addFirstClass(Emitter &e, const Tensor &scores,
                                int64_t total) {
  return e.map(scores, {scores.sizes[0], 2},
               [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
                 return select(at[1] == 0, total - x[0], x[0]);
               });
}

/// With `skipsZeros`, a score that is about 0 takes no share.
static Tensor softmax(Emitter &e, const Tensor &scores, bool skipsZeros) {
  auto reduceRows = [&](const Tensor &matrix, Scalar initial,
                        Scalar (*combine)(Scalar, Scalar)) {
    return e.reshape(e.reduce(matrix, 1, initial, combine),
                     {matrix.sizes[0], 1});
  };
  Type type = scores.elementType;
  Tensor peaks = reduceRows(scores, getWorst(e, type, /*wantsLargest=*/true),
                            to_linalg::max);
  Tensor shares = e.map({scores, peaks}, scores.sizes, [&](ArrayRef<Scalar> x) {
    Scalar share = (x[0] - x[1]).apply<math::ExpOp>();
    return skipsZeros ? select(x[0].apply<math::AbsFOp>() <= 1e-7, 0, share)
                      : share;
  });
  Tensor totals = reduceRows(shares, e.convert(0, type), to_linalg::operator+);
  return e.map({shares, totals}, scores.sizes,
               [](ArrayRef<Scalar> x) { return x[0] / x[1]; });
}

/// The normal quantile, by Winitzki's approximation as in other runtimes.
static Scalar probit(Scalar probability) {
  constexpr double kFit = 0.147;
  Scalar x = 2 * probability - 1;
  Scalar log = ((1 - x) * (1 + x)).apply<math::LogOp>();
  Scalar shift = 2 / (llvm::numbers::pi * kFit) + log / 2;
  Scalar square = (shift * shift - log / kFit).apply<math::SqrtOp>() - shift;
  return (2 * square).apply<math::SqrtOp>().apply<math::CopySignOp>(x);
}

Tensor to_linalg::transformScores(Emitter &e, const Tensor &scores,
                                  PostTransform transform) {
  if (transform == PostTransform::None)
    return scores;
  if (transform == PostTransform::Softmax ||
      transform == PostTransform::SoftmaxZero)
    return softmax(e, scores, transform == PostTransform::SoftmaxZero);
  return e.map(scores, scores.sizes, [&](ArrayRef<Scalar> x) {
    return transform == PostTransform::Probit
               ? probit(x[0])
               : 1 / (1 + (-x[0]).apply<math::ExpOp>());
  });
}

Tensor to_linalg::transformTargets(Emitter &e, const Tensor &targets,
                                   PostTransform transform) {
  if (targets.sizes[1].isSameAs(1) && transform != PostTransform::Probit)
    return targets;
  return transformScores(e, targets, transform);
}

Tensor to_linalg::pickLabels(Emitter &e, const Tensor &scores,
                             ArrayRef<int64_t> labels) {
  Tensor table = makeTable(e, labels);
  Tensor winners = findExtremes(e, scores, 1, /*wantsLargest=*/true);
  return e.map(winners, winners.sizes, [&](ArrayRef<Scalar> x) {
    return e.extract(table, e.toIndex(x[0]));
  });
}

LogicalResult to_linalg::setScores(Lowering &l, Value result,
                                   const Tensor &scores) {
  if (failed(
          verifyCompatibleShape(cast<ShapedType>(result.getType()).getShape(),
                                scores.type().getShape())))
    return l.refuse("its tables do not fit the number of its scores");
  return l.set(result, scores);
}
