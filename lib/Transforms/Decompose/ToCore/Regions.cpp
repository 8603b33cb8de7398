//===- Regions.cpp - Pools over regions of an image -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Classical/Repetition.h"
#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Decompose/Interpolation.h"
#include "onnx-ir/Dialect/Ops/Image.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::sampling;

// Both operators divide each region into cells. Their tables broadcast to the
// sizes regions x rows x columns, and one step serves all cells at once.

namespace {
/// The cells of all regions.
struct Cells {
  Cells(Expr image, Expr rois, ArrayRef<int64_t> counts);

  /// An entry of each region's row in `rois`.
  Expr getEntry(int64_t column) const {
    return toColumn(rois.gather(rois.getReplacement().integer(column), 1), 2);
  }
  /// The number of each cell along the spatial axis `axis`.
  Expr getNumbers(int64_t axis) const {
    Expr count = rois.wrap(rois.getReplacement().integers(counts[axis]));
    return toColumn(count.iota(), 1 - axis).to(rois.elementType());
  }
  /// Folds `step(row, column, partial)` over as many rows and columns as any
  /// cell has. What it folds has the channels as one more axis.
  Expr fold(Expr rows, Expr columns, double initial,
            function_ref<Expr(Expr, Expr, Expr)> step) const;

  Expr image, rois;
  SmallVector<int64_t, 2> counts;
};
} // namespace

Cells::Cells(Expr image, Expr rois, ArrayRef<int64_t> counts)
    : image(requirePixels(image, rois.size(0))), rois(rois.widened()),
      counts(counts) {}

Expr Cells::fold(Expr rows, Expr columns, double initial,
                 function_ref<Expr(Expr, Expr, Expr)> step) const {
  Replacement &r = image.getReplacement();
  auto getMost = [&](Expr each) {
    Expr most = each.apply<ReduceMaxOp>({}, {{"keepdims", false}});
    return maximum(most, 0).to(r.rewriter.getI64Type());
  };
  Expr numRows = getMost(rows), numColumns = getMost(columns);
  Expr sizes = rois.size(0).concat({r.integers(counts), image.size(1)}, 0);
  Expr start = sizes.filled(initial, rois.elementType());
  return classical::repeat(numRows, start, [&](Expr row, Expr before) {
    return classical::repeat(
        numColumns, before,
        [&](Expr column, Expr partial) { return step(row, column, partial); });
  });
}

static Expr checkBatchIndices(Expr indices, Expr image) {
  return indices.requiring((indices >= 0) & (indices < image.size(0)),
                           "a batch index is out of range");
}

/// Gives the result's layout, with 0 for the empty cells.
static Expr finishCells(Expr values, Expr isEmpty) {
  return where(isEmpty.unsqueeze(-1), 0, values).transpose({0, 3, 1, 2});
}

//===----------------------------------------------------------------------===//
// RoiAlign
//===----------------------------------------------------------------------===//

namespace {
/// The evenly spaced points of each cell, along one axis.
struct CellPoints {
  Expr start, extent, count;
};
} // namespace

/// Keeps a nonsensical region from taking forever.
static constexpr int64_t kMaxPointsInCell = 1 << 16;

static CellPoints getCellPoints(RoiAlignOp op, const Cells &cells,
                                int64_t axis) {
  bool isShifted =
      op.getCoordinateTransformationMode() == RoiCoordinateMode::HalfPixel;
  auto readBound = [&](int64_t column) {
    Expr bound = cells.getEntry(column) * op.getSpatialScale();
    return isShifted ? bound - 0.5 : bound;
  };
  Expr start = readBound(1 - axis), extent = readBound(3 - axis) - start;
  if (!isShifted)
    extent = maximum(extent, 1);
  extent = extent / cells.counts[axis];
  Expr count = op.getSamplingRatio() > 0
                   ? extent.scalar(op.getSamplingRatio())
                   : where(extent > 0, ceil(extent), extent.scalar(0));
  count =
      count.requiring(count <= kMaxPointsInCell, "a cell has too many samples");
  return {start + cells.getNumbers(axis) * extent, extent,
          minimum(count, kMaxPointsInCell)};
}

static Expr roiAlign(RoiAlignOp op, Expr image) {
  if (op.getSamplingRatio() > kMaxPointsInCell)
    return image.getReplacement().refuse("a cell has too many samples");
  bool isMax = op.getMode() == RoiPooling::Max;
  Cells cells(image, image.wrap(op.getRois()),
              {op.getOutputHeight(), op.getOutputWidth()});
  Pixels pixels(cells.image, Pixels::Outside::Zeros);
  Expr batch =
      toColumn(checkBatchIndices(image.wrap(op.getBatchIndices()), image), 2);
  CellPoints rows = getCellPoints(op, cells, 0);
  CellPoints columns = getCellPoints(op, cells, 1);

  // A cell that has no more points repeats its last for a maximum, and reads
  // the zeros outside for a sum.
  auto getTaps = [&](const CellPoints &points, Expr trip, int64_t axis) {
    Expr number = trip.to(points.count.elementType());
    Expr x = points.start + (minimum(number, points.count - 1) + 0.5) *
                                points.extent / points.count;
    Expr length = image.size(axis + 2).to(x.elementType());
    Expr isRead = (x >= -1) & (x <= length);
    if (!isMax)
      isRead = isRead & (number < points.count);
    x = where(isRead, clamp(x, 0, length - 1), x.scalar(-2));
    return pixels.surround(x, Kernel::getTriangle());
  };
  auto addPoint = [&](Expr row, Expr column, Expr total) {
    // ONNX takes the maximum of the weighted pixels, and not of their sum.
    for (Expr term : pixels.read(
             batch, {getTaps(rows, row, 0), getTaps(columns, column, 1)}))
      total = isMax ? maximum(total, term) : total + term;
    return total;
  };
  Expr total =
      cells.fold(rows.count, columns.count, isMax ? -kInfinity : 0, addPoint);
  Expr count = rows.count * columns.count;
  return finishCells(isMax ? total : total / count.unsqueeze(-1),
                     equal(count, 0));
}

//===----------------------------------------------------------------------===//
// MaxRoiPool
//===----------------------------------------------------------------------===//

namespace {
/// The pixels of each cell along one axis, from `begin` up to `end`.
struct CellPixels {
  Expr begin, end;
};
} // namespace

static CellPixels getCellPixels(MaxRoiPoolOp op, const Cells &cells,
                                const Pixels &pixels, int64_t axis) {
  auto readBound = [&](int64_t column) {
    return pixels.toIndex(
        roundHalfAway(cells.getEntry(column) * op.getSpatialScale()));
  };
  Type real = Float32Type::get(op.getContext());
  Expr first = readBound(2 - axis), last = readBound(4 - axis);
  Expr extent = maximum(last - first + 1, 1).to(real) / cells.counts[axis];
  Expr number = cells.getNumbers(axis).to(real);
  auto place = [&](Expr offset) {
    return clamp(first + offset, 0, cells.image.size(axis + 2));
  };
  return {place(floor(number * extent)), place(ceil((number + 1) * extent))};
}

static Expr maxRoiPool(MaxRoiPoolOp op, Expr image) {
  Cells cells(image, image.wrap(op.getRois()), op.getPooledShape());
  Pixels pixels(cells.image, Pixels::Outside::NearestPixel);
  Expr batch = checkBatchIndices(pixels.toIndex(cells.getEntry(0)), image);
  CellPixels rows = getCellPixels(op, cells, pixels, 0);
  CellPixels columns = getCellPixels(op, cells, pixels, 1);

  // A cell that has no more pixels repeats its last.
  auto getTap = [](const CellPixels &span, Expr trip) {
    return Taps{{minimum(span.begin + trip, span.end - 1)}};
  };
  auto addPixel = [&](Expr row, Expr column, Expr peak) {
    return maximum(
        peak, pixels.read(batch, {getTap(rows, row), getTap(columns, column)})
                  .front());
  };
  Expr height = rows.end - rows.begin, width = columns.end - columns.begin;
  return finishCells(cells.fold(height, width, -kInfinity, addPixel),
                     minimum(height, width) < 1);
}

void to_core::populateRegionsPatterns(RewritePatternSet &patterns) {
  addDecomposition<maxRoiPool, Needs::TypesAndRanks>(patterns);
  addDecomposition<roiAlign, Needs::TypesAndRanks>(patterns);
}
