//===- Reductions.cpp - Sums, means and softmax of bytes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Integer/Layer.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

/// A depthwise convolution with ones. TOSA's pool would divide, and round to
/// the input's scale.
static Scaled sumWindows(Scaled x, const SlidingAxes &axes) {
  if (!x.isPlain() || x.integers.rank() > 4)
    return {};
  Emitter &e = x.integers.getEmitter();
  int64_t channels = x.integers.dim(1);
  Sizes sizes = {channels, 1};
  for (const SlidingAxis &axis : axes) {
    sizes.push_back(axis.taps);
    x.reach *= axis.taps;
    if (x.reach > INT32_MAX)
      return {};
  }
  Factor image = {x.integers, std::exchange(x.zeros[0], 0)};
  return x.with(
      convolve(image, {e.splat(sizes, e.getI8Type(), 1)}, {}, axes, channels));
}

/// An NPU sums a small image in one op, without widening it first.
static Scaled sumImages(const Scaled &x, ArrayRef<int64_t> axes) {
  constexpr int64_t kMaxTaps = 64;
  if (!x || x.integers.rank() != 4 || axes != ArrayRef<int64_t>{2, 3})
    return {};
  int64_t rows = x.integers.dim(2), columns = x.integers.dim(3);
  if (std::max(rows, columns) > kMaxTaps)
    return {};
  return sumWindows(x, {{rows, 1, rows}, {columns, 1, columns}});
}

Scaled IntegerLayer::readTotal(ReduceSumOp op) {
  Scaled x = read(op.getData());
  FailureOr<Sizes> axes = getReducedAxes(op, l);
  if (failed(axes))
    return {};
  llvm::sort(*axes);
  if (Scaled sums = sumImages(x, *axes)) {
    x = sums;
  } else {
    for (int64_t axis : *axes)
      x = sumAlong(x, axis);
  }
  return x ? x.with(x.integers.reshape(l.shapeOf(op.getReduced()))) : x;
}

//===----------------------------------------------------------------------===//
// Softmax, as it is decomposed
//===----------------------------------------------------------------------===//

/// The axes along which `reduced` is an `OpT` of `x` that broadcasts back.
template <typename OpT>
static std::optional<Sizes> matchReduction(Value reduced, Value x,
                                           Lowering &l) {
  auto op = reduced.getDefiningOp<OpT>();
  if (!op || op.getData() != x || !op.getKeepdims())
    return std::nullopt;
  return getReducedAxes(op, l);
}

/// `x - max(x)` is never positive, and so fits a byte. Its Exp is then a table.
Scaled IntegerLayer::readBelowMaximum(SubOp op) {
  if (!matchReduction<ReduceMaxOp>(op.getB(), op.getA(), l))
    return {};
  Scaled x = read(op.getA()), greatest = read(op.getB());
  if (!x.isPlain())
    return {};
  ByteScale scale = {x.scales[0], INT8_MAX};
  return {requantize(x - greatest, scale), {scale.step}, {scale.zero}};
}

/// `p / sum(p)` for `p = exp(x - max(x))`. One of the terms is 1.
Scaled IntegerLayer::readShares(DivOp op) {
  auto power = op.getA().getDefiningOp<ExpOp>();
  auto below = power ? power.getInput().getDefiningOp<SubOp>() : nullptr;
  if (!below)
    return {};
  std::optional<Sizes> axes = matchReduction<ReduceSumOp>(op.getB(), power, l);
  if (!axes ||
      axes != matchReduction<ReduceMaxOp>(below.getB(), below.getA(), l))
    return {};
  Scaled inverse = invert(read(op.getB()));
  return read(power) * inverse;
}

//===----------------------------------------------------------------------===//
// Windows
//===----------------------------------------------------------------------===//

/// How many elements each window along an axis takes the mean of.
static Sizes countTaps(const SlidingAxis &axis, bool countsPads) {
  int64_t begin = countsPads ? -axis.padBegin : 0;
  int64_t end = axis.image + (countsPads ? axis.padEnd : 0);
  auto countBelow = [&](int64_t offset) {
    return std::clamp<int64_t>(llvm::divideCeilSigned(offset, axis.dilation), 0,
                               axis.taps);
  };
  Sizes counts;
  for (int64_t place : llvm::seq(axis.places)) {
    int64_t first = place * axis.stride - axis.padBegin;
    counts.push_back(std::max<int64_t>(
        countBelow(end - first) - countBelow(begin - first), 1));
  }
  return counts;
}

Scaled IntegerLayer::readAveragePool(AveragePoolOp op) {
  FailureOr<SlidingAxes> axes = getSlidingAxes(l, op, WindowKind::Pool);
  if (failed(axes))
    return {};
  Scaled x = sumWindows(read(op.getX()), *axes);
  for (auto [index, axis] : llvm::enumerate(*axes)) {
    Reals shares = llvm::map_to_vector(
        countTaps(axis, op.getCountIncludePad()),
        [](int64_t count) { return 1 / static_cast<double>(count); });
    Sizes shape(axes->size() + 2, 1);
    shape[index + 2] = axis.places;
    x = llvm::all_equal(shares) ? x * shares[0]
                                : x * fromReals(l, shares, shape);
  }
  return x;
}
