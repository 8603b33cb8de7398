//===- Resize.cpp - Resampling on a regular grid --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Decompose/ResizeCoordinates.h"
#include "onnx-ir/Dialect/Ops/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::sampling;

namespace {
struct ResizedAxis {
  int64_t axis;
  /// The size in the result.
  Expr size = {};
  Stretch<Expr> stretch = {};
  /// A boolean.
  Expr isUnchanged = {};
  /// Where each index of the result lies in the input.
  Expr sources = {};
};
using ResizedAxes = SmallVector<ResizedAxis, 4>;
} // namespace

static bool crops(ResizeOp op) {
  return op.getCoordinateTransformationMode() ==
         CoordinateMode::TfCropAndResize;
}

static bool isKnownToBe(Expr condition, bool truth) {
  return isFilledWith(condition.getReplacement().in, condition, truth);
}

//===----------------------------------------------------------------------===//
// Parameters. Runtimes compute sizes and coordinates in `f32`.
//===----------------------------------------------------------------------===//

static Expr toFloat(Expr x) { return x.to(Float32Type::get(x.getContext())); }
static Expr toSize(Expr x) {
  return x.to(IntegerType::get(x.getContext(), 64));
}

/// A size, for coordinates. The check lets indices have 32 bits. It also keeps
/// inference from following the coordinates, which would cost premises.
static Expr toLength(Expr size) {
  return toFloat(size.requiring(size <= INT32_MAX, "an axis is too long"));
}

/// Gives null for a list that is omitted, or empty as exporters omit one.
static Expr readList(Replacement &r, Parameter parameter, int64_t length) {
  Expr list(r, r.operand(parameter));
  if (!list || list.dim(0) == 0)
    return {};
  return list.rank() == 1 && list.dim(0) == length
             ? list
             : list.reshape(r.integers(length));
}

static Expr getEntry(Expr list, size_t index) {
  return list.gather(
      list.getReplacement().integers(static_cast<int64_t>(index)));
}

/// This and the next steps give `x` with their checks.
static Expr applyScales(Expr x, Expr scales, ResizedAxes &axes) {
  x = x.requiring((scales > 0) & (scales < kInfinity),
                  "'scales' must be positive and finite");
  for (auto [i, resized] : llvm::enumerate(axes)) {
    Expr scale = resized.stretch.scale = getEntry(scales, i);
    resized.isUnchanged = equal(scale, 1);
    resized.size = x.size(resized.axis);
    if (!isKnownToBe(resized.isUnchanged, true))
      resized.size = toSize(toFloat(resized.size) * scale);
  }
  return x;
}

static Expr applySizes(Expr x, Expr sizes, ResizedAxes &axes) {
  x = x.requiring(sizes >= 0, "'sizes' must not be negative");
  for (auto [i, resized] : llvm::enumerate(axes)) {
    Expr from = x.size(resized.axis), to = resized.size = getEntry(sizes, i);
    resized.isUnchanged = equal(from, to);
    if (isKnownToBe(resized.isUnchanged, true)) {
      resized.stretch.scale = toFloat(to.scalar(1));
      continue;
    }
    x = x.requiring((from > 0) | equal(to, 0), "an empty axis cannot grow");
    resized.stretch.scale = toLength(to) / toLength(from);
  }
  return x;
}

static Expr keepAspectRatio(Expr x, AspectRatioPolicy policy,
                            ResizedAxes &axes) {
  Expr common = axes.front().stretch.scale;
  for (const ResizedAxis &resized : llvm::drop_begin(axes))
    common = policy == AspectRatioPolicy::NotLarger
                 ? minimum(common, resized.stretch.scale)
                 : maximum(common, resized.stretch.scale);
  for (ResizedAxis &resized : axes) {
    Expr from = x.size(resized.axis);
    x = x.requiring(from > 0, "an empty tensor has no aspect ratio");
    resized.size = toSize(roundHalfAway(toLength(from) * common));
    resized.stretch.scale = common;
    resized.isUnchanged = equal(common, 1);
  }
  return x;
}

static void applyRoi(Expr roi, ResizedAxes &axes) {
  for (auto [i, resized] : llvm::enumerate(axes)) {
    Stretch<Expr> &stretch = resized.stretch;
    stretch.start = roi ? toFloat(getEntry(roi, i)) : stretch.scale.scalar(0);
    stretch.end =
        roi ? toFloat(getEntry(roi, axes.size() + i)) : stretch.scale.scalar(1);
    resized.isUnchanged =
        resized.isUnchanged & equal(stretch.start, 0) & equal(stretch.end, 1);
  }
}

/// Other ops, or the model's own types, may fix what a run-time list decides.
static Expr adoptStaticSizes(Expr x, Expr result, ResizedAxes &axes) {
  for (ResizedAxis &resized : axes) {
    std::optional<int64_t> known = result.dim(resized.axis).getConstant();
    if (!known)
      continue;
    Expr size = x.wrap(x.getReplacement().integers(*known));
    x = x.requiring(equal(resized.size, size),
                    "the result must have the sizes that its type states");
    resized.size = size;
  }
  return x;
}

/// Computes the sources of an axis, in the type `real`.
static void locateSources(ResizeOp op, Expr x, Type real,
                          ResizedAxis &resized) {
  Stretch<Expr> &stretch = resized.stretch;
  stretch.from = toLength(x.size(resized.axis));
  stretch.to = toLength(resized.size);
  for (Expr *number : {&stretch.from, &stretch.to, &stretch.scale,
                       &stretch.start, &stretch.end})
    if (*number)
      *number = number->to(real);
  Expr index = resized.size.iota().to(real);
  resized.sources =
      locateSample(op.getCoordinateTransformationMode(), stretch, index);
  if (!isKnownToBe(resized.isUnchanged, false))
    resized.sources = where(resized.isUnchanged, index, resized.sources);
}

//===----------------------------------------------------------------------===//
// Samples
//===----------------------------------------------------------------------===//

/// The samples of `x` at whole `positions`, or else at the nearest end.
static Expr take(Expr x, int64_t axis, Expr positions) {
  Expr indices = positions.to(IntegerType::get(x.getContext(), 32));
  Expr last = x.size(axis) - 1;
  return x.gather(clamp(indices, 0, last), axis);
}

/// Lets a table whose last axis stands for `axis` of `x` broadcast.
static Expr alongAxis(Expr table, Expr x, int64_t axis) {
  auto count = static_cast<int64_t>(x.axesFrom(axis + 1).size());
  return table.unsqueeze(llvm::to_vector(llvm::seq<int64_t>(-count, 0)));
}

/// The weighted mean of the samples around each point, along one axis.
static Expr blend(ResizeOp op, Expr x, const ResizedAxis &resized) {
  Kernel kernel = op.getMode() == Interpolation::Cubic
                      ? Kernel::getCubic(op.getCubicCoeffA())
                      : Kernel::getTriangle();
  int64_t axis = resized.axis;
  Expr below = floor(resized.sources);
  Expr fraction = (resized.sources - below).to(x.elementType());

  // Gives the weighted samples `steps` after those below, and their weights.
  auto weighTaps = [&](Expr steps, Expr offsets) {
    Expr positions = below + steps, weights = kernel.weigh(offsets);
    if (op.getExcludeOutside())
      weights =
          weights * ((positions >= 0) & (positions < resized.stretch.from));
    Expr shares = alongAxis(weights, x, axis);
    Expr terms = take(x, axis, positions) * shares;
    // An infinity must not spread along an axis that stays as it is.
    if (!isKnownToBe(resized.isUnchanged, false))
      terms = where(equal(shares, 0), 0, terms);
    return std::pair(terms, shares);
  };

  Expr total, weight;
  int radius = kernel.getRadius();
  if (op.getAntialias()) {
    // The kernel widens as the axis shrinks, so the taps get an axis.
    Expr density = minimum(resized.stretch.scale.to(x.elementType()), 1);
    density = where(resized.stretch.to < 1, 1, density);
    Expr reach = toSize(ceil(density.scalar(radius) / density));
    Expr steps = toColumn((reach * 2).iota() - (reach - 1), 1);
    auto [terms, shares] = weighTaps(steps, (fraction - steps) * density);
    total = terms.sum(axis).squeeze(axis);
    weight = shares.sum(0).squeeze(0);
  } else {
    for (int number : llvm::seq_inclusive(1 - radius, radius)) {
      Expr step = fraction.scalar(number);
      auto [term, share] = weighTaps(step, fraction - step);
      total = total ? total + term : term;
      weight = weight ? weight + share : share;
    }
  }
  if (!op.getAntialias() && !op.getExcludeOutside())
    return total;
  return total / where(equal(weight, 0), 1, weight);
}

/// ONNX Runtime truncates a linear blend of integers, which makes each rounding
/// error count. So this adds up the corners of a cell in the same order.
static Expr blendCorners(Expr x, ArrayRef<ResizedAxis> axes) {
  struct Corner {
    Expr samples, weight;
  };
  Type type = getBlendType(x.elementType());
  SmallVector<Corner> corners = {{x, x.scalar(1).to(type)}};
  for (const ResizedAxis &resized : axes) {
    Expr last = resized.stretch.from - 1;
    Expr source = clamp(resized.sources, 0, last);
    Expr low = floor(source), high = minimum(low + 1, last);
    SmallVector<Corner> doubled;
    for (auto [own, other] : {std::pair(low, high), std::pair(high, low)}) {
      Expr share = where(equal(low, high), 0.5, abs(source - other));
      share = alongAxis(share, x, resized.axis);
      for (auto [samples, weight] : corners)
        doubled.push_back({take(samples, resized.axis, own), weight * share});
    }
    corners = doubled;
  }
  return addUp(llvm::map_to_vector(corners, [](const Corner &corner) {
    return corner.weight * corner.samples;
  }));
}

/// Truncates to the nearest integer that `type` has.
static Expr saturate(Expr real, Type type) {
  bool isSigned = !type.isUnsignedInteger() && !type.isInteger(1);
  int digits = static_cast<int>(type.getIntOrFloatBitWidth()) - isSigned;
  double end = std::ldexp(1, digits);
  // Beyond 53 digits, `end - 1` would round to `end`.
  double highest = std::floor(std::nextafter(end, 0));
  return clamp(real, isSigned ? -end : 0, highest).to(type);
}

/// No runtime blends integers along more axes, and each doubles the ops.
static constexpr size_t kMaxAxesOfCorners = 5;

static Expr resample(ResizeOp op, Expr x, ResizedAxes axes) {
  Type type = x.elementType();
  if (type.isInteger() && op.getMode() == Interpolation::Linear &&
      !op.getAntialias() && axes.size() <= kMaxAxesOfCorners)
    return saturate(blendCorners(x, axes), type);

  // The kernels are separable, so each axis takes a pass of its own. Shrinking
  // first keeps all passes as small as the input or the result.
  auto getUrgency = [](const ResizedAxis &each) {
    return std::pair(isKnownToBe(each.stretch.scale < 1, true), each.axis);
  };
  llvm::sort(axes, [&](const ResizedAxis &a, const ResizedAxis &b) {
    return getUrgency(a) > getUrgency(b);
  });
  if (op.getMode() == Interpolation::Nearest) {
    for (const ResizedAxis &resized : axes)
      x = take(x, resized.axis,
               roundToSample(op.getNearestMode(), resized.sources));
    return x;
  }
  x = x.to(getBlendType(type));
  for (const ResizedAxis &resized : axes)
    x = blend(op, x, resized);
  return type.isInteger() ? saturate(x.apply<RoundOp>(), type) : x;
}

static Expr extrapolate(ResizeOp op, Expr y, const ResizedAxis &resized) {
  Expr isOutside =
      (resized.sources < 0) | (resized.sources > resized.stretch.from - 1);
  return where(alongAxis(isOutside, y, resized.axis),
               resized.sources.scalar(op.getExtrapolationValue()), y);
}

static Expr resize(ResizeOp op, Expr x) {
  Replacement &r = x.getReplacement();
  Type type = x.elementType();
  bool isNearest = op.getMode() == Interpolation::Nearest;
  if (!type || !x.rank())
    return r.refuse("the type of its input is not known");
  if (!type.isIntOrFloat() && (!isNearest || crops(op)))
    return r.refuse("only real numbers are blended or extrapolated");

  ResizedAxes axes;
  for (int64_t axis : op.getAxes().value_or(ArrayRef<int64_t>()))
    axes.push_back({axis});
  if (axes.empty())
    return x.rank() == 0 ? x : r.refuse("its axes are not known");
  auto numAxes = static_cast<int64_t>(axes.size());
  Expr scales = readList(r, op.getScales(), numAxes);
  Expr sizes = readList(r, op.getSizes(), numAxes);
  // Of two lists, one is empty in each run.
  if (scales && sizes && Expr(r, r.operand(op.getScales())).dim(0) == numAxes)
    sizes = {};
  if (!scales && !sizes)
    return r.refuse("it needs a scale or a size for each axis");
  x = sizes ? applySizes(x, sizes, axes) : applyScales(x, scales, axes);
  if (sizes && op.getKeepAspectRatioPolicy() != AspectRatioPolicy::Stretch)
    x = keepAspectRatio(x, op.getKeepAspectRatioPolicy(), axes);
  x = adoptStaticSizes(x, x.wrap(op.getY()), axes);
  if (crops(op))
    applyRoi(readList(r, op.getRoi(), 2 * numAxes), axes);

  llvm::erase_if(axes, [](const ResizedAxis &resized) {
    return isKnownToBe(resized.isUnchanged, true);
  });
  if (axes.empty())
    return x;
  std::reverse(axes.begin(), axes.end());
  Type real = type.isF64() && !isNearest ? type : r.rewriter.getF32Type();
  for (ResizedAxis &resized : axes)
    locateSources(op, x, real, resized);
  Expr y = resample(op, x, axes);
  if (crops(op))
    for (const ResizedAxis &resized : axes)
      y = extrapolate(op, y, resized);
  return y;
}

void to_core::populateResizePatterns(RewritePatternSet &patterns) {
  addDecomposition<resize, Needs::Nothing>(patterns);
}
