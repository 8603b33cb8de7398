//===- Quantization.cpp - Quantisation as arithmetic ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Quantization.h"
#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Decompose/ToCore/PinnedCast.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Conv.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using to_core::castPinned;

static Type getF32(Expr x) { return Float32Type::get(x.getContext()); }

//===----------------------------------------------------------------------===//
// Scales and zero points
//===----------------------------------------------------------------------===//

static bool hasOneElement(Expr x) {
  Inference &in = x.getReplacement().in;
  std::optional<Shape> shape = in.shape(x);
  return shape && in.facts().isEqual(product(*shape), 1) == true;
}

static Expr toScalar(Expr x) { return x.squeeze(x.axesFrom(0)); }

/// Gives `parameter` the shape `sizes`. Unless it has that shape, it must have
/// one element, which serves all.
static Expr fit(Expr parameter, Expr sizes) {
  Inference &in = parameter.getReplacement().in;
  std::optional<Shape> own = in.shape(parameter);
  std::optional<SmallVector<Dim>> wanted = in.dims(sizes);
  if (own && wanted && llvm::equal(*own, *wanted, [&](Dim lhs, Dim rhs) {
        return in.facts().isEqual(lhs, rhs) == true;
      }))
    return parameter;
  Expr given = parameter.sizes();
  Expr servesAll = equal(given.apply<ReduceProdOp>(), 1);
  return parameter
      .requiring(servesAll.apply<OrOp>(equal(given, sizes)),
                 "the size of a scale or a zero point does not fit the data")
      .apply<ExpandOp>(sizes)
      .reshape(sizes);
}

/// Makes a list, or one value for all, broadcast along an axis of `data`.
static Expr alongAxis(Expr list, Expr data, int64_t axis) {
  if (hasOneElement(list))
    return toScalar(list);
  if (list.rank() != 1)
    list = list.reshape(list.sizes().apply<ReduceProdOp>());
  int64_t numAxes = data.axesFrom(axis).size();
  SmallVector<int64_t> added;
  for (int64_t later = 1; later < numAxes; ++later)
    added.push_back(later);
  return fit(list, data.size(axis)).unsqueeze(added);
}

namespace {
/// Which elements of the data share a scale and a zero point.
class Granularity {
public:
  template <typename OpT>
  Granularity(OpT op, Expr data)
      : data(data), rank(*data.rank()),
        axis(op.getAxis() < 0 ? op.getAxis() + rank : op.getAxis()),
        blockSize(op.getBlockSize()) {
    int64_t length = hasAxis() ? data.dim(axis).getConstant().value_or(0) : 0;
    if (blockSize > 0 && length % blockSize == 0)
      wholeBlocks = length / blockSize;
  }

  /// Where all blocks are whole, `split` gives each an axis, and `join` undoes
  /// that. Backends fuse this form into a product, as they cannot a gather.
  Expr split(Expr x) const {
    return wholeBlocks
               ? x.splitAxis(axis, x.getReplacement().integers(wholeBlocks))
               : x;
  }
  Expr join(Expr x) const { return wholeBlocks ? x.joinAxes(axis) : x; }

  /// Makes a scale or a zero point broadcast to the split data.
  Expr spread(Expr parameter) const;

private:
  bool hasAxis() const { return axis >= 0 && axis < rank; }

  Expr data;
  int64_t rank, axis, blockSize, wholeBlocks = 0;
};
} // namespace

Expr Granularity::spread(Expr parameter) const {
  if (hasOneElement(parameter) || !hasAxis() ||
      parameter.rank() != (blockSize > 0 ? rank : 1))
    return toScalar(parameter);
  if (blockSize == 0)
    return alongAxis(parameter, data, axis);

  Replacement &r = data.getReplacement();
  SmallVector<int64_t> divisors(rank, 1);
  divisors[axis] = blockSize;
  // This is the quotient rounded up, by ops that overflow for no block size.
  Expr sizes = data.sizes(), whole = sizes / r.integers(divisors);
  parameter = fit(parameter, whole + minimum(sizes % r.integers(divisors), 1));
  if (wholeBlocks)
    return parameter.unsqueeze(axis + 1);
  Expr positions = data.size(axis).iota();
  return parameter.gather(positions / r.integer(blockSize), axis);
}

/// Whether a zero point is omitted or all zeros, and an integer one at that,
/// since adding 0 to a float takes the sign from -0.
static bool changesNothing(Expr zeroPoint) {
  return !zeroPoint ||
         (zeroPoint.elementType().isInteger() &&
          isFilledWith(zeroPoint.getReplacement().in, zeroPoint, 0));
}

/// Quantised values as `f32`. Those of a weight are no constant.
static Expr toFloats(Expr codes) {
  return hasOneElement(codes) ? codes.to(getF32(codes))
                              : castPinned(codes, getF32(codes));
}

/// Rounds a number of steps, adds a zero point that may be null, and saturates.
static Expr toCodes(Expr steps, Expr zeroPoint, Type type,
                    bool saturatesFloats = true) {
  if (type.isInteger())
    steps = steps.apply<RoundOp>();
  if (zeroPoint)
    steps = steps + zeroPoint;
  if (!type.isInteger())
    return steps.apply<CastOp>({},
                               {{"to", type}, {"saturate", saturatesFloats}});
  double count =
      std::ldexp(1.0, static_cast<int>(type.getIntOrFloatBitWidth()));
  double lowest = type.isUnsignedInteger() ? 0 : -count / 2;
  return steps
      .apply<ClipOp>({steps.scalar(lowest), steps.scalar(lowest + count - 1)})
      .to(type);
}

//===----------------------------------------------------------------------===//
// QuantizeLinear and DequantizeLinear
//===----------------------------------------------------------------------===//

/// Rounds to a float type, and gives at least `f32`. Lowerings hand on what
/// computes in `f16` unrounded, unless a Cast is pinned.
static Expr roundTo(Expr x, Type type) {
  if (x.elementType().isF16() && !type.isF16())
    x = castPinned(x, x.elementType());
  return (type.isF16() ? castPinned(x, type) : x.to(type)).widened();
}

static Expr quantizeLinear(QuantizeLinearOp op, Expr x) {
  Replacement &r = x.getReplacement();
  Expr scale = x.wrap(op.getYScale()), zero = x.wrap(op.getYZeroPoint());
  Type type = r.in.elementType(op.getY());
  if (!type)
    return r.refuse("the element type of its output is not known");
  Type precision = op.getPrecision().value_or(
      x.elementType() == scale.elementType() ? x.elementType() : getF32(x));
  if (!isa<FloatType>(precision))
    precision = r.getBuilder().getF64Type();

  Granularity granularity(op, x);
  Expr dividend = granularity.split(roundTo(x, precision));
  Expr steps = roundTo(dividend / granularity.spread(roundTo(scale, precision)),
                       precision);
  zero = changesNothing(zero) ? Expr() : granularity.spread(toFloats(zero));
  return granularity.join(toCodes(steps, zero, type, op.getSaturate()));
}

static Expr dequantizeLinear(DequantizeLinearOp op, Expr x) {
  Granularity granularity(op, x);
  // Runtimes reshape no elements below a byte.
  Expr y = x.elementType().getIntOrFloatBitWidth() < 8
               ? granularity.split(castPinned(x, getF32(x)))
               : castPinned(granularity.split(x), getF32(x));
  if (Expr zero = x.wrap(op.getXZeroPoint()); !changesNothing(zero))
    y = y - granularity.spread(toFloats(zero));
  y = y * granularity.spread(roundTo(x.wrap(op.getXScale()), getF32(x)));
  Type type = x.getReplacement().in.elementType(op.getY());
  return granularity.join(type && type.isF16() ? castPinned(y, type) : y);
}

//===----------------------------------------------------------------------===//
// QLinearConv and QLinearMatMul
//===----------------------------------------------------------------------===//

/// Quantises sums of products, to which the factors' scales broadcast.
template <typename OpT>
static Expr requantize(OpT op, Expr sums, Expr lhsScale, Expr rhsScale) {
  Expr scale = toScalar(sums.wrap(op.getYScale()));
  Expr zero = toScalar(sums.wrap(op.getYZeroPoint()));
  // In this order, the factor rounds as ONNX Runtime's does.
  Expr factor = lhsScale.widened() * rhsScale / scale;
  return toCodes(sums.to(getF32(sums)) * factor,
                 changesNothing(zero) ? Expr() : zero, zero.elementType());
}

/// The least and the greatest element of a list of constant integers.
static std::optional<std::pair<int64_t, int64_t>> getRange(Expr list) {
  std::optional<TensorData> data = list.getReplacement().in.constant(list);
  if (!data || data->size() == 0 || !data->getElementType().isInteger())
    return std::nullopt;
  SmallVector<int64_t> values =
      (data->isSplat() ? data->reshape({}) : *data).getInts();
  return std::pair(*llvm::min_element(values), *llvm::max_element(values));
}

/// Whether no sum of a filter's products overflows with the bias.
static bool leavesRoom(Expr weights, Expr bias) {
  Dim taps = 1;
  for (int64_t axis : weights.axesFrom(1))
    taps = taps * weights.dim(axis);
  std::optional<int64_t> reach = (taps * UINT8_MAX * UINT8_MAX).getConstant();
  auto range = getRange(bias);
  return reach && range &&
         *reach <= INT32_MAX - std::max(-range->first, range->second);
}

/// The sum of two `i32` as an `f32`, which is rounded once and does not wrap.
static Expr addAsFloats(Expr lhs, Expr rhs) {
  auto getLowHalf = [](Expr x) {
    return x.apply<BitwiseAndOp>(x.scalar(UINT16_MAX));
  };
  Expr lhsLow = getLowHalf(lhs), rhsLow = getLowHalf(rhs);
  Expr high = (lhs - lhsLow).to(getF32(lhs));
  high = high + (rhs - rhsLow);
  return high + (lhsLow + rhsLow);
}

static Expr qLinearConv(QLinearConvOp op, Expr x) {
  Expr w = x.wrap(op.getW()), wZero = x.wrap(op.getWZeroPoint());
  // Quantisers repeat one zero point for each channel, and ONNX Runtime takes
  // such a list only in a QLinearConv.
  if (auto range = getRange(wZero); range && range->first == range->second)
    wZero = wZero.scalar(static_cast<double>(range->first));
  Expr sums = x.apply<ConvIntegerOp>({w, op.getXZeroPoint(), wZero},
                                     getSharedConfig<ConvIntegerOp>(op));
  // Quantisers give a dead channel a bias at the limit of `i32`.
  if (Expr bias = x.wrap(op.getB())) {
    Expr addend = alongAxis(bias, sums, 1);
    sums = leavesRoom(w, bias) ? sums + addend : addAsFloats(sums, addend);
  }
  Expr xScale = toScalar(x.wrap(op.getXScale()));
  return requantize(op, sums, xScale,
                    alongAxis(x.wrap(op.getWScale()), sums, 1));
}

/// Makes a scale or a zero point broadcast to `matrices`. A list goes with
/// `axis`, which is that of the rows or of the columns.
static Expr alongLines(Expr parameter, Expr matrices, int64_t axis) {
  if (parameter.rank() == 1)
    return alongAxis(parameter, matrices, axis);
  bool servesAll =
      hasOneElement(parameter) || parameter.rank() > matrices.rank();
  return servesAll ? toScalar(parameter) : parameter;
}

static Expr qLinearMatMul(QLinearMatMulOp op, Expr a) {
  constexpr int64_t kRows = -2, kColumns = -1;
  Expr b = a.wrap(op.getB());
  // A vector is a matrix until the end, so that all scales find their axes.
  SmallVector<int64_t> added;
  int64_t rank = std::max<int64_t>({*a.rank(), *b.rank(), 2});
  if (a.rank() == 1) {
    a = a.unsqueeze(0);
    added.push_back(rank + kRows);
  }
  if (b.rank() == 1) {
    b = b.unsqueeze(1);
    added.push_back(rank + kColumns);
  }

  Expr aZero = a.wrap(op.getAZeroPoint()), bZero = a.wrap(op.getBZeroPoint());
  Expr sums;
  if (a.elementType().isInteger() && b.elementType().isInteger()) {
    sums = a.apply<MatMulIntegerOp>({b, aZero, bZero});
  } else {
    auto centre = [](Expr codes, Expr zero, int64_t axis) {
      Expr values = toFloats(codes);
      return values - alongLines(toFloats(zero), codes, axis);
    };
    Expr lhs = centre(a, aZero, kRows);
    sums = matmul(lhs, centre(b, bZero, kColumns));
  }
  Expr aScale = alongLines(a.wrap(op.getAScale()), a, kRows);
  Expr bScale = alongLines(a.wrap(op.getBScale()), b, kColumns);
  return requantize(op, sums, aScale, bScale).squeeze(added);
}

void to_core::populateQuantizationPatterns(RewritePatternSet &patterns) {
  addDecomposition<dequantizeLinear, Needs::TypesAndRanks>(patterns);
  addDecomposition<qLinearConv, Needs::TypesAndRanks>(patterns);
  addDecomposition<qLinearMatMul, Needs::TypesAndRanks>(patterns);
  addDecomposition<quantizeLinear, Needs::TypesAndRanks>(patterns);
}
