//===- Layout.cpp - Repeating and cutting a tensor ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Layout.h"
#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Decompose/ToCore/SizeLists.h"
#include "onnx-ir/Dialect/Ops/Logic.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_core;

/// One axis at a time, since backends limit the rank.
static Expr tile(TileOp op, Expr x) {
  Replacement &r = x.getReplacement();
  int64_t rank = *x.rank();
  Expr repeats = readList(r, op.getRepeats(), rank);
  for (int64_t axis : llvm::seq(rank)) {
    Expr count = repeats.gather(r.integers(axis));
    if (isFilledWith(r.in, count, 1))
      continue;
    Value ones = r.integers(SmallVector<int64_t>(rank - axis, 1));
    x = x.unsqueeze(axis).apply<ExpandOp>(count.concat(ones, 0)).joinAxes(axis);
  }
  return x;
}

/// The size of each part of an axis of `total`. With `num_outputs`, the last
/// part may be smaller than the others.
static Expr getLengths(SplitOp op, Expr total) {
  Replacement &r = total.getReplacement();
  int64_t count = op->getNumResults();
  std::optional<SmallVector<Dim>> listed = r.in.dims(op.getSplit());
  if (op.getSplit() && !(listed && listed->empty()))
    return readList(r, op.getSplit(), count);
  if (!op.getNumOutputs())
    return (total / count).apply<ExpandOp>(r.integers(count));
  Expr part = (total + (count - 1)) / count;
  return part.apply<ExpandOp>(r.integers(count - 1))
      .concat(total - part * (count - 1), 0);
}

static Outputs split(SplitOp op, Expr x) {
  Replacement &r = x.getReplacement();
  int64_t axis = op.getAxis();
  Expr total = x.size(axis), lengths = getLengths(op, total);
  // A sum of run-time lengths must not overflow.
  Expr limited = op.getDynamicSplit() ? minimum(lengths, total) : lengths;
  x = x.requiring(equal(maximum(limited, 0), lengths),
                  "a part does not fit the axis");
  x = x.requiring(equal(lengths.sum(0), total),
                  "the parts must add up to the axis");

  Outputs parts;
  Expr start = x.wrap(r.integers(0));
  for (auto [index, result] : llvm::enumerate(op.getOutputs())) {
    Expr length = lengths.gather(r.integers(index));
    // The types may say what a run-time length must be.
    if (std::optional<int64_t> stated =
            x.wrap(result).dim(axis).getConstant()) {
      x = x.requiring(equal(length, r.integers(*stated)),
                      "a part must have the size " + Twine(*stated));
      length = x.wrap(r.integers(*stated));
    }
    Expr end = start + length;
    parts.push_back(x.slice(axis, start, end));
    start = end;
  }
  return parts;
}

void to_core::populateLayoutPatterns(RewritePatternSet &patterns) {
  addDecomposition<split, Needs::Nothing>(patterns);
  addDecomposition<tile, Needs::Ranks>(patterns);
}
