//===- Windows.cpp - Convolutions and pools -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Windows.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

//===----------------------------------------------------------------------===//
// Geometry
//===----------------------------------------------------------------------===//

FailureOr<SlidingAxes> to_tosa::getSlidingAxes(Lowering &l, Operation *op,
                                               WindowKind kind, Value weights) {
  Value image = op->getOperand(0);
  std::optional<Window> window =
      Window::get(op, kind, getShape(image.getType()),
                  weights ? getShape(weights.getType()) : std::nullopt);
  if (!window)
    return l.refuse("its operands and its window differ in rank");

  constexpr int64_t kLimit = std::numeric_limits<int32_t>::max();
  bool fits = true;
  auto read = [&](Dim formula) {
    int64_t number = formula.getConstant().value_or(INT64_MAX);
    fits &= llvm::isInt<31>(number);
    return fits ? number : 1;
  };
  SlidingAxes axes;
  // A bound on the elements of the padded image.
  uint64_t count = l.shapeOf(image)[0] * l.shapeOf(image)[1];
  for (const WindowAxis &given : window->getAxes()) {
    SlidingAxis axis = {read(given.input),
                        read(given.output),
                        read(given.kernel),
                        read(given.stride),
                        read(given.dilation),
                        read(given.padBegin),
                        read(given.padEnd - given.outputPadding)};
    int64_t kept = axis.image + std::min<int64_t>(axis.padBegin, 0) +
                   std::min<int64_t>(axis.padEnd, 0);
    int64_t span = axis.image + std::abs(axis.padBegin) + std::abs(axis.padEnd);
    if (kind == WindowKind::Transposed)
      span += axis.image * axis.stride + 2 * axis.getExtent();
    else if (fits && (kept < 1 ||
                      axis.getReach() <= std::max<int64_t>(-axis.padBegin, 0)))
      return l.refuse("its windows cover only pads");
    else
      span = std::max(span, axis.getReach() + axis.padBegin);
    if (kind == WindowKind::Pool)
      span = std::max(span, axis.places * axis.taps);
    count = llvm::SaturatingMultiply<uint64_t>(count, span);
    axes.push_back(axis);
  }
  if (!fits || count > kLimit)
    return l.refuse("its windows are too large for TOSA's 32-bit indices");
  return axes;
}

/// TOSA wants the last window to end where the pads do. This crops what no
/// window reads, and leaves such pads, none of them negative.
static Tensor fit(Tensor x, SlidingAxes &axes) {
  Sizes starts(x.rank(), 0), sizes(x.shape());
  for (auto [index, axis] : llvm::enumerate(axes)) {
    int64_t start = std::max<int64_t>(-axis.padBegin, 0);
    int64_t reach = axis.getReach();
    int64_t end =
        std::min(axis.image + std::min<int64_t>(axis.padEnd, 0), reach);
    starts[index + 1] = start;
    sizes[index + 1] = axis.image = end - start;
    axis.padBegin += start;
    axis.padEnd = reach - end;
  }
  return x.slice(starts, sizes);
}

static Tensor toChannelsLast(Tensor x) { return x.moveAxis(1, x.rank() - 1); }
static Tensor toChannelsFirst(Tensor x) { return x.moveAxis(x.rank() - 1, 1); }

static Sizes collect(ArrayRef<SlidingAxis> axes, int64_t SlidingAxis::*field) {
  Sizes numbers;
  for (const SlidingAxis &axis : axes)
    numbers.push_back(axis.*field);
  return numbers;
}

static Sizes getPads(ArrayRef<SlidingAxis> axes) {
  Sizes pads;
  for (const SlidingAxis &axis : axes)
    pads.append({axis.padBegin, axis.padEnd});
  return pads;
}

/// A shape with the channels last.
static Sizes arrange(int64_t batch, ArrayRef<SlidingAxis> axes,
                     int64_t SlidingAxis::*field, int64_t channels) {
  Sizes sizes = {batch};
  llvm::append_range(sizes, collect(axes, field));
  sizes.push_back(channels);
  return sizes;
}

/// Calls `slide` with two or more spatial axes, since TOSA has no op for one.
static Tensor
slideInPlane(Tensor x, SlidingAxes axes,
             function_ref<Tensor(Tensor, ArrayRef<SlidingAxis>)> slide) {
  if (axes.size() > 1)
    return toChannelsFirst(slide(x, axes));
  axes.insert(axes.begin(), SlidingAxis());
  Tensor y = slide(x.reshape({x.dim(0), 1, x.dim(1), x.dim(2)}), axes);
  return toChannelsFirst(y.reshape({y.dim(0), y.dim(2), y.dim(3)}));
}

Tensor to_tosa::includePads(Tensor x, SlidingAxes &axes) {
  Sizes before(2, 0), after(2, 0);
  for (SlidingAxis &axis : axes) {
    before.push_back(std::max<int64_t>(axis.padBegin, 0));
    after.push_back(std::max<int64_t>(axis.padEnd, 0));
    axis.image += before.back() + after.back();
    axis.padBegin -= before.back();
    axis.padEnd -= after.back();
  }
  return x.pad(before, after);
}

//===----------------------------------------------------------------------===//
// Convolutions
//===----------------------------------------------------------------------===//

Tensor Factor::emitZeroPoint() const {
  return values.getEmitter().splat(1, values.elementType(), zeroPoint);
}

LogicalResult to_tosa::checkConvolution(Lowering &l, Tensor weights,
                                        int64_t groups) {
  // Each takes an op of its own, unless the convolution is depthwise.
  constexpr int64_t kMaxGroups = 1 << 12;
  if (weights.rank() > 5)
    return l.refuse("TOSA convolves at most three axes");
  bool isDepthwise =
      weights.rank() < 5 && weights.dim(1) == 1 && weights.dim(0) == groups;
  if (groups > kMaxGroups && !isDepthwise)
    return l.refuse("it has more than " + Twine(kMaxGroups) + " groups");
  return success();
}

static Type getResultType(Tensor x) {
  return x.isFloat() ? x.elementType() : x.getEmitter().getI32Type();
}

static bool hasLongSums(Tensor weights) {
  return weights.size() / weights.dim(0) > kMaxProducts;
}

static Tensor getBias(Tensor bias, Tensor x, int64_t filters) {
  return bias ? bias.reshape(bias.size()).broadcastTo(filters)
              : x.getEmitter().splat(filters, getResultType(x), 0);
}

template <typename OpT>
static Tensor emitConvolution(Factor x, Factor weights, Tensor bias,
                              ArrayRef<SlidingAxis> axes) {
  Emitter &e = bias.getEmitter();
  Tensor xZero = x.emitZeroPoint(), weightZero = weights.emitZeroPoint();
  return e.emit<OpT>(
      arrange(x.values.dim(0), axes, &SlidingAxis::places, bias.size()),
      bias.elementType(), x.values, weights.values, bias, xZero, weightZero,
      getPads(axes), collect(axes, &SlidingAxis::stride),
      collect(axes, &SlidingAxis::dilation),
      e.getComputeType(bias.elementType()));
}

/// Calls `emit` with the image, the weights and the bias of each group, all
/// with their channels last.
static Tensor
convolveGroups(Tensor image, Tensor weights, Tensor bias,
               ArrayRef<SlidingAxis> axes, int64_t groups,
               function_ref<Tensor(Tensor, Tensor, Tensor)> emit) {
  int64_t filters = weights.dim(0) / groups, channels = weights.dim(1);
  int64_t last = image.rank() - 1;
  weights = toChannelsLast(weights).reshape(
      arrange(weights.dim(0), axes, &SlidingAxis::taps, channels));
  Tensors parts;
  for (int64_t group : llvm::seq(groups)) {
    Tensor part = image.slice(last, group * channels, channels);
    Tensor bank = weights.slice(0, group * filters, filters);
    parts.push_back(emit(part, bank, bias.slice(0, group * filters, filters)));
  }
  return concat(parts, last);
}

/// Adds the convolutions with the two halves of each filter, which is cut
/// across its longest axis.
static Tensor convolveInHalves(Tensor x, Tensor w, Tensor bias,
                               SlidingAxes axes, int64_t groups) {
  int64_t cut = llvm::max_element(w.shape().drop_front()) - w.shape().begin();
  if (cut != 1)
    x = includePads(x, axes);
  auto convolvePart = [&](int64_t start, int64_t count, Tensor addend) {
    SlidingAxes partAxes = axes;
    Tensor part = x;
    if (cut == 1) {
      Sizes sizes(x.shape());
      sizes[1] = groups * count;
      part = x.reshape({x.dim(0) * groups, w.dim(1), x.around(1).dim(2)})
                 .slice(1, start, count)
                 .reshape(sizes);
    } else {
      SlidingAxis &axis = partAxes[cut - 2];
      axis.taps = count;
      axis.padBegin -= start * axis.dilation;
    }
    return convolve({part}, {w.slice(cut, start, count)}, addend, partAxes,
                    groups);
  };
  int64_t half = w.dim(cut) / 2;
  Tensor first = convolvePart(0, half, bias);
  return first + convolvePart(half, w.dim(cut) - half, {});
}

Tensor to_tosa::convolve(Factor x, Factor weights, Tensor bias,
                         SlidingAxes axes, int64_t groups) {
  if (x.values.isFloat() && hasLongSums(weights.values))
    return convolveInHalves(x.values.widened(), weights.values.widened(),
                            bias ? bias.widened() : bias, axes, groups)
        .to(x.values.elementType());
  Tensor w = weights.values, fitted = fit(toChannelsLast(x.values), axes);
  bias = getBias(bias, w, w.dim(0));
  auto slide = [&](Tensor image, ArrayRef<SlidingAxis> plane) {
    if (groups > 1 && w.dim(1) == 1 && plane.size() == 2) {
      Tensor taps =
          w.reshape({groups, w.dim(0) / groups, plane[0].taps, plane[1].taps})
              .transpose({2, 3, 0, 1});
      return emitConvolution<tosa::DepthwiseConv2DOp>(
          {image, x.zeroPoint}, {taps, weights.zeroPoint}, bias, plane);
    }
    auto *emit = plane.size() == 2 ? emitConvolution<tosa::Conv2DOp>
                                   : emitConvolution<tosa::Conv3DOp>;
    return convolveGroups(image, w, bias, plane, groups,
                          [&](Tensor part, Tensor bank, Tensor addend) {
                            return emit({part, x.zeroPoint},
                                        {bank, weights.zeroPoint}, addend,
                                        plane);
                          });
  };
  return slideInPlane(fitted, axes, slide);
}

/// Puts `fill` after each element along an axis, `stride - 1` times.
static Tensor spread(Tensor x, int64_t axis, int64_t stride, Tensor fill) {
  Sizes sizes(x.shape());
  sizes[axis] *= stride;
  Tensor line = x.around(axis);
  return line.reshape({line.dim(0) * line.dim(1), 1, line.dim(2)})
      .padAxis(1, 0, stride - 1, fill)
      .reshape(sizes);
}

/// A convolution of the spread image, with mirrored weights.
static Tensor convolveSpread(Factor image, Factor filters, Tensor bias,
                             SlidingAxes axes, int64_t groups) {
  Tensor x = toChannelsLast(image.values), weights = filters.values;
  Tensor zero = image.emitZeroPoint();
  for (auto [index, axis] : llvm::enumerate(axes)) {
    // With the largest pads spelled out, any crop leaves something.
    int64_t border = axis.getExtent() - 1;
    int64_t before = border + std::max<int64_t>(-axis.padBegin, 0);
    x = spread(x, index + 1, std::exchange(axis.stride, 1), zero)
            .padAxis(index + 1, before,
                     border + std::max<int64_t>(-axis.padEnd, 0), zero);
    axis.image = x.dim(index + 1);
    axis.padBegin = -std::max<int64_t>(axis.padBegin, 0);
    axis.padEnd = 0;
  }
  Tensor mirrored =
      weights
          .reshape({weights.dim(0), weights.dim(1), weights.around(1).dim(2)})
          .reverse(2)
          .reshape(weights.shape());
  return convolve({toChannelsFirst(x), image.zeroPoint},
                  {mirrored, filters.zeroPoint}, bias, axes, groups);
}

Tensor to_tosa::convolveTransposed(Factor input, Factor kernel, Tensor bias,
                                   SlidingAxes axes, int64_t groups) {
  Tensor x = input.values, weights = kernel.values;
  // As in a convolution, the filters go first.
  int64_t channels = weights.dim(0) / groups, filters = weights.dim(1);
  Sizes sizes(weights.shape());
  sizes[0] = filters * groups;
  sizes[1] = channels;
  weights =
      weights.reshape({groups, channels, filters, weights.around(1).dim(2)})
          .transpose({0, 2, 1, 3})
          .reshape(sizes);
  auto isPlain = [](const SlidingAxis &axis) {
    return axis.dilation == 1 && axis.padBegin >= 0 &&
           std::max(axis.padBegin, axis.padEnd) < axis.taps;
  };
  if (axes.size() > 2 || (groups > 1 && channels == 1) ||
      hasLongSums(weights) || !llvm::all_of(axes, isPlain))
    return convolveSpread(input, {weights, kernel.zeroPoint}, bias, axes,
                          groups);

  Emitter &e = x.getEmitter();
  Tensor xZero = input.emitZeroPoint(), weightZero = kernel.emitZeroPoint();
  bias = getBias(bias, x, sizes[0]);
  auto slide = [&](Tensor image, ArrayRef<SlidingAxis> plane) {
    Sizes growth = getPads(plane);
    for (int64_t &pad : growth)
      pad = -pad;
    auto emit = [&](Tensor part, Tensor bank, Tensor addend) {
      return e.emit<tosa::TransposeConv2DOp>(
          arrange(x.dim(0), plane, &SlidingAxis::places, filters),
          bias.elementType(), part, bank, addend, xZero, weightZero, growth,
          collect(plane, &SlidingAxis::stride),
          e.getComputeType(bias.elementType()));
    };
    return convolveGroups(image, weights, bias, plane, groups, emit);
  };
  return slideInPlane(toChannelsLast(x), axes, slide);
}

//===----------------------------------------------------------------------===//
// Pools
//===----------------------------------------------------------------------===//

/// Whether TOSA's pools take these fitted axes.
static bool isPlainPool(ArrayRef<SlidingAxis> axes) {
  return axes.size() <= 2 && llvm::all_of(axes, [](const SlidingAxis &axis) {
           return axis.dilation == 1 &&
                  std::max(axis.padBegin, axis.padEnd) < axis.taps;
         });
}

template <typename OpT, typename... ZeroPoints>
static Tensor emitPool(Tensor x, ArrayRef<SlidingAxis> axes,
                       ZeroPoints... zeroPoints) {
  return slideInPlane(
      x, SlidingAxes(axes), [&](Tensor image, ArrayRef<SlidingAxis> plane) {
        Emitter &e = x.getEmitter();
        auto emit = [&](auto... accumulator) {
          return e.emit<OpT>(
              arrange(x.dim(0), plane, &SlidingAxis::places, x.dim(-1)),
              x.elementType(), image, zeroPoints...,
              collect(plane, &SlidingAxis::taps),
              collect(plane, &SlidingAxis::stride), getPads(plane),
              accumulator...);
        };
        if constexpr (sizeof...(ZeroPoints) == 0)
          return emit();
        else
          return emit(Type(e.getF32Type()));
      });
}

/// Has four axes: all before `index`, the places, the taps, and all after it.
static Tensor gatherTaps(Tensor x, int64_t index, const SlidingAxis &axis,
                         double fill) {
  Emitter &e = x.getEmitter();
  Tensor places = e.iota({axis.places, 1}, 0) * axis.stride;
  return x.around(index)
      .padAxis(1, axis.padBegin, axis.padEnd, x.scalar(fill))
      .take(1, places + e.iota({1, axis.taps}, 1) * axis.dilation);
}

/// Any other pool takes the axes one by one. The channels are last.
static Tensor poolAxes(Tensor x, ArrayRef<SlidingAxis> axes, double neutral,
                       Tensor (Tensor::*reduce)(int64_t) const) {
  Sizes sizes(x.shape());
  for (auto [index, axis] : llvm::enumerate(axes)) {
    sizes[index + 1] = axis.places;
    x = (gatherTaps(x, index + 1, axis, neutral).*reduce)(2).reshape(sizes);
  }
  return toChannelsFirst(x);
}

static double getLowest(Tensor x) {
  return x.isFloat() ? -to_tosa::kInfinity : INT8_MIN;
}

Tensor to_tosa::poolMaxima(Tensor x, SlidingAxes axes) {
  x = fit(toChannelsLast(x), axes);
  if (isPlainPool(axes))
    return emitPool<tosa::MaxPool2dOp>(x, axes);
  return poolAxes(x, axes, getLowest(x), &Tensor::max).to(x.elementType());
}

Tensor to_tosa::poolMeans(Tensor x, SlidingAxes axes) {
  Emitter &e = x.getEmitter();
  x = fit(toChannelsLast(x), axes);
  // A large window is summed in blocks.
  constexpr int64_t kMaxTaps = 1 << 10;
  if (isPlainPool(axes) && ShapedType::getNumElements(
                               collect(axes, &SlidingAxis::taps)) <= kMaxTaps) {
    Tensor zero = Factor{x}.emitZeroPoint();
    return emitPool<tosa::AvgPool2dOp>(x, axes, zero, zero);
  }
  Tensor ones =
      e.splat(arrange(1, axes, &SlidingAxis::image, 1), e.getF32Type(), 1);
  Tensor counts = maximum(poolAxes(ones, axes, 0, &Tensor::sum), 1);
  return poolAxes(x, axes, 0, &Tensor::sum) / counts;
}

Tensor to_tosa::locateMaxima(Tensor x, SlidingAxes axes) {
  Emitter &e = x.getEmitter();
  int64_t area = x.around(1).dim(2);
  x = toChannelsLast(x).widened();
  Tensor offsets = e.iota(area, 0)
                       .reshape(arrange(1, axes, &SlidingAxis::image, 1))
                       .broadcastTo(x.shape());
  SlidingAxes given = axes;
  x = fit(x, axes);
  offsets = fit(offsets, given);

  Sizes sizes(x.shape());
  for (auto [index, axis] : llvm::enumerate(axes)) {
    sizes[index + 1] = axis.places;
    Tensor taps = gatherTaps(x, index + 1, axis, getLowest(x));
    Tensor maxima = taps.max(2);
    // A NaN is the maximum of any window that has one.
    Tensor isBeaten = ~equal(taps, maxima) & equal(taps, taps);
    offsets = where(isBeaten, area, gatherTaps(offsets, index + 1, axis, area))
                  .min(2)
                  .reshape(sizes);
    x = maxima.reshape(sizes);
  }
  return toChannelsFirst(where(equal(offsets, area), -1, offsets));
}
