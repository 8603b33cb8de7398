//===- Elementwise.cpp - Simplifies elementwise ops -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Fills.h"
#include "Transforms/Simplify/Simplify.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Random.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Casts
//===----------------------------------------------------------------------===//

/// Runtimes cast between any two of these, and agree on how.
static bool isOrdinaryNumber(Type type) {
  return type && type.isIntOrFloat() &&
         (type.isInteger(1) ||
          type.getIntOrFloatBitWidth() >= (isa<FloatType>(type) ? 16 : 8));
}

/// Whether `to` holds every value of `from`.
static bool isLossless(Type from, Type to) {
  if (from.isInteger(1))
    return true;
  if (auto real = dyn_cast<FloatType>(from))
    return isa<FloatType>(to) &&
           APFloat::isRepresentableBy(real.getFloatSemantics(),
                                      cast<FloatType>(to).getFloatSemantics());
  auto getMagnitudeBits = [](Type type) -> unsigned {
    if (auto real = dyn_cast<FloatType>(type))
      return real.getFPMantissaWidth();
    return type.getIntOrFloatBitWidth() - !type.isUnsignedInteger();
  };
  return (from.isUnsignedInteger() || !to.isUnsignedInteger()) &&
         getMagnitudeBits(from) <= getMagnitudeBits(to);
}

static LogicalResult dropSameTypeCast(CastOp op, Replacement &r) {
  // This one keeps upstream from folding a rounding of `--onnx-to-quant` away.
  if (Operation *source = op.getInput().getDefiningOp();
      source && source->getName().getStringRef() == "quant.scast")
    return r.refuse("it keeps a rounding of the quant dialect");
  if (r.in.elementType(op.getInput()) != op.getTo())
    return r.refuse("its input may have another type");
  if (isa<Float8E5M2Type>(op.getTo()))
    return r.refuse("saturation turns an 8-bit infinity into a number");
  return r.replaceWith({op.getInput()});
}

static LogicalResult mergeCasts(CastOp op, Replacement &r) {
  auto inner = op.getInput().getDefiningOp<CastOp>();
  if (!inner)
    return r.refuse("its input is no Cast");
  Type from = r.in.elementType(inner.getInput());
  if (!isOrdinaryNumber(from) || !isOrdinaryNumber(inner.getTo()) ||
      !isOrdinaryNumber(op.getTo()) || !isLossless(from, inner.getTo()))
    return r.refuse("merging the casts could change a value");
  return r.replaceOperands({inner.getInput()});
}

static LogicalResult resolveCastLike(CastLikeOp op, Replacement &r) {
  Type to = r.in.elementType(op.getTargetType());
  if (!to)
    return r.refuse("the type to cast to is not known");
  return r.replaceWith(
      r.op<CastOp>({op.getInput()}, {{"to", to},
                                     {"saturate", op.getSaturate()},
                                     {"round_mode", op.getRoundMode()}}));
}

//===----------------------------------------------------------------------===//
// Neutral operands
//===----------------------------------------------------------------------===//

static LogicalResult dropNeutralOperand(Operation *op, Replacement &r) {
  // `x + 0.0` is no identity, since it turns -0 into 0.
  double neutral = isa<AddOp>(op) ? -0.0 : isa<SubOp, OrOp>(op) ? 0 : 1;
  Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  if (isFilledWith(r.in, rhs, neutral))
    return keepOnly(op, r, lhs);
  if (isa<AddOp, AndOp, MulOp, OrOp>(op) && isFilledWith(r.in, lhs, neutral))
    return keepOnly(op, r, rhs);
  return r.refuse("no operand is known to be neutral");
}

static LogicalResult resolveWhere(WhereOp op, Replacement &r) {
  if (isFilledWith(r.in, op.getCondition(), 1) || op.getX() == op.getY())
    return keepOnly(op, r, op.getX());
  if (isFilledWith(r.in, op.getCondition(), 0))
    return keepOnly(op, r, op.getY());
  if (std::optional<TensorData> x = findFill(r.in, op.getX()))
    if (std::optional<TensorData> y = findFill(r.in, op.getY());
        y && x->isIdenticalTo(*y))
      return keepOnly(op, r, op.getY());
  if (auto inner = op.getY().getDefiningOp<WhereOp>();
      inner && inner.getCondition() == op.getCondition() &&
      haveSameShape(r.in, op.getCondition(), op))
    return r.replaceOperands({op.getCondition(), op.getX(), inner.getY()});
  return r.refuse("its condition may pick from both");
}

static LogicalResult dropDoubleNot(NotOp op, Replacement &r) {
  auto inner = op.getX().getDefiningOp<NotOp>();
  return inner ? r.replaceWith({inner.getX()})
               : r.refuse("its input is no Not");
}

static LogicalResult swapBranches(WhereOp op, Replacement &r) {
  auto negation = op.getCondition().getDefiningOp<NotOp>();
  return negation ? r.replaceOperands({negation.getX(), op.getY(), op.getX()})
                  : r.refuse("its condition is no Not");
}

static LogicalResult dropLoneOperand(Operation *op, Replacement &r) {
  return op->getNumOperands() == 1 ? r.replaceWith(op->getOperand(0))
                                   : r.refuse("it has several operands");
}

static LogicalResult dropIdleDropout(DropoutOp op, Replacement &r) {
  if (op.isRandom())
    return r.refuse("it may drop elements");
  if (op.getMask() && !op.getMask().use_empty())
    return r.refuse("its mask is used");
  SmallVector<Value, 2> values(op->getNumResults());
  values.front() = op.getData();
  return r.replaceWith(values);
}

void onnx_ir::populateElementwiseSimplifications(RewritePatternSet &patterns) {
  addPattern(patterns, "no-op-cast", dropSameTypeCast);
  addPattern(patterns, "merge-casts", mergeCasts);
  addPattern(patterns, "resolve-cast-like", resolveCastLike);
  addPattern<AddOp, AndOp, DivOp, MulOp, OrOp, PowOp, SubOp>(
      patterns, "no-op-arithmetic", dropNeutralOperand);
  addPattern<MaxOp, MeanOp, MinOp, SumOp>(patterns, "no-op-arithmetic",
                                          dropLoneOperand);
  addPattern(patterns, "no-op-arithmetic", dropDoubleNot);
  addPattern(patterns, "no-op-arithmetic", resolveWhere);
  addPattern(patterns, "no-op-dropout", dropIdleDropout);
  addPattern(patterns, "swap-where", swapBranches);
}
