//===- Tensors.cpp - From ONNX's tensors to attributes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Tensors.h"

#include "Import/Errors.h"
#include "Import/Limits.h"
#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/TensorData.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Expected;
using proto::TensorProto;

static llvm::Error checkAmount(RankedTensorType type, int64_t expected,
                               int64_t found, StringRef unit) {
  if (expected == found)
    return llvm::Error::success();
  return makeError("{0} needs {1} {2}, but there are {3}", type, expected, unit,
                   found);
}

//===----------------------------------------------------------------------===//
// Typed fields
//===----------------------------------------------------------------------===//

/// The bits that an entry of a typed field holds. That is one element, but half
/// of a complex number, and a full byte of 2- or 4-bit elements.
static unsigned getEntryWidth(Type element) {
  if (auto complex = dyn_cast<ComplexType>(element))
    element = complex.getElementType();
  unsigned width = element.getIntOrFloatBitWidth();
  return 8 % width == 0 ? 8 : width;
}

/// Lays the low bits of the entries end to end, as raw data has them.
template <typename Entry>
static Expected<SmallVector<char>>
packEntries(const google::protobuf::RepeatedField<Entry> &entries,
            StringRef unit, RankedTensorType type, int64_t byteSize) {
  unsigned width = getEntryWidth(type.getElementType());
  int64_t count = width < 8 ? type.getNumElements() : byteSize / (width / 8);
  if (llvm::Error error = checkAmount(type, count, entries.size(), unit))
    return error;

  using Bits = std::conditional_t<sizeof(Entry) == 4, uint32_t, uint64_t>;
  bool isBoolean = type.getElementType().isInteger(1);
  SmallVector<char> bytes;
  bytes.reserve(byteSize);
  uint64_t pending = 0;
  unsigned numPending = 0;
  for (Entry entry : entries) {
    uint64_t bits = isBoolean ? entry != 0 : llvm::bit_cast<Bits>(entry);
    pending |= (bits & llvm::maskTrailingOnes<uint64_t>(width)) << numPending;
    for (numPending += width; numPending >= 8; numPending -= 8, pending >>= 8)
      bytes.push_back(static_cast<char>(pending));
  }
  if (numPending)
    bytes.push_back(static_cast<char>(pending));
  return bytes;
}

static Expected<SmallVector<char>> packTypedField(const TensorProto &tensor,
                                                  RankedTensorType type,
                                                  int64_t byteSize) {
  auto pack = [&](const auto &entries, StringRef unit) {
    return packEntries(entries, unit, type, byteSize);
  };
  switch (tensor.data_type()) {
  case TensorProto::FLOAT:
  case TensorProto::COMPLEX64:
    return pack(tensor.float_data(), "entries in float_data");
  case TensorProto::DOUBLE:
  case TensorProto::COMPLEX128:
    return pack(tensor.double_data(), "entries in double_data");
  case TensorProto::INT64:
    return pack(tensor.int64_data(), "entries in int64_data");
  case TensorProto::UINT32:
  case TensorProto::UINT64:
    return pack(tensor.uint64_data(), "entries in uint64_data");
  default:
    return pack(tensor.int32_data(), "entries in int32_data");
  }
}

static Expected<TypedAttr> importStrings(const TensorProto &tensor,
                                         RankedTensorType type) {
  SmallVector<StringRef> strings(tensor.string_data().begin(),
                                 tensor.string_data().end());
  if (llvm::Error error =
          checkAmount(type, type.getNumElements(), tensor.string_data_size(),
                      "entries in string_data"))
    return error;
  return TensorData::fromStrings(type, strings).toAttribute();
}

//===----------------------------------------------------------------------===//
// Dense tensors
//===----------------------------------------------------------------------===//

Expected<ArrayRef<char>> TensorImporter::openExternal(const TensorProto &tensor,
                                                      int64_t byteSize) {
  StringRef location;
  uint64_t offset = 0;
  uint64_t length = 0;
  for (const auto &entry : tensor.external_data()) {
    StringRef key = entry.key();
    StringRef value = entry.value();
    if (key == "location")
      location = value;
    else if ((key == "offset" && value.getAsInteger(10, offset)) ||
             (key == "length" && value.getAsInteger(10, length)))
      return makeError("the {0} of its external data must be a number of "
                       "bytes, but is {1}",
                       key, quoteName(value));
  }
  if (location.empty())
    return makeError("its data is external, but has no location");
  // As in ONNX Runtime, a length of 0 is the same as none.
  return externalData.open(location, offset, length ? length : byteSize);
}

Expected<TypedAttr> TensorImporter::import(const TensorProto &tensor,
                                           StringRef name) {
  if (tensor.has_segment())
    return makeError("a tensor that is split into segments is not supported");
  Expected<RankedTensorType> type =
      types.importStatic(asArray(tensor.dims()), tensor.data_type());
  if (!type)
    return type.takeError();
  if (tensor.data_type() == TensorProto::STRING)
    return importStrings(tensor, *type);
  std::optional<int64_t> byteSize = TensorData::getByteSize(*type);
  if (!byteSize)
    return makeError("the bytes of {0} cannot be counted in 64 bits", *type);

  ArrayRef<char> bytes = model.getRawData(tensor);
  SmallVector<char> packed;
  if (tensor.data_location() == TensorProto::EXTERNAL) {
    if (llvm::Error error = openExternal(tensor, *byteSize).moveInto(bytes))
      return error;
  } else if (bytes.empty()) {
    if (llvm::Error error =
            packTypedField(tensor, *type, *byteSize).moveInto(packed))
      return error;
    bytes = packed;
  }
  if (llvm::Error error =
          checkAmount(*type, *byteSize, static_cast<int64_t>(bytes.size()),
                      "bytes of data"))
    return error;
  return files.getAttribute(*type, bytes, name);
}

//===----------------------------------------------------------------------===//
// Sparse tensors
//===----------------------------------------------------------------------===//

/// The flat position of each value. `indices` has those, or coordinates.
static Expected<SmallVector<int64_t>>
getPositions(const TensorData &indices, int64_t count, RankedTensorType type) {
  bool isFlat = indices.getShape() == ArrayRef(count);
  if (!isFlat && indices.getShape() != ArrayRef({count, type.getRank()}))
    return makeError("its indices must have the shape [{0}] or [{0}, {1}], but "
                     "are {2}",
                     count, type.getRank(), indices.getType());
  Expected<SmallVector<int64_t>> entries = indices.getVector<int64_t>();
  if (!entries)
    return entries;

  int64_t numElements = type.getNumElements();
  ArrayRef<int64_t> limits = isFlat ? ArrayRef(numElements) : type.getShape();
  SmallVector<int64_t> positions(count, 0);
  const int64_t *entry = entries->begin();
  for (int64_t &position : positions) {
    for (int64_t limit : limits) {
      if (*entry < 0 || *entry >= limit)
        return makeError("its index {0} is outside of {1}", *entry, type);
      position = position * limit + *entry++;
    }
  }
  return positions;
}

static TensorData getZero(Type element) {
  auto type = RankedTensorType::get({1}, element);
  if (isa<StringType>(element))
    return TensorData::fromStrings(type, StringRef(""));
  return TensorData::fromBytes(
      type, SmallVector<char>(TensorData::getByteSize(type).value_or(0), 0));
}

llvm::Error TensorImporter::reserveDense(RankedTensorType type) {
  if (type.getNumElements() > kMaxDensifiedElements - densifiedElements)
    return makeError("with {0}, the sparse tensors pass the limit of {1} "
                     "elements when they are made dense",
                     type, kMaxDensifiedElements);
  densifiedElements += type.getNumElements();
  return llvm::Error::success();
}

Expected<TypedAttr>
TensorImporter::import(const proto::SparseTensorProto &sparse, StringRef name) {
  auto read = [&](const TensorProto &part) -> Expected<TensorData> {
    Expected<TypedAttr> attribute = import(part, name);
    if (!attribute)
      return attribute.takeError();
    return TensorData::get(*attribute);
  };
  Expected<RankedTensorType> type =
      types.importStatic(asArray(sparse.dims()), sparse.values().data_type());
  if (!type)
    return type.takeError();
  if (llvm::Error error = reserveDense(*type))
    return error;
  Expected<TensorData> values = read(sparse.values());
  if (!values)
    return addSubject("its values", values.takeError());
  TensorData zero = getZero(type->getElementType());
  int64_t count = values->size();
  if (count == 0)
    return zero.broadcastTo(type->getNumElements())
        .reshape(type->getShape())
        .toAttribute(name);

  Expected<TensorData> indices = read(sparse.indices());
  if (!indices)
    return addSubject("its indices", indices.takeError());
  auto positions = getPositions(*indices, count, *type);
  if (!positions)
    return positions.takeError();

  // Each element is one of the values, or else the zero after them.
  std::vector<int64_t> sources(type->getNumElements(), count);
  for (auto [source, position] : llvm::enumerate(*positions))
    sources[position] = static_cast<int64_t>(source);
  return TensorData::concatenate({values->reshape(count), zero}, 0)
      .take(type->getShape(), sources)
      .toAttribute(name);
}
