//===- Decoding.cpp - Elements as numbers and strings ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/TensorData/NarrowFloat.h"
#include "Dialect/TensorData/Storage.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::createStringError;
using llvm::formatv;
using Kind = Layout::Kind;

/// The most elements that `getVector` makes from one.
static constexpr int64_t kMaxSplatElements = 1 << 24;

template <typename From, typename To>
static void widen(const char *data, MutableArrayRef<To> values) {
  To *out = values.data();
  for (size_t i = 0, e = values.size(); i < e; ++i) {
    From value;
    std::memcpy(&value, data + i * sizeof(From), sizeof(From));
    out[i] = static_cast<To>(value);
  }
}

/// The bits of each real element, extended as the layout's sign asks.
static SmallVector<int64_t> readCodes(Layout layout, const char *data,
                                      size_t count) {
  SmallVector<int64_t> codes(count);
  if (layout.isPacked())
    for (size_t i = 0; i < count; ++i)
      codes[i] = layout.readPacked(data, i);
  else if (layout.bits == 8)
    widen<uint8_t, int64_t>(data, codes);
  else if (layout.bits == 16)
    widen<uint16_t, int64_t>(data, codes);
  else if (layout.bits == 32)
    widen<uint32_t, int64_t>(data, codes);
  else if (layout.bits == 64)
    widen<int64_t, int64_t>(data, codes);

  if (layout.kind == Kind::Signed && layout.bits < 64)
    for (int64_t &code : codes)
      code = llvm::SignExtend64(code, layout.bits);
  if (layout.kind == Kind::Bool)
    for (int64_t &code : codes)
      code = code != 0;
  return codes;
}

/// Each element rounds at most once. A double may overflow a float.
template <typename T>
static SmallVector<T> readReals(Type type, const char *data, size_t count) {
  SmallVector<T> values(count);
  if (type.isF32()) {
    widen<float, T>(data, values);
    return values;
  }
  if (type.isF64()) {
    widen<double, T>(data, values);
    return values;
  }

  Layout layout = Layout::of(type);
  SmallVector<int64_t> codes = readCodes(layout, data, count);
  const char *wide = reinterpret_cast<const char *>(codes.data());
  if (auto real = dyn_cast<FloatType>(type)) {
    NarrowFloat format(real.getFloatSemantics());
    for (size_t i = 0; i < count; ++i)
      values[i] = static_cast<T>(format.decode(codes[i]));
  } else if (layout.kind == Kind::Unsigned) {
    widen<uint64_t, T>(wide, values);
  } else {
    widen<int64_t, T>(wide, values);
  }
  return values;
}

/// Repeats the one value of a splat.
template <typename T>
static SmallVector<T> expand(SmallVector<T> values, const TensorData &data) {
  if (data.isSplat())
    values.resize(data.size(), values.front());
  return values;
}

SmallVector<int64_t> TensorData::getInts() const {
  Layout layout = Layout::of(getElementType());
  assert(layout.isInteger() && "expected integers or booleans");
  return expand(readCodes(layout, bytes.data(), Storage::getCount(*this)),
                *this);
}

SmallVector<double> TensorData::getFloats() const {
  assert(Layout::of(getElementType()).isReal() && "expected real numbers");
  return expand(readReals<double>(getElementType(), bytes.data(),
                                  Storage::getCount(*this)),
                *this);
}

static llvm::Error wrongKind(StringRef expected, Type found) {
  return createStringError(
      formatv("expected {0}, but the elements have type {1}", expected, found));
}

/// Reads `count` stored elements as `T`, or says why not.
template <typename T>
static llvm::Expected<SmallVector<T>> readChecked(Type type, const char *data,
                                                  size_t count) {
  Layout layout = Layout::of(type);
  if constexpr (std::is_same_v<T, StringRef>) {
    if (layout.kind != Kind::String)
      return wrongKind("strings", type);
    return SmallVector<T>(ArrayRef(reinterpret_cast<const T *>(data), count));
  } else if constexpr (std::is_same_v<T, int64_t>) {
    if (!layout.isInteger())
      return wrongKind("integers", type);
    SmallVector<T> values = readCodes(layout, data, count);
    if (layout.kind == Kind::Unsigned)
      for (int64_t value : values)
        if (value < 0)
          return createStringError(
              formatv("the value {0} is out of range for int64",
                      static_cast<uint64_t>(value)));
    return values;
  } else {
    if (!layout.isReal())
      return wrongKind("real numbers", type);
    if (std::is_same_v<T, float> && type.isF64())
      for (double value : readReals<double>(type, data, count))
        if (std::isfinite(value) && std::isinf(static_cast<float>(value)))
          return createStringError(
              formatv("the value {0:e} is out of range for float", value));
    return readReals<T>(type, data, count);
  }
}

template <typename T>
llvm::Expected<T> TensorData::getScalar() const {
  if (size() == 0)
    return createStringError("expected one element, but the tensor is empty");
  if (size() != 1)
    return createStringError("expected one element, but the tensor has " +
                             Twine(size()));
  llvm::Expected<SmallVector<T>> values = getVector<T>();
  if (!values)
    return values.takeError();
  return values->front();
}

template <typename T>
llvm::Expected<SmallVector<T>> TensorData::getVector() const {
  if (splat && size() > kMaxSplatElements)
    return createStringError(formatv(
        "a splat of {0} elements is too large to list; the limit is {1}",
        size(), kMaxSplatElements));
  llvm::Expected<SmallVector<T>> values = readChecked<T>(
      getElementType(), Storage::getElements(*this), Storage::getCount(*this));
  if (!values)
    return values.takeError();
  return expand(std::move(*values), *this);
}

template llvm::Expected<int64_t> TensorData::getScalar() const;
template llvm::Expected<float> TensorData::getScalar() const;
template llvm::Expected<double> TensorData::getScalar() const;
template llvm::Expected<StringRef> TensorData::getScalar() const;
template llvm::Expected<SmallVector<int64_t>> TensorData::getVector() const;
template llvm::Expected<SmallVector<float>> TensorData::getVector() const;
template llvm::Expected<SmallVector<double>> TensorData::getVector() const;
template llvm::Expected<SmallVector<StringRef>> TensorData::getVector() const;
