//===- Resize.cpp - Resize as TOSA's own op -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/ResizeCoordinates.h"
#include "onnx-ir/Conversion/ToTosa/Lowering.h"

#include <numeric>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

namespace {
/// In `tosa.resize`, index `i` lies at `(i * step + offset) / unit`.
struct Grid {
  int64_t unit = 1, step = 1, offset = 0, border = 0;
};
} // namespace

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

/// A fast path for the images that `tosa.resize` samples as ONNX does.
static LogicalResult lowerResize(ResizeOp op, Lowering &l) {
  Tensor x = l.get(op.getX());
  bool isNearest = op.getMode() == Interpolation::Nearest;
  if (!x || x.rank() != 4 || !(x.isFloat() || (isNearest && x.width() == 8)))
    return l.refuse("tosa.resize takes images, and blends only floats exactly");
  if (op.getMode() == Interpolation::Cubic || op.getAntialias() ||
      op.getCoordinateTransformationMode() == CoordinateMode::TfCropAndResize)
    return l.refuse("tosa.resize does not crop, and has no wide kernel");
  std::optional<SmallVector<float, 4>> scales = getScales(op, l);
  if (!scales || (*scales)[0] != 1 || (*scales)[1] != 1)
    return l.refuse("tosa.resize scales only rows and columns, by constants");
  ArrayRef<int64_t> to = l.shapeOf(op.getY());
  std::optional<Grid> rows = findGrid(op, x.dim(2), to[2], (*scales)[2]);
  std::optional<Grid> columns = findGrid(op, x.dim(3), to[3], (*scales)[3]);
  if (!rows || !columns)
    return l.refuse("tosa.resize would take other samples");

  if (!isNearest)
    x = x.to(l.getF32Type());
  Value scale = l.shape({rows->unit, rows->step, columns->unit, columns->step});
  Value offset = l.shape({rows->offset, columns->offset});
  Value border = l.shape({rows->border, columns->border});
  Tensor y =
      l.emit<tosa::ResizeOp>({to[0], to[2], to[3], to[1]}, x.elementType(),
                             x.moveAxis(1, 3), scale, offset, border,
                             isNearest ? tosa::ResizeMode::NEAREST_NEIGHBOR
                                       : tosa::ResizeMode::BILINEAR);
  return l.set(op.getY(), y.moveAxis(3, 1));
}

namespace mlir::onnx_ir::to_tosa {
void populateResizeRules(Rules &rules) {
  rules.add(lowerResize);
  rules.allowEmptyOperands<ResizeOp>();
}
} // namespace mlir::onnx_ir::to_tosa
