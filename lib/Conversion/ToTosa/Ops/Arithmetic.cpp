//===- Arithmetic.cpp - Sums, products, remainders and powers -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Arithmetic.h"

#include "Conversion/ToTosa/Loops.h"
#include "Conversion/ToTosa/Ops/Elementwise.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

static LogicalResult lowerClip(ClipOp op, Lowering &l) {
  Tensor x = l.get(op.getInput());
  Tensor low = l.get(op.getMin()), high = l.get(op.getMax());
  if ((low && low.size() != 1) || (high && high.size() != 1))
    return l.refuse("a limit is no scalar");
  auto read = [&](Tensor limit, double absent) -> std::optional<double> {
    if (!limit)
      return absent;
    if (std::optional<TensorData> data = limit.getConstant())
      return data->getFloats().front();
    return std::nullopt;
  };
  std::optional<double> least = read(low, -kInfinity);
  std::optional<double> greatest = read(high, kInfinity);
  if (x.isFloat() && least && greatest)
    return l.set(op.getOutput(), clamp(x, *least, *greatest));
  x = low ? maximum(x, low) : x;
  return l.set(op.getOutput(), high ? minimum(x, high) : x);
}

//===----------------------------------------------------------------------===//
// Remainders
//===----------------------------------------------------------------------===//

static Tensor integerRemainder(Tensor a, Tensor b) {
  // The least integer overflows when it is divided by -1.
  if (!b.isUnsigned())
    b = where(equal(b, -1), 1, b);
  return a - a / b * b;
}

/// Long division, since `a - truncate(a / b) * b` is far from exact.
static Tensor floatRemainder(Tensor a, Tensor b) {
  Tensor isDefined = (abs(a) < kInfinity) & (abs(b) > 0);
  Tensor zero = a.scalar(0);
  Tensor size = where(isDefined, abs(a), zero);
  Tensor divisor = where(isDefined, abs(b), a.scalar(1));

  auto canDouble = [&](ArrayRef<Tensor> s) { return s[0] * 2 <= size; };
  Tensors multiple = emitWhile(divisor, canDouble, [&](ArrayRef<Tensor> s) {
    return Tensors{where(canDouble(s), s[0] * 2, s[0])};
  });
  Tensors last = emitWhile(
      {size, multiple[0]}, [&](ArrayRef<Tensor> s) { return s[0] >= divisor; },
      [&](ArrayRef<Tensor> s) {
        return Tensors{where(s[0] >= s[1], s[0] - s[1], s[0]),
                       maximum(s[1] * 0.5, divisor)};
      });
  return where(~isDefined, kNaN, where(a < 0, -last[0], last[0]));
}

static LogicalResult lowerMod(ModOp op, Lowering &l) {
  Tensor a = l.get(op.getA()).widened(), b = l.get(op.getB()).widened();
  Tensor rest = a.isFloat() ? floatRemainder(a, b) : integerRemainder(a, b);
  if (!op.getFmod() && !l.elementTypeOf(op.getA()).isUnsignedInteger())
    rest =
        where(((rest < 0) & (b > 0)) | ((rest > 0) & (b < 0)), rest + b, rest);
  return l.set(op.getC(), rest);
}

//===----------------------------------------------------------------------===//
// Powers
//===----------------------------------------------------------------------===//

static Tensor multiplyOut(Tensor x, int64_t exponent) {
  if (exponent == 1)
    return x;
  Tensor root = multiplyOut(x, exponent / 2);
  return exponent % 2 ? root * root * x : root * root;
}

/// `tosa.pow` takes no negative base, and no zero unless `y` is positive.
static Tensor floatPower(Tensor x, Tensor y) {
  Tensor size = abs(x);
  Tensor isZero = equal(x, 0);
  Tensor power = apply<tosa::PowOp>(where(isZero, 1, size), y);
  Tensor ofZero = where(y > 0, 0, where(y < 0, kInfinity, y + 1));
  power = where(isZero, ofZero, power);

  Tensor half = y * 0.5;
  Tensor isFraction = y > floor(y);
  Tensor isOdd = (half > floor(half)) & ~isFraction;
  Tensor ofNegative =
      where(isFraction & (size < kInfinity), kNaN, where(isOdd, -power, power));
  return where(x < 0, ofNegative, power);
}

/// Squares and multiplies. Beyond 63, only the powers of -1, 0 and 1 fit.
static Tensor integerPower(Tensor x, Tensor y) {
  y = y.widened();
  Tensor bits = where((y < 0) | (y > 63), (y & 1) + 62, y);
  // A negative power of any other base is truncated to zero.
  Tensor square = where((y < 0) & (abs(x) > 1), 0, x);
  Tensor power = x.scalar(1);
  for (int bit = 1; bit < 64; bit *= 2) {
    power = power * where(equal(bits & bit, 0), 1, square);
    square = where(bits < 2 * bit, 1, square);
    square = square * square;
  }
  return power;
}

static LogicalResult lowerPow(PowOp op, Lowering &l) {
  // Rounding errors add up in a longer chain of products.
  constexpr double kMaxFactors = 16;
  Tensor x = l.get(op.getX()).widened(), y = l.get(op.getY());
  if (std::optional<TensorData> data = y.getConstant(); data && y.size() == 1) {
    double exponent = data->getFloats().front();
    if (exponent >= 1 && exponent <= kMaxFactors &&
        exponent == std::floor(exponent))
      return l.set(op.getZ(), multiplyOut(x, std::lround(exponent)));
  }
  if (x.isFloat())
    return l.set(op.getZ(), floatPower(x, y.to(x.elementType())));
  if (y.isFloat())
    return l.refuse("TOSA has no exact power of an integer by a float");
  return l.set(op.getZ(), integerPower(x, y));
}

namespace mlir::onnx_ir::to_tosa {
void populateArithmeticRules(Rules &rules) {
  rules.add<AddOp>(folding(operator+));
  rules.add<SubOp>(folding(operator-));
  rules.add<MulOp>(folding(operator*));
  rules.add<MaxOp>(folding(maximum));
  rules.add<MinOp>(folding(minimum));
  rules.add(lowerClip);
  rules.add(lowerMod);
  rules.add(lowerPow);
}
} // namespace mlir::onnx_ir::to_tosa
