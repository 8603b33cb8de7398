//===- Resize.cpp - The rule of Resize ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/ElementMath.h"
#include "onnx-ir/Dialect/Ops/Image.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

/// The number of entries of a list, which is 0 for an omitted one. Exporters
/// write an empty tensor for a list that they mean to omit.
static std::optional<int64_t> getLength(Inference &in, Parameter list) {
  if (!list)
    return 0;
  if (auto lifted = dyn_cast_if_present<DenseArrayAttr>(list.getAttribute()))
    return lifted.size();
  std::optional<Shape> shape = in.shape(list.getOperand());
  return shape ? product(*shape).getConstant() : std::nullopt;
}

static ArrayRef<int64_t> getStatedAxes(ResizeOp op) {
  return op.getAxes().value_or(ArrayRef<int64_t>());
}

static FailureOr<SmallVector<int64_t>>
getResizedAxes(Inference &in, ResizeOp op, int64_t rank) {
  if (getStatedAxes(op).empty())
    return llvm::to_vector(llvm::seq(rank));
  return in.axes(getStatedAxes(op), rank);
}

/// Truncates a size that was computed in float32.
static Dim toSize(float size) {
  return size < 0x1p63f ? Dim(static_cast<int64_t>(size)) : Dim();
}

/// The largest power of two that may divide a scale other than its reciprocal,
/// such that float32 does not round the scaled size of any real image.
static constexpr int64_t kMaxScaleDivisor = 16;

/// `size * numerator // divisor`, provided that float32 rounds none of it.
static Dim scaleExactly(Inference &in, Dim size, Dim numerator, Dim divisor) {
  // A power of two changes only the exponent.
  Dim significant = numerator;
  if (std::optional<int64_t> constant = numerator.getConstant(); constant > 0)
    significant = *constant >> llvm::countr_zero<uint64_t>(*constant);
  constexpr int64_t kLimit = int64_t{1} << std::numeric_limits<float>::digits;
  return presumeWithin(in, size * significant, 0, kLimit)
             ? floorDiv(size * numerator, divisor)
             : Dim();
}

/// Runtimes multiply in float32, which only some scales do without rounding.
static Dim scaleSize(Inference &in, Dim size, float scale) {
  if (std::optional<int64_t> constant = size.getConstant())
    return toSize(static_cast<float>(*constant) * scale);
  // An axis that is left alone would cost every batch a check.
  if (scale == 1)
    return size;
  int exponent = 0;
  if (std::frexp(scale, &exponent) == 0.5f && scale < 1)
    return scaleExactly(in, size, 1, toSize(1 / scale));
  float numerator = scale * kMaxScaleDivisor;
  if (numerator != std::floor(numerator))
    return {};
  return scaleExactly(in, size, toSize(numerator), kMaxScaleDivisor);
}

/// The scale that an element stands for, if it is a constant.
static std::optional<double> getConstantScale(const Element &scale) {
  std::optional<int64_t> value = scale.value.getConstant();
  std::optional<int64_t> divisor = scale.divisor.getConstant();
  if (!value || !divisor)
    return std::nullopt;
  return static_cast<double>(*value) / static_cast<double>(*divisor);
}

static LogicalResult applyScales(Inference &in, Parameter scales,
                                 MutableArrayRef<Dim> sizes) {
  std::optional<SmallVector<double>> constants = in.floats(scales);
  Elements elements = in.elements(scales).value_or(Elements(sizes.size()));
  for (auto [i, size] : llvm::enumerate(sizes)) {
    std::optional<double> scale =
        constants ? (*constants)[i] : getConstantScale(elements[i]);
    if (scale && !(*scale > 0 && std::isfinite(*scale)))
      return in.error() << "scales must be positive and finite, but entry " << i
                        << " is " << llvm::format("%g", *scale);
    size = scale ? scaleSize(in, size, static_cast<float>(*scale))
                 : scaleExactly(in, size, elements[i].getInteger(), 1);
  }
  return success();
}

/// Scales all sizes alike, so that they just fit in or just cover `targets`.
static void keepAspectRatio(AspectRatioPolicy policy, ArrayRef<Dim> targets,
                            MutableArrayRef<Dim> sizes) {
  SmallVector<float> ratios;
  for (auto [target, size] : llvm::zip_equal(targets, sizes))
    if (target.getConstant() >= 0 && size.getConstant() > 0)
      ratios.push_back(static_cast<float>(*target.getConstant()) /
                       static_cast<float>(*size.getConstant()));
  if (ratios.size() != sizes.size())
    return llvm::fill(sizes, Dim());
  float scale = policy == AspectRatioPolicy::NotLarger
                    ? *llvm::min_element(ratios)
                    : *llvm::max_element(ratios);
  for (Dim &size : sizes)
    size = toSize(std::round(scale * static_cast<float>(*size.getConstant())));
}

static void applySizes(Inference &in, ResizeOp op, MutableArrayRef<Dim> sizes) {
  SmallVector<Dim> targets =
      in.dims(op.getSizes()).value_or(SmallVector<Dim>(sizes.size()));
  AspectRatioPolicy policy = op.getKeepAspectRatioPolicy();
  if (policy == AspectRatioPolicy::Stretch)
    llvm::copy(targets, sizes.begin());
  else
    keepAspectRatio(policy, targets, sizes);
}

static bool readsRoi(ResizeOp op) {
  return op.getCoordinateTransformationMode() ==
         CoordinateMode::TfCropAndResize;
}

LogicalResult ResizeOp::infer(Inference &in) {
  std::optional<int64_t> numScales = getLength(in, getScales());
  std::optional<int64_t> numSizes = getLength(in, getSizes());
  if (numScales == 0 && numSizes == 0)
    return in.error() << "needs scales or sizes, but has neither";
  if (numScales > 0 && numSizes > 0)
    return in.error() << "needs scales or sizes, but has both";
  bool byScales = numScales > 0 || numSizes == 0;
  std::optional<int64_t> length = byScales ? numScales : numSizes;

  std::optional<Shape> shape = in.shape(getX());
  if (!shape && getStatedAxes(*this).empty() && length > 0 &&
      length <= kMaxRank)
    shape = Shape(*length);
  if (!shape)
    return success();
  FailureOr<SmallVector<int64_t>> axes =
      getResizedAxes(in, *this, shape->size());
  if (failed(axes))
    return failure();
  int64_t numAxes = axes->size();
  if (length > 0 && length != numAxes)
    return in.error() << (byScales ? "scales" : "sizes") << " has " << *length
                      << " entries, but " << numAxes << " axes of " << getX()
                      << " are resized";
  std::optional<int64_t> numBounds = getLength(in, getRoi());
  if (readsRoi(*this) && numBounds > 0 && numBounds != 2 * numAxes)
    return in.error() << "roi must have " << 2 * numAxes << " entries, but has "
                      << *numBounds;

  auto sizes =
      llvm::map_to_vector(*axes, [&](int64_t axis) { return (*shape)[axis]; });
  if (length != numAxes)
    llvm::fill(sizes, Dim());
  else if (!byScales)
    applySizes(in, *this, sizes);
  else if (failed(applyScales(in, getScales(), sizes)))
    return failure();
  for (auto [axis, size] : llvm::zip_equal(*axes, sizes))
    (*shape)[axis] = size;
  return in.setShape(getY(), *shape);
}

void ResizeOp::complete(Inference &in) {
  if (!readsRoi(*this) || getLength(in, getRoi()) == 0)
    removeStaticRoiAttr();
  if (getLength(in, getScales()) == 0)
    removeStaticScalesAttr();
  if (getLength(in, getSizes()) == 0)
    removeStaticSizesAttr();
  std::optional<Shape> shape = in.shape(getY());
  if (!shape)
    return;
  FailureOr<SmallVector<int64_t>> axes =
      getResizedAxes(in, *this, shape->size());
  if (succeeded(axes))
    setAxes(ArrayRef(*axes));
}
