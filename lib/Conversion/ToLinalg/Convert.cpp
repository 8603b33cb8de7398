//===- Convert.cpp - Conversions between element types --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Convert.h"

#include "Dialect/TensorData/NarrowFloat.h"
#include "onnx-ir/Conversion/Boundary.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

Type to_linalg::getComputeType(Type type) {
  auto real = dyn_cast<FloatType>(type);
  return real && real.getWidth() < 32 ? Float32Type::get(type.getContext())
                                      : type;
}

Scalar to_linalg::bitcast(Emitter &e, Scalar scalar, Type type) {
  Value value = scalar.getValue();
  if (Type lowered = getLoweredType(type); lowered != value.getType())
    value = e.createOrFold<arith::BitcastOp>(lowered, value);
  return {e, value, type};
}

//===----------------------------------------------------------------------===//
// Floats of 8 bits and fewer, which few backends can convert
//===----------------------------------------------------------------------===//

static bool isSmallFloat(Type type) {
  return isa<FloatType>(type) && type.getIntOrFloatBitWidth() <= 8;
}

namespace {
/// The fields of a float's bits.
struct Layout {
  explicit Layout(Type type)
      : semantics(cast<FloatType>(type).getFloatSemantics()),
        width(APFloat::semanticsSizeInBits(semantics)),
        fractionBits(static_cast<int>(APFloat::semanticsPrecision(semantics)) -
                     1),
        minExponent(APFloat::semanticsMinExponent(semantics)) {}

  /// The bits of a power of two that is a normal number.
  int64_t getPower(int exponent) const {
    return static_cast<int64_t>(exponent - minExponent + 1) << fractionBits;
  }

  const llvm::fltSemantics &semantics;
  unsigned width;
  int fractionBits, minExponent;
};

/// The special codes of a small float that has a sign.
struct SmallFloat : Layout {
  explicit SmallFloat(Type type) : Layout(type), sign(1 << (width - 1)) {
    NarrowFloat codes(semantics);
    largest = codes.encode(APFloat::getLargest(semantics).convertToDouble());
    overflow = codes.encode(INFINITY);
    nan = codes.encode(NAN);
    hasSignedZero = codes.encode(-0.0) != 0;
  }

  /// `overflow` is infinity, or else NaN, or else the largest number.
  uint64_t sign, largest, overflow, nan;
  bool hasSignedZero;
};
} // namespace

static Scalar decodeSigned(Emitter &e, Scalar code, const SmallFloat &small) {
  Type f32 = e.getF32Type();
  Layout wide(f32);
  Scalar magnitude = code & (small.sign - 1);
  Scalar moved = magnitude << (wide.fractionBits - small.fractionBits);
  Scalar normal = bitcast(e, moved + wide.getPower(small.minExponent - 1), f32);
  Scalar subnormal = e.convert(magnitude, f32) *
                     std::ldexp(1.0, small.minExponent - small.fractionBits);
  Scalar value =
      select(magnitude < (1 << small.fractionBits), subnormal, normal);
  if (small.hasSignedZero && APFloat::semanticsHasNaN(small.semantics))
    value = select(magnitude > small.largest, NAN, value);
  if (APFloat::semanticsHasInf(small.semantics))
    value = select(magnitude == small.overflow, INFINITY, value);
  value = select(code >= small.sign, -value, value);
  return small.hasSignedZero ? value : select(code == small.nan, NAN, value);
}

/// Takes an f32 or an f64, and rounds it to the nearest even code.
static Scalar encodeSigned(Emitter &e, Scalar value, const SmallFloat &small,
                           bool saturate) {
  Layout wide(value.getType());
  Type word = e.getIntegerType(wide.width);
  Scalar absolute = value.apply<math::AbsFOp>();
  int dropped = wide.fractionBits - small.fractionBits;

  Scalar bits =
      bitcast(e, absolute, word) - wide.getPower(small.minExponent - 1);
  Scalar isOdd = (bits >> dropped) & 1;
  Scalar normal = (bits + isOdd + llvm::maxIntN(dropped)) >> dropped;
  // The last place of this sum is the step between subnormals, so it rounds.
  int offset = small.minExponent + dropped;
  Scalar subnormal = bitcast(e, absolute + std::ldexp(1.0, offset), word) -
                     wide.getPower(offset);

  Scalar magnitude =
      select(absolute < std::ldexp(1.0, small.minExponent), subnormal,
             min(normal, saturate ? small.largest : small.overflow));
  magnitude = select(absolute != absolute, small.nan, magnitude);
  Scalar isNegative = bitcast(e, value, word) < 0;
  if (!small.hasSignedZero)
    isNegative = isNegative & (magnitude != 0);
  return select(isNegative, magnitude | small.sign, magnitude);
}

/// float8e8m0 is the exponent field of an f32, but has no zero or infinity.
static constexpr int kExponentBias = 127, kExponentNaN = 0xff;
static constexpr double kLowestPower = 0x1p-127, kHighestPower = 0x1p127;

static Scalar decodeExponent(Emitter &e, Scalar code) {
  Type f32 = e.getF32Type();
  Scalar power = bitcast(e, code << Layout(f32).fractionBits, f32);
  return select(code == kExponentNaN, NAN,
                select(code == 0, kLowestPower, power));
}

static Scalar encodeExponent(Emitter &e, Scalar value, bool saturate,
                             RoundMode mode) {
  Layout wide(value.getType());
  Scalar absolute = value.apply<math::AbsFOp>();
  Scalar clamped = clamp(absolute, kLowestPower, kHighestPower);
  // Doubling makes the lowest power a normal number.
  Scalar isSmall = clamped < 1;
  Scalar bits = bitcast(e, select(isSmall, clamped * 2, clamped),
                        e.getIntegerType(wide.width));
  int64_t one = int64_t(1) << wide.fractionBits;
  if (mode != RoundMode::Down)
    bits = bits + (mode == RoundMode::Up ? one - 1 : one / 2);
  Scalar code =
      ((bits - wide.getPower(0)) >> wide.fractionBits) + kExponentBias;
  return select(saturate ? absolute != absolute : clamped != absolute,
                kExponentNaN, select(isSmall, code - 1, code));
}

static Scalar decode(Emitter &e, Scalar scalar) {
  Type type = scalar.getType();
  Type bits = e.getIntegerType(type.getIntOrFloatBitWidth(), false);
  Scalar code = e.convert(bitcast(e, scalar, bits), e.getI32Type());
  return isa<Float8E8M0FNUType>(type) ? decodeExponent(e, code)
                                      : decodeSigned(e, code, SmallFloat(type));
}

Scalar to_linalg::castElement(Emitter &e, Scalar scalar, Type type,
                              bool saturate, RoundMode roundMode) {
  if (!isSmallFloat(type))
    return e.convert(scalar, type);
  // Only powers of two reach integers that an f32 would round.
  bool isPower = isa<Float8E8M0FNUType>(type);
  bool needsDouble = scalar.isLiteral() || scalar.getType().isF64() ||
                     (isPower && !scalar.isFloat());
  Scalar value =
      e.convert(scalar, needsDouble ? e.getF64Type() : e.getF32Type());
  Scalar code = isPower ? encodeExponent(e, value, saturate, roundMode)
                        : encodeSigned(e, value, SmallFloat(type), saturate);
  Type bits = e.getIntegerType(type.getIntOrFloatBitWidth());
  return bitcast(e, e.convert(code, bits), type);
}

//===----------------------------------------------------------------------===//
// Other numbers
//===----------------------------------------------------------------------===//

static Value convertInteger(Emitter &e, Scalar from, Type type) {
  Value value = from.getValue();
  bool isSigned = !from.isUnsigned();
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

/// Truncates to an i32 or an i64 whose low bits are the value in `type`. ONNX
/// leaves open what does not fit, and `fptosi` would make it poison. It becomes
/// the lowest integer, as it does in runtimes on x86.
static Scalar toWholeNumber(Emitter &e, Scalar value, Type type) {
  if (type.isUnsignedInteger(64))
    value = select(value >= 0x1p63, value - 0x1p64, value);
  bool isWide =
      type.isIndex() || type.isInteger(64) || type.isUnsignedInteger(32);
  double end = isWide ? 0x1p63 : 0x1p31;
  value = select(value.apply<math::AbsFOp>() < end, value, -end);
  return {e, e.createOrFold<arith::FPToSIOp>(e.getIntegerType(isWide ? 64 : 32),
                                             value.getValue())};
}

static Scalar convertLiteral(Emitter &e, Scalar literal, Type type) {
  if (isSmallFloat(type))
    return castElement(e, literal, type, /*saturate=*/true);
  if (literal.isFloat() && type.isIntOrIndex())
    return e.convert(e.convert(literal, e.getF64Type()), type);
  if (type.isIndex())
    return literal;
  return {e, (type.isInteger(1) ? literal != 0 : literal).materialize(e, type),
          type};
}

Scalar Emitter::convert(Scalar scalar, Type type) {
  if (scalar.isLiteral())
    return convertLiteral(*this, scalar, type);
  Type from = scalar.getType();
  Value value = scalar.getValue();
  if (from == type)
    return scalar;
  if (isSmallFloat(from))
    return convert(decode(*this, scalar), type);
  if (isSmallFloat(type))
    return castElement(*this, scalar, type, /*saturate=*/true);
  if (type.isInteger(1))
    return widen(scalar) != 0;
  if (from.isIndex())
    return convert(
        {*this, createOrFold<arith::IndexCastOp>(getI64Type(), value)}, type);
  if (!scalar.isFloat())
    return {*this, convertInteger(*this, scalar, getLoweredType(type)), type};
  if (!isa<FloatType>(type))
    return convert(toWholeNumber(*this, widen(scalar), type), type);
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
