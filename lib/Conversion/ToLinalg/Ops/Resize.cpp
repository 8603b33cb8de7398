//===- Resize.cpp - Resampling on a regular grid --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Interpolation.h"
#include "Conversion/ToLinalg/Movement.h"
#include "Conversion/ToLinalg/Ordering.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"
#include "onnx-ir/Dialect/Ops/Image.h"

#include "mlir/IR/Matchers.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace {
/// How one axis changes. The floats are `f32`, in which runtimes compute sizes
/// and pick the nearest sample.
struct ResizedAxis {
  int64_t axis;
  Scalar from;
  Scalar to = {};
  Scalar scale = {};
  /// The part of the axis that is cropped, as fractions of it.
  Scalar start = {}, end = {};
  /// A boolean.
  Scalar isUnchanged = {};
};

class Resizer {
public:
  Resizer(ResizeOp op, Lowering &l)
      : op(op), l(l), input(l.get(op.getX())), real(l.getF32Type()),
        crops(op.getCoordinateTransformationMode() ==
              CoordinateMode::TfCropAndResize) {}

  LogicalResult lower();

private:
  void applyScales(ArrayRef<Scalar> scales);
  void applySizes(ArrayRef<Scalar> sizes);
  LogicalResult readSizes();
  LogicalResult readRoi();

  Scalar locate(const ResizedAxis &resized, Scalar index);
  Scalar findSource(const ResizedAxis &resized, Scalar index);
  Scalar roundToNearest(Scalar source);
  Scalar blend(const Tensor &data, const ResizedAxis &resized,
               ArrayRef<Scalar> at);
  Tensor pickNearest();
  Tensor interpolateIntegers();
  Tensor interpolate();
  Tensor extrapolate(const Tensor &resized);

  ResizeOp op;
  Lowering &l;
  Tensor input;
  /// The type of coordinates.
  Type real;
  bool crops;
  SmallVector<ResizedAxis, 4> axes;
};
} // namespace

//===----------------------------------------------------------------------===//
// Parameters
//===----------------------------------------------------------------------===//

void Resizer::applyScales(ArrayRef<Scalar> scales) {
  for (auto [resized, scale] : llvm::zip_equal(axes, scales)) {
    l.require((scale > 0) & (scale < HUGE_VAL),
              "'scales' must be positive and finite");
    resized.scale = scale;
    resized.to = toPosition(l, l.convert(resized.from, real) * scale);
    resized.isUnchanged = scale == 1;
  }
}

void Resizer::applySizes(ArrayRef<Scalar> sizes) {
  AspectRatioPolicy policy = op.getKeepAspectRatioPolicy();
  Scalar common;
  for (auto [resized, size] : llvm::zip_equal(axes, sizes)) {
    l.require(size >= 0, "'sizes' must not be negative");
    resized.to = size;
    resized.scale = l.convert(size, real) / l.convert(resized.from, real);
    resized.isUnchanged = size == resized.from;
    if (common.isNull())
      common = resized.scale;
    else if (policy == AspectRatioPolicy::NotLarger)
      common = min(common, resized.scale);
    else
      common = max(common, resized.scale);
  }
  if (policy == AspectRatioPolicy::Stretch)
    return;
  for (ResizedAxis &resized : axes) {
    l.require(resized.from > 0, "an empty tensor has no aspect ratio");
    Scalar size = l.convert(resized.from, real) * common;
    resized.to = toPosition(l, size.apply<math::RoundOp>());
    resized.scale = common;
    resized.isUnchanged = common == 1;
  }
}

LogicalResult Resizer::readSizes() {
  FailureOr<Scalars> scales = l.elements(op.getScales(), real);
  if (failed(scales))
    return failure();
  if (scales->size() == axes.size())
    applyScales(*scales);
  else if (op.getSizes())
    applySizes(readList(l, op.getSizes(), axes.size()));
  else
    return l.refuse("it needs a scale or a size for each axis");

  Scalars inferred = l.sizesOf(op.getY()), sizes = input.sizes;
  for (ResizedAxis &resized : axes) {
    if (!inferred[resized.axis].isNull())
      resized.to = inferred[resized.axis];
    sizes[resized.axis] = resized.to;
    l.require((resized.from > 0) | (resized.to == 0),
              "an empty axis cannot grow");
  }
  if (op.getDynamicScales() || op.getDynamicSizes())
    requireValidSizes(l, sizes);
  return success();
}

LogicalResult Resizer::readRoi() {
  FailureOr<Scalars> roi = l.elements(op.getRoi(), real);
  if (failed(roi))
    return failure();
  if (roi->empty()) {
    roi->append(axes.size(), l.convert(0, real));
    roi->append(axes.size(), l.convert(1, real));
  }
  if (roi->size() != 2 * axes.size())
    return l.refuse("'roi' needs two bounds for each axis");
  for (auto [i, resized] : llvm::enumerate(axes)) {
    resized.start = (*roi)[i];
    resized.end = (*roi)[axes.size() + i];
    resized.isUnchanged =
        resized.isUnchanged & (resized.start == 0) & (resized.end == 1);
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Coordinates
//===----------------------------------------------------------------------===//

Scalar Resizer::locate(const ResizedAxis &resized, Scalar index) {
  Scalar x = l.convert(index, real), scale = l.convert(resized.scale, real);
  Scalar from = l.convert(resized.from, real), to = l.convert(resized.to, real);
  switch (op.getCoordinateTransformationMode()) {
  case CoordinateMode::HalfPixel:
    return (x + 0.5) / scale - 0.5;
  case CoordinateMode::HalfPixelSymmetric:
    return from / 2 * (1 - to / (scale * from)) + (x + 0.5) / scale - 0.5;
  case CoordinateMode::PytorchHalfPixel:
    return select(to > 1, (x + 0.5) / scale - 0.5, 0);
  case CoordinateMode::AlignCorners:
    return select(to > 1, x * (from - 1) / (to - 1), 0);
  case CoordinateMode::Asymmetric:
    return x / scale;
  case CoordinateMode::TfHalfPixelForNn:
    return (x + 0.5) / scale;
  case CoordinateMode::TfCropAndResize:
    break;
  }
  Scalar start = l.convert(resized.start, real);
  Scalar end = l.convert(resized.end, real), last = from - 1;
  return select(to > 1, start * last + x * (end - start) * last / (to - 1),
                0.5 * (start + end) * last);
}

/// Where an index of the result lies in the input.
Scalar Resizer::findSource(const ResizedAxis &resized, Scalar index) {
  Scalar source = locate(resized, index);
  return select(resized.isUnchanged, l.convert(index, real), source);
}

Scalar Resizer::roundToNearest(Scalar source) {
  Scalar below = source.apply<math::FloorOp>();
  switch (op.getNearestMode()) {
  case NearestMode::RoundPreferFloor:
    return select(source - below > 0.5, below + 1, below);
  case NearestMode::RoundPreferCeil:
    return select(source - below >= 0.5, below + 1, below);
  case NearestMode::Ceil:
    return source.apply<math::CeilOp>();
  case NearestMode::Floor:
    break;
  }
  return below;
}

//===----------------------------------------------------------------------===//
// Samples
//===----------------------------------------------------------------------===//

/// No runtime blends integers along more axes, and each doubles the code.
static constexpr size_t kMaxBlendedAxes = 5;

/// Truncates to the nearest integer that `type` has.
static Scalar saturate(Emitter &e, Scalar real, Type type) {
  Scalar lowest = getWorst(e, type, /*wantsLargest=*/true);
  Scalar highest = getWorst(e, type, /*wantsLargest=*/false);
  Scalar inRange = e.convert(real, type);
  inRange = select(real > e.convert(lowest, real.getType()), inRange, lowest);
  return select(real < e.convert(highest, real.getType()), inRange, highest);
}

Tensor Resizer::pickNearest() {
  Scalars sizes = input.sizes;
  for (const ResizedAxis &resized : axes)
    sizes[resized.axis] = resized.to;
  return l.generate(sizes, [&](ArrayRef<Scalar> at) {
    Scalars source(at);
    for (const ResizedAxis &resized : axes) {
      Scalar nearest = roundToNearest(findSource(resized, at[resized.axis]));
      source[resized.axis] = clamp(toPosition(l, nearest), 0, resized.from - 1);
    }
    return l.extract(input, source);
  });
}

/// The weighted mean of the samples around one point, along one axis.
Scalar Resizer::blend(const Tensor &data, const ResizedAxis &resized,
                      ArrayRef<Scalar> at) {
  bool isCubic = op.getMode() == Interpolation::Cubic;
  Type type = getBlendType(data.elementType);
  Scalar source = findSource(resized, at[resized.axis]);
  Scalar below = source.apply<math::FloorOp>();
  Scalar fraction = l.convert(source - below, type);
  Scalar origin = toPosition(l, below);
  Scalar density = min(l.convert(resized.scale, type), 1);

  auto addTap = [&](Scalar tap, const State &sums) {
    Scalar offset = l.convert(tap, type) - fraction;
    if (op.getAntialias())
      offset = offset * density;
    Scalar weight = isCubic ? weighCubically(offset, op.getCubicCoeffA())
                            : weighLinearly(offset);
    Scalars from(at);
    from[resized.axis] = clamp(origin + tap, 0, resized.from - 1);
    if (op.getExcludeOutside())
      weight = select(from[resized.axis] == origin + tap, weight, 0);
    // An infinity must not spread along an axis that stays as it is.
    Scalar term = weight * l.convert(l.extract(data, from), type);
    return State{{sums.scalars[0] + select(weight == 0, 0, term),
                  sums.scalars[1] + weight}};
  };
  int64_t radius = isCubic ? 2 : 1;
  State sums = {Scalars(2, l.convert(0, type))};
  if (op.getAntialias()) {
    Scalar reach = toPosition(l, (radius / density).apply<math::CeilOp>());
    sums = l.forLoop(1 - reach, reach + 1, sums, addTap);
  } else {
    for (int64_t tap = 1 - radius; tap <= radius; ++tap)
      sums = addTap(tap, sums);
  }
  Scalar total = sums.scalars[0], weight = sums.scalars[1];
  if (!op.getAntialias() && !op.getExcludeOutside())
    return total;
  return total / select(weight == 0, 1, weight);
}

/// ONNX Runtime truncates a linear blend of integers, which makes each rounding
/// error count. So this adds up the corners of a cell in the same order.
Tensor Resizer::interpolateIntegers() {
  Type type = input.elementType, blendType = getBlendType(type);
  Scalars sizes = input.sizes;
  for (const ResizedAxis &resized : axes)
    sizes[resized.axis] = resized.to;
  return l.generate(sizes, [&](ArrayRef<Scalar> at) {
    using Corner = std::pair<Scalars, Scalar>;
    SmallVector<Corner> corners = {{Scalars(at), l.convert(1, blendType)}};
    for (const ResizedAxis &resized : llvm::reverse(axes)) {
      Scalar last = resized.from - 1;
      Scalar source = max(findSource(resized, at[resized.axis]), 0);
      source = min(source, l.convert(last, real));
      Scalar low = clamp(toPosition(l, source), 0, last);
      Scalar high = min(low + 1, last), isEdge = low == high;
      SmallVector<Corner> doubled;
      for (auto [own, other] : {std::pair(low, high), std::pair(high, low)}) {
        Scalar gap = (source - l.convert(other, real)).apply<math::AbsFOp>();
        Scalar share = l.convert(select(isEdge, 0.5, gap), blendType);
        for (auto [from, weight] : corners) {
          from[resized.axis] = own;
          doubled.emplace_back(from, weight * share);
        }
      }
      corners = doubled;
    }
    Scalar total = l.convert(0, blendType);
    for (const auto &[from, weight] : corners)
      total = total + weight * l.convert(l.extract(input, from), blendType);
    return saturate(l, total, type);
  });
}

/// The kernels are separable, so each axis takes a pass of its own.
Tensor Resizer::interpolate() {
  if (input.elementType.isInteger() && op.getMode() == Interpolation::Linear &&
      !op.getAntialias() && axes.size() <= kMaxBlendedAxes)
    return interpolateIntegers();
  Tensor data = input;
  for (const ResizedAxis &resized : llvm::reverse(axes)) {
    Scalars sizes = data.sizes;
    sizes[resized.axis] = resized.to;
    data = l.generate(
        sizes, [&](ArrayRef<Scalar> at) { return blend(data, resized, at); });
  }
  Type type = input.elementType;
  if (!type.isInteger())
    return data;
  return l.map(data, data.sizes, [&](ArrayRef<Scalar> x) {
    return saturate(l, x[0].apply<math::RoundEvenOp>(), type);
  });
}

Tensor Resizer::extrapolate(const Tensor &resized) {
  Scalar filler = static_cast<double>(op.getExtrapolationValue());
  if (resized.elementType.isInteger())
    filler = l.convert(filler, l.getF64Type());
  filler = l.convert(filler, resized.elementType);
  auto replaceOutside = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalar element = x[0];
    for (const ResizedAxis &axis : axes) {
      Scalar source = findSource(axis, at[axis.axis]);
      Scalar last = l.convert(axis.from - 1, real);
      element = select((source < 0) | (source > last), filler, element);
    }
    return element;
  };
  return l.map(resized, resized.sizes, replaceOutside);
}

LogicalResult Resizer::lower() {
  bool isNearest = op.getMode() == Interpolation::Nearest;
  if (!isNearest && isa<ComplexType>(input.elementType))
    return l.refuse("complex numbers are resized only to the nearest sample");
  for (int64_t axis : op.getAxes().value_or(ArrayRef<int64_t>()))
    axes.push_back({axis, input.sizes[axis]});
  if (failed(readSizes()) || (crops && failed(readRoi())))
    return failure();
  llvm::erase_if(axes, [&](const ResizedAxis &resized) {
    return matchPattern(resized.isUnchanged.materialize(l, l.getI1Type()),
                        m_One());
  });
  if (axes.empty())
    return l.set(op.getY(), input);
  if (!isNearest && input.elementType.isF64())
    real = input.elementType;
  Tensor result = isNearest ? pickNearest() : interpolate();
  return l.set(op.getY(), crops ? extrapolate(result) : result);
}

static LogicalResult lowerResize(ResizeOp op, Lowering &l) {
  return Resizer(op, l).lower();
}

namespace mlir::onnx_ir::to_linalg {
void populateResizeRules(Rules &rules) { rules.add(lowerResize); }
} // namespace mlir::onnx_ir::to_linalg
