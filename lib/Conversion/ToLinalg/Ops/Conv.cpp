//===- Conv.cpp - Convolutions --------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Conv.h"

#include "Conversion/ToLinalg/Products.h"
#include "Conversion/ToLinalg/Windows.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace {
/// The operands of a convolution, whose sizes fit each other.
struct Convolution {
  template <typename OpT>
  static FailureOr<Convolution> get(OpT op, Lowering &l,
                                    WindowKind kind = WindowKind::Convolution) {
    Tensor x = l.get(op.getX()), w = l.get(op.getW());
    FailureOr<SlidingWindow> window =
        SlidingWindow::get(l, op, kind, x.sizes, w.sizes, op.getY());
    if (failed(window))
      return failure();
    return Convolution(l, x, w, *window, op.getGroup(), kind);
  }

  Convolution(Emitter &e, const Tensor &x, const Tensor &w,
              const SlidingWindow &window, int64_t groups, WindowKind kind);

  SlidingWindow window;
  Tensor input, weights;
  Scalar batch;
  int64_t groups;
  /// The input and output channels of one group.
  Scalar channels, filters;
};
} // namespace

Convolution::Convolution(Emitter &e, const Tensor &x, const Tensor &w,
                         const SlidingWindow &window, int64_t groups,
                         WindowKind kind)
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

/// Takes operands whose channels are split into groups.
static Tensor convolveGroups(Emitter &e, const SlidingWindow &window,
                             const Tensor &x, const Tensor &w,
                             const Tensor &zeros) {
  if (window.rank() == 2)
    return window.slide<linalg::Conv2DNgchwGfchwOp>(e, x, w, zeros);

  // The loops are those of the result, and then the channels and the taps.
  Scalars sizes = joinSizes(zeros.sizes, ArrayRef(w.sizes).drop_front(2));
  SmallVector<AffineExpr> loops = e.getLoops(sizes.size());
  unsigned channel = zeros.rank();
  Access image = window.accessTaps(x, {loops[0], loops[1], loops[channel]},
                                   /*firstPlace=*/3, /*firstTap=*/channel + 1);
  Access filter = {w, {loops[1], loops[2]}};
  llvm::append_range(filter.indices, llvm::drop_begin(loops, channel));
  auto accumulate = [&](ArrayRef<Scalar> terms, ArrayRef<Scalar>) {
    Scalar element = e.convert(terms[0], zeros.elementType);
    return Scalars{terms[2] + element * e.convert(terms[1], zeros.elementType)};
  };
  Access result = {zeros, e.getLoops(channel)};
  return e.generic(sizes, {image, filter}, result, accumulate).front();
}

/// Picks the named op for one to three spatial axes.
template <typename Op1D, typename Op2D, typename Op3D>
static Tensor slideNamed(Emitter &e, const SlidingWindow &window,
                         const Tensor &x, const Tensor &w,
                         const Tensor &zeros) {
  if (window.rank() == 1)
    return window.slide<Op1D>(e, x, w, zeros);
  return window.rank() == 2 ? window.slide<Op2D>(e, x, w, zeros)
                            : window.slide<Op3D>(e, x, w, zeros);
}

static Tensor convolve(Emitter &e, const Convolution &conv) {
  const auto &[window, input, w, batch, groups, channels, filters] = conv;
  Type type = getSumType(input.elementType);
  Tensor zeros = e.fill(window.getPlaces({batch, w.sizes[0]}), type, 0);
  if (isEmpty(zeros) || isEmpty(w))
    return zeros;

  Tensor x = window.pad(e, input, 0);
  if (window.rank() <= 3 && groups == 1)
    return slideNamed<linalg::Conv1DNcwFcwOp, linalg::Conv2DNchwFchwOp,
                      linalg::Conv3DNcdhwFcdhwOp>(e, window, x, w, zeros);
  if (window.rank() <= 3 && channels.isSameAs(1) && filters.isSameAs(1))
    return slideNamed<linalg::DepthwiseConv1DNcwCwOp,
                      linalg::DepthwiseConv2DNchwChwOp,
                      linalg::DepthwiseConv3DNcdhwCdhwOp>(
        e, window, x, e.reshape(w, window.getTaps(w.sizes[0])), zeros);

  x = e.reshape(
      x, joinSizes({batch, groups, channels}, ArrayRef(x.sizes).drop_front(2)));
  Tensor banks = e.reshape(w, window.getTaps({groups, filters, channels}));
  Tensor sums = e.fill(window.getPlaces({batch, groups, filters}), type, 0);
  return e.reshape(convolveGroups(e, window, x, banks, sums), zeros.sizes);
}

static LogicalResult lowerConv(ConvOp op, Lowering &l) {
  FailureOr<Convolution> conv = Convolution::get(op, l);
  if (failed(conv))
    return failure();
  return l.set(op.getY(), addChannelBias(l, convolve(l, *conv), op.getB()));
}

/// The pads stand for the zero point, so that is subtracted first.
static LogicalResult lowerConvInteger(ConvIntegerOp op, Lowering &l) {
  FailureOr<Convolution> conv = Convolution::get(op, l);
  if (failed(conv))
    return failure();
  size_t rank = conv->input.rank();
  conv->input = subtractZeroPoint(
      l, conv->input, getPerChannel(l, op.getXZeroPoint(), rank - 1));
  conv->weights = subtractZeroPoint(l, conv->weights,
                                    getPerChannel(l, op.getWZeroPoint(), rank));
  return l.set(op.getY(), convolve(l, *conv));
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
static LogicalResult lowerConvTranspose(ConvTransposeOp op, Lowering &l) {
  FailureOr<Convolution> conv = Convolution::get(op, l, WindowKind::Transposed);
  if (failed(conv))
    return failure();
  const auto &[window, x, w, batch, groups, channels, filters] = *conv;
  Scalar taps = product(window.getTaps()), places = product(window.getPlaces());
  Matrices banks = {l.reshape(w, {groups, channels, filters * taps}),
                    /*isTransposed=*/true};
  Tensor blocks =
      multiply(l, banks, {l.reshape(x, {batch, groups, channels, places})},
               {batch, groups});
  blocks = l.reshape(blocks, {batch, filters * groups, taps, places});
  return l.set(op.getY(),
               addChannelBias(l, addUpBlocks(l, window, blocks), op.getB()));
}

namespace mlir::onnx_ir::to_linalg {
void populateConvRules(Rules &rules) {
  rules.add(lowerConv);
  rules.add(lowerConvInteger);
  rules.add(lowerConvTranspose);
}
} // namespace mlir::onnx_ir::to_linalg
