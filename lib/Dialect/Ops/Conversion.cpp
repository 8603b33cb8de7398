//===- Conversion.cpp - Casts of constants --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Conversion.h"

#include "Dialect/Ops/Kernels.h"
#include "Dialect/TensorData/NarrowFloat.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <charconv>
#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// To floats
//===----------------------------------------------------------------------===//

/// The elements as doubles, each of which rounds to `target` as its source
/// does.
static SmallVector<double> readReals(const TensorData &data, Type target) {
  Type source = data.getElementType();
  if (!source.isInteger(64) || target.isF64())
    return data.getFloats();
  bool isSigned = !source.isUnsignedInteger();
  return llvm::map_to_vector(data.getInts(), [&](int64_t value) {
    return isSigned ? roundToOdd(value)
                    : roundToOdd(static_cast<uint64_t>(value));
  });
}

/// The biased exponent that float8e8m0 stores for a value that is not negative.
static uint8_t encodeExponent(double value, bool saturate, RoundMode mode) {
  constexpr int kBias = 127;
  constexpr uint8_t kNaN = 0xff;
  double clamped = std::clamp(value, 0x1p-127, 0x1p127);
  if (std::isnan(value) || (!saturate && clamped != value))
    return kNaN;
  int exponent = std::ilogb(clamped);
  double significand = std::ldexp(clamped, -exponent);
  bool roundsUp = (mode == RoundMode::Up && significand > 1) ||
                  (mode == RoundMode::Nearest && significand >= 1.5);
  return exponent + roundsUp + kBias;
}

static FailureOr<TensorData> toPowersOfTwo(ArrayRef<double> values,
                                           RankedTensorType type, bool saturate,
                                           RoundMode mode) {
  SmallVector<char> bytes;
  for (double value : values) {
    if (std::signbit(value) && !std::isnan(value))
      return failure();
    bytes.push_back(static_cast<char>(encodeExponent(value, saturate, mode)));
  }
  return TensorData::fromBytes(type, bytes);
}

static FailureOr<TensorData> toFloats(MutableArrayRef<double> values,
                                      RankedTensorType type, bool saturate,
                                      RoundMode mode) {
  auto target = cast<FloatType>(type.getElementType());
  if (isa<Float8E8M0FNUType>(target))
    return toPowersOfTwo(values, type, saturate, mode);

  // The floats below 8 bits have only finite values, and so always saturate.
  bool isFinite = target.getWidth() < 8;
  if (isFinite && llvm::any_of(values, [](double x) { return std::isnan(x); }))
    return failure();
  if (isFinite || (saturate && target.getWidth() == 8)) {
    double largest =
        APFloat::getLargest(target.getFloatSemantics()).convertToDouble();
    for (double &value : values)
      value = std::clamp(value, -largest, largest);
  }
  return TensorData::fromFloats(type, values);
}

//===----------------------------------------------------------------------===//
// To integers
//===----------------------------------------------------------------------===//

static FailureOr<TensorData> toIntegers(const TensorData &data,
                                        RankedTensorType type) {
  if (isa<IntegerType>(data.getElementType()))
    return TensorData::fromInts(type, data.getInts());
  Type target = type.getElementType();
  if (!target.isInteger(2) && !target.isInteger(4))
    return fromReals(type, data.getFloats());

  // These go by way of int32, and wrap. ONNX Runtime rounds a fraction here,
  // and ONNX's reference drops it.
  SmallVector<double> values = data.getFloats();
  if (llvm::any_of(values, [](double x) { return x != std::trunc(x); }))
    return failure();
  Type int32 = IntegerType::get(type.getContext(), 32);
  FailureOr<TensorData> wide =
      fromReals(RankedTensorType::get(type.getShape(), int32), values);
  if (failed(wide))
    return failure();
  return TensorData::fromInts(type, wide->getInts());
}

//===----------------------------------------------------------------------===//
// Strings
//===----------------------------------------------------------------------===//

/// Runtimes agree on how to write integers, but not floats or booleans.
static FailureOr<TensorData> toStrings(const TensorData &data,
                                       RankedTensorType type) {
  auto source = dyn_cast<IntegerType>(data.getElementType());
  if (!source || source.getWidth() == 1)
    return failure();
  auto texts = llvm::map_to_vector(data.getInts(), [&](int64_t value) {
    return source.isUnsigned() ? std::to_string(static_cast<uint64_t>(value))
                               : std::to_string(value);
  });
  return TensorData::fromStrings(type, llvm::to_vector_of<StringRef>(texts));
}

/// Reads strings that are each a `T` and nothing else.
template <typename T, typename Stored>
static FailureOr<SmallVector<Stored>> parseAll(const TensorData &data) {
  SmallVector<Stored> values;
  for (StringRef text : llvm::cantFail(data.getVector<StringRef>())) {
    if (!text.starts_with("+-"))
      text.consume_front("+");
    T value = 0;
    auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error != std::errc() || end != text.end())
      return failure();
    values.push_back(static_cast<Stored>(value));
  }
  return values;
}

static FailureOr<TensorData> parseIntegers(const TensorData &data,
                                           RankedTensorType type) {
  auto target = cast<IntegerType>(type.getElementType());
  FailureOr<SmallVector<int64_t>> values =
      target.isUnsigned() ? parseAll<uint64_t, int64_t>(data)
                          : parseAll<int64_t, int64_t>(data);
  if (failed(values) || target.getWidth() == 1)
    return failure();
  TensorData result = TensorData::fromInts(type, *values);
  if (result.getInts() != *values)
    return failure();
  return result;
}

//===----------------------------------------------------------------------===//
// Any to any
//===----------------------------------------------------------------------===//

static FailureOr<TensorData> convertChunk(const TensorData &data,
                                          RankedTensorType type, bool saturate,
                                          RoundMode mode) {
  Type target = type.getElementType();
  bool isText = isa<StringType>(data.getElementType());
  if (isa<StringType>(target))
    return toStrings(data, type);
  if (isa<IntegerType>(target))
    return isText ? parseIntegers(data, type) : toIntegers(data, type);
  FailureOr<SmallVector<double>> values =
      isText ? parseAll<double, double>(data) : readReals(data, target);
  if (failed(values))
    return failure();
  return toFloats(*values, type, saturate, mode);
}

FailureOr<TensorData> onnx_ir::convertElements(const TensorData &data,
                                               Type elementType, bool saturate,
                                               RoundMode roundMode) {
  // The one type that has both infinities and saturation is not left as it is.
  Type source = data.getElementType();
  if (source == elementType && !(saturate && isa<Float8E5M2Type>(source)))
    return data;
  if (isa<ComplexType>(source) || isa<ComplexType>(elementType))
    return failure();
  return mapChunks(data, RankedTensorType::get(data.getShape(), elementType),
                   [&](ArrayRef<TensorData> chunks, RankedTensorType type) {
                     return convertChunk(chunks[0], type, saturate, roundMode);
                   });
}
