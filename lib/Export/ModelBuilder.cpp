//===- ModelBuilder.cpp - Types, tensors and attributes as protos ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/ModelBuilder.h"

#include "Dialect/TensorData/Layout.h"
#include "Export/Opsets.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;
using proto::AttributeProto;

/// A smaller tensor always stays in the model's own file, where other tools'
/// shape inference can read it.
static constexpr size_t kLargeTensorSize = 1024;

ModelBuilder::ModelBuilder(TypeRange inputs) {
  for (Type type : inputs) {
    mapDims(type, [&](Dim dim) {
      if (dim.isSymbol() && inputDimNames.insert(dim.getSymbolName()).second)
        dimParams[dim] = dim.getSymbolName();
      return dim;
    });
  }
}

void ModelBuilder::requireIrVersion(int64_t version) {
  proto::ModelProto &root = model.getProto();
  root.set_ir_version(std::max(root.ir_version(), version));
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

int32_t ModelBuilder::writeElementType(Type elementType) {
  DataType dataType = *getDataType(elementType);
  requireIrVersion(getFirstIrVersion(dataType));
  return static_cast<int32_t>(dataType);
}

const std::string &ModelBuilder::getDimParam(Dim dim) {
  std::string &text = dimParams[dim];
  if (!text.empty())
    return text;
  text = dim.str(DimSyntax::Python);
  // An input's axis may be named "n + 1" without being that.
  while (inputDimNames.contains(text))
    text = "(" + text + ")";
  return text;
}

bool ModelBuilder::followsFromInputs(Dim size) const {
  bool follows = !size.isUnknown();
  size.walkSymbols([&](Dim symbol) {
    follows &= inputDimNames.contains(symbol.getSymbolName());
  });
  return follows;
}

void ModelBuilder::nameSize(Dim size, StringRef name) {
  if (!size.isUnknown())
    dimParams[size] = name;
}

bool ModelBuilder::canWrite(Type type) {
  return TypeSwitch<Type, bool>(type)
      .Case<SequenceType, OptionalType>(
          [](auto container) { return canWrite(container.getElementType()); })
      .Case([](MapType map) {
        return getDataType(map.getKeyType()) && canWrite(map.getValueType());
      })
      .Case([](TensorType tensor) {
        return getDataType(tensor.getElementType()).has_value();
      })
      .Default(false);
}

void ModelBuilder::writeType(Type type, proto::TypeProto &result) {
  if (auto sequence = dyn_cast<SequenceType>(type))
    return writeType(sequence.getElementType(),
                     *result.mutable_sequence_type()->mutable_elem_type());
  if (auto optional = dyn_cast<OptionalType>(type)) {
    requireIrVersion(8);
    return writeType(optional.getElementType(),
                     *result.mutable_optional_type()->mutable_elem_type());
  }
  if (auto map = dyn_cast<MapType>(type)) {
    result.mutable_map_type()->set_key_type(writeElementType(map.getKeyType()));
    return writeType(map.getValueType(),
                     *result.mutable_map_type()->mutable_value_type());
  }

  proto::TypeProto::Tensor &tensor = *result.mutable_tensor_type();
  tensor.set_elem_type(writeElementType(getKnownElementType(type)));
  std::optional<Shape> shape = getShape(type);
  if (!shape)
    return;
  proto::TensorShapeProto &sizes = *tensor.mutable_shape();
  for (Dim dim : *shape) {
    proto::TensorShapeProto::Dimension &size = *sizes.add_dim();
    if (std::optional<int64_t> constant = dim.getConstant())
      size.set_dim_value(*constant);
    else if (!dim.isUnknown())
      size.set_dim_param(getDimParam(dim));
  }
}

void ModelBuilder::shareType(Type type, proto::ValueInfoProto &value) {
  // The arena owns every message, so one may have several parents.
  proto::TypeProto *&shared = sharedTypes[type];
  if (shared)
    return value.unsafe_arena_set_allocated_type(shared);
  shared = value.mutable_type();
  writeType(type, *shared);
}

//===----------------------------------------------------------------------===//
// Tensors
//===----------------------------------------------------------------------===//

uint64_t onnx_ir::getWrittenSize(const TensorData &data) {
  if (!isa<StringType>(data.getElementType()))
    return TensorData::getByteSize(data.getType()).value_or(INT64_MAX);
  // Each string also has a tag and a length.
  TensorData stored = data.isSplat() ? data.reshape({}) : data;
  uint64_t size = 0;
  for (StringRef text : cantFail(stored.getVector<StringRef>()))
    size += text.size() + 2;
  return data.isSplat() ? llvm::SaturatingMultiply<uint64_t>(size, data.size())
                        : size;
}

/// The memory that writing out a splat takes, or 0 if that is little.
static uint64_t getExpansionCost(const TensorData &splat) {
  constexpr uint64_t kBytesPerString = 64;
  uint64_t cost = getWrittenSize(splat);
  if (isa<StringType>(splat.getElementType()))
    cost = llvm::SaturatingMultiplyAdd<uint64_t>(splat.size(), kBytesPerString,
                                                 cost);
  return cost > kMaxStoredSplatSize ? cost : 0;
}

bool ModelBuilder::canExpand(const TensorData &splat) const {
  return getExpansionCost(splat) <= roomForSplats;
}

/// The bytes of all elements of a splat.
static std::string expandSplat(const TensorData &data) {
  ArrayRef<char> element = data.getBytes();
  Layout layout = Layout::of(data.getElementType());
  // Eight elements fill whole bytes at any width.
  auto getRun = [&](size_t count) {
    std::string bytes(layout.getByteSize(count), '\0');
    for (size_t i : llvm::seq(count)) {
      if (layout.isPacked())
        layout.writePacked(bytes.data(), i, element.front());
      else
        llvm::copy(element, &bytes[layout.getByteSize(i)]);
    }
    return bytes;
  };
  std::string bytes = getRun(8);
  size_t size = data.size() / 8 * bytes.size();
  bytes.reserve(getWrittenSize(data));
  while (bytes.size() < size)
    bytes.append(bytes, 0, size - bytes.size());
  bytes.resize(size);
  bytes += getRun(data.size() % 8);
  return bytes;
}

Error ModelBuilder::writeTensor(const TensorData &data,
                                proto::TensorProto &result) {
  if (data.isSplat()) {
    if (!canExpand(data))
      return llvm::createStringError(
          llvm::formatv("the splat of {0} would have to be written out, in "
                        "more than {1} bytes with the model's other splats",
                        data.getType(), kMaxExpandedSplatSize));
    roomForSplats -= getExpansionCost(data);
  }
  result.mutable_dims()->Add(data.getShape().begin(), data.getShape().end());
  result.set_data_type(writeElementType(data.getElementType()));

  if (isa<StringType>(data.getElementType())) {
    for (StringRef text : cantFail(data.getVector<StringRef>()))
      result.add_string_data(text.data(), text.size());
    return Error::success();
  }

  ArrayRef<char> bytes = data.getBytes();
  if (data.isSplat())
    result.set_raw_data(expandSplat(data));
  else if (bytes.size() < kLargeTensorSize)
    result.set_raw_data(std::string(bytes.begin(), bytes.end()));
  else
    model.borrowRawData(result, lenders.emplace_back(data).getBytes());
  return Error::success();
}

Error ModelBuilder::writeTensor(Attribute value, proto::TensorProto &result) {
  llvm::Expected<TensorData> data = TensorData::get(value);
  return data ? writeTensor(*data, result) : data.takeError();
}

Error ModelBuilder::writeWeight(const TensorData &data,
                                proto::TensorProto &result) {
  Error error = writeTensor(data, result);
  if (model.getRawData(result).size() >= kLargeTensorSize)
    weights.push_back(&result);
  return error;
}

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

static bool isWritableType(Attribute value) {
  auto type = dyn_cast<TypeAttr>(value);
  return type && ModelBuilder::canWrite(type.getValue());
}

Error ModelBuilder::writeList(ArrayAttr values, AttributeProto &result) {
  if (llvm::all_of(values, llvm::IsaPred<StringAttr>)) {
    result.set_type(AttributeProto::STRINGS);
    for (StringRef text : values.getAsValueRange<StringAttr>())
      result.add_strings(text.data(), text.size());
  } else if (llvm::all_of(values, isWritableType)) {
    result.set_type(AttributeProto::TYPE_PROTOS);
    for (Type type : values.getAsValueRange<TypeAttr>())
      writeType(type, *result.add_type_protos());
  } else {
    result.set_type(AttributeProto::TENSORS);
    for (Attribute value : values)
      if (Error error = writeTensor(value, *result.add_tensors()))
        return error;
  }
  return Error::success();
}

Error ModelBuilder::writeAttribute(Attribute value, AttributeProto &result) {
  if (auto values = dyn_cast<ArrayAttr>(value))
    return writeList(values, result);
  if (auto integer = dyn_cast<IntegerAttr>(value)) {
    const APInt &bits = integer.getValue();
    bool isSigned =
        bits.getBitWidth() > 1 && !integer.getType().isUnsignedInteger();
    result.set_type(AttributeProto::INT);
    result.set_i(APSInt(bits, !isSigned).extOrTrunc(64).getSExtValue());
  } else if (auto real = dyn_cast<FloatAttr>(value)) {
    result.set_type(AttributeProto::FLOAT);
    result.set_f(static_cast<float>(real.getValueAsDouble()));
  } else if (auto text = dyn_cast<StringAttr>(value)) {
    result.set_type(AttributeProto::STRING);
    result.set_s(text.str());
  } else if (auto integers = dyn_cast<DenseI64ArrayAttr>(value)) {
    result.set_type(AttributeProto::INTS);
    result.mutable_ints()->Add(integers.asArrayRef().begin(),
                               integers.asArrayRef().end());
  } else if (auto reals = dyn_cast<DenseF32ArrayAttr>(value)) {
    result.set_type(AttributeProto::FLOATS);
    result.mutable_floats()->Add(reals.asArrayRef().begin(),
                                 reals.asArrayRef().end());
  } else if (isWritableType(value)) {
    result.set_type(AttributeProto::TYPE_PROTO);
    writeType(cast<TypeAttr>(value).getValue(), *result.mutable_tp());
  } else {
    result.set_type(AttributeProto::TENSOR);
    return writeTensor(value, *result.mutable_t());
  }
  return Error::success();
}
