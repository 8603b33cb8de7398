//===- Tuples.cpp - Indexing by tuples ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Decompose/ToCore/SizeLists.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Logic.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_core;

namespace {
/// A GatherND or a ScatterND as indices into one axis.
struct Rows {
  /// The data, with one axis for the batch axes and those that are indexed.
  Expr data;
  /// A tuple of one index for each given tuple. It is out of range where any
  /// of those indices is.
  Expr indices;
};
} // namespace

/// The number of each batch, laid out to broadcast against `indices`.
static Expr numberBatches(Expr indices, int64_t batchRank) {
  Replacement &r = indices.getReplacement();
  Value ones = r.integers(SmallVector<int64_t>(*indices.rank() - batchRank, 1));
  return multiplySizes(indices, 0, batchRank)
      .iota()
      .reshape({indices.sizes(llvm::to_vector(llvm::seq(batchRank))), ones});
}

/// `slicesRank` is the rank of all slices together. It tells the length of a
/// tuple where the type of `indices` does not.
static FailureOr<Rows> numberRows(Expr data, Expr indices, int64_t batchRank,
                                  std::optional<int64_t> slicesRank) {
  Replacement &r = data.getReplacement();
  if (!slicesRank)
    return r.refuse("the length of its tuples is not known");
  int64_t innerRank = *slicesRank - (*indices.rank() - 1);
  int64_t end = *data.rank() - innerRank, length = end - batchRank;
  if (innerRank < 0 || length < 0)
    return r.refuse("the ranks of its tensors do not fit");
  if (!(indices.dim(-1) == length)) {
    Expr outer = indices.apply<ShapeOp>({}, {{"end", -1}});
    indices =
        indices
            .requiring(equal(indices.size(-1), length),
                       "each tuple must have " + Twine(length) + " indices")
            .reshape({outer, r.integers(length)});
  }
  if (batchRank == 0 && length == 1)
    return Rows{data, indices};

  Expr count = multiplySizes(data, 0, end);
  Expr rows = data.reshape({count, data.sizes(data.axesFrom(end))});
  auto batchAxes = llvm::to_vector(llvm::seq(batchRank));
  rows = rows.requiring(equal(data.sizes(batchAxes), indices.sizes(batchAxes)),
                        "the data and the indices must have the same batch "
                        "axes");
  indices = indices.to(count.elementType());
  Expr row = numberBatches(indices, batchRank), isInside;
  if (length == 0) {
    Expr outer = indices.apply<ShapeOp>({}, {{"end", -1}});
    return Rows{rows, row.apply<ExpandOp>(outer.concat(r.integers(1), 0))};
  }
  for (int64_t i : llvm::seq(length)) {
    Expr size = data.size(batchRank + i);
    Expr index = indices.slice(-1, r.integers(i), r.integers(i + 1));
    index = where(index < 0, index + size, index);
    Expr fits = (index > -1).apply<AndOp>(index < size);
    isInside = isInside ? isInside.apply<AndOp>(fits) : fits;
    row = i == 0 && batchRank == 0 ? index : row * size + index;
  }
  return Rows{rows, where(isInside, row, count)};
}

static Expr gatherRows(GatherNDOp op, Expr data) {
  FailureOr<Rows> rows =
      numberRows(data, data.wrap(op.getIndices()), op.getBatchDims(),
                 data.wrap(op.getOutput()).rank());
  if (failed(rows))
    return {};
  return rows->data.gather(rows->indices.squeeze(*rows->indices.rank() - 1));
}

/// Longer tuples first become tuples of one index, for which a backend may have
/// a rule that moves whole rows.
static Expr scatterRows(ScatterNDOp op, Expr data) {
  Replacement &r = data.getReplacement();
  Expr indices = data.wrap(op.getIndices());
  Expr updates = data.wrap(op.getUpdates());
  Setting reduction("reduction", op.getReduction());
  if (!(indices.dim(-1) == 1)) {
    FailureOr<Rows> rows = numberRows(data, indices, 0, updates.rank());
    if (failed(rows))
      return {};
    return rows->data.apply<ScatterNDOp>({rows->indices, updates}, reduction)
        .reshape(data.sizes());
  }

  int64_t outerRank = *indices.rank() - 1;
  if (outerRank != 1)
    updates = updates.reshape({multiplySizes(updates, 0, outerRank),
                               updates.sizes(updates.axesFrom(outerRank))});
  Expr count = multiplySizes(indices, 0, outerRank);
  Value ones = r.integers(SmallVector<int64_t>(*data.rank() - 1, 1));
  Expr sizes = count.concat(data.sizes(data.axesFrom(1)), 0);
  return data.apply<ScatterElementsOp>(
      {indices.reshape({count, ones}).apply<ExpandOp>(sizes), updates},
      reduction);
}

void to_core::populateTuplesPatterns(RewritePatternSet &patterns) {
  addDecomposition<gatherRows, Needs::Ranks>(patterns);
  addDecomposition<scatterRows, Needs::Ranks>(patterns);
}
