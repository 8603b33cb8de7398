//===- FixedPoint.cpp - Arithmetic on scaled integers ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Integer/Scaled.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

/// For an operation whose result is within the sum of its operands' bounds.
static Scaled combine(Scaled a, Scaled b,
                      Tensor (*operation)(Tensor, Operand)) {
  std::array<Scaled, 2> terms = {std::move(a), std::move(b)};
  if (failed(align(terms)))
    return {};
  auto &[lhs, rhs] = terms;
  lhs.reach += rhs.reach;
  lhs.error += rhs.error;
  return lhs.with(operation(lhs.integers, rhs.integers));
}

Scaled to_tosa::operator+(Scaled a, Scaled b) {
  return combine(std::move(a), std::move(b), operator+);
}

Scaled to_tosa::operator-(Scaled a, Scaled b) {
  return combine(std::move(a), std::move(b), operator-);
}

Scaled to_tosa::maximum(Scaled a, Scaled b) {
  return combine(std::move(a), std::move(b), maximum);
}

Scaled to_tosa::minimum(Scaled a, Scaled b) {
  return combine(std::move(a), std::move(b), minimum);
}

Scaled to_tosa::clamp(Scaled x, double low, double high) {
  x = toSums(std::move(x));
  double magnitude = x.getMagnitude();
  if (!x || !(low <= magnitude && high >= -magnitude))
    return {};
  auto toUnits = [&](double limit) {
    double units = std::nearbyint(limit / x.scales[0]);
    x.error += std::abs(units * x.scales[0] - limit);
    return units;
  };
  if (low > -magnitude)
    x.integers = maximum(x.integers, toUnits(low));
  if (high < magnitude)
    x.integers = minimum(x.integers, toUnits(high));
  return x;
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

/// The product has 64 bits until it is shifted right and rounded.
static Tensor multiplyAndShift(Tensor a, Tensor b, int64_t shift) {
  Emitter &e = a.getEmitter();
  Sizes shape;
  OpTrait::util::getBroadcastedShape(a.shape(), b.shape(), shape);
  a = a.withRank(shape.size());
  b = b.withRank(shape.size());
  return e.emit<tosa::MulOp>(shape, e.getI32Type(), a, b,
                             e.integers(shift, e.getI8Type()));
}

/// How far to shift a number so that it fits `kSumBits`.
static int getExcessBits(int64_t number) {
  return std::max(llvm::bit_width<uint64_t>(number) - kSumBits, 0);
}

Scaled to_tosa::operator*(Scaled a, Scaled b) {
  a = toSums(std::move(a));
  b = toSums(std::move(b));
  if (!a || !b)
    return {};
  int shift = getExcessBits(a.reach * b.reach);
  double unit = std::ldexp(a.scales[0] * b.scales[0], shift);
  double error = a.error * (b.getMagnitude() + b.error) +
                 b.error * a.getMagnitude() + (shift ? unit : 0);
  Tensor product = multiplyAndShift(a.integers, b.integers, shift);
  return {product, {unit}, {0}, 0, (a.reach * b.reach >> shift) + 1, error};
}

Scaled to_tosa::operator*(Scaled x, double factor) {
  if (!x || !std::isfinite(factor))
    return {};
  if (factor <= 0)
    return x * fromReals(x.integers.getEmitter(), factor, {});
  for (double &scale : x.scales)
    scale *= factor;
  x.error *= factor;
  return x;
}

/// Small NPUs cannot divide, so this is Newton's method.
Scaled to_tosa::invert(Scaled x) {
  x = toSums(std::move(x));
  if (!x || !(x.error + x.scales[0] <= 0.5))
    return {};
  // The mantissa lies between a half and 1, and its inverse between 1 and 2.
  constexpr int kMantissaBits = 30, kInverseBits = 28, kRounds = 3;
  Tensor exponent = apply<tosa::ClzOp>(x.integers) - (32 - kMantissaBits);
  Tensor mantissa = x.integers << exponent;
  auto constant = [&](double number) {
    return mantissa.scalar(std::ldexp(number, kInverseBits));
  };
  // This line is within a seventeenth, and each round squares that.
  Tensor inverse =
      constant(48.0 / 17) -
      multiplyAndShift(mantissa, constant(32.0 / 17), kMantissaBits);
  for (int round = 0; round < kRounds; ++round) {
    Tensor one = multiplyAndShift(mantissa, inverse, kMantissaBits);
    inverse = multiplyAndShift(inverse, constant(2) - one, kInverseBits);
  }

  double least = 1 - x.error;
  int greatestExponent = kMantissaBits - 1 - std::ilogb(least / x.scales[0]);
  inverse = inverse >> (exponent.scalar(greatestExponent) - exponent);
  double unit = std::ldexp(1 / x.scales[0],
                           greatestExponent - kMantissaBits - kInverseBits);
  constexpr double kLostUnits = 8;
  auto reach = static_cast<int64_t>(1 / least / unit + kLostUnits);
  return {inverse, {unit}, {0}, 0, reach, x.error / least + kLostUnits * unit};
}

//===----------------------------------------------------------------------===//
// Sums
//===----------------------------------------------------------------------===//

Scaled to_tosa::sumAlong(Scaled x, int64_t axis) {
  x = toSums(std::move(x));
  if (!x)
    return {};
  int64_t count = x.integers.dim(axis);
  auto addUp = [&](Scaled terms) {
    terms.reach *= count;
    terms.error *= static_cast<double>(count);
    return terms.with(terms.integers.sum(axis));
  };
  int shift = getExcessBits(x.reach * count);
  if (shift == 0)
    return addUp(x);

  // A few terms lose their low bits. Those of many are added up apart.
  constexpr int64_t kFewTerms = 64;
  double unit = std::ldexp(x.scales[0], shift);
  if (count <= kFewTerms || getExcessBits(count << shift) != 0)
    return addUp(inUnits(x, unit));
  Scaled high = {x.integers >> shift, {unit}, {0}, 0, (x.reach >> shift) + 1};
  Scaled low = x.with(x.integers - high.integers * std::ldexp(1, shift));
  low.reach = int64_t{1} << shift;
  Scaled highs = addUp(high);
  return highs + addUp(low);
}
