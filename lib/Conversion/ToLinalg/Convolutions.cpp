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
/// A convolution of a padded image, with no static size of 0.
struct Convolution {
  Tensor slideDepthwise() const;
  Tensor slideDense() const;
  Tensor slideGroups() const;
  Tensor multiplyPatches() const;

  bool suitsNamedOp() const;
  bool hasSmallPatches() const;
  Tensor gatherPatches() const;
  Tensor layOutWeights(Scalar banks, Scalar width) const;

  /// The sizes of the result, with `last` for its channels.
  Scalars getSizes(ArrayRef<Scalar> last) const {
    return joinSizes(window.getPlaces(image.sizes.front()), last);
  }
  Tensor getZeros(ArrayRef<Scalar> sizes) const {
    return e.fill(sizes, getSumType(image.elementType), 0);
  }
  Tensor splitChannels() const {
    return e.reshape(image, joinSizes(ArrayRef(image.sizes).drop_back(),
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

/// Gives banks x taps x channels x `width` filters. IREE folds this gather for
/// constants. It would fuse a transpose of other weights into the convolution,
/// which then takes 60 times as long.
Tensor Convolution::layOutWeights(Scalar banks, Scalar width) const {
  Scalars sizes = joinSizes(window.getTaps(banks), {channels, width});
  return e.generate(sizes, [&](ArrayRef<Scalar> at) {
    return all.read(at.front() * width + at.back(), at.end()[-2],
                    at.slice(1, window.rank()));
  });
}

//===----------------------------------------------------------------------===//
// Windows that slide
//===----------------------------------------------------------------------===//

Tensor Convolution::slideDepthwise() const {
  return window
      .slide<linalg::DepthwiseConv1DNwcWcOp, linalg::DepthwiseConv2DNhwcHwcOp,
             linalg::DepthwiseConv3DNdhwcDhwcOp>(
          e, image,
          e.reshape(layOutWeights(1, groups),
                    joinSizes(window.getTaps(), {groups})),
          getZeros(getSizes({groups})));
}

Tensor Convolution::slideDense() const {
  Tensor weights = e.reshape(layOutWeights(1, filters),
                             joinSizes(window.getTaps(), {channels, filters}));
  return window.slide<linalg::Conv1DNwcWcfOp, linalg::Conv2DNhwcHwcfOp,
                      linalg::Conv3DNdhwcDhwcfOp>(e, image, weights,
                                                  getZeros(getSizes(filters)));
}

/// The loops are those of the result, and then the taps and the channels.
Tensor Convolution::slideGroups() const {
  Tensor zeros = getZeros(getSizes({groups, filters}));
  Scalars sizes = joinSizes(window.getTaps(zeros.sizes), channels);
  SmallVector<AffineExpr> loops = e.getLoops(sizes.size());
  unsigned firstTap = zeros.rank();
  AffineExpr group = loops[firstTap - 2], filter = loops[firstTap - 1];

  Access x = window.accessTaps(splitChannels(), loops[0],
                               /*firstPlace=*/1, firstTap);
  x.indices.append({group, loops.back()});
  Access w = {layOutWeights(groups, filters), {group}};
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
  auto isSeveral = [](Scalar size) { return (size.getConstant() > 1); };
  if (window.rank() != 2 || groups != 1 ||
      !llvm::all_of(window.getTaps(window.getPlaces()), isSeveral))
    return false;
  auto divides = [](int64_t side, Scalar size) {
    return size.isLiteral() && (size % side).isSameAs(0);
  };
  return divides(16, filters) &&
         llvm::any_of(llvm::seq_inclusive(5, 8), [&](int64_t side) {
           return divides(side, window.axes.back().places);
         });
}

//===----------------------------------------------------------------------===//
// Patches
//===----------------------------------------------------------------------===//

/// Whether the patches hold each element of the image only a few times.
bool Convolution::hasSmallPatches() const {
  constexpr double kMaxCopies = 27;
  double copies = 1;
  for (const SlidingAxis &axis : window.axes)
    copies *= static_cast<double>(axis.taps.getConstant().value_or(INT32_MAX)) /
              static_cast<double>(axis.stride);
  return copies <= kMaxCopies;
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
    return e.wrap(image.value, image.elementType, sizes);

  Scalars loopSizes = joinSizes(window.getTaps(rows), channels);
  SmallVector<AffineExpr> loops = e.getLoops(loopSizes.size());
  unsigned batch = groups > 1;
  Access source = window.accessTaps(groups > 1 ? splitChannels() : image,
                                    loops[batch], batch + 1, rows.size());
  const SlidingAxis &last = window.axes.back();
  if (groups == 1 && last.dilation == 1 && channels.isLiteral()) {
    // The taps of the last axis lie side by side, and are copied as one run.
    Scalars joined(ArrayRef(image.sizes).drop_back());
    joined.back() = joined.back() * channels;
    source.tensor = e.reshape(image, joined);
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
  Access patches = {e.empty(loopSizes, image.elementType), loops};
  auto copy = [](ArrayRef<Scalar> x, ArrayRef<Scalar>) {
    return Scalars{x[0]};
  };
  return e.reshape(e.generic(loopSizes, source, patches, copy).front(), sizes);
}

/// A bank of filters is a group, or else a panel, which a kernel reads from
/// consecutive addresses. Its loop comes first, since backends make their tile
/// of the last three.
Tensor Convolution::multiplyPatches() const {
  constexpr int64_t kPanel = 32;
  bool hasPanels = groups == 1 && (filters % kPanel).isSameAs(0);
  Scalar width = hasPanels ? kPanel : filters;
  Scalar banks = hasPanels ? filters / kPanel : groups;
  Tensor patches = gatherPatches();
  Tensor weights = e.reshape(layOutWeights(banks, width),
                             {banks, patches.sizes.back(), width});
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

  conv.image = window.pad(e, image, 0);
  bool hasNamedOp = window.rank() <= 3;
  if (hasNamedOp && channels.isSameAs(1) && conv.filters.isSameAs(1))
    return conv.slideDepthwise();
  if (conv.hasSmallPatches() && !conv.suitsNamedOp())
    return conv.multiplyPatches();
  return hasNamedOp && groups == 1 ? conv.slideDense() : conv.slideGroups();
}
