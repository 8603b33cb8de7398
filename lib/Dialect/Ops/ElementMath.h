//===- ElementMath.h - Arithmetic on followed elements ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_ELEMENTMATH_H
#define ONNX_IR_LIB_DIALECT_OPS_ELEMENTMATH_H

#include "onnx-ir/Dialect/Inference.h"

namespace mlir::onnx_ir {

/// Does to formulas what the elementwise ops do to numbers. Each method gives
/// an unknown where a run could differ from the formula.
///
/// A boolean is a formula whose value is 0 or 1. A float is followed while
/// float32 holds it exactly. A rounded quotient is kept too, since it lies
/// between the same two integers as the true one, but it takes part in no
/// further arithmetic.
class ElementMath {
public:
  /// Computes the elements of `result`.
  ElementMath(Inference &in, Type operandType, Value result)
      : in(in), result(result), facts(in.facts()),
        isFloat(isa<FloatType>(operandType)) {}

  /// `x` as a result of `type`, unless it may wrap or be rounded there.
  Element fitTo(Element x, Type type) const;
  Element castTo(Element x, Type type) const;

  Element negate(Element x) const;
  Element abs(Element x) const;
  Element sign(Element x) const;
  Element rectify(Element x) const;
  Element floor(Element x) const;
  Element ceil(Element x) const;
  Element round(Element x) const;

  Element add(Element lhs, Element rhs) const;
  Element subtract(Element lhs, Element rhs) const;
  Element multiply(Element lhs, Element rhs) const;
  Element divide(Element lhs, Element rhs) const;
  /// The remainder with the sign of `rhs`, and the one with that of `lhs`.
  Element modulo(Element lhs, Element rhs) const;
  Element remainder(Element lhs, Element rhs) const;
  Element power(Element base, Element exponent) const;
  Element minimum(Element lhs, Element rhs) const;
  Element maximum(Element lhs, Element rhs) const;

  Element isEqual(Element lhs, Element rhs) const;
  Element isLess(Element lhs, Element rhs) const;
  Element isGreater(Element lhs, Element rhs) const;
  Element isLessOrEqual(Element lhs, Element rhs) const;
  Element isGreaterOrEqual(Element lhs, Element rhs) const;

  Element logicalNot(Element x) const;
  Element logicalAnd(Element lhs, Element rhs) const;
  Element logicalOr(Element lhs, Element rhs) const;
  Element logicalXor(Element lhs, Element rhs) const;
  Element select(Element condition, Element onTrue, Element onFalse) const;

private:
  bool isNonNegative(Dim dim) const;
  bool isSurelyWithin(Dim dim, int64_t lowest, int64_t highest) const;
  bool staysWithin(Dim dim, int64_t lowest, int64_t highest) const;
  Dim divideTruncating(Dim lhs, Dim rhs) const;
  Element getQuotient(Dim numerator, Dim divisor) const;

  Inference &in;
  Value result;
  const DimFacts &facts;
  bool isFloat;
};

/// Up to this, floats of `type` hold every integer.
inline int64_t getExactLimit(FloatType type) {
  return int64_t{1} << type.getFPMantissaWidth();
}

/// Whether `dim` stays in a range, be it by a new premise.
bool presumeWithin(Inference &in, Dim dim, int64_t lowest, int64_t highest);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_ELEMENTMATH_H
