//===- Convert.cpp - Conversions between element types --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/Common/Boundary.h"
#include "Conversion/ToLinalg/Emitter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

Type to_linalg::getComputeType(Type type) {
  auto real = dyn_cast<FloatType>(type);
  return real && real.getWidth() < 32 ? Float32Type::get(type.getContext())
                                      : type;
}

static Value convertInteger(Emitter &e, Scalar from, Type type, bool isSigned) {
  Value value = from.getValue();
  if (value.getType() == type)
    return value;
  if (isa<FloatType>(type))
    return isSigned ? e.createOrFold<arith::SIToFPOp>(type, value)
                    : e.createOrFold<arith::UIToFPOp>(type, value);
  if (type.isIndex())
    return isSigned ? e.createOrFold<arith::IndexCastOp>(type, value)
                    : e.createOrFold<arith::IndexCastUIOp>(type, value);
  if (type.getIntOrFloatBitWidth() < value.getType().getIntOrFloatBitWidth())
    return e.createOrFold<arith::TruncIOp>(type, value);
  return isSigned ? e.createOrFold<arith::ExtSIOp>(type, value)
                  : e.createOrFold<arith::ExtUIOp>(type, value);
}

Scalar Emitter::convert(Scalar scalar, Type type) {
  if (scalar.isLiteral() && type.isIndex())
    return scalar;
  if (scalar.isLiteral())
    return {*this, scalar.materialize(*this, type), type};
  Type from = scalar.getType(), to = getLoweredType(type);
  Value value = scalar.getValue();
  if (from == type)
    return scalar;
  if (type.isInteger(1))
    return widen(scalar) != 0;
  if (from.isIndex())
    return convert(
        {*this, createOrFold<arith::IndexCastOp>(getI64Type(), value)}, type);
  if (!scalar.isFloat())
    return {*this, convertInteger(*this, scalar, to, !scalar.isUnsigned()),
            type};
  if (type.isUnsignedInteger(64))
    return {*this, createOrFold<arith::FPToUIOp>(to, value), type};
  if (!isa<FloatType>(type))
    return convert({*this, createOrFold<arith::FPToSIOp>(getI64Type(), value)},
                   type);
  if (from.getIntOrFloatBitWidth() == type.getIntOrFloatBitWidth())
    return convert(widen(scalar), type);
  if (from.getIntOrFloatBitWidth() < type.getIntOrFloatBitWidth())
    return {*this, createOrFold<arith::ExtFOp>(type, value)};
  return {*this, createOrFold<arith::TruncFOp>(type, value)};
}

Scalar Emitter::widen(Scalar scalar) {
  return scalar.isLiteral() ? scalar
                            : convert(scalar, getComputeType(scalar.getType()));
}

Tensor Emitter::convert(const Tensor &tensor, Type elementType) {
  if (getLoweredType(elementType) == tensor.type().getElementType())
    return {tensor.value, elementType, tensor.sizes};
  return map(tensor, tensor.sizes,
             [&](ArrayRef<Scalar> x) { return convert(x[0], elementType); });
}
