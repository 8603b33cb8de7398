//===- Image.cpp - Sampling at points and in regions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Image.h"

#include "Conversion/ToLinalg/Interpolation.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace {
/// One of the samples along an axis that a point takes its value from.
struct Tap {
  /// In range, even where the sample counts as 0.
  Scalar index;
  Scalar isInside;
  /// Null for the only tap.
  Scalar weight;
};
using Taps = SmallVector<Tap, 4>;
} // namespace

static void requirePixels(Emitter &e, const Tensor &image,
                          ArrayRef<Scalar> resultSizes) {
  e.require((product(image.sizes) > 0) | (product(resultSizes) == 0),
            "the image is empty");
}

//===----------------------------------------------------------------------===//
// GridSample
//===----------------------------------------------------------------------===//

/// The most samples for one point, each of which is written out.
static constexpr double kMaxSamples = 1024;
static constexpr double kGridCubicSlope = -0.75;

static Tap pad(GridSampleOp op, Scalar index, Scalar size, Scalar weight) {
  if (op.getPaddingMode() == GridPadding::Reflection) {
    // The mirrors lie on the outermost samples, or half a step beyond them.
    Scalar period = op.getAlignCorners() ? max(2 * size - 2, 1) : 2 * size;
    Scalar phase = floorMod(index, period);
    Scalar mirrored = period - phase - (op.getAlignCorners() ? 0 : 1);
    return {min(phase, mirrored), true, weight};
  }
  Scalar nearest = clamp(index, 0, size - 1);
  return {nearest,
          op.getPaddingMode() == GridPadding::Zeros ? nearest == index : true,
          weight};
}

/// `point` is -1 at one edge of the axis, and 1 at the other.
static Taps getGridTaps(GridSampleOp op, Emitter &e, Scalar point, Scalar size,
                        Type weightType) {
  Scalar length = e.convert(size, point.getType());
  Scalar x = op.getAlignCorners() ? (point + 1) / 2 * (length - 1)
                                  : ((point + 1) * length - 1) / 2;
  if (op.getMode() == Interpolation::Nearest)
    return {pad(op, toPosition(e, x.apply<math::RoundEvenOp>()), size, {})};

  bool isCubic = op.getMode() == Interpolation::Cubic;
  Scalar below = x.apply<math::FloorOp>(), origin = toPosition(e, below);
  Scalar fraction = e.convert(x - below, weightType);
  int64_t radius = isCubic ? 2 : 1;
  Taps taps;
  for (int64_t tap = 1 - radius; tap <= radius; ++tap)
    taps.push_back(pad(op, origin + tap, size,
                       isCubic ? weighCubically(fraction - tap, kGridCubicSlope)
                               : weighLinearly(fraction - tap)));
  return taps;
}

/// `at` has the indices of the axes before those that `taps` are for.
static Scalar sample(Emitter &e, const Tensor &image, Scalars at,
                     ArrayRef<Taps> taps) {
  if (taps.empty())
    return e.extract(image, at);
  at.emplace_back();
  Scalar total;
  for (const Tap &tap : taps.front()) {
    at.back() = tap.index;
    Scalar term =
        select(tap.isInside, sample(e, image, at, taps.drop_front()), 0);
    if (!tap.weight.isNull())
      term = tap.weight * e.convert(term, tap.weight.getType());
    total = total.isNull() ? term : total + term;
  }
  return total;
}

static LogicalResult lowerGridSample(GridSampleOp op, Lowering &l) {
  Tensor image = l.get(op.getX()), grid = l.get(op.getGrid());
  int64_t numAxes = image.rank() - 2;
  if (op.getMode() != Interpolation::Nearest) {
    if (isa<ComplexType>(image.elementType))
      return l.refuse("complex numbers are sampled only at the nearest pixel");
    if (std::pow(op.getMode() == Interpolation::Cubic ? 4 : 2, numAxes) >
        kMaxSamples)
      return l.refuse("it interpolates along too many axes");
  }
  Scalars sizes = l.sizesOf(op.getY());
  requirePixels(l, image, sizes);
  return l.set(op.getY(), l.generate(sizes, [&](ArrayRef<Scalar> at) {
    Scalars inGrid = {at[0]};
    llvm::append_range(inGrid, at.drop_front(2));
    inGrid.emplace_back();
    SmallVector<Taps, 3> taps;
    for (int64_t axis : llvm::seq(numAxes)) {
      // A point lists its coordinates from the last axis to the first.
      inGrid.back() = numAxes - 1 - axis;
      taps.push_back(getGridTaps(op, l, l.widen(l.extract(grid, inGrid)),
                                 image.sizes[axis + 2],
                                 getBlendType(image.elementType)));
    }
    return sample(l, image, {at[0], at[1]}, taps);
  }));
}

//===----------------------------------------------------------------------===//
// Regions
//===----------------------------------------------------------------------===//

static Scalar checkBatchIndex(Emitter &e, const Tensor &image, Scalar index) {
  Scalar inRange = clamp(index, 0, image.sizes[0] - 1);
  e.require(inRange == index, "a batch index is out of range");
  return inRange;
}

namespace {
/// The positions from `begin` up to `end`.
struct Span {
  Scalar begin, end;
};

/// The evenly spaced points of a cell of RoiAlign, along one axis.
struct CellSamples {
  Scalar start, extent, count;
};
} // namespace

/// Folds `step(row, column, partial)` over a rectangle.
static Scalar foldRectangle(Emitter &e, Span rows, Span columns, Scalar initial,
                            function_ref<Scalar(Scalar, Scalar, Scalar)> step) {
  auto foldRow = [&](Scalar row, const State &before) {
    return e.forLoop(columns.begin, columns.end, before,
                     [&](Scalar column, const State &partial) {
                       return State{{step(row, column, partial.scalars[0])}};
                     });
  };
  return e.forLoop(rows.begin, rows.end, {{initial}}, foldRow).scalars[0];
}

/// Keeps a nonsensical region from taking forever.
static constexpr int64_t kMaxSamplesInCell = 1 << 16;

/// `axis` is 2 or 3.
static CellSamples getCellSamples(RoiAlignOp op, Lowering &l,
                                  ArrayRef<Scalar> at, int64_t axis) {
  bool isShifted =
      op.getCoordinateTransformationMode() == RoiCoordinateMode::HalfPixel;
  auto readBound = [&](int64_t column) {
    Scalar bound = l.widen(l.extract(l.get(op.getRois()), {at[0], column}));
    return bound * op.getSpatialScale() - (isShifted ? 0.5 : 0.0);
  };
  Scalar start = readBound(3 - axis), extent = readBound(5 - axis) - start;
  if (!isShifted)
    extent = max(extent, 1);
  extent = extent / (axis == 2 ? op.getOutputHeight() : op.getOutputWidth());
  Scalar count = op.getSamplingRatio() > 0
                     ? op.getSamplingRatio()
                     : max(toPosition(l, extent.apply<math::CeilOp>()), 0);
  l.require(count <= kMaxSamplesInCell, "a cell has too many samples");
  count = min(count, kMaxSamplesInCell);
  return {start + l.convert(at[axis], start.getType()) * extent, extent, count};
}

static Taps getRegionTaps(Emitter &e, const CellSamples &cell, Scalar index,
                          Scalar size) {
  Type type = cell.start.getType();
  Scalar x = cell.start + (e.convert(index, type) + 0.5) * cell.extent /
                              e.convert(cell.count, type);
  Scalar length = e.convert(size, type), isInside = (x >= -1) & (x <= length);
  x = clamp(select(isInside, x, 0), 0, length - 1);
  Scalar below = x.apply<math::FloorOp>(), origin = toPosition(e, below);
  return {{min(origin, size - 1), isInside, 1 - (x - below)},
          {min(origin + 1, size - 1), isInside, x - below}};
}

static LogicalResult lowerRoiAlign(RoiAlignOp op, Lowering &l) {
  Tensor image = l.get(op.getX());
  Type type = getComputeType(image.elementType);
  bool isMax = op.getMode() == RoiPooling::Max;
  Scalars sizes = l.sizesOf(op.getY());
  requirePixels(l, image, sizes);
  return l.set(op.getY(), l.generate(sizes, [&](ArrayRef<Scalar> at) {
    Scalar batch = checkBatchIndex(
        l, image, l.toIndex(l.extract(l.get(op.getBatchIndices()), at[0])));
    CellSamples rows = getCellSamples(op, l, at, 2);
    CellSamples columns = getCellSamples(op, l, at, 3);
    // ONNX takes the maximum of the weighted pixels, and not of their sum.
    auto addPoint = [&](Scalar row, Scalar column, Scalar total) {
      Taps across = getRegionTaps(l, columns, column, image.sizes[3]);
      for (const Tap &y : getRegionTaps(l, rows, row, image.sizes[2])) {
        for (const Tap &x : across) {
          Scalar pixel = l.extract(image, {batch, at[1], y.index, x.index});
          Scalar term = y.weight * x.weight * l.widen(pixel);
          term = select(y.isInside & x.isInside, term, 0);
          total = isMax ? max(total, term) : total + term;
        }
      }
      return total;
    };
    Scalar total =
        foldRectangle(l, {0, rows.count}, {0, columns.count},
                      l.convert(isMax ? -HUGE_VAL : 0, type), addPoint);
    Scalar count = rows.count * columns.count;
    return select(count == 0, 0,
                  isMax ? total : total / l.convert(count, type));
  }));
}

/// The pixels of a cell of MaxRoiPool along `axis`, which is 2 or 3.
static Span getCellPixels(MaxRoiPoolOp op, Lowering &l, ArrayRef<Scalar> at,
                          int64_t axis) {
  auto readBound = [&](int64_t column) {
    Scalar bound = l.widen(l.extract(l.get(op.getRois()), {at[0], column}));
    return toPosition(l, (bound * op.getSpatialScale()).apply<math::RoundOp>());
  };
  Scalar first = readBound(4 - axis), last = readBound(6 - axis);
  Scalar extent = l.convert(max(last - first + 1, 1), l.getF32Type()) /
                  op.getPooledShape()[axis - 2];
  Scalar cell = l.convert(at[axis], l.getF32Type());
  auto place = [&](Scalar offset) {
    return clamp(first + toPosition(l, offset), 0,
                 l.get(op.getX()).sizes[axis]);
  };
  return {place((cell * extent).apply<math::FloorOp>()),
          place(((cell + 1) * extent).apply<math::CeilOp>())};
}

static LogicalResult lowerMaxRoiPool(MaxRoiPoolOp op, Lowering &l) {
  Tensor image = l.get(op.getX());
  Scalars sizes = l.sizesOf(op.getY());
  requirePixels(l, image, sizes);
  return l.set(op.getY(), l.generate(sizes, [&](ArrayRef<Scalar> at) {
    Scalar stated = l.widen(l.extract(l.get(op.getRois()), {at[0], 0}));
    Scalar batch = checkBatchIndex(l, image, toPosition(l, stated));
    Span rows = getCellPixels(op, l, at, 2);
    Span columns = getCellPixels(op, l, at, 3);
    Scalar peak = foldRectangle(
        l, rows, columns, l.convert(-HUGE_VAL, stated.getType()),
        [&](Scalar row, Scalar column, Scalar partial) {
          return max(partial,
                     l.widen(l.extract(image, {batch, at[1], row, column})));
        });
    return select((rows.begin < rows.end) & (columns.begin < columns.end), peak,
                  0);
  }));
}

namespace mlir::onnx_ir::to_linalg {
void populateImageRules(Rules &rules) {
  rules.add(lowerGridSample);
  rules.add(lowerMaxRoiPool);
  rules.add(lowerRoiAlign);
}
} // namespace mlir::onnx_ir::to_linalg
