//===- Convert.cpp - Conversions of element types -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToTosa/Tensor.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

static Tensor emitCast(Tensor x, Type type) {
  Emitter &e = x.getEmitter();
  if (x.getType() == e.getTensorType(x.shape(), type))
    return x.as(type);
  return e.emit<tosa::CastOp>(x.shape(), type, x);
}

static Tensor convertInteger(Tensor x, Type type) {
  unsigned from = x.width(), to = type.getIntOrFloatBitWidth();
  // TOSA converts 64 bits only to and from 32.
  Tensor result = x;
  if (from != to && std::max(from, to) == 64)
    result = emitCast(result, x.getEmitter().getI32Type());
  result = emitCast(result, type);
  if (x.isUnsigned() && to > from)
    return result & (std::ldexp(1, from) - 1);
  return result;
}

/// TOSA converts floats only to and from `i32` and below. So wider integers go
/// in pieces that an `f32` holds exactly.
static constexpr int kPieceWidth = 24;

static bool fitsI32(Type type) {
  return type.getIntOrFloatBitWidth() < 32 || type.isSignlessInteger(32);
}

static Tensor integerToFloat(Tensor x, Type type) {
  Emitter &e = x.getEmitter();
  if (fitsI32(x.elementType()))
    return emitCast(x.isUnsigned() || x.isBool() ? x.widened() : x, type);

  Tensor isNegative = x.isUnsigned() ? Tensor() : x < 0;
  Tensor magnitude = abs(x).as(e.getIntegerType(x.width(), false));
  Tensor result;
  for (int shift = 0; shift < static_cast<int>(x.width());
       shift += kPieceWidth) {
    Tensor bits = (shift ? magnitude >> shift : magnitude).to(e.getI32Type());
    Tensor piece = emitCast(bits & ((1 << kPieceWidth) - 1), e.getF32Type());
    result = shift ? result + piece * std::ldexp(1, shift) : piece;
  }
  return (isNegative ? where(isNegative, -result, result) : result).to(type);
}

static Tensor floatToInteger(Tensor x, Type type) {
  Emitter &e = x.getEmitter();
  // TOSA's own cast rounds to the nearest.
  Tensor rest = truncate(x.widened());
  if (fitsI32(type))
    return emitCast(rest, e.getI32Type()).to(type);

  int width = type.getIntOrFloatBitWidth();
  auto convert = [&](Tensor piece) {
    return emitCast(piece, e.getI32Type()).to(e.getIntegerType(width));
  };
  Tensor high;
  for (int shift = width - width % kPieceWidth; shift; shift -= kPieceWidth) {
    Tensor piece = truncate(rest * std::ldexp(1, -shift));
    rest = rest - piece * std::ldexp(1, shift);
    high = (high ? high + convert(piece) : convert(piece)) << kPieceWidth;
  }
  return (high + convert(rest)).as(type);
}

/// Indices are mostly small constants of `i64`, and should leave no trace of
/// that type. Weights stay as they are.
static std::optional<TensorData> foldCast(Tensor x, Type type) {
  std::optional<TensorData> data = x.getConstant();
  if (!data || (x.isFloat() && !isa<FloatType>(type)))
    return std::nullopt;
  if (data->isSplat())
    data = data->reshape({});
  if (data->size() > 1 << 12 && !(x.width() == 64 && type.isInteger(32)))
    return std::nullopt;
  auto tensorType = RankedTensorType::get(x.shape(), type);
  return isa<FloatType>(type)
             ? TensorData::fromFloats(tensorType, data->getFloats())
             : TensorData::fromInts(tensorType, data->getInts());
}

Tensor Tensor::to(Type type) const {
  type = emitter->narrow(type);
  if (type == onnxType)
    return *this;
  if (std::optional<TensorData> data = foldCast(*this, type))
    return emitter->constant(*data);
  if (type.isInteger(1))
    return ~equal(*this, 0);
  if (!isa<FloatType>(type))
    return isFloat() ? floatToInteger(*this, type)
                     : convertInteger(*this, type);
  if (!isFloat())
    return integerToFloat(*this, type);
  return emitCast(emitCast(*this, emitter->getF32Type()), type);
}

Tensor Tensor::widened() const { return to(emitter->getComputeType(onnxType)); }

Tensor to_tosa::toOrdered(Tensor x) {
  if (x.isFloat())
    return x;
  x = x.widened();
  if (!x.isUnsigned())
    return x;
  x = x.as(x.getEmitter().getIntegerType(x.width()));
  return x ^ -std::ldexp(1, x.width() - 1);
}

Tensor to_tosa::fromOrdered(Tensor ordered, Type type) {
  if (ordered.getEmitter().getComputeType(type).isUnsignedInteger())
    ordered = ordered ^ -std::ldexp(1, ordered.width() - 1);
  return ordered.to(type);
}
