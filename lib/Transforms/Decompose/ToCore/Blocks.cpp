//===- Blocks.cpp - DeformConv, Col2Im and MaxUnpool ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Window.h"
#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Decompose/Interpolation.h"
#include "onnx-ir/Dialect/Ops/Conv.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Pool.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::sampling;

namespace {
/// What the config says of one spatial axis.
struct Steps {
  int64_t stride, dilation, padBegin, padEnd;
};
} // namespace

/// For an op without `auto_pad`, whose tensors have `numAxes` spatial axes.
static FailureOr<SmallVector<Steps>> getSteps(Operation *op, Replacement &r,
                                              int64_t numAxes) {
  std::optional<Window> window =
      Window::get(op, WindowKind::Convolution, Shape(numAxes + 2));
  if (!window)
    return r.refuse("its operands and its window differ in rank");
  SmallVector<Steps> all;
  for (const WindowAxis &axis : window->getAxes()) {
    Steps steps = {axis.stride, axis.dilation,
                   axis.padBegin.getConstant().value_or(INT64_MAX),
                   axis.padEnd.getConstant().value_or(INT64_MAX)};
    if (!llvm::all_of(ArrayRef({steps.stride, steps.dilation, steps.padBegin,
                                steps.padEnd}),
                      llvm::isInt<32>))
      return r.refuse("a size of its window exceeds 32 bits");
    all.push_back(steps);
  }
  return all;
}

//===----------------------------------------------------------------------===//
// DeformConv
//===----------------------------------------------------------------------===//

/// Each axis doubles the neighbours of a sample, and each is read by an op.
static constexpr int64_t kMaxSampledAxes = 6;

/// The index along `axis` of each position in the spatial axes of `x`.
static Expr listIndices(Expr x, int64_t axis) {
  return countElements(x, 2).iota() / maximum(countElements(x, axis + 3), 1) %
         maximum(x.size(axis + 2), 1);
}

/// Samples the image for each tap at each place, and multiplies by the weights.
static Expr deformConv(DeformConvOp op, Expr x) {
  Replacement &r = x.getReplacement();
  int64_t numAxes = *x.rank() - 2;
  if (numAxes > kMaxSampledAxes)
    return r.refuse("it has more than " + Twine(kMaxSampledAxes) +
                    " spatial axes");
  FailureOr<SmallVector<Steps>> window = getSteps(op, r, numAxes);
  if (failed(window))
    return {};
  Expr w = x.wrap(op.getW()), offsets = x.wrap(op.getOffset());
  Expr groups = x.wrap(r.integers(op.getGroup()));
  Expr offsetGroups = x.wrap(r.integers(op.getOffsetGroup()));
  Expr taps = countElements(w, 2), places = countElements(offsets, 2);
  x = x.requiring(equal(x.size(1) % offsetGroups, 0),
                  "the channels do not divide into offset groups")
          .requiring(equal(w.size(0) % groups, 0),
                     "the weights do not divide into groups")
          .requiring(taps > 0, "the window is empty");

  // Each offset group is an image of its own.
  Expr numImages = x.size(0) * offsetGroups;
  Pixels pixels(
      x.reshape({numImages, x.size(1) / offsetGroups, x.sizes(x.axesFrom(2))}),
      Pixels::Outside::Zeros);
  Expr shifts =
      offsets.widened().reshape({numImages, taps, r.integers(numAxes), places});
  SmallVector<Taps, 3> neighbours;
  for (auto [axis, steps] : llvm::zip(llvm::seq(numAxes), *window)) {
    Expr regular = toColumn(listIndices(w, axis) * steps.dilation, 1) +
                   (listIndices(offsets, axis) * steps.stride - steps.padBegin);
    Expr point = shifts.gather(r.integer(axis), 2) + regular;
    // A NaN ends among the zeros too.
    point =
        where(point > -1, minimum(point, x.size(axis + 2)), point.scalar(-1));
    neighbours.push_back(pixels.surround(point, Kernel::getTriangle()));
  }
  Expr samples = addUp(pixels.read(toColumn(numImages.iota(), 2), neighbours));
  if (Value mask = op.getMask())
    samples = samples *
              x.wrap(mask).reshape({numImages, taps, places, r.integers(1)});

  Expr depth = w.size(1) * taps;
  Expr y = matmul(w.reshape({groups, w.size(0) / groups, depth}),
                  samples.transpose({0, 3, 1, 2})
                      .reshape({x.size(0), groups, depth, places}));
  y = y.reshape({x.size(0), w.size(0), offsets.sizes(x.axesFrom(2))});
  return op.getB() ? y + toColumn(x.wrap(op.getB()), numAxes) : y;
}

//===----------------------------------------------------------------------===//
// Col2Im
//===----------------------------------------------------------------------===//

/// Pads the last axes of `x` with zeros, at their ends.
static Expr appendZeros(Expr x, Expr counts, size_t numAxes) {
  SmallVector<int64_t> zeros(2 * x.axesFrom(0).size() - numAxes, 0);
  return x.apply<PadOp>(
      x.wrap(x.getReplacement().integers(zeros)).concat(counts, 0));
}

/// Each pixel gathers its terms, so that none is scattered.
static Expr col2Im(Col2ImOp op, Expr x) {
  Replacement &r = x.getReplacement();
  Expr image(r, r.operand(op.getImageShape()));
  Expr block(r, r.operand(op.getBlockShape()));
  std::optional<int64_t> numAxes = image.dim(0).getConstant();
  if (!numAxes)
    numAxes = block.dim(0).getConstant();
  if (numAxes < 1 || numAxes > kMaxRank / 2)
    return r.refuse("its number of spatial axes is not known, or too large");
  FailureOr<SmallVector<Steps>> window = getSteps(op, r, *numAxes);
  if (failed(window))
    return {};
  Expr both = image.concat(block, 0);
  x = x.requiring((both >= 0) & (both <= INT32_MAX),
                  "an entry of image_shape or block_shape is out of range")
          .requiring(block > 0, "the window is empty");

  // The tables have an axis of terms, and then one of pixels, for each axis.
  Expr tap, place, isHit;
  Expr numTaps = x.wrap(r.integers(1)), numPlaces = numTaps, numTerms = numTaps;
  for (auto [axis, steps] : llvm::zip(llvm::seq(*numAxes), *window)) {
    Expr size = image.gather(r.integers(axis));
    Expr taps = block.gather(r.integers(axis));
    Expr room = size + (steps.padBegin + steps.padEnd + steps.stride - 1) -
                (taps - 1) * steps.dilation;
    x = x.requiring(room >= 0, "the window does not fit the image");
    Expr places = room / steps.stride;

    // Without dilation, a pixel meets only every `stride`-th tap.
    int64_t gap = steps.dilation == 1 ? steps.stride : 1;
    Expr terms = (taps + (gap - 1)) / gap;
    Expr position = toColumn(size.iota() + steps.padBegin, *numAxes - 1 - axis);
    Expr ownTap = toColumn(terms.iota() * gap, 2 * *numAxes - 1 - axis);
    if (gap > 1)
      ownTap = ownTap + position % gap;
    Expr distance = position - ownTap * steps.dilation;
    Expr ownPlace = distance / steps.stride;
    Expr hits = (ownTap < taps) & (distance >= 0) & (ownPlace < places) &
                equal(ownPlace * steps.stride, distance);

    tap = tap ? tap * taps + ownTap : ownTap;
    place = place ? place * places + ownPlace : ownPlace;
    isHit = isHit ? isHit & hits : hits;
    numTaps = numTaps * taps;
    numPlaces = numPlaces * places;
    numTerms = numTerms * terms;
  }
  Expr channels = x.size(1) / maximum(numTaps, 1);
  x = x.requiring(equal(channels * numTaps, x.size(1)) &
                      equal(numPlaces, x.size(2)),
                  "the sizes of the input do not fit the blocks");

  // A miss reads a zero after the blocks.
  Expr count = numTaps * numPlaces;
  Expr indices =
      where(isHit, tap * numPlaces + place, count).reshape({numTerms, image});
  Expr blocks = appendZeros(x.reshape({x.size(0), channels, count}),
                            x.wrap(r.integers(1)), 1);
  Expr terms = blocks.gather(indices, 2);
  if (Type type = x.elementType();
      type.isInteger() && type.getIntOrFloatBitWidth() < 32)
    terms = terms.to(r.rewriter.getI32Type());
  return terms.apply<ReduceSumOp>({}, {{"axes", {2}}, {"keepdims", false}});
}

//===----------------------------------------------------------------------===//
// MaxUnpool
//===----------------------------------------------------------------------===//

/// As in ONNX's reference and its tests, the indices count in the shape that
/// the window implies, and `output_shape` adds zeros at the ends.
static Expr maxUnpool(MaxUnpoolOp op, Expr x) {
  Replacement &r = x.getReplacement();
  FailureOr<SmallVector<Steps>> window = getSteps(op, r, *x.rank() - 2);
  if (failed(window))
    return {};
  Expr sizes = x.sizes({0, 1}), total = x.size(0) * x.size(1);
  bool overlaps = false;
  for (auto [axis, steps, taps] :
       llvm::zip(x.axesFrom(2), *window, op.getKernelShape())) {
    Expr size = (x.size(axis) - 1) * steps.stride + r.integers(taps) -
                (steps.padBegin + steps.padEnd);
    sizes = sizes.concat(size, 0);
    total = total * size;
    overlaps |= taps > steps.stride;
  }
  x = x.requiring(sizes >= 0, "the window does not fit the image");
  Expr count = countElements(x), values = x.reshape(count);
  Expr indices = x.wrap(op.getI()).reshape(count);
  indices = indices.requiring((indices >= 0) & (indices < total),
                              "an index is out of range");

  Expr y;
  if (overlaps) {
    // Such windows share maxima, but a plain scatter takes no index twice. So
    // each element finds the last value that names it, or else a zero.
    Expr sources =
        total.filled(-1, r.rewriter.getI64Type())
            .apply<ScatterElementsOp>({indices, count.iota()},
                                      {{"reduction", ScatterReduction::Max}});
    y = appendZeros(values, x.wrap(r.integers(1)), 1).gather(sources);
  } else {
    y = total.filled(0, x.elementType())
            .apply<ScatterElementsOp>({indices, values});
  }
  y = y.reshape(sizes);
  if (!op.getOutputShape())
    return y;
  Expr growth = x.wrap(r.operand(op.getOutputShape())) - sizes;
  y = y.requiring(growth >= 0,
                  "output_shape is smaller than the window implies");
  return appendZeros(y, growth, x.axesFrom(0).size());
}

void to_core::populateBlocksPatterns(RewritePatternSet &patterns) {
  addDecomposition<col2Im, Needs::TypesAndRanks>(patterns);
  addDecomposition<deformConv, Needs::TypesAndRanks>(patterns);
  addDecomposition<maxUnpool, Needs::TypesAndRanks>(patterns);
}
