//===- Formulas.cpp - Computed sizes as formulas --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Formulas.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

Formulas::Formulas(Block &block, ArrayRef<Value> sizes) {
  for (Value size : sizes)
    if (!matchPattern(size, m_Constant()))
      formulas[size] = context.getSymbol(makeName());
  // Narrower integers wrap.
  for (Operation &op : block)
    if (op.getNumResults() == 1 && (op.getResultTypes()[0].isIndex() ||
                                    op.getResultTypes()[0].isInteger(64)))
      if (Dim formula = read(&op); !formula.isUnknown())
        formulas.try_emplace(op.getResult(0), formula);
}

Dim Formulas::get(Value number) {
  if (std::optional<int64_t> constant = getConstantIntValue(number))
    return *constant;
  Dim &formula = formulas[number];
  if (formula.isUnknown())
    formula = context.getSignedSymbol(makeName());
  return formula;
}

Dim Formulas::getFlag(Value condition) {
  if (matchPattern(condition, m_Constant()))
    return matchPattern(condition, m_One()) ? 1 : 0;
  Dim &flag = flags[condition];
  if (flag.isUnknown())
    flag = min(context.getSymbol(makeName()), 1);
  return flag;
}

static Dim evaluate(AffineExpr expression, ArrayRef<Dim> dims,
                    ArrayRef<Dim> symbols) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expression))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expression))
    return dims[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expression))
    return symbols[symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expression);
  Dim lhs = evaluate(binary.getLHS(), dims, symbols);
  Dim rhs = evaluate(binary.getRHS(), dims, symbols);
  if (binary.getKind() == AffineExprKind::Add)
    return lhs + rhs;
  if (binary.getKind() == AffineExprKind::Mul)
    return lhs * rhs;
  if (rhs.getBounds().lower.value_or(-1) < 0)
    return {};
  if (binary.getKind() == AffineExprKind::Mod)
    return floorMod(lhs, rhs);
  return binary.getKind() == AffineExprKind::FloorDiv ? floorDiv(lhs, rhs)
                                                      : ceilDiv(lhs, rhs);
}

Dim Formulas::read(Operation *op) {
  auto x = [&](unsigned i) { return get(op->getOperand(i)); };
  // Where no operand is negative, all kinds of division agree.
  auto unlessNegative = [&](Dim formula) {
    for (unsigned i : {0, 1})
      if (x(i).getBounds().lower.value_or(-1) < 0)
        return Dim();
    return formula;
  };
  return TypeSwitch<Operation *, Dim>(op)
      .Case([&](arith::AddIOp) { return x(0) + x(1); })
      .Case([&](arith::SubIOp) { return x(0) - x(1); })
      .Case([&](arith::MulIOp) { return x(0) * x(1); })
      .Case([&](arith::MinSIOp) { return min(x(0), x(1)); })
      .Case([&](arith::MaxSIOp) { return max(x(0), x(1)); })
      .Case([&](arith::FloorDivSIOp) { return floorDiv(x(0), x(1)); })
      .Case([&](arith::CeilDivSIOp) { return ceilDiv(x(0), x(1)); })
      .Case<arith::DivSIOp, arith::DivUIOp>(
          [&](auto) { return unlessNegative(floorDiv(x(0), x(1))); })
      .Case<arith::RemSIOp, arith::RemUIOp>(
          [&](auto) { return unlessNegative(floorMod(x(0), x(1))); })
      .Case([&](arith::IndexCastOp) { return x(0); })
      .Case([&](affine::AffineApplyOp apply) {
        SmallVector<Dim> operands = llvm::map_to_vector(
            op->getOperands(), [&](Value operand) { return get(operand); });
        AffineMap map = apply.getMap();
        return evaluate(map.getResult(0), operands,
                        ArrayRef(operands).drop_front(map.getNumDims()));
      })
      .Default([](Operation *) { return Dim(); });
}
