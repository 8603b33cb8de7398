//===- Encoding.cpp - Numbers as elements ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/TensorData/NarrowFloat.h"
#include "Dialect/TensorData/Storage.h"

using namespace mlir;
using namespace mlir::onnx_ir;

template <typename To, typename From>
static void narrow(ArrayRef<From> values, char *out) {
  const From *in = values.data();
  for (size_t i = 0, e = values.size(); i < e; ++i) {
    auto value = static_cast<To>(in[i]);
    std::memcpy(out + i * sizeof(To), &value, sizeof(To));
  }
}

/// Stores the low bits of each code.
static void writeCodes(Layout layout, ArrayRef<int64_t> codes, char *out) {
  if (layout.kind == Layout::Kind::Bool)
    narrow<bool>(codes, out);
  else if (layout.isPacked())
    for (size_t i = 0; i < codes.size(); ++i)
      layout.writePacked(out, i, codes[i]);
  else if (layout.bits == 8)
    narrow<uint8_t>(codes, out);
  else if (layout.bits == 16)
    narrow<uint16_t>(codes, out);
  else if (layout.bits == 32)
    narrow<uint32_t>(codes, out);
  else if (layout.bits == 64)
    narrow<uint64_t>(codes, out);
}

/// Drops the fraction and wraps to 64 bits. What is not finite gives 0.
static int64_t truncateAndWrap(double value) {
  if (std::abs(value) < 0x1p63)
    return static_cast<int64_t>(value);
  if (!std::isfinite(value))
    return 0;
  auto magnitude = static_cast<uint64_t>(std::fmod(std::abs(value), 0x1p64));
  return static_cast<int64_t>(value < 0 ? -magnitude : magnitude);
}

static void writeReals(Type type, ArrayRef<double> values, char *out) {
  if (type.isF32())
    return narrow<float>(values, out);
  if (type.isF64())
    return narrow<double>(values, out);
  if (auto complex = dyn_cast<ComplexType>(type)) {
    SmallVector<double> parts(2 * values.size());
    for (size_t i = 0; i < values.size(); ++i)
      parts[2 * i] = values[i];
    return writeReals(complex.getElementType(), parts, out);
  }

  Layout layout = Layout::of(type);
  assert(layout.isReal() && "expected a type of numbers");
  SmallVector<int64_t> codes(values.size());
  if (auto real = dyn_cast<FloatType>(type)) {
    NarrowFloat format(real.getFloatSemantics());
    llvm::transform(values, codes.begin(),
                    [&](double value) { return format.encode(value); });
  } else if (layout.kind == Layout::Kind::Bool) {
    llvm::transform(values, codes.begin(),
                    [](double value) { return value != 0; });
  } else {
    llvm::transform(values, codes.begin(), truncateAndWrap);
  }
  writeCodes(layout, codes, out);
}

TensorData TensorData::fromInts(RankedTensorType type,
                                ArrayRef<int64_t> values) {
  Type element = type.getElementType();
  return Storage::build(type, values.size(), [&](char *out) {
    Layout layout = Layout::of(element);
    if (layout.isInteger())
      return writeCodes(layout, values, out);
    SmallVector<double> reals(values);
    if (layout.getAlignment() < sizeof(double))
      llvm::transform(values, reals.begin(), roundToOdd<int64_t>);
    writeReals(element, reals, out);
  });
}

TensorData TensorData::fromFloats(RankedTensorType type,
                                  ArrayRef<double> values) {
  return Storage::build(type, values.size(), [&](char *out) {
    writeReals(type.getElementType(), values, out);
  });
}
