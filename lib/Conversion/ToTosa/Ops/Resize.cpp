//===- Resize.cpp - Resize as TOSA's own op -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Moves.h"
#include "Conversion/ToTosa/Signs.h"
#include "Conversion/ToTosa/Windows.h"
#include "Transforms/Decompose/ResizeCoordinates.h"

#include <numeric>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

namespace {
/// In `tosa.resize`, index `i` lies at `(i * step + offset) / unit`.
struct Grid {
  int64_t countSamples(int64_t pixels) const {
    return ((pixels - 1) * unit - offset + border) / step + 1;
  }

  int64_t unit = 1, step = 1, offset = 0, border = 0;
};
/// Those of the rows and of the columns.
using Grids = std::array<Grid, 2>;
} // namespace

/// The sum of the weights with which integers are blended.
static int64_t getGain(const Grids &grids) {
  return grids[0].unit * grids[1].unit;
}

static bool isWithinLimits(const Grid &grid) {
  constexpr int64_t kMaxUnit = 2048, kMaxShrink = 16;
  int64_t far = kMaxShrink * grid.unit;
  return grid.unit <= kMaxUnit && grid.step < far &&
         grid.offset >= -grid.unit && grid.offset < far &&
         grid.border >= -far && grid.border < grid.unit;
}

/// Whether TOSA's `place` gives the sample that `op` takes at `source`.
static bool takesSameSample(ResizeOp op, double place, float source,
                            double last) {
  if (op.getMode() == Interpolation::Linear)
    return std::abs(place - source) <= 0x1p-22 * (std::abs(place) + 1);
  double nearest = sampling::roundToSample(op.getNearestMode(), source);
  return std::clamp(std::floor(place + 0.5), 0.0, last) ==
         std::clamp(nearest, 0.0, last);
}

/// The grid with the samples of `op` along one axis, if TOSA has one.
static std::optional<Grid> findGrid(ResizeOp op, int64_t from, int64_t to,
                                    float scale) {
  constexpr int64_t kMaxSize = 16384;
  if (std::min(from, to) == 1 || std::max(from, to) >= kMaxSize)
    return std::nullopt;
  if (scale == 1)
    return Grid();
  CoordinateMode mode = op.getCoordinateTransformationMode();
  auto locate = [&](int64_t index) {
    return sampling::locateSample<float>(
        mode, {static_cast<float>(from), static_cast<float>(to), scale},
        static_cast<float>(index));
  };
  int64_t ends = mode == CoordinateMode::AlignCorners;
  int64_t common = std::gcd(to - ends, from - ends);
  int64_t half = (to - ends) / common;
  Grid grid = {2 * half, 2 * (from - ends) / common};
  auto isExact = [&](int64_t index) {
    double place = static_cast<double>(index * grid.step + grid.offset) /
                   static_cast<double>(grid.unit);
    return takesSameSample(op, place, locate(index),
                           static_cast<double>(from - 1));
  };
  // TOSA rounds halves up. A shift gives each other way to round.
  for (int64_t shift : Sizes{0, -1, -half, half - 1}) {
    grid.offset =
        std::llround(locate(0) * static_cast<float>(grid.unit)) + shift;
    grid.border = (to - 1) * grid.step + grid.offset - (from - 1) * grid.unit;
    if (isWithinLimits(grid) && llvm::all_of(llvm::seq(to), isExact))
      return grid;
  }
  return std::nullopt;
}

/// The scale of each of the four axes, where those are plain constants.
static std::optional<SmallVector<float, 4>> getScales(ResizeOp op,
                                                      Lowering &l) {
  SmallVector<float, 4> scales(4, 1);
  ArrayRef<int64_t> axes = op.getAxes().value_or(ArrayRef<int64_t>());
  std::optional<TensorData> stated = l.getConstant(op.getScales());
  if (stated && stated->size() == static_cast<int64_t>(axes.size())) {
    for (auto [axis, scale] : llvm::zip_equal(axes, stated->getFloats()))
      scales[axis] = static_cast<float>(scale);
    return scales;
  }
  if (!l.getConstant(op.getSizes()) ||
      op.getKeepAspectRatioPolicy() != AspectRatioPolicy::Stretch)
    return std::nullopt;
  for (auto [scale, from, to] :
       llvm::zip_equal(scales, l.shapeOf(op.getX()), l.shapeOf(op.getY())))
    scale = static_cast<float>(to) / static_cast<float>(from);
  return scales;
}

static FailureOr<Grids> findGrids(ResizeOp op, Lowering &l) {
  ArrayRef<int64_t> from = l.shapeOf(op.getX()), to = l.shapeOf(op.getY());
  if (from.size() != 4 || l.isEmpty(op.getX()))
    return l.refuse("tosa.resize takes images");
  if (op.getMode() == Interpolation::Cubic || op.getAntialias() ||
      op.getCoordinateTransformationMode() == CoordinateMode::TfCropAndResize)
    return l.refuse("tosa.resize does not crop, and has no wide kernel");
  std::optional<SmallVector<float, 4>> scales = getScales(op, l);
  if (!scales || (*scales)[0] != 1 || (*scales)[1] != 1)
    return l.refuse("tosa.resize scales only rows and columns, by constants");
  std::optional<Grid> rows = findGrid(op, from[2], to[2], (*scales)[2]);
  std::optional<Grid> columns = findGrid(op, from[3], to[3], (*scales)[3]);
  if (!rows || !columns)
    return l.refuse("tosa.resize would take other samples");
  return Grids{*rows, *columns};
}

static Tensor sample(Tensor x, const Grids &grids, tosa::ResizeMode mode) {
  Emitter &e = x.getEmitter();
  const auto &[rows, columns] = grids;
  Value scale = e.shape({rows.unit, rows.step, columns.unit, columns.step});
  Value offset = e.shape({rows.offset, columns.offset});
  Value border = e.shape({rows.border, columns.border});
  Type type = mode == tosa::ResizeMode::BILINEAR
                  ? e.getComputeType(x.elementType())
                  : x.elementType();
  Sizes shape = {x.dim(0), rows.countSamples(x.dim(2)),
                 columns.countSamples(x.dim(3)), x.dim(1)};
  return e
      .emit<tosa::ResizeOp>(shape, type, x.moveAxis(1, 3), scale, offset,
                            border, mode)
      .moveAxis(3, 1);
}

FailureOr<Tensor> to_tosa::emitResize(ResizeOp op, Lowering &l, Tensor x) {
  FailureOr<Grids> grids = findGrids(op, l);
  if (failed(grids))
    return failure();
  bool isNearest = op.getMode() == Interpolation::Nearest;
  if (!x.isFloat() && !(isNearest && x.width() == 8))
    return l.refuse("tosa.resize blends only floats exactly");
  return isNearest ? sample(x, *grids, tosa::ResizeMode::NEAREST_NEIGHBOR)
                   : sample(x.widened(), *grids, tosa::ResizeMode::BILINEAR);
}

//===----------------------------------------------------------------------===//
// Blends of bytes
//===----------------------------------------------------------------------===//

/// Whether the grid splits each pixel into a few equal parts.
static bool splitsPixels(const Grid &grid) {
  constexpr int64_t kMaxParts = 8;
  int64_t parts = grid.unit / 2;
  return grid.step == 2 && grid.offset == 1 - parts && parts <= kMaxParts;
}

/// Repeats each pixel, and takes the mean over the width of one. Unlike a
/// bilinear `tosa.resize`, small NPUs have both steps.
static Scaled blendByFilter(Scaled x, const Grids &grids) {
  Emitter &e = x.integers.getEmitter();
  SlidingAxes axes;
  Sizes taps = {1};
  for (auto [index, grid] : llvm::enumerate(grids)) {
    int64_t axis = index + 2, size = x.integers.dim(axis);
    int64_t parts = grid.unit / 2, radius = parts / 2;
    x.integers = extend(x.integers, axis, 1, 1, PadMode::Edge);
    axes.push_back({(size + 2) * parts, size * parts, 2 * radius + 1, 1, 1,
                    radius - parts, radius - parts});
    // With an even number of parts, half of each outermost one counts.
    Sizes outer = std::exchange(taps, {});
    for (int64_t tap : outer)
      for (int64_t place : llvm::seq_inclusive(-radius, radius))
        taps.push_back(2 * std::abs(place) == parts ? tap : 2 * tap);
  }
  int64_t channels = x.integers.dim(1);
  Sizes shape = {channels, 1, axes[0].taps, axes[1].taps};
  TensorData filter = TensorData::fromInts(
      RankedTensorType::get(ArrayRef(shape).drop_front(), e.getI8Type()), taps);
  Tensor repeated =
      sample(x.integers, grids, tosa::ResizeMode::NEAREST_NEIGHBOR);
  x.integers =
      convolve({repeated, std::exchange(x.zeros[0], 0)},
               {e.constant(filter.broadcastTo(shape))}, {}, axes, channels);
  return x;
}

static Scaled blendByResize(Scaled x, Grids grids) {
  // Upstream's lowering of integers is wrong before the first pixel.
  for (auto [index, grid] : llvm::enumerate(grids)) {
    if (grid.offset < 0) {
      x.integers = extend(x.integers, index + 2, 1, 0, PadMode::Edge);
      grid.offset += grid.unit;
    }
  }
  x.integers = sample(x.integers, grids, tosa::ResizeMode::BILINEAR);
  if (int64_t zero = std::exchange(x.zeros[0], 0))
    x.integers = x.integers - static_cast<double>(zero * getGain(grids));
  return x;
}

Scaled to_tosa::emitBlend(ResizeOp op, Lowering &l, Scaled x) {
  FailureOr<Grids> grids = findGrids(op, l);
  if (failed(grids) || !x.isPlain())
    return {};
  x.reach *= getGain(*grids);
  x.scales[0] /= static_cast<double>(getGain(*grids));
  return llvm::all_of(*grids, splitsPixels) ? blendByFilter(x, *grids)
                                            : blendByResize(x, *grids);
}

/// ONNX Runtime truncates a blend of bytes. It computes in floats, so it may be
/// 1 short where the exact blend is whole.
static LogicalResult truncateBlend(ResizeOp op, Lowering &l, Tensor x) {
  Scaled y = emitBlend(op, l, {toSignedBytes(x)});
  if (!y)
    return l.refuse("tosa.resize would take other samples");
  // Moved by just under a half, the blend rounds to where it is truncated.
  double almostHalf = std::round(1 / y.scales[0]) - 1;
  Tensor doubled = y.integers * 2;
  y.integers = x.isUnsigned() ? doubled - almostHalf
                              : doubled - clamp(y.integers, -1, 1) * almostHalf;
  y.reach *= 2;
  return l.set(op.getY(),
               fromSignedBytes(requantize(y * 0.5, {1, 0}), x.elementType()));
}

/// A fast path.
static LogicalResult lowerResize(ResizeOp op, Lowering &l) {
  if (Tensor x = l.get(op.getX()); l.isIntegerOnly() && x && x.width() == 8 &&
                                   op.getMode() == Interpolation::Linear)
    return truncateBlend(op, l, x);
  FailureOr<Tensor> y = emitResize(op, l, l.get(op.getX()));
  return failed(y) ? failure() : l.set(op.getY(), *y);
}

namespace mlir::onnx_ir::to_tosa {
void populateResizeRules(Rules &rules) {
  rules.add(lowerResize);
  rules.allowEmptyOperands<ResizeOp>();
}
} // namespace mlir::onnx_ir::to_tosa
