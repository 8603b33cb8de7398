//===- Attributes.cpp - Tensors from and to attributes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/TensorData/Storage.h"
#include "Dialect/WeightFiles.h"
#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/Types.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/Matchers.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::createStringError;
using llvm::formatv;

/// The type of the tensor that an attribute would stand for, or null.
static Type getTensorTypeOf(Attribute attribute) {
  if (auto dense = dyn_cast_if_present<DenseElementsAttr>(attribute))
    return dense.getType();
  if (isa_and_present<DenseResourceElementsAttr, FileDataAttr>(attribute))
    return cast<TypedAttr>(attribute).getType();
  if (isa_and_present<IntegerAttr, FloatAttr>(attribute))
    return RankedTensorType::get({}, cast<TypedAttr>(attribute).getType());
  if (auto array = dyn_cast_if_present<DenseArrayAttr>(attribute))
    return RankedTensorType::get(array.getSize(), array.getElementType());
  return nullptr;
}

static llvm::Error checkType(Type type) {
  if (!type)
    return createStringError("expected a tensor, a number or a dense array");
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || !tensor.hasStaticShape())
    return createStringError(
        formatv("expected a tensor of a static shape, but found {0}", type));
  if (!getDataType(tensor.getElementType()))
    return createStringError(
        formatv("{0} is no element type of ONNX", tensor.getElementType()));
  if (!TensorData::getByteSize(tensor))
    return createStringError(formatv("the size of {0} overflows", type));
  return llvm::Error::success();
}

/// MLIR checks no blob against its type.
static llvm::Error checkBytes(RankedTensorType type, ArrayRef<char> bytes,
                              StringRef holder, StringRef name) {
  if (isa<StringType>(type.getElementType()))
    return createStringError(
        formatv("the {0} {1} cannot hold strings", holder, quoteName(name)));
  size_t expected = TensorData::getByteSize(type).value_or(0);
  if (bytes.size() == expected)
    return llvm::Error::success();
  return createStringError(
      formatv("{0} takes {1} bytes, but the {2} {3} has {4}", type, expected,
              holder, quoteName(name), bytes.size()));
}

TensorData TensorData::Storage::read(DenseElementsAttr dense) {
  auto type = cast<RankedTensorType>(dense.getType());
  size_t count = dense.isSplat() ? 1 : type.getNumElements();
  Layout layout = Layout::of(type.getElementType());
  if (layout.kind == Layout::Kind::String) {
    auto storage = std::make_shared<Storage>();
    storage->strings = dense.getRawStringData();
    return view(type, {}, count, std::move(storage));
  }

  // MLIR packs booleans and nothing else, and ONNX does the reverse.
  ArrayRef<char> raw = dense.getRawData();
  if (layout.kind == Layout::Kind::Bool)
    return build(type, count, [&](char *out) {
      std::copy_n(dense.value_begin<bool>(), count, out);
    });
  if (layout.isPacked())
    return build(type, count, [&](char *out) {
      for (size_t i = 0; i < count; ++i)
        layout.writePacked(out, i, raw[i]);
    });
  return view(type, raw, count, nullptr);
}

llvm::Expected<TensorData>
TensorData::Storage::read(DenseResourceElementsAttr resource) {
  auto type = cast<RankedTensorType>(resource.getType());
  DenseResourceElementsHandle handle = resource.getRawHandle();
  const AsmResourceBlob *blob = handle.getBlob();
  if (!blob)
    return createStringError("the resource " + quoteName(handle.getKey()) +
                             " has no data; it may have been elided");
  if (llvm::Error error =
          checkBytes(type, blob->getData(), "resource", handle.getKey()))
    return error;
  auto storage = std::make_shared<Storage>();
  storage->owner = WeightFiles::get(type.getContext()).getOwner(handle);
  storage->blob = handle;
  return view(type, blob->getData(), type.getNumElements(), std::move(storage));
}

static llvm::Expected<ArrayRef<char>> getReferencedBytes(FileDataAttr file) {
  std::optional<ArrayRef<char>> bytes =
      WeightFiles::get(file.getContext()).lookup(file);
  if (!bytes)
    return createStringError("the file " + quoteName(file.getPath()) +
                             " has not been opened by `embedWeights`");
  if (llvm::Error error = checkBytes(cast<RankedTensorType>(file.getType()),
                                     *bytes, "reference to", file.getPath()))
    return error;
  return *bytes;
}

llvm::Expected<TensorData> TensorData::get(Attribute attribute) {
  Type anyType = getTensorTypeOf(attribute);
  if (llvm::Error error = checkType(anyType))
    return error;
  auto type = cast<RankedTensorType>(anyType);

  if (auto dense = dyn_cast<DenseElementsAttr>(attribute)) {
    if (isa<DenseStringElementsAttr>(dense) !=
        isa<StringType>(type.getElementType()))
      return createStringError(formatv("the values do not fit {0}", type));
    return Storage::read(dense);
  }
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attribute))
    return Storage::read(resource);
  if (auto array = dyn_cast<DenseArrayAttr>(attribute))
    return Storage::view(type, array.getRawData(), array.getSize(), nullptr);
  if (auto file = dyn_cast<FileDataAttr>(attribute)) {
    llvm::Expected<ArrayRef<char>> bytes = getReferencedBytes(file);
    if (!bytes)
      return bytes.takeError();
    return Storage::view(type, *bytes, type.getNumElements(), nullptr);
  }

  auto real = dyn_cast<FloatAttr>(attribute);
  uint64_t bits = (real ? real.getValue().bitcastToAPInt()
                        : cast<IntegerAttr>(attribute).getValue())
                      .getZExtValue();
  return fromBytes(type, {reinterpret_cast<const char *>(&bits),
                          Layout::of(type.getElementType()).getByteSize(1)});
}

llvm::Expected<TensorData> TensorData::get(Value value) {
  Attribute attribute;
  if (!value || !matchPattern(value, m_Constant(&attribute)))
    return createStringError("the value is not a constant");
  return get(attribute);
}

DenseElementsAttr onnx_ir::getDenseAttribute(RankedTensorType type,
                                             ArrayRef<char> bytes,
                                             size_t count) {
  Layout layout = Layout::of(type.getElementType());
  if (layout.kind == Layout::Kind::Bool && count != 0)
    return DenseElementsAttr::get(type, SmallVector<bool>(bytes));
  if (!layout.isPacked())
    return DenseElementsAttr::getFromRawBuffer(type, bytes);
  SmallVector<char> unpacked(count);
  for (size_t i = 0; i < count; ++i)
    unpacked[i] = static_cast<char>(layout.readPacked(bytes.data(), i));
  return DenseElementsAttr::getFromRawBuffer(type, unpacked);
}

TypedAttr TensorData::toAttribute(StringRef name) const {
  if (isa<StringType>(getElementType()))
    return DenseElementsAttr::get(type, storage ? storage->strings
                                                : ArrayRef<StringRef>());
  if (bytes.size() <= kMaxDenseBytes)
    return getDenseAttribute(type, bytes, Storage::getCount(*this));
  // The blob may have been released since.
  if (storage && storage->blob &&
      storage->blob->getBlob()->getData().data() == bytes.data())
    return DenseResourceElementsAttr::get(type, *storage->blob);
  return WeightFiles::get(type.getContext())
      .getResource(type, bytes, name, storage ? storage->owner : nullptr);
}
