//===- Conv.cpp - Convolutions --------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Conv.h"

#include "Conversion/ToLinalg/ChannelsLast.h"
#include "Conversion/ToLinalg/Convolutions.h"
#include "Conversion/ToLinalg/Products.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace {
/// The operands of a convolution, whose sizes fit each other.
struct Operands {
  template <typename OpT>
  static FailureOr<Operands> get(OpT op, Lowering &l,
                                 WindowKind kind = WindowKind::Convolution) {
    Tensor x = l.get(op.getX()), w = l.get(op.getW());
    FailureOr<SlidingWindow> window =
        SlidingWindow::get(l, op, kind, x.sizes, w.sizes, op.getY());
    if (failed(window))
      return failure();
    return Operands(l, x, w, *window, op.getGroup(), kind);
  }

  Operands(Emitter &e, const Tensor &x, const Tensor &w,
           const SlidingWindow &window, int64_t groups, WindowKind kind);

  SlidingWindow window;
  Tensor input, weights;
  Scalar batch;
  int64_t groups;
  /// The input and output channels of one group.
  Scalar channels, filters;
};
} // namespace

Operands::Operands(Emitter &e, const Tensor &x, const Tensor &w,
                   const SlidingWindow &window, int64_t groups, WindowKind kind)
    : window(window), batch(x.sizes[0]), groups(groups), channels(w.sizes[1]),
      filters(w.sizes[0] / groups) {
  e.require(w.sizes[0] % groups == 0, "the weights do not divide into groups");
  if (kind == WindowKind::Transposed)
    std::swap(channels, filters);
  Scalars sizes = x.sizes;
  sizes[1] = channels * groups;
  input = requireSizes(e, x, sizes, "the input");
  weights = requireSizes(e, w, window.getTaps({w.sizes[0], w.sizes[1]}),
                         "the weights");
}

/// Makes a value for each channel, or one for all, broadcast along the first of
/// `rank` axes.
static Tensor getPerChannel(Lowering &l, Value operand, size_t rank) {
  Tensor tensor = l.get(operand);
  if (!tensor)
    return tensor;
  Scalars sizes(rank, 1);
  sizes.front() = product(tensor.sizes);
  return l.reshape(tensor, sizes);
}

static Tensor addChannelBias(Lowering &l, const Tensor &sums, Value bias) {
  return addBias(l, sums, getPerChannel(l, bias, sums.rank() - 1));
}

//===----------------------------------------------------------------------===//
// Conv and ConvInteger
//===----------------------------------------------------------------------===//

static Tensor convolveInBestForm(Emitter &e, const Operands &conv) {
  const Tensor &w = conv.weights;
  auto read = [&](Scalar filter, Scalar channel, ArrayRef<Scalar> taps) {
    return e.extract(w, joinSizes({filter, channel}, taps));
  };
  Filters filters = {w.sizes[0], conv.channels, conv.groups, read};
  return moveChannelsFirst(
      e, convolve(e, conv.window, moveChannelsLast(e, conv.input), filters));
}

/// The loops are those of the result, and then the taps and the channels.
static Tensor convolveDirectly(Emitter &e, const Operands &conv) {
  const auto &[window, x, w, batch, groups, channels, filters] = conv;
  Scalars places = window.getPlaces(batch);
  bool isDepthwise = channels.isSameAs(1) && filters.isSameAs(1);
  if (isDepthwise || isEmpty(x) || isEmpty(w) || product(places).isSameAs(0))
    return convolveInBestForm(e, conv);

  Scalars banks(groups > 1, groups);
  Tensor zeros = e.fill(joinSizes(places, joinSizes(banks, filters)),
                        getSumType(x.elementType), 0);
  Scalars sizes = joinSizes(window.getTaps(zeros.sizes), channels);
  SmallVector<AffineExpr> all = e.getLoops(sizes.size());
  ArrayRef<AffineExpr> loops = all;

  Tensor padded = window.pad(e, moveChannelsLast(e, x), 0);
  padded = e.reshape(padded, joinSizes(ArrayRef(padded.sizes).drop_back(),
                                       joinSizes(banks, channels)));
  Access image = window.accessTaps(padded, loops[0], /*firstPlace=*/1,
                                   /*firstTap=*/zeros.rank());
  llvm::append_range(image.indices, loops.slice(places.size(), banks.size()));
  image.indices.push_back(loops.back());

  Access weights = {
      e.reshape(w, window.getTaps(joinSizes(banks, {filters, channels}))),
      llvm::to_vector(loops.slice(places.size(), banks.size() + 1))};
  weights.indices.push_back(loops.back());
  llvm::append_range(weights.indices, loops.slice(zeros.rank(), window.rank()));

  auto accumulate = [&](ArrayRef<Scalar> terms, ArrayRef<Scalar>) {
    Scalar element = e.convert(terms[0], zeros.elementType);
    return Scalars{terms[2] + element * e.convert(terms[1], zeros.elementType)};
  };
  Access result = {zeros, e.getLoops(zeros.rank())};
  Tensor sums = e.generic(sizes, {image, weights}, result, accumulate).front();
  return moveChannelsFirst(e, e.reshape(sums, joinSizes(places, w.sizes[0])));
}

using Convolver = Tensor(Emitter &, const Operands &);

template <Convolver getSums>
static LogicalResult lowerConv(ConvOp op, Lowering &l) {
  FailureOr<Operands> conv = Operands::get(op, l);
  if (failed(conv))
    return failure();
  return l.set(op.getY(), addChannelBias(l, getSums(l, *conv), op.getB()));
}

/// The pads stand for the zero point, so that is subtracted first.
template <Convolver getSums>
static LogicalResult lowerConvInteger(ConvIntegerOp op, Lowering &l) {
  FailureOr<Operands> conv = Operands::get(op, l);
  if (failed(conv))
    return failure();
  size_t rank = conv->input.rank();
  conv->input = subtractZeroPoint(
      l, conv->input, getPerChannel(l, op.getXZeroPoint(), rank - 1));
  conv->weights = subtractZeroPoint(l, conv->weights,
                                    getPerChannel(l, op.getWZeroPoint(), rank));
  return l.set(op.getY(), getSums(l, *conv));
}

//===----------------------------------------------------------------------===//
// ConvTranspose
//===----------------------------------------------------------------------===//

/// Adds up blocks of the sizes batch x channels x taps x places. Each element
/// of the image gathers its terms, so that all can be computed in parallel.
static Tensor addUpBlocks(Emitter &e, const SlidingWindow &window,
                          const Tensor &blocks) {
  Type type = getComputeType(blocks.elementType);
  Tensor zeros = e.fill(
      window.getImageSizes(ArrayRef(blocks.sizes).take_front(2)), type, 0);
  auto accumulate = [&](ArrayRef<Scalar> sum, ArrayRef<Scalar> at) {
    ArrayRef<Scalar> taps = at.take_back(window.rank());
    Scalar isHit = true;
    Scalars places;
    for (auto [axis, position, tap] :
         llvm::zip(window.axes, at.drop_front(2), taps)) {
      Scalar distance = position - axis.locate(0, tap);
      places.push_back(distance / axis.stride);
      isHit = isHit & (distance >= 0) & (distance % axis.stride == 0) &
              (places.back() < axis.places);
    }
    Scalar place = select(isHit, linearize(places, window.getPlaces()), 0);
    Scalar term = e.widen(e.extract(
        blocks, {at[0], at[1], linearize(taps, window.getTaps()), place}));
    return Scalars{select(isHit, sum[0] + term, sum[0])};
  };
  auto gather = [&] {
    Access image = {zeros, e.getLoops(zeros.rank())};
    return State{{},
                 e.generic(window.getTaps(zeros.sizes), {}, image, accumulate)};
  };
  // A tap that misses reads the first place, which must exist.
  Scalar count = blocks.sizes.back();
  return (count.isLiteral() ? gather()
                            : e.ifThen(count > 0, gather, {{}, {zeros}}))
      .tensors.front();
}

/// A product gives each input element's block, and multiplies no zeros as a
/// convolution of the spread input would.
static Tensor spreadBlocks(Emitter &e, const Operands &conv) {
  const auto &[window, x, w, batch, groups, channels, filters] = conv;
  Scalar taps = product(window.getTaps()), places = product(window.getPlaces());
  Matrices banks = {e.reshape(w, {groups, channels, filters * taps}),
                    /*isTransposed=*/true};
  Tensor blocks =
      multiply(e, banks, {e.reshape(x, {batch, groups, channels, places})},
               {batch, groups});
  return addUpBlocks(
      e, window, e.reshape(blocks, {batch, filters * groups, taps, places}));
}

/// Whether each phase of the stride has equally many taps, and the result lies
/// inside of what the windows cover.
static bool hasEvenPhases(const SlidingAxis &axis) {
  return axis.dilation == 1 && axis.taps.isLiteral() &&
         (axis.taps % axis.stride).isSameAs(0) &&
         axis.padBegin.getConstant() >= 0 && axis.padEnd.getConstant() >= 0;
}

/// The elements whose positions are equal modulo the stride are an ordinary
/// convolution, with every stride-th tap. One convolution gives all such phases
/// as its channels, and they are then interleaved.
static Tensor interleavePhases(Emitter &e, const Operands &conv) {
  size_t rank = conv.window.rank();
  SlidingWindow phase;
  Scalars strides, covered = {conv.batch}, offsets = {0};
  SmallVector<int64_t> order = {0};
  for (auto [index, axis] : llvm::enumerate(conv.window.axes)) {
    Scalar taps = axis.taps / axis.stride, reach = taps - 1;
    Scalar places = axis.places + reach;
    phase.axes.push_back({axis.places, places, taps, reach, reach, 0});
    strides.push_back(axis.stride);
    covered.push_back(places * axis.stride);
    offsets.push_back(axis.padBegin);
    order.append({static_cast<int64_t>(1 + index),
                  static_cast<int64_t>(1 + rank + index)});
  }
  covered.push_back(conv.filters);
  offsets.push_back(0);
  order.push_back(order.back() + 1);

  Scalars phases = joinSizes(strides, conv.filters);
  auto read = [&](Scalar filter, Scalar channel, ArrayRef<Scalar> taps) {
    Scalars at = delinearize(filter, phases), source = {channel, at.back()};
    for (auto [axis, tap, offset] : llvm::zip(conv.window.axes, taps, at))
      source.push_back(axis.taps - (tap + 1) * axis.stride + offset);
    return e.extract(conv.weights, source);
  };
  Tensor sums = convolve(e, phase, moveChannelsLast(e, conv.input),
                         {product(phases), conv.channels, /*groups=*/1, read});
  sums = e.reshape(sums, joinSizes(phase.getPlaces(conv.batch), phases));
  sums = e.reshape(e.transpose(sums, order), covered);
  return moveChannelsFirst(
      e,
      e.slice(sums, offsets,
              joinSizes(conv.window.getImageSizes(conv.batch), conv.filters)));
}

static LogicalResult lowerConvTranspose(ConvTransposeOp op, Lowering &l) {
  FailureOr<Operands> conv = Operands::get(op, l, WindowKind::Transposed);
  if (failed(conv))
    return failure();
  bool hasPhases = conv->groups == 1 && !isEmpty(conv->input) &&
                   llvm::all_of(conv->window.axes, hasEvenPhases);
  Tensor sums = hasPhases ? interleavePhases(l, *conv) : spreadBlocks(l, *conv);
  return l.set(op.getY(), addChannelBias(l, sums, op.getB()));
}

namespace mlir::onnx_ir::to_linalg {
void populateConvRules(Rules &rules) {
  rules.add(lowerConv<convolveInBestForm>);
  rules.add(lowerConvInteger<convolveInBestForm>);
  rules.add(lowerConvTranspose);
}

void populateDirectConvRules(Rules &rules) {
  rules.add(lowerConv<convolveDirectly>);
  rules.add(lowerConvInteger<convolveDirectly>);
}
} // namespace mlir::onnx_ir::to_linalg
