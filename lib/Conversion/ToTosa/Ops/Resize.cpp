//===- Resize.cpp - Resampling on a regular grid --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToTosa/Lowering.h"
#include "onnx-ir/Dialect/Ops/Image.h"

#include <cmath>
#include <numeric>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

namespace {
/// How one axis changes. Runtimes compute coordinates in `f32`.
struct ResizedAxis {
  bool isUnchanged() const { return scale == 1 && start == 0 && end == 1; }

  int64_t axis, from, to;
  float scale = 1;
  /// The part of the axis that is cropped, as fractions of it.
  float start = 0, end = 1;
  /// Where each index of the result lies in the input.
  SmallVector<float, 0> sources = {};
};
using ResizedAxes = SmallVector<ResizedAxis, 4>;

/// In `tosa.resize`, index `i` lies at `(i * step + offset) / unit`.
struct Grid {
  int64_t unit = 1, step = 1, offset = 0, border = 0;
};
} // namespace

/// The most entries that a table of indices or weights may have.
static constexpr int64_t kMaxTableSize = 1 << 22;

//===----------------------------------------------------------------------===//
// Coordinates
//===----------------------------------------------------------------------===//

static float locate(ResizeOp op, const ResizedAxis &resized, float x) {
  auto from = static_cast<float>(resized.from);
  auto to = static_cast<float>(resized.to);
  float scale = resized.scale, last = from - 1;
  switch (op.getCoordinateTransformationMode()) {
  case CoordinateMode::HalfPixel:
    return (x + 0.5F) / scale - 0.5F;
  case CoordinateMode::HalfPixelSymmetric:
    return from / 2 * (1 - to / (scale * from)) + (x + 0.5F) / scale - 0.5F;
  case CoordinateMode::PytorchHalfPixel:
    return to > 1 ? (x + 0.5F) / scale - 0.5F : 0;
  case CoordinateMode::AlignCorners:
    return to > 1 ? x * last / (to - 1) : 0;
  case CoordinateMode::Asymmetric:
    return x / scale;
  case CoordinateMode::TfHalfPixelForNn:
    return (x + 0.5F) / scale;
  case CoordinateMode::TfCropAndResize:
    break;
  }
  float span = resized.end - resized.start;
  return to > 1 ? resized.start * last + x * span * last / (to - 1)
                : 0.5F * (resized.start + resized.end) * last;
}

static bool crops(ResizeOp op) {
  return op.getCoordinateTransformationMode() ==
         CoordinateMode::TfCropAndResize;
}

static FailureOr<SmallVector<double>> readList(Lowering &l, Parameter list) {
  std::optional<TensorData> data = l.getConstant(list);
  if (data && data->size() <= 2 * kMaxRank)
    return data->getFloats();
  if (!list || (list.getOperand() && l.isEmpty(list.getOperand())))
    return SmallVector<double>();
  return l.refuseVariable(list.getName());
}

static LogicalResult readScales(ResizeOp op, Lowering &l, ResizedAxes &axes) {
  FailureOr<SmallVector<double>> scales = readList(l, op.getScales());
  if (failed(scales))
    return failure();
  AspectRatioPolicy policy = op.getKeepAspectRatioPolicy();
  if (scales->empty() && policy == AspectRatioPolicy::Stretch) {
    for (const ResizedAxis &resized : axes)
      scales->push_back(static_cast<double>(resized.to) / resized.from);
  } else if (scales->empty()) {
    scales = readList(l, op.getSizes());
    if (failed(scales))
      return failure();
    for (auto [size, resized] : llvm::zip(*scales, axes))
      size /= static_cast<double>(resized.from);
    if (!scales->empty())
      scales->assign(scales->size(), policy == AspectRatioPolicy::NotLarger
                                         ? *llvm::min_element(*scales)
                                         : *llvm::max_element(*scales));
  }
  if (scales->size() != axes.size())
    return l.refuse("it needs a scale or a size for each axis");
  for (auto [resized, scale] : llvm::zip_equal(axes, *scales))
    resized.scale = static_cast<float>(scale);
  return success();
}

/// The axes that change.
static FailureOr<ResizedAxes> getResizedAxes(ResizeOp op, Lowering &l) {
  ResizedAxes axes;
  for (int64_t axis : op.getAxes().value_or(ArrayRef<int64_t>()))
    axes.push_back(
        {axis, l.shapeOf(op.getX())[axis], l.shapeOf(op.getY())[axis]});
  FailureOr<SmallVector<double>> roi =
      crops(op) ? readList(l, op.getRoi()) : SmallVector<double>();
  if (failed(roi) || failed(readScales(op, l, axes)))
    return failure();
  if (!roi->empty() && roi->size() != 2 * axes.size())
    return l.refuse("'roi' needs two bounds for each axis");
  for (size_t i : llvm::seq(roi->size() / 2)) {
    axes[i].start = static_cast<float>((*roi)[i]);
    axes[i].end = static_cast<float>((*roi)[axes.size() + i]);
  }

  llvm::erase_if(axes, std::mem_fn(&ResizedAxis::isUnchanged));
  for (ResizedAxis &resized : axes) {
    if (std::max(resized.from, resized.to) > kMaxTableSize / 16)
      return l.refuse("an axis is too long for a table of its samples");
    for (int64_t index : llvm::seq(resized.to)) {
      float source = locate(op, resized, static_cast<float>(index));
      if (!(std::abs(source) < 0x1p40F))
        return l.refuse("a sample lies at no finite place");
      resized.sources.push_back(source);
    }
  }
  // Shrinking first keeps all steps as small as the input or the result.
  llvm::sort(axes, [](const ResizedAxis &a, const ResizedAxis &b) {
    return std::pair(a.to * b.from, a.axis) < std::pair(b.to * a.from, b.axis);
  });
  return axes;
}

static int64_t clampIndex(int64_t index, const ResizedAxis &resized) {
  return std::clamp<int64_t>(index, 0, resized.from - 1);
}

static Sizes findNearest(ResizeOp op, const ResizedAxis &resized) {
  NearestMode mode = op.getNearestMode();
  Sizes indices;
  for (float source : resized.sources) {
    float below = std::floor(source), rest = source - below;
    bool goesUp = (mode == NearestMode::RoundPreferFloor && rest > 0.5F) ||
                  (mode == NearestMode::RoundPreferCeil && rest >= 0.5F) ||
                  (mode == NearestMode::Ceil && rest > 0);
    indices.push_back(
        clampIndex(static_cast<int64_t>(below) + goesUp, resized));
  }
  return indices;
}

//===----------------------------------------------------------------------===//
// TOSA's own op
//===----------------------------------------------------------------------===//

/// Whether TOSA takes `grid`, and it gives the samples of `op`.
static bool isExact(ResizeOp op, const ResizedAxis &resized, const Grid &grid) {
  constexpr int64_t kMaxUnit = 2048, kMaxSize = 16384, kMaxShrink = 16;
  int64_t far = kMaxShrink * grid.unit;
  if (grid.unit > kMaxUnit || grid.step >= far || grid.offset < -grid.unit ||
      grid.offset >= far || grid.border < -far || grid.border >= grid.unit ||
      std::max(resized.from, resized.to) >= kMaxSize)
    return false;
  Sizes nearest = findNearest(op, resized);
  return llvm::all_of(llvm::seq(resized.to), [&](int64_t i) {
    double source = static_cast<double>(i * grid.step + grid.offset) /
                    static_cast<double>(grid.unit);
    if (op.getMode() == Interpolation::Linear)
      return std::abs(source - resized.sources[i]) <=
             0x1p-22 * (std::abs(source) + 1);
    return clampIndex(static_cast<int64_t>(std::floor(source + 0.5)),
                      resized) == nearest[i];
  });
}

static std::optional<Grid> findGrid(ResizeOp op, const ResizedAxis &resized) {
  if (resized.from == 1 || resized.to == 1)
    return std::nullopt;
  int64_t ends =
      op.getCoordinateTransformationMode() == CoordinateMode::AlignCorners;
  int64_t common = std::gcd(resized.to - ends, resized.from - ends);
  int64_t half = (resized.to - ends) / common;
  Grid grid = {2 * half, 2 * (resized.from - ends) / common};
  // TOSA rounds halves up. A shift gives each other way to round.
  for (int64_t shift : Sizes{0, -1, -half, half - 1}) {
    grid.offset = std::llround(resized.sources[0] * grid.unit) + shift;
    grid.border = (resized.to - 1) * grid.step + grid.offset -
                  (resized.from - 1) * grid.unit;
    if (isExact(op, resized, grid))
      return grid;
  }
  return std::nullopt;
}

/// Gives null unless `tosa.resize` has ONNX's result.
static Tensor resizeImage(ResizeOp op, Tensor x, const ResizedAxes &axes) {
  Emitter &e = x.getEmitter();
  bool isNearest = op.getMode() == Interpolation::Nearest;
  if (x.rank() != 4 || x.dim(2) == 1 || x.dim(3) == 1 || axes.empty() ||
      crops(op) || op.getAntialias() || op.getMode() == Interpolation::Cubic ||
      !(x.isFloat() || x.width() == 8))
    return {};
  Grid grids[2];
  Sizes sizes = {x.dim(0), x.dim(2), x.dim(3), x.dim(1)};
  for (const ResizedAxis &resized : axes) {
    std::optional<Grid> grid = findGrid(op, resized);
    if (resized.axis < 2 || !grid)
      return {};
    grids[resized.axis - 2] = *grid;
    sizes[resized.axis - 1] = resized.to;
  }
  const auto &[rows, columns] = grids;
  Value scale = e.shape({rows.unit, rows.step, columns.unit, columns.step});
  Value offset = e.shape({rows.offset, columns.offset});
  Value border = e.shape({rows.border, columns.border});
  return e
      .emit<tosa::ResizeOp>(sizes, x.elementType(), x.moveAxis(1, 3), scale,
                            offset, border,
                            isNearest ? tosa::ResizeMode::NEAREST_NEIGHBOR
                                      : tosa::ResizeMode::BILINEAR)
      .moveAxis(3, 1);
}

//===----------------------------------------------------------------------===//
// Tables
//===----------------------------------------------------------------------===//

/// A triangle, or Keys' cubic kernel.
static double weigh(ResizeOp op, double offset) {
  double x = std::abs(offset), a = op.getCubicCoeffA();
  if (op.getMode() == Interpolation::Linear)
    return std::max(1 - x, 0.0);
  if (x <= 1)
    return (x - 1) * (((a + 2) * x - 1) * x - 1);
  return x < 2 ? a * (x - 1) * (x - 2) * (x - 2) : 0;
}

/// The weighted means of the samples around each point, along one axis.
static FailureOr<Tensor> blend(ResizeOp op, Lowering &l, Tensor x,
                               const ResizedAxis &resized) {
  double density = op.getAntialias() ? std::min(resized.scale, 1.0F) : 1;
  int radius = op.getMode() == Interpolation::Cubic ? 2 : 1;
  auto reach = static_cast<int64_t>(
      std::min<double>(std::ceil(radius / density), kMaxTableSize));
  int64_t count = 2 * reach * resized.to;
  if (count > kMaxTableSize || count > INT32_MAX / (x.size() / resized.from))
    return l.refuse("it blends too many samples");

  Sizes indices;
  SmallVector<double> weights;
  for (float source : resized.sources) {
    auto origin = static_cast<int64_t>(std::floor(source));
    double total = 0;
    for (int64_t tap = origin + 1 - reach; tap <= origin + reach; ++tap) {
      indices.push_back(clampIndex(tap, resized));
      bool isLeftOut = op.getExcludeOutside() && indices.back() != tap;
      double offset = (static_cast<double>(tap) - source) * density;
      total += weights.emplace_back(isLeftOut ? 0 : weigh(op, offset));
    }
    for (double &weight : MutableArrayRef(weights).take_back(2 * reach))
      weight /= total == 0 ? 1 : total;
  }
  Sizes sizes(x.shape()), table = {resized.to, 2 * reach};
  sizes[resized.axis] = resized.to;
  Tensor taps =
      x.around(resized.axis).take(1, l.integers(indices).reshape(table));
  table.push_back(1);
  Tensor shares = l.constant(TensorData::fromFloats(
      RankedTensorType::get(table, l.getF32Type()), weights));
  return (taps * shares).sum(2).reshape(sizes);
}

static Tensor extrapolate(ResizeOp op, Tensor y, const ResizedAxis &resized) {
  Emitter &e = y.getEmitter();
  Sizes flags, sizes(y.rank(), 1);
  for (float source : resized.sources)
    flags.push_back(source < 0 ||
                    source > static_cast<float>(resized.from - 1));
  sizes[resized.axis] = resized.to;
  Tensor fill = e.splat({}, e.getF32Type(), op.getExtrapolationValue());
  return where(e.integers(flags, e.getI1Type()).reshape(sizes), fill, y);
}

static FailureOr<Tensor> resample(ResizeOp op, Lowering &l, Tensor x,
                                  const ResizedAxes &axes) {
  if (Tensor y = resizeImage(op, x, axes))
    return y;
  for (const ResizedAxis &resized : axes) {
    FailureOr<Tensor> next =
        op.getMode() == Interpolation::Nearest
            ? x.take(resized.axis, l.integers(findNearest(op, resized)))
            : blend(op, l, x, resized);
    if (failed(next))
      return failure();
    x = *next;
  }
  return x;
}

static LogicalResult lowerResize(ResizeOp op, Lowering &l) {
  Tensor x = l.get(op.getX());
  if (!x)
    return l.refuse("its input is empty");
  FailureOr<ResizedAxes> axes = getResizedAxes(op, l);
  if (failed(axes))
    return failure();
  bool blends = op.getMode() != Interpolation::Nearest && !axes->empty();
  if (blends && !x.isFloat() && x.width() > 16)
    return l.refuse("TOSA has no float that holds the integers that it blends");
  FailureOr<Tensor> resampled =
      resample(op, l, blends ? x.to(l.getF32Type()) : x, *axes);
  if (failed(resampled))
    return failure();

  Tensor y = *resampled;
  if (blends && !x.isFloat()) {
    double count = std::ldexp(1, x.width());
    double lowest = x.isUnsigned() || x.isBool() ? 0 : -count / 2;
    y = clamp(roundToEven(y), lowest, lowest + count - 1);
  }
  if (crops(op))
    for (const ResizedAxis &resized : *axes)
      y = extrapolate(op, y, resized);
  return l.set(op.getY(), y);
}

namespace mlir::onnx_ir::to_tosa {
void populateResizeRules(Rules &rules) {
  rules.add(lowerResize);
  rules.allowEmptyOperands<ResizeOp>();
}
} // namespace mlir::onnx_ir::to_tosa
