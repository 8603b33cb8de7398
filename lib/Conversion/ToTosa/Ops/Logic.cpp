//===- Logic.cpp - Comparisons, bits and casts ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Logic.h"

#include "Conversion/ToTosa/Ops/Elementwise.h"
#include "onnx-ir/Dialect/Ops/Cast.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

static LogicalResult lowerWhere(WhereOp op, Lowering &l) {
  Tensors operands = l.getAll(op->getOperands());
  return l.set(op.getOutput(), where(operands[0], operands[1], operands[2]));
}

/// TOSA does not define a shift by the width or more, which shifts all out.
static LogicalResult lowerBitShift(BitShiftOp op, Lowering &l) {
  Tensor x = l.get(op.getX()), amount = l.get(op.getY());
  Tensor isTooFar =
      amount.as(l.getIntegerType(x.width(), /*isSigned=*/false)) >= x.width();
  amount = where(isTooFar, x.width() - 1, amount);
  bool isLeft = op.getDirection() == ShiftDirection::Left;
  Tensor shifted = isLeft ? x << amount : x >> amount;
  bool keepsSign = !isLeft && !x.isUnsigned();
  return l.set(op.getZ(), keepsSign ? shifted : where(isTooFar, 0, shifted));
}

static LogicalResult lowerCast(CastOp op, Lowering &l) {
  Type type = l.elementTypeOf(op.getOutput());
  Tensor x =
      type.isF32() ? l.getUnrounded(op.getInput()) : l.get(op.getInput());
  return l.set(op.getOutput(), x.to(type));
}

static LogicalResult lowerBitCast(BitCastOp op, Lowering &l) {
  Tensor x = l.get(op.getInput());
  Type type = l.elementTypeOf(op.getOutput());
  if (x.isBool() && type.isInteger(8))
    return l.set(op.getOutput(), x);
  // Narrowing has dropped half of the bits.
  bool isWhole = op.getTo().getIntOrFloatBitWidth() <= x.width();
  if (type != x.elementType() &&
      (x.isFloat() || !type.isInteger(x.width()) || !isWhole))
    return l.refuse("TOSA can read the bits only of an integer as another");
  return l.set(op.getOutput(), x.as(type));
}

namespace mlir::onnx_ir::to_tosa {
void populateLogicRules(Rules &rules) {
  rules.add<EqualOp>(folding(equal));
  rules.add<LessOp>(folding(operator<));
  rules.add<LessOrEqualOp>(folding(operator<=));
  rules.add<AndOp, BitwiseAndOp>(folding(operator&));
  rules.add<OrOp>(folding(operator|));
  rules.add<BitwiseXorOp>(folding(operator^));
  rules.add<NotOp>(mapping(operator~));
  rules.add(lowerCast);
  rules.add(lowerBitCast);
  rules.add(lowerBitShift);
  rules.add(lowerWhere);

  // Fast paths: TOSA has an op for each.
  rules.add<BitwiseOrOp>(folding(operator|));
  rules.add<GreaterOrEqualOp>(folding(operator>=));
  rules.add<XorOp>(folding(operator^));
}
} // namespace mlir::onnx_ir::to_tosa
