//===- Convolutions.cpp - The forms of a convolution ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// IREE has good code for every product of matrices, but for a convolution only
// if its sizes suit it. So most convolutions copy each window into a row, and
// multiply the rows by the weights.

#include "Conversion/ToLinalg/Convolutions.h"

#include "Conversion/ToLinalg/Products.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace {
/// A convolution with no static size of 0.
struct Convolution {
  Tensor slideDepthwise() const;
  Tensor slideDense() const;
  Tensor slideGroups() const;
  Tensor slideStrips() const;
  Tensor multiplyPatches() const;

  bool suitsNamedOp() const;
  bool suitsStrips() const;
  bool suitsPatches() const;
  Tensor gatherPatches() const;
  Tensor layOutWeights(Scalar banks, Scalar width) const;

  /// The sizes of the result, with `last` for its channels.
  Scalars getSizes(ArrayRef<Scalar> last) const {
    return joinSizes(window.getPlaces(image.sizes.front()), last);
  }
  Tensor getZeros(ArrayRef<Scalar> sizes) const {
    return e.fill(sizes, getSumType(image.elementType), 0);
  }
  /// The padded image, and that with its channels split into the groups.
  Tensor pad() const { return window.pad(e, image, 0); }
  Tensor padGroups() const {
    Tensor padded = pad();
    return e.reshape(padded, joinSizes(ArrayRef(padded.sizes).drop_back(),
                                       {groups, channels}));
  }

  Emitter &e;
  const SlidingWindow &window;
  Tensor image;
  const Filters &all;
  int64_t groups;
  /// The input and output channels of one group.
  Scalar channels, filters;
};
} // namespace

static bool divides(int64_t divisor, Scalar size) {
  return size.isLiteral() && (size % divisor).isSameAs(0);
}

/// What `source` reads in loops of `sizes`.
static Tensor copy(Emitter &e, const Access &source, ArrayRef<Scalar> sizes) {
  Access result = {e.empty(sizes, source.tensor.elementType),
                   e.getLoops(sizes.size())};
  auto read = [](ArrayRef<Scalar> x, ArrayRef<Scalar>) {
    return Scalars{x[0]};
  };
  return e.generic(sizes, source, result, read).front();
}

/// Gives banks x (taps * channels) x `width` filters, of which the last fills
/// any rest. IREE folds this gather for constants. It would fuse a transpose of
/// other weights into the convolution, which then takes 60 times as long, and
/// finds one in a gather that divides no index.
Tensor Convolution::layOutWeights(Scalar banks, Scalar width) const {
  Scalars depth = joinSizes(window.getTaps(), channels);
  return e.generate({banks, product(depth), width}, [&](ArrayRef<Scalar> at) {
    Scalars taps = delinearize(at[1], depth);
    Scalar channel = taps.pop_back_val();
    Scalar filter = at[0] * width + at[2];
    bool isExact = !all.count.isLiteral() || all.count.isSameAs(banks * width);
    return all.read(isExact ? filter : min(filter, all.count - 1), channel,
                    taps);
  });
}

//===----------------------------------------------------------------------===//
// Windows that slide
//===----------------------------------------------------------------------===//

Tensor Convolution::slideDepthwise() const {
  return window
      .slide<linalg::DepthwiseConv1DNwcWcOp, linalg::DepthwiseConv2DNhwcHwcOp,
             linalg::DepthwiseConv3DNdhwcDhwcOp>(
          e, pad(),
          e.reshape(layOutWeights(1, groups),
                    joinSizes(window.getTaps(), {groups})),
          getZeros(getSizes({groups})));
}

/// IREE's vectors divide the number of filters, so that is rounded up.
Tensor Convolution::slideDense() const {
  constexpr int64_t kLanes = 16;
  Scalar width =
      filters.getConstant() > 1 ? ceilDiv(filters, kLanes) * kLanes : filters;
  Tensor weights = e.reshape(layOutWeights(1, width),
                             joinSizes(window.getTaps(), {channels, width}));
  Tensor sums = window.slide<linalg::Conv1DNwcWcfOp, linalg::Conv2DNhwcHwcfOp,
                             linalg::Conv3DNdhwcDhwcfOp>(
      e, pad(), weights, getZeros(getSizes(width)));
  return e.slice(sums, Scalars(sums.rank(), 0), getSizes(filters));
}

/// The loops are those of the result, and then the taps and the channels.
Tensor Convolution::slideGroups() const {
  Tensor zeros = getZeros(getSizes({groups, filters}));
  Scalars sizes = joinSizes(window.getTaps(zeros.sizes), channels);
  SmallVector<AffineExpr> loops = e.getLoops(sizes.size());
  unsigned firstTap = zeros.rank();
  AffineExpr group = loops[firstTap - 2], filter = loops[firstTap - 1];

  Access x = window.accessTaps(padGroups(), loops[0],
                               /*firstPlace=*/1, firstTap);
  x.indices.append({group, loops.back()});
  Scalars banks = joinSizes(window.getTaps({groups}), {channels, filters});
  Access w = {e.reshape(layOutWeights(groups, filters), banks), {group}};
  llvm::append_range(w.indices, llvm::drop_begin(loops, firstTap));
  w.indices.push_back(filter);
  auto accumulate = [&](ArrayRef<Scalar> terms, ArrayRef<Scalar>) {
    Scalar element = e.convert(terms[0], zeros.elementType);
    return Scalars{terms[2] + element * e.convert(terms[1], zeros.elementType)};
  };
  Access result = {zeros, e.getLoops(firstTap)};
  return e.reshape(e.generic(sizes, {x, w}, result, accumulate).front(),
                   getSizes(all.count));
}

/// IREE keeps a tile of places by filters in registers, if its sides divide
/// static sizes. It does so for two axes only, and drops those of size 1.
bool Convolution::suitsNamedOp() const {
  auto isSeveral = [](Scalar size) { return size.getConstant() > 1; };
  auto fillsRows = [&](int64_t side) {
    return divides(side, window.axes.back().places);
  };
  return window.rank() == 2 && groups == 1 &&
         llvm::all_of(window.getTaps(window.getPlaces(filters)), isSeveral) &&
         llvm::any_of(llvm::seq_inclusive(5, 8), fillsRows);
}

//===----------------------------------------------------------------------===//
// Strips
//===----------------------------------------------------------------------===//

/// The number of places in a strip.
static constexpr int64_t kStrip = 64;

/// Whether this is a long line, of which strips would overlap little.
bool Convolution::suitsStrips() const {
  const SlidingAxis &axis = window.axes.front();
  int64_t reach = (axis.taps.getConstant().value_or(1) - 1) * axis.dilation;
  return window.rank() == 1 && groups == 1 && divides(2, channels) &&
         filters.getConstant() > 1 && reach > 0 && reach + 1 >= axis.stride &&
         reach <= 2 * kStrip &&
         axis.places.getConstant().value_or(INT64_MAX) >= 4 * kStrip;
}

/// Makes of a line an image that suits the named op, at far less memory than
/// patches take. Each strip is two rows of it, with half of the channels each.
Tensor Convolution::slideStrips() const {
  SlidingWindow line = window;
  SlidingAxis &axis = line.axes.front();
  Scalar batch = image.sizes.front(), half = channels / 2;
  Scalar count = ceilDiv(axis.places, kStrip);
  Scalar width =
      (kStrip - 1) * axis.stride + (axis.taps - 1) * axis.dilation + 1;
  axis.overhang = (count * kStrip - axis.places) * axis.stride;

  SmallVector<AffineExpr> at = e.getLoops(5);
  Access source = {line.pad(e, image, 0),
                   {at[0], at[1] * kStrip * axis.stride + at[3],
                    at[2] * *half.getConstant() + at[4]}};
  Tensor strips = copy(e, source, {batch, count, 2, width, half});
  strips = e.reshape(strips, {batch, count * 2, width, half});

  SlidingWindow plane;
  plane.axes = {
      {count * 2, count, 2, 0, 0, 0, /*stride=*/2},
      {width, kStrip, axis.taps, 0, 0, 0, axis.stride, axis.dilation}};
  auto read = [&](Scalar filter, Scalar channel, ArrayRef<Scalar> taps) {
    return all.read(filter, taps[0] * half + channel, taps[1]);
  };
  Filters halves = {filters, half, groups, read};
  Tensor sums =
      Convolution{e, plane, strips, halves, groups, half, filters}.slideDense();
  return e.slice(e.reshape(sums, {batch, count * kStrip, filters}), {0, 0, 0},
                 getSizes(filters));
}

//===----------------------------------------------------------------------===//
// Patches
//===----------------------------------------------------------------------===//

/// Whether the patches hold each element of the image only a few times, and
/// enough filters share the cost of that.
bool Convolution::suitsPatches() const {
  double copies = 1;
  for (const SlidingAxis &axis : window.axes)
    copies *= static_cast<double>(axis.taps.getConstant().value_or(INT32_MAX)) /
              static_cast<double>(axis.stride);
  constexpr double kMaxCopies = 27;
  return copies <= (filters.isSameAs(1) ? 1 : kMaxCopies);
}

/// Gives batch x places x (taps * channels), after the groups if there are any.
Tensor Convolution::gatherPatches() const {
  Scalars rows = getSizes({});
  if (groups > 1)
    rows.insert(rows.begin(), groups);
  Scalars sizes = joinSizes(rows, product(window.getTaps(channels)));
  auto isPointwise = [](const SlidingAxis &axis) {
    return axis.taps.isSameAs(1) && axis.stride == 1;
  };
  if (groups == 1 && llvm::all_of(window.axes, isPointwise))
    return e.wrap(pad().value, image.elementType, sizes);

  Scalars loopSizes = joinSizes(window.getTaps(rows), channels);
  SmallVector<AffineExpr> loops = e.getLoops(loopSizes.size());
  unsigned batch = groups > 1;
  Access source = window.accessTaps(groups > 1 ? padGroups() : pad(),
                                    loops[batch], batch + 1, rows.size());
  const SlidingAxis &last = window.axes.back();
  if (groups == 1 && last.dilation == 1 && channels.isLiteral()) {
    // The taps of the last axis lie side by side, and are copied as one run.
    Scalars joined(ArrayRef(source.tensor.sizes).drop_back());
    joined.back() = joined.back() * channels;
    source.tensor = e.reshape(source.tensor, joined);
    loops.pop_back();
    loopSizes.pop_back();
    loopSizes.back() = last.taps * channels;
    source.indices.back() =
        loops[rows.size() - 1] * last.stride * *channels.getConstant() +
        loops.back();
  } else {
    if (groups > 1)
      source.indices.push_back(loops.front());
    source.indices.push_back(loops.back());
  }
  return e.reshape(copy(e, source, loopSizes), sizes);
}

/// A bank of filters is a group, or else a panel, which a kernel reads from
/// consecutive addresses. Its loop comes first, since backends make their tile
/// of the last three.
Tensor Convolution::multiplyPatches() const {
  constexpr int64_t kPanel = 32;
  bool hasPanels = groups == 1 && divides(kPanel, filters);
  Scalar width = hasPanels ? kPanel : filters;
  Scalar banks = hasPanels ? filters / kPanel : groups;
  Tensor patches = gatherPatches();
  Tensor weights = layOutWeights(banks, width);
  Tensor sums = getZeros(getSizes({banks, width}));

  SmallVector<AffineExpr> loops = e.getLoops(sums.rank() + 1);
  AffineExpr bank = loops.front(), filter = loops.end()[-2];
  AffineExpr depth = loops.back();
  SmallVector<AffineExpr> ofSums(ArrayRef(loops).drop_front().drop_back(2));
  SmallVector<AffineExpr> ofPatches = ofSums;
  ofSums.append({bank, filter});
  ofPatches.push_back(depth);
  if (groups > 1)
    ofPatches.insert(ofPatches.begin(), bank);
  ArrayAttr maps = e.getAffineMapArrayAttr(AffineMap::inferFromExprList(
      {ofPatches, {bank, depth, filter}, ofSums}, e.getContext()));
  sums.value = linalg::ContractOp::create(e, {patches.value, weights.value},
                                          sums.value, maps)
                   .getResult(0);
  return e.reshape(sums, getSizes(all.count));
}

Tensor to_linalg::convolve(Emitter &e, const SlidingWindow &window,
                           const Tensor &image, const Filters &filters) {
  auto [count, channels, groups, read] = filters;
  Convolution conv = {e,      window,   image,         filters,
                      groups, channels, count / groups};
  Tensor zeros = conv.getZeros(conv.getSizes(count));
  if (isEmpty(zeros) || product(window.getTaps(channels)).isSameAs(0))
    return zeros;

  bool hasNamedOp = window.rank() <= 3;
  if (hasNamedOp && channels.isSameAs(1) && conv.filters.isSameAs(1))
    return conv.slideDepthwise();
  if (conv.suitsStrips())
    return conv.slideStrips();
  if (conv.suitsPatches() && !conv.suitsNamedOp())
    return conv.multiplyPatches();
  return hasNamedOp && groups == 1 ? conv.slideDense() : conv.slideGroups();
}
