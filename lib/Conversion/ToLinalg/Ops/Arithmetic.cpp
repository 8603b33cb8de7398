//===- Arithmetic.cpp - Arithmetic with broadcasting ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Arithmetic.h"

#include "Conversion/ToLinalg/Elementary.h"
#include "Conversion/ToLinalg/Elementwise.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

//===----------------------------------------------------------------------===//
// Div and Mod
//===----------------------------------------------------------------------===//

/// Whether a divisor is sure not to trap, as an integer 0 or -1 can.
static bool isHarmless(Lowering &l, Value divisor) {
  if (isa<FloatType>(Lowering::elementTypeOf(divisor)))
    return true;
  std::optional<SmallVector<int64_t>> values = l.getInts(divisor);
  return values && !llvm::is_contained(*values, 0) &&
         !llvm::is_contained(*values, -1);
}

/// Fails on 0, and puts 1 for -1, by which the lowest integer overflows.
static Scalar checkDivisor(Emitter &e, Scalar divisor) {
  e.require(divisor != 0, "an integer is divided by zero");
  Scalar traps = divisor == 0;
  if (!divisor.isUnsigned())
    traps = traps | (divisor == -1);
  return select(traps, 1, divisor);
}

static LogicalResult lowerDiv(DivOp op, Lowering &l) {
  bool isSafe = isHarmless(l, op.getB());
  return lowerFormula(l, op, [&](ArrayRef<Scalar> x) {
    if (isSafe)
      return x[0] / x[1];
    Scalar quotient = x[0] / checkDivisor(l, x[1]);
    return x[1].isUnsigned() ? quotient
                             : select(x[1] == -1, -quotient, quotient);
  });
}

static LogicalResult lowerMod(ModOp op, Lowering &l) {
  bool isSafe = isHarmless(l, op.getB());
  return lowerFormula(l, op, [&](ArrayRef<Scalar> x) {
    Scalar rest = x[0] % (isSafe ? x[1] : checkDivisor(l, x[1]));
    if (op.getFmod() || rest.isUnsigned())
      return rest;
    Scalar hasOtherSign = (rest != 0) & ((rest < 0) ^ (x[1] < 0));
    rest = select(hasOtherSign, rest + x[1], rest);
    return rest.isFloat() ? rest.apply<math::CopySignOp>(x[1]) : rest;
  });
}

//===----------------------------------------------------------------------===//
// Pow
//===----------------------------------------------------------------------===//

/// The number of factors, if the exponent is one small whole number.
static std::optional<int> countFactors(Lowering &l, Value exponent) {
  std::optional<TensorData> data = l.getConstant(exponent);
  if (!data || data->size() != 1)
    return std::nullopt;
  for (int count : {1, 2, 3, 4})
    if (data->getFloats().front() == count)
      return count;
  return std::nullopt;
}

/// Squares and multiplies. A negative power is truncated, as a quotient is.
static Scalar raiseInteger(Emitter &e, Scalar base, Scalar exponent) {
  e.require((base != 0) | (exponent >= 0), "zero has no negative power");
  Type type = exponent.getType();
  auto step = [&](Scalar bit, const State &state) {
    Scalar partial = state.scalars[0], square = state.scalars[1];
    Scalar isSet = ((exponent >> e.convert(bit, type)) & 1) != 0;
    return State{{select(isSet, partial * square, partial), square * square}};
  };
  State start = {{e.convert(Scalar(1), base.getType()), base}};
  Scalar result =
      e.forLoop(0, type.getIntOrFloatBitWidth(), start, step).scalars[0];
  return select((exponent < 0) & (base != 1) & (base != -1), 0, result);
}

static Scalar raiseToPower(Emitter &e, Scalar base, Scalar exponent) {
  if (!base.isFloat() && !exponent.isFloat())
    return raiseInteger(e, base, exponent);
  if (!base.isFloat() || exponent.getType().isF64())
    base = e.convert(base, e.getF64Type());
  if (exponent.isFloat())
    return power(e, base, exponent);
  // A large exponent is even as a float.
  Scalar magnitude = power(e, base.apply<math::AbsFOp>(), exponent);
  return select((exponent & 1) != 0, magnitude.apply<math::CopySignOp>(base),
                magnitude);
}

static LogicalResult lowerPow(PowOp op, Lowering &l) {
  std::optional<int> count = countFactors(l, op.getY());
  Scalar constant;
  if (std::optional<TensorData> data = l.getConstant(op.getY());
      data && data->size() == 1)
    constant = l.element(op.getY(), getComputeType(data->getElementType()));
  return lowerFormula(l, op, [&](ArrayRef<Scalar> x) {
    if (count)
      return product(Scalars(*count, x[0]));
    return raiseToPower(l, x[0], constant.isNull() ? x[1] : constant);
  });
}

//===----------------------------------------------------------------------===//
// Clip
//===----------------------------------------------------------------------===//

static LogicalResult lowerClip(ClipOp op, Lowering &l) {
  Type type = getComputeType(Lowering::elementTypeOf(op.getOutput()));
  Scalar lower = l.element(op.getMin(), type);
  Scalar upper = l.element(op.getMax(), type);
  return lowerFormula(
      l, op.getOutput(), op.getInput(), [&](ArrayRef<Scalar> x) {
        Scalar raised = lower.isNull() ? x[0] : max(x[0], lower);
        return upper.isNull() ? raised : min(raised, upper);
      });
}

namespace mlir::onnx_ir::to_linalg {
void populateArithmeticRules(Rules &rules) {
  rules.add<AddOp>(binary(operator+));
  rules.add<SubOp>(binary(operator-));
  rules.add<MulOp>(binary(operator*));
  rules.add<MaxOp>(binary(max));
  rules.add<MinOp>(binary(min));
  rules.add(lowerClip);
  rules.add(lowerDiv);
  rules.add(lowerMod);
  rules.add(lowerPow);
}
} // namespace mlir::onnx_ir::to_linalg
