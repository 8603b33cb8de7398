//===- Rescale.cpp - Changing the scale of integers -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Integer/Scaled.h"
#include "Conversion/ToTosa/Quantized.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

static bool isWhole(double x) { return x == std::floor(x); }

int64_t ByteScale::quantize(double real) const {
  double steps = std::nearbyint(roundToFloat(real / step));
  if (std::isnan(steps))
    return INT8_MIN;
  return static_cast<int64_t>(std::clamp<double>(
      steps + static_cast<double>(zero), INT8_MIN, INT8_MAX));
}

double ByteScale::dequantize(int64_t byte) const {
  return roundToFloat(static_cast<double>(byte - zero) * step);
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

static double getLargest(ArrayRef<double> reals) {
  double largest = 0;
  for (double real : reals)
    largest = std::isnan(real) ? kInfinity : std::max(largest, std::abs(real));
  return largest;
}

/// Rounds to multiples of `unit`, and raises `error` to what that loses.
static Sizes countUnits(ArrayRef<double> reals, double unit, double &error) {
  Sizes counts;
  for (double real : reals) {
    double count = std::nearbyint(real / unit);
    error = std::max(error, std::abs(count * unit - real));
    counts.push_back(static_cast<int64_t>(count));
  }
  return counts;
}

static Scaled emitConstant(Emitter &e, ArrayRef<int64_t> counts,
                           RankedTensorType type, double unit, double error) {
  int64_t reach = 0;
  for (int64_t count : counts)
    reach = std::max(reach, std::abs(count));
  Tensor integers = e.constant(TensorData::fromInts(type, counts));
  return {integers, {unit}, {0}, 0, reach, error};
}

static Scaled emitSums(Emitter &e, ArrayRef<double> reals,
                       ArrayRef<int64_t> shape, double unit) {
  double error = 0;
  Sizes counts = countUnits(reals, unit, error);
  return emitConstant(e, counts, RankedTensorType::get(shape, e.getI32Type()),
                      unit, error);
}

Scaled to_tosa::fromReals(Emitter &e, ArrayRef<double> reals,
                          ArrayRef<int64_t> shape) {
  double largest = getLargest(reals);
  if (!std::isfinite(largest))
    return {};
  int exponent = 0;
  std::frexp(largest, &exponent);
  return emitSums(e, reals, shape, std::ldexp(1, exponent + 1 - kSumBits));
}

SmallVector<Scaled, 4> to_tosa::splitIntoDigits(Emitter &e,
                                                ArrayRef<double> reals,
                                                ArrayRef<int64_t> shape,
                                                int count) {
  double largest = getLargest(reals), error = 0;
  if (!std::isfinite(largest))
    return {Scaled()};
  double most = std::min(std::ldexp(INT8_MAX, 8 * (count - 1)),
                         std::ldexp(1, kSumBits - 1));
  double unit = largest == 0 ? 1 : largest / most;
  Sizes rests = countUnits(reals, unit, error);
  auto type = RankedTensorType::get(shape, e.getI8Type());
  SmallVector<Scaled, 4> all;
  for (int place : llvm::seq(count)) {
    Sizes digits;
    for (int64_t &rest : rests) {
      digits.push_back(llvm::SignExtend64<8>(rest));
      rest = (rest - digits.back()) / 256;
    }
    all.push_back(emitConstant(e, digits, type, std::ldexp(unit, 8 * place),
                               std::exchange(error, 0)));
  }
  return all;
}

//===----------------------------------------------------------------------===//
// To sums
//===----------------------------------------------------------------------===//

/// Multiplies by one factor, or by one for each index of the last axis.
static Tensor emitRescale(Tensor x, int64_t inputZero, ArrayRef<double> factors,
                          Type type, int64_t outputZero) {
  constexpr int kFractionBits = 31, kMaxShift = 62;
  Emitter &e = x.getEmitter();
  Sizes multipliers, shifts;
  for (double factor : factors) {
    int exponent = 0;
    std::frexp(factor, &exponent);
    int shift = std::min(kFractionBits - exponent, kMaxShift);
    multipliers.push_back(static_cast<int64_t>(std::ldexp(factor, shift)));
    shifts.push_back(shift);
  }
  Tensor multiplier = e.integers(multipliers);
  Tensor shift = e.integers(shifts, e.getI8Type());
  Tensor before = Factor{x, inputZero}.emitZeroPoint();
  Tensor after = e.splat(1, type, outputZero);
  return e.emit<tosa::RescaleOp>(
      x.shape(), type, x, multiplier, shift, before, after, /*scale32=*/true,
      tosa::RoundingMode::SINGLE_ROUND, /*per_channel=*/factors.size() > 1,
      /*input_unsigned=*/false, /*output_unsigned=*/false);
}

/// Calls `use` with the axis of the scales at the back.
static Tensor withChannelsLast(const Scaled &x,
                               function_ref<Tensor(Tensor)> use) {
  if (x.isPerTensor())
    return use(x.integers);
  int64_t last = x.integers.rank() - 1;
  return use(x.integers.moveAxis(x.axis, last)).moveAxis(last, x.axis);
}

Scaled to_tosa::inUnits(const Scaled &x, double unit) {
  if (!x || !llvm::all_equal(x.zeros))
    return {};
  if (x.hasSums() && x.isPerTensor() && x.scales[0] == unit)
    return x;
  Emitter &e = x.integers.getEmitter();
  if (std::optional<TensorData> data = x.integers.getConstant();
      data && x.hasSums() && x.isPerTensor()) {
    Reals reals = (data->isSplat() ? data->reshape({}) : *data).getFloats();
    for (double &real : reals)
      real *= x.scales[0];
    Scaled y = emitSums(e, reals, data->getShape(), unit);
    y.error += x.error;
    return y;
  }

  Reals factors;
  for (double scale : x.scales)
    factors.push_back(scale / unit);
  Tensor sums = withChannelsLast(x, [&](Tensor integers) {
    return emitRescale(integers, x.zeros[0], factors, e.getI32Type(), 0);
  });
  auto reach = static_cast<int64_t>(std::ceil(x.getMagnitude() / unit));
  double loss = llvm::all_of(factors, isWhole) ? 0 : unit;
  return {sums, {unit}, {0}, 0, reach, x.error + loss};
}

LogicalResult to_tosa::align(MutableArrayRef<Scaled> terms) {
  Reals scales;
  double magnitude = 0;
  for (const Scaled &term : terms) {
    llvm::append_range(scales, term.scales);
    magnitude += term.getMagnitude() + *llvm::max_element(term.scales);
  }
  double unit = *llvm::max_element(scales);
  if (!std::isnormal(magnitude / unit))
    return failure();

  // The coarsest unit that is exact for all, or the finest that fits.
  int spareBits = kSumBits - 1 - std::ilogb(magnitude / unit);
  unit = std::ldexp(unit, std::max(-spareBits, 0));
  auto isMultiple = [&](double scale) { return isWhole(scale / unit); };
  for (; spareBits > 0 && !llvm::all_of(scales, isMultiple); --spareBits)
    unit /= 2;
  return success(llvm::all_of(terms, [&](Scaled &term) {
    term = inUnits(term, unit);
    return static_cast<bool>(term);
  }));
}

Scaled to_tosa::toSums(Scaled x) { return succeeded(align(x)) ? x : Scaled(); }

//===----------------------------------------------------------------------===//
// To bytes
//===----------------------------------------------------------------------===//

/// Whether many products are whole numbers and a half, as with scales that are
/// powers of two. TOSA rounds those up, and ONNX to the even number.
static bool makesTies(double factor) {
  // With a longer mantissa, the first such product is beyond any byte.
  int exponent = 0;
  return !isWhole(factor) && isWhole(std::frexp(factor, &exponent) * 0x1p9);
}

/// It needs no comparison and no mask, which small NPUs lack.
static Tensor multiplyToEven(Tensor sums, ArrayRef<double> factors) {
  Tensor up = emitRescale(sums, 0, factors, sums.elementType(), 0);
  Tensor down = -emitRescale(-sums, 0, factors, sums.elementType(), 0);
  Tensor isOdd = up - (up >> 1) * 2;
  return up - (up - down) * isOdd;
}

/// Clamps the sums whose products saturate a byte anyway.
static Tensor clampSums(Tensor sums, ArrayRef<double> factors) {
  Sizes highs, lows;
  for (double factor : factors) {
    double limit = std::min<double>(std::ceil(0x1p9 / factor), INT32_MAX);
    highs.push_back(static_cast<int64_t>(limit));
    lows.push_back(-highs.back());
  }
  Tensor raised = maximum(sums, sums.getEmitter().integers(lows));
  return minimum(raised, sums.getEmitter().integers(highs));
}

Tensor to_tosa::requantize(const Scaled &x, ByteScale to) {
  // Beyond it, `tosa.rescale` has no defined result for some bytes.
  constexpr double kMaxFactor = 0x1p20;
  Reals factors;
  for (double from : x.scales)
    factors.push_back(roundToFloat(from / to.step));
  double largest = *llvm::max_element(factors);
  if (!x || !llvm::all_equal(x.zeros) || !(largest <= kMaxFactor))
    return {};

  return withChannelsLast(x, [&](Tensor y) {
    Emitter &e = y.getEmitter();
    int64_t zero = x.zeros[0];
    if (x.reach > INT32_MAX ||
        static_cast<double>(x.reach) * largest >= std::ldexp(1, kSumBits))
      y = clampSums(y, factors).reshape(y.shape());
    if (llvm::any_of(factors, makesTies)) {
      if (y.width() == 8)
        y = emitRescale(y, std::exchange(zero, 0), 1.0, e.getI32Type(), 0);
      y = multiplyToEven(y, factors);
      factors = {1};
    }
    return emitRescale(y, zero, factors, e.getI8Type(), to.zero);
  });
}
