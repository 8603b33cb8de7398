//===- ElementMath.cpp - Arithmetic on followed elements ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/ElementMath.h"

#include "Dialect/Premises.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The most by which a constant may scale the significand of a float. More
/// would leave too few of float32's 24 bits for the size itself.
static constexpr int64_t kMaxScale = 1024;
static constexpr int64_t kMaxExponent = 8;

/// Whether no rounding stands between the formula and the value in a run.
static bool isExact(Element x) {
  int64_t divisor = x.divisor.getConstant().value_or(0);
  return !x.value.isUnknown() && divisor > 0 && divisor <= kMaxScale &&
         llvm::isPowerOf2_64(divisor);
}

static bool isSmallFactor(Dim factor) {
  std::optional<int64_t> constant = factor.getConstant();
  if (!constant || *constant == 0)
    return true;
  uint64_t magnitude = llvm::AbsoluteValue(*constant);
  return magnitude >> llvm::countr_zero(magnitude) <= kMaxScale;
}

namespace {
/// Two exact elements over one divisor. The numerators of any others are
/// unknown, and so is all that follows from them.
struct Aligned {
  Aligned(Element first, Element second) {
    if (!isExact(first) || !isExact(second))
      return;
    divisor = max(first.divisor, second.divisor);
    lhs = first.value * floorDiv(divisor, first.divisor);
    rhs = second.value * floorDiv(divisor, second.divisor);
  }

  Dim lhs;
  Dim rhs;
  Dim divisor = 1;
};
} // namespace

//===----------------------------------------------------------------------===//
// Ranges and types
//===----------------------------------------------------------------------===//

bool ElementMath::isNonNegative(Dim dim) const {
  return facts.isLessOrEqual(0, dim) == true;
}

bool ElementMath::isSurelyWithin(Dim dim, int64_t lowest,
                                 int64_t highest) const {
  DimBounds bounds = facts.getBounds(dim);
  return bounds.lower && bounds.upper && *bounds.lower >= lowest &&
         *bounds.upper <= highest;
}

/// Whether the constants in a formula leave room for the premise that it
/// stays in a range, as those in `n + INT64_MAX` do not. The larger sizes are
/// for formulas that divide by zero at the first, or have a wide receptive
/// field.
static bool isPlausiblyWithin(Dim dim, int64_t lowest, int64_t highest) {
  return llvm::any_of(std::array{16, 1 << 12, 1 << 20}, [&](int64_t size) {
    std::optional<int64_t> value =
        dim.substitute([&](Dim) { return Dim(size); }).getConstant();
    return value && *value >= lowest && *value <= highest;
  });
}

bool onnx_ir::presumeWithin(Inference &in, Dim dim, int64_t lowest,
                            int64_t highest) {
  return isPlausiblyWithin(dim, lowest, highest) &&
         in.presumeAtMost(lowest, dim) && in.presumeAtMost(dim, highest);
}

/// Whether `value` only divides sums, as the count of a mean does. No size
/// comes of that, and a premise would fail the mean of a large tensor.
static bool onlyDividesSums(Value value) {
  return !value.use_empty() &&
         llvm::all_of(value.getUsers(), [](Operation *user) {
           auto quotient = dyn_cast<DivOp>(user);
           return quotient && quotient.getA().getDefiningOp<ReduceSumOp>() &&
                  isa<FloatType>(getElementTypeOrSelf(quotient.getA()));
         });
}

bool ElementMath::staysWithin(Dim dim, int64_t lowest, int64_t highest) const {
  return isSurelyWithin(dim, lowest, highest) ||
         (!feedsOnlyOutputs(result) && !onlyDividesSums(result) &&
          presumeWithin(in, dim, lowest, highest));
}

Element ElementMath::fitTo(Element x, Type type) const {
  if (x.value.isUnknown() || x.divisor.isUnknown())
    return {};
  Dim value = facts.simplify(x.value);
  if (type.isF32() || type.isF64()) {
    int64_t limit = getExactLimit(cast<FloatType>(type));
    if (!staysWithin(value, -limit, limit) || !staysWithin(x.divisor, 0, limit))
      return {};
    return getQuotient(value, x.divisor);
  }

  auto integer = dyn_cast<IntegerType>(type);
  if (!integer || !(x.divisor == 1))
    return {};
  unsigned width = integer.getWidth();
  if (width == 1)
    return value;
  bool isUnsigned = integer.isUnsigned();
  int64_t lowest = isUnsigned ? 0 : llvm::minIntN(width);
  int64_t highest = llvm::maxIntN(std::min(width + isUnsigned, 64U));
  if (isSurelyWithin(value, lowest, highest))
    return value;
  // Real sizes pass the limits of narrower types, and differences those of
  // unsigned ones.
  if (width < 32 || (isUnsigned && !isNonNegative(value)))
    return {};
  // Formulas are themselves of 64 bits.
  bool fits = width == 64 ? isPlausiblyWithin(value, lowest, highest)
                          : staysWithin(value, lowest, highest);
  return fits ? value : Dim();
}

Element ElementMath::castTo(Element x, Type type) const {
  if (type.isInteger(1))
    return logicalNot(isEqual(x, Dim(0)));
  if (isa<IntegerType>(type))
    return divideTruncating(x.value, x.divisor);
  return isExact(x) ? x : Element();
}

/// Cancels what it can, so that a float that is an integer shows as one.
Element ElementMath::getQuotient(Dim numerator, Dim divisor) const {
  if (facts.isLess(0, divisor) == true && floorMod(numerator, divisor) == 0)
    return floorDiv(numerator, divisor);
  while (divisor.getConstant() > 1 && floorMod(divisor, 2) == 0 &&
         floorMod(numerator, 2) == 0) {
    numerator = floorDiv(numerator, 2);
    divisor = floorDiv(divisor, 2);
  }
  return {numerator, divisor};
}

//===----------------------------------------------------------------------===//
// Signs and rounding
//===----------------------------------------------------------------------===//

Element ElementMath::negate(Element x) const { return {-x.value, x.divisor}; }

Element ElementMath::abs(Element x) const {
  if (isNonNegative(x.value))
    return x;
  if (isNonNegative(-x.value))
    return negate(x);
  return {max(x.value, -x.value), x.divisor};
}

Element ElementMath::sign(Element x) const {
  return isExact(x) ? max(min(x.value, 1), -1) : Dim();
}

Element ElementMath::rectify(Element x) const { return maximum(x, Dim(0)); }

Element ElementMath::floor(Element x) const {
  return floorDiv(x.value, x.divisor);
}

Element ElementMath::ceil(Element x) const {
  return ceilDiv(x.value, x.divisor);
}

Element ElementMath::round(Element x) const {
  if (!isExact(x))
    return {};
  if (x.divisor == 1)
    return x;
  // A half carries only where the integer below it is odd.
  Dim isOdd = floorMod(floorDiv(x.value, x.divisor), 2);
  return floorDiv(x.value + floorDiv(x.divisor, 2) - 1 + isOdd, x.divisor);
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

Element ElementMath::add(Element lhs, Element rhs) const {
  Aligned pair(lhs, rhs);
  return {pair.lhs + pair.rhs, pair.divisor};
}

Element ElementMath::subtract(Element lhs, Element rhs) const {
  Aligned pair(lhs, rhs);
  return {pair.lhs - pair.rhs, pair.divisor};
}

Element ElementMath::multiply(Element lhs, Element rhs) const {
  Element product(lhs.value * rhs.value, lhs.divisor * rhs.divisor);
  if (!isFloat)
    return product;
  bool staysExact = isExact(lhs) && isExact(rhs) && isExact(product) &&
                    isSmallFactor(lhs.value) && isSmallFactor(rhs.value);
  return staysExact ? product : Element();
}

Dim ElementMath::divideTruncating(Dim lhs, Dim rhs) const {
  if (isNonNegative(rhs) && isNonNegative(lhs))
    return floorDiv(lhs, rhs);
  if (floorMod(lhs, rhs) == 0)
    return floorDiv(lhs, rhs);
  if (!isNonNegative(rhs))
    return isNonNegative(-rhs) ? -divideTruncating(lhs, -rhs) : Dim();
  // At most one of the two terms is not zero.
  return facts.simplify(floorDiv(max(lhs, 0), rhs) -
                        floorDiv(max(-lhs, 0), rhs));
}

Element ElementMath::divide(Element lhs, Element rhs) const {
  if (!isFloat)
    return divideTruncating(lhs.value, rhs.value);
  Aligned pair(lhs, rhs);
  if (pair.rhs == 0)
    return {};
  if (isNonNegative(pair.rhs))
    return {pair.lhs, pair.rhs};
  if (isNonNegative(-pair.rhs))
    return {-pair.lhs, -pair.rhs};
  return {};
}

Element ElementMath::modulo(Element lhs, Element rhs) const {
  Aligned pair(lhs, rhs);
  return {floorMod(pair.lhs, pair.rhs), pair.divisor};
}

Element ElementMath::remainder(Element lhs, Element rhs) const {
  Element magnitude = abs(rhs);
  return subtract(modulo(rectify(lhs), magnitude),
                  modulo(rectify(negate(lhs)), magnitude));
}

Element ElementMath::power(Element base, Element exponent) const {
  int64_t count = exponent.getInteger().getConstant().value_or(-1);
  if (count < 0 || count > kMaxExponent)
    return {};
  Element product(1);
  for (int64_t i = 0; i < count; ++i)
    product = multiply(product, base);
  return product;
}

Element ElementMath::minimum(Element lhs, Element rhs) const {
  Aligned pair(lhs, rhs);
  return {facts.simplify(min(pair.lhs, pair.rhs)), pair.divisor};
}

Element ElementMath::maximum(Element lhs, Element rhs) const {
  Aligned pair(lhs, rhs);
  return {facts.simplify(max(pair.lhs, pair.rhs)), pair.divisor};
}

//===----------------------------------------------------------------------===//
// Comparisons and logic
//===----------------------------------------------------------------------===//

Element ElementMath::isEqual(Element lhs, Element rhs) const {
  Aligned pair(lhs, rhs);
  if (std::optional<bool> known = facts.isEqual(pair.lhs, pair.rhs))
    return Dim(*known);
  return 1 - min(abs(pair.lhs - pair.rhs).value, 1);
}

Element ElementMath::isLess(Element lhs, Element rhs) const {
  Aligned pair(lhs, rhs);
  if (std::optional<bool> known = facts.isLess(pair.lhs, pair.rhs))
    return Dim(*known);
  return facts.simplify(min(max(pair.rhs - pair.lhs, 0), 1));
}

Element ElementMath::isGreater(Element lhs, Element rhs) const {
  return isLess(/*lhs=*/rhs, /*rhs=*/lhs);
}

Element ElementMath::isLessOrEqual(Element lhs, Element rhs) const {
  return logicalNot(isGreater(lhs, rhs));
}

Element ElementMath::isGreaterOrEqual(Element lhs, Element rhs) const {
  return logicalNot(isLess(lhs, rhs));
}

Element ElementMath::logicalNot(Element x) const { return 1 - x.value; }

Element ElementMath::logicalAnd(Element lhs, Element rhs) const {
  return lhs.value == 0 || rhs.value == 0 ? Dim(0) : min(lhs.value, rhs.value);
}

Element ElementMath::logicalOr(Element lhs, Element rhs) const {
  return lhs.value == 1 || rhs.value == 1 ? Dim(1) : max(lhs.value, rhs.value);
}

Element ElementMath::logicalXor(Element lhs, Element rhs) const {
  return floorMod(lhs.value + rhs.value, 2);
}

Element ElementMath::select(Element condition, Element onTrue,
                            Element onFalse) const {
  Dim flag = condition.value;
  if (std::optional<int64_t> known = flag.getConstant())
    return *known ? onTrue : onFalse;
  Aligned pair(onTrue, onFalse);
  if (pair.lhs == pair.rhs)
    return onTrue;

  // A choice by the order of the two is known better as a minimum or maximum.
  Dim less = isLess(onTrue, onFalse).value;
  Dim greater = isGreater(onTrue, onFalse).value;
  if (flag == less || flag == 1 - greater)
    return minimum(onTrue, onFalse);
  if (flag == greater || flag == 1 - less)
    return maximum(onTrue, onFalse);
  return {pair.rhs + flag * (pair.lhs - pair.rhs), pair.divisor};
}
