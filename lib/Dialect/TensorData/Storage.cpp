//===- Storage.cpp - The memory behind a tensor ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/TensorData/Storage.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::onnx_ir;

Layout Layout::of(Type elementType) {
  if (auto integer = dyn_cast<IntegerType>(elementType)) {
    if (integer.getWidth() == 1)
      return {Kind::Bool, 8};
    return {integer.isUnsigned() ? Kind::Unsigned : Kind::Signed,
            integer.getWidth()};
  }
  if (auto real = dyn_cast<FloatType>(elementType))
    return {Kind::Float, real.getWidth()};
  if (auto complex = dyn_cast<ComplexType>(elementType))
    return {Kind::Complex, 2 * of(complex.getElementType()).bits};
  return {Kind::String, 8 * sizeof(StringRef)};
}

std::optional<int64_t> TensorData::getByteSize(RankedTensorType type) {
  ArrayRef<int64_t> shape = type.getShape();
  if (llvm::any_of(shape, [](int64_t size) { return size < 0; }))
    return std::nullopt;
  if (llvm::is_contained(shape, 0))
    return 0;
  int64_t count = 1;
  for (int64_t size : shape)
    if (llvm::MulOverflow(count, size, count))
      return std::nullopt;

  Layout layout = Layout::of(type.getElementType());
  if (layout.kind == Layout::Kind::String)
    return 0;
  if (layout.isPacked())
    return layout.getByteSize(count);
  if (llvm::MulOverflow<int64_t>(count, layout.bits / 8, count))
    return std::nullopt;
  return count;
}

TensorData TensorData::Storage::view(RankedTensorType type,
                                     ArrayRef<char> bytes, size_t count,
                                     std::shared_ptr<const Storage> storage) {
  TensorData data;
  data.type = type;
  // An empty tensor is never a splat, whatever it was made from.
  if (llvm::is_contained(type.getShape(), 0))
    return data;
  assert((count == 1 || static_cast<int64_t>(count) == data.size()) &&
         "expected one value per element, or one for all");
  data.bytes = bytes;
  data.splat = count == 1;
  data.storage = std::move(storage);
  return data;
}

TensorData TensorData::Storage::build(RankedTensorType type, size_t count,
                                      function_ref<void(char *)> fill) {
  if (count == 0)
    return view(type, {}, 0, nullptr);
  Layout layout = Layout::of(type.getElementType());
  if (layout.kind == Layout::Kind::String) {
    SmallVector<StringRef> strings(count);
    fill(reinterpret_cast<char *>(strings.data()));
    return fromStrings(type, strings);
  }

  auto memory = std::make_shared<SmallVector<char, 16>>();
  memory->resize_for_overwrite(layout.getByteSize(count));
  if (layout.isPacked())
    llvm::fill(*memory, 0);
  fill(memory->data());
  auto storage = std::make_shared<Storage>();
  storage->owner = memory;
  return view(type, *memory, count, std::move(storage));
}

const char *TensorData::Storage::getElements(const TensorData &data) {
  if (data.storage && !data.storage->strings.empty())
    return reinterpret_cast<const char *>(data.storage->strings.data());
  return data.bytes.data();
}

TensorData TensorData::fromBytes(RankedTensorType type, ArrayRef<char> bytes) {
  assert(getByteSize(type) == static_cast<int64_t>(bytes.size()) &&
         "the bytes do not fit the type");
  return Storage::build(type, type.getNumElements(),
                        [&](char *out) { llvm::copy(bytes, out); });
}

TensorData TensorData::fromStrings(RankedTensorType type,
                                   ArrayRef<StringRef> values) {
  return Storage::read(DenseElementsAttr::get(type, values));
}

bool TensorData::isIdenticalTo(const TensorData &other) const {
  if (type != other.type)
    return false;
  Layout layout = Layout::of(getElementType());
  const char *lhs = Storage::getElements(*this);
  const char *rhs = Storage::getElements(other);
  if (splat == other.splat && lhs == rhs)
    return true;
  if (splat == other.splat && !layout.isPacked() && !bytes.empty())
    return bytes == other.bytes;

  // Neither the padding of packed elements counts, nor where a string lies.
  auto isSame = [&](size_t i, size_t j) {
    if (layout.kind == Layout::Kind::String)
      return storage->strings[i] == other.storage->strings[j];
    if (layout.isPacked())
      return layout.readPacked(lhs, i) == layout.readPacked(rhs, j);
    size_t width = layout.bits / 8;
    return std::memcmp(lhs + i * width, rhs + j * width, width) == 0;
  };
  size_t count = std::max(Storage::getCount(*this), Storage::getCount(other));
  return llvm::all_of(llvm::seq(count), [&](size_t i) {
    return isSame(splat ? 0 : i, other.splat ? 0 : i);
  });
}
