//===- Cast.cpp - Changes of element type ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Cast.h"

#include "Conversion/ToLinalg/Convert.h"
#include "Dialect/Hints.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static LogicalResult lowerCast(CastOp op, Lowering &l) {
  Tensor input = l.get(op.getInput());
  Type type = op.getTo();
  bool mustRound = l.isStated(op) || op->hasAttr(attr::kPinned);
  if (type.isF32() || (type.isF16() && !mustRound))
    return l.set(op.getOutput(), l.getUnrounded(op.getInput()));
  // Saturation takes the infinities from the one type that has both.
  bool staysSame = input.elementType == type &&
                   !(op.getSaturate() && isa<Float8E5M2Type>(type));
  if (staysSame || !isa<FloatType>(type))
    return l.set(op.getOutput(), input);
  auto convert = [&](ArrayRef<Scalar> x) {
    return castElement(l, x[0], type, op.getSaturate(), op.getRoundMode());
  };
  return l.set(op.getOutput(), l.map(input, input.sizes, convert));
}

/// The bits of a complex64, with the real part in the low half.
static Scalar joinParts(Emitter &e, Scalar number) {
  auto getBits = [&](Value part) {
    return e.convert(bitcast(e, {e, part}, e.getIntegerType(32, false)),
                     e.getI64Type());
  };
  Scalar low = getBits(complex::ReOp::create(e, number.getValue()));
  return low | (getBits(complex::ImOp::create(e, number.getValue())) << 32);
}

static Scalar splitParts(Emitter &e, Scalar bits, Type type) {
  auto getPart = [&](Scalar half) {
    return bitcast(e, e.convert(half, e.getI32Type()), e.getF32Type())
        .getValue();
  };
  Value real = getPart(bits), imaginary = getPart(bits >> 32);
  return {e, complex::CreateOp::create(e, type, real, imaginary)};
}

/// A bool takes a byte.
static Scalar reinterpret(Emitter &e, Scalar x, Type type) {
  if (x.getType().isInteger(1))
    x = e.convert(x, e.getI8Type());
  if (isa<ComplexType>(x.getType()))
    x = joinParts(e, x);
  if (type.isInteger(1))
    return bitcast(e, x, e.getI8Type()) != 0;
  if (isa<ComplexType>(type))
    return splitParts(e, bitcast(e, x, e.getI64Type()), type);
  return bitcast(e, x, type);
}

static LogicalResult lowerBitCast(BitCastOp op, Lowering &l) {
  Tensor input = l.get(op.getInput());
  if (input.elementType == op.getTo())
    return l.set(op.getOutput(), input);
  auto convert = [&](ArrayRef<Scalar> x) {
    return reinterpret(l, x[0], op.getTo());
  };
  return l.set(op.getOutput(), l.map(input, input.sizes, convert));
}

namespace mlir::onnx_ir::to_linalg {
void populateCastRules(Rules &rules) {
  rules.add(lowerBitCast);
  rules.add(lowerCast);
}
} // namespace mlir::onnx_ir::to_linalg
