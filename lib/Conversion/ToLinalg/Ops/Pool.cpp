//===- Pool.cpp - Pools ---------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Pool.h"

#include "Conversion/ToLinalg/ChannelsLast.h"
#include "Conversion/ToLinalg/Products.h"
#include "Conversion/ToLinalg/Sums.h"
#include "Conversion/ToLinalg/Windows.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

template <typename OpT>
static FailureOr<SlidingWindow> getWindow(OpT op, Lowering &l) {
  return SlidingWindow::get(l, op, WindowKind::Pool, l.get(op.getX()).sizes, {},
                            op.getY());
}

/// Pads with the channels last, as the named ops will want them.
static Tensor pad(Emitter &e, const SlidingWindow &window, const Tensor &x,
                  Scalar element) {
  return moveChannelsFirst(e, window.pad(e, moveChannelsLast(e, x), element));
}

/// Folds each window of `padded` into an element of `initial`. The loops are
/// those of the result, and then the taps.
static Tensor foldWindows(Emitter &e, const SlidingWindow &window,
                          const Tensor &padded, ArrayRef<Tensor> others,
                          const Tensor &initial, Emitter::Body combine) {
  if (isEmpty(initial))
    return initial;
  SmallVector<AffineExpr> loops = e.getLoops(initial.rank());
  SmallVector<Access> inputs = {window.accessTaps(
      padded, e.getLoops(2), /*firstPlace=*/2, /*firstTap=*/initial.rank())};
  for (const Tensor &other : others)
    inputs.push_back({other, loops});
  auto body = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    return Scalars{combine(x, at)};
  };
  Access output = {initial, loops};
  return e.generic(window.getTaps(initial.sizes), inputs, output, body).front();
}

/// Uses the named op for one to three spatial axes, and else `combine`.
template <typename Op1D, typename Op2D, typename Op3D>
static Tensor pool(Emitter &e, const SlidingWindow &window,
                   const Tensor &padded, Scalar neutral,
                   Scalar (*combine)(Scalar, Scalar)) {
  Type type = getSumType(padded.elementType);
  Scalar batch = padded.sizes[0], channels = padded.sizes[1];
  Tensor initial = e.fill(window.getPlaces({batch, channels}), type, neutral);
  if (window.rank() > 3 || isEmpty(initial))
    return foldWindows(e, window, padded, {}, initial,
                       [&](ArrayRef<Scalar> x, ArrayRef<Scalar>) {
                         return combine(x[1], e.convert(x[0], type));
                       });

  Tensor shape = e.empty(window.getTaps(), type);
  Tensor source = moveChannelsLast(e, padded);
  initial = e.fill(joinSizes(window.getPlaces(batch), channels), type, neutral);
  return moveChannelsFirst(
      e, window.slide<Op1D, Op2D, Op3D>(e, source, shape, initial));
}

static Tensor sumWindows(Emitter &e, const SlidingWindow &window,
                         const Tensor &x) {
  Tensor padded = pad(e, window, x, 0);
  Scalars taps = window.getTaps();
  Type type = getSumType(x.elementType);
  if (isShortSum(product(taps), type))
    return pool<linalg::PoolingNwcSumOp, linalg::PoolingNhwcSumOp,
                linalg::PoolingNdhwcSumOp>(e, window, padded, 0,
                                           to_linalg::operator+);
  auto read = [&](ArrayRef<Scalar> at, Scalar number) {
    Scalars source(at.take_front(2));
    for (auto [axis, place, tap] : llvm::zip_equal(
             window.axes, at.drop_front(2), delinearize(number, taps)))
      source.push_back(place * axis.stride + tap * axis.dilation);
    return e.widen(e.extract(padded, source));
  };
  return sumTerms(e, window.getPlaces({x.sizes[0], x.sizes[1]}), type,
                  product(taps), read);
}

/// The part of the image that negative pads leave, with the pads if asked.
static std::pair<Scalar, Scalar> getRange(const SlidingAxis &axis,
                                          bool includesPads) {
  if (includesPads)
    return {-axis.padBegin, axis.image + axis.padEnd};
  return {max(-axis.padBegin, 0), axis.image + min(axis.padEnd, 0)};
}

//===----------------------------------------------------------------------===//
// AveragePool
//===----------------------------------------------------------------------===//

static Scalar countTaps(const SlidingAxis &axis, Scalar place,
                        bool includesPads) {
  bool hasPads = !axis.padBegin.isSameAs(0) || !axis.padEnd.isSameAs(0);
  if (axis.overhang.isSameAs(0) && (includesPads || !hasPads))
    return axis.taps;
  auto countBefore = [&](Scalar bound) {
    Scalar distance = max(bound - axis.locate(place, 0), 0);
    return min((distance + (axis.dilation - 1)) / axis.dilation, axis.taps);
  };
  auto [begin, end] = getRange(axis, includesPads);
  // A window that has only pads gives 0.
  return max(countBefore(end) - countBefore(begin), 1);
}

static LogicalResult lowerAveragePool(AveragePoolOp op, Lowering &l) {
  FailureOr<SlidingWindow> window = getWindow(op, l);
  if (failed(window))
    return failure();
  Tensor sums = sumWindows(l, *window, l.get(op.getX()));
  auto divide = [&](ArrayRef<Scalar> sum, ArrayRef<Scalar> at) {
    Scalar count = 1;
    for (auto [axis, place] : llvm::zip_equal(window->axes, at.drop_front(2)))
      count = count * countTaps(axis, place, op.getCountIncludePad());
    return sum[0] / l.convert(count, sums.elementType);
  };
  return l.set(op.getY(), l.map(sums, sums.sizes, divide));
}

//===----------------------------------------------------------------------===//
// MaxPool
//===----------------------------------------------------------------------===//

/// The index of each window's first maximum, and -1 where it has only pads.
static Tensor locateMaxima(Emitter &e, const SlidingWindow &window,
                           const Tensor &padded, const Tensor &maxima,
                           bool isColumnMajor) {
  Type type = e.getI64Type();
  Scalars image = window.getImageSizes();
  Scalar area = product(image);
  auto keepFirst = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalar element = e.convert(x[0], maxima.elementType);
    // A NaN is the maximum of any window that has one.
    Scalar isMaximum = (element == x[1]) | (element != element);
    Scalars position;
    for (auto [axis, place, tap] :
         llvm::zip(window.axes, at.drop_front(2), at.take_back(image.size()))) {
      auto [begin, end] = getRange(axis, /*includesPads=*/false);
      Scalar index = position.emplace_back(axis.locate(place, tap));
      isMaximum = isMaximum & (index >= begin) & (index < end);
    }
    Scalar offset = select(isMaximum, linearize(position, image), area);
    return min(x[2], e.convert(offset, type));
  };
  Tensor offsets = foldWindows(e, window, padded, maxima,
                               e.fill(maxima.sizes, type, area), keepFirst);

  Scalars reversed(llvm::reverse(image));
  auto toIndex = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalar offset = e.toIndex(x[0]), isFound = offset < area;
    if (isColumnMajor) {
      Scalars divisors = llvm::map_to_vector<4>(
          image, [](Scalar size) { return max(size, 1); });
      Scalars position = delinearize(offset, divisors);
      offset = linearize(Scalars(llvm::reverse(position)), reversed);
    }
    Scalar plane = at[0] * maxima.sizes[1] + at[1];
    return e.convert(select(isFound, plane * area + offset, -1), type);
  };
  return e.map(offsets, offsets.sizes, toIndex);
}

static LogicalResult lowerMaxPool(MaxPoolOp op, Lowering &l) {
  FailureOr<SlidingWindow> window = getWindow(op, l);
  if (failed(window))
    return failure();
  Tensor x = l.get(op.getX());
  Scalar lowest = -std::numeric_limits<double>::infinity();
  if (x.elementType.isInteger()) {
    lowest = x.elementType.isUnsignedInteger() ? 0 : INT8_MIN;
    // The named ops compare with a sign.
    x = subtractZeroPoint(l, x, {});
  }
  Tensor padded = pad(l, *window, x, lowest);
  Tensor maxima = pool<linalg::PoolingNwcMaxOp, linalg::PoolingNhwcMaxOp,
                       linalg::PoolingNdhwcMaxOp>(l, *window, padded, lowest,
                                                  to_linalg::max);
  if (failed(l.set(op.getY(), maxima)))
    return failure();
  if (!op.getIndices())
    return success();
  return l.set(op.getIndices(),
               locateMaxima(l, *window, padded, maxima, op.getStorageOrder()));
}

namespace mlir::onnx_ir::to_linalg {
void populatePoolRules(Rules &rules) {
  rules.add(lowerAveragePool);
  rules.add(lowerMaxPool);
}
} // namespace mlir::onnx_ir::to_linalg
