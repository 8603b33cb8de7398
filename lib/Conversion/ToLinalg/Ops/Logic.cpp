//===- Logic.cpp - Comparisons, truth values and bits ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Logic.h"

#include "Conversion/ToLinalg/Elementwise.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static LogicalResult lowerWhere(WhereOp op, Lowering &l) {
  return lowerFormula(
      l, op, [](ArrayRef<Scalar> x) { return select(x[0], x[1], x[2]); });
}

/// An amount that is negative or too large shifts out all but the sign.
static LogicalResult lowerBitShift(BitShiftOp op, Lowering &l) {
  return lowerFormula(l, op, [&](ArrayRef<Scalar> x) {
    unsigned last = x[0].getType().getIntOrFloatBitWidth() - 1;
    Scalar fits = (x[1] >= 0) & (x[1] <= last);
    Scalar amount = select(fits, x[1], last);
    if (op.getDirection() == ShiftDirection::Left)
      return select(fits, x[0] << amount, 0);
    return x[0].isUnsigned() ? select(fits, x[0] >> amount, 0) : x[0] >> amount;
  });
}

namespace mlir::onnx_ir::to_linalg {
void populateLogicRules(Rules &rules) {
  rules.add<EqualOp>(binary(operator==));
  rules.add<LessOp>(binary(operator<));
  rules.add<LessOrEqualOp>(binary(operator<=));
  rules.add<AndOp, BitwiseAndOp>(binary(operator&));
  rules.add<OrOp>(binary(operator|));
  rules.add<BitwiseXorOp>(binary(operator^));
  rules.add<NotOp>(unary(operator!));
  rules.add(lowerBitShift);
  rules.add(lowerWhere);
}
} // namespace mlir::onnx_ir::to_linalg
