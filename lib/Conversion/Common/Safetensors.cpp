//===- Safetensors.cpp - Files of named tensors ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/Common/Safetensors.h"

#include "Dialect/TensorData/Layout.h"
#include "Dialect/WeightFiles.h"
#include "Import/Errors.h"
#include "onnx-ir/Dialect/Names.h"

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/EndianStream.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Expected;
namespace json = llvm::json;

/// A file is the length of its header, the header in JSON, and the data.
static constexpr size_t kLengthSize = sizeof(uint64_t);
static constexpr size_t kDataAlignment = 64;
/// The header holds entries, which hold lists.
static constexpr int kHeaderDepth = 3;

/// Empty for a type that the format lacks.
static std::string getDtype(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type);
      integer && integer.getWidth() >= 8)
    return (integer.isUnsigned() ? "U" : "I") +
           std::to_string(integer.getWidth());
  return TypeSwitch<Type, std::string>(type)
      .Case([](Float64Type) { return "F64"; })
      .Case([](Float32Type) { return "F32"; })
      .Case([](Float16Type) { return "F16"; })
      .Case([](BFloat16Type) { return "BF16"; })
      .Case([](Float8E4M3FNType) { return "F8_E4M3"; })
      .Case([](Float8E5M2Type) { return "F8_E5M2"; })
      .Default([](Type) { return ""; });
}

/// The entry of a tensor, without its place.
static json::Object describe(RankedTensorType type, int64_t byteSize) {
  std::string dtype = getDtype(type.getElementType());
  if (dtype.empty())
    return json::Object{{"dtype", "U8"}, {"shape", json::Array{byteSize}}};
  return json::Object{{"dtype", dtype},
                      {"shape", json::Array(type.getShape())}};
}

void onnx_ir::writeSafetensors(ArrayRef<StoredTensor> tensors,
                               raw_ostream &os) {
  // The format allows no gaps, so only their order can align the tensors.
  auto order = llvm::to_vector(llvm::make_pointer_range(tensors));
  llvm::sort(order, [](const StoredTensor *a, const StoredTensor *b) {
    size_t first = Layout::of(a->type.getElementType()).getAlignment();
    size_t second = Layout::of(b->type.getElementType()).getAlignment();
    return first != second ? first > second : a < b;
  });

  json::Object entries;
  int64_t offset = 0;
  for (const StoredTensor *tensor : order) {
    int64_t size = tensor->bytes.size();
    json::Object entry = describe(tensor->type, size);
    entry["data_offsets"] = json::Array{offset, offset + size};
    entries[tensor->name] = std::move(entry);
    offset += size;
  }
  std::string header = llvm::formatv("{0}", json::Value(std::move(entries)));
  header.resize(llvm::alignTo(kLengthSize + header.size(), kDataAlignment) -
                    kLengthSize,
                ' ');

  llvm::support::endian::write<uint64_t>(os, header.size(),
                                         llvm::endianness::little);
  os << header;
  for (const StoredTensor *tensor : order)
    os.write(tensor->bytes.data(), tensor->bytes.size());
}

/// LLVM's parser recurses without a bound.
static bool isNestedTooDeeply(StringRef text) {
  int64_t depth = 0;
  bool isInString = false;
  for (size_t i = 0; i < text.size() && depth <= kHeaderDepth; ++i) {
    char c = text[i];
    if (c == '"')
      isInString = !isInString;
    else if (isInString)
      i += c == '\\';
    else
      depth += (c == '{' || c == '[') - (c == '}' || c == ']');
  }
  return depth > kHeaderDepth;
}

Expected<SafetensorsFile> SafetensorsFile::open(StringRef path,
                                                MLIRContext *context) {
  Expected<llvm::MemoryBufferRef> buffer =
      WeightFiles::get(context).mapFile(path);
  if (!buffer)
    return addSubject("cannot read the file", buffer.takeError());
  StringRef content = buffer->getBuffer(), rest = content.substr(kLengthSize);
  if (content.size() < kLengthSize ||
      llvm::support::endian::read64le(content.data()) > rest.size())
    return makeError("it is no safetensors file, or is cut short");

  StringRef text =
      rest.take_front(llvm::support::endian::read64le(content.data()));
  if (isNestedTooDeeply(text))
    return makeError("its header is nested more than {0} deep", kHeaderDepth);
  Expected<json::Value> header = json::parse(text);
  if (!header)
    return addSubject("its header is not JSON", header.takeError());
  if (!header->getAsObject())
    return makeError("its header is not a JSON object");
  SafetensorsFile file;
  file.header = std::move(*header->getAsObject());
  file.data = rest.drop_front(text.size());
  return file;
}

Expected<TensorData> SafetensorsFile::get(StringRef name,
                                          RankedTensorType type) const {
  const json::Object *entry = header.getObject(name);
  if (!entry)
    return makeError("it has no tensor {0}", quoteName(name));
  std::optional<int64_t> size =
      type.hasStaticShape() ? TensorData::getByteSize(type) : std::nullopt;
  if (!size)
    return makeError("the weight {0} cannot have the type {1}", quoteName(name),
                     type);

  json::Object rest = *entry;
  json::Value place = std::move(rest["data_offsets"]);
  rest.erase("data_offsets");
  json::Value found = std::move(rest), expected = describe(type, *size);
  if (found != expected)
    return makeError("{0} must be {1}, but is {2}", quoteName(name), expected,
                     found);

  std::vector<uint64_t> range;
  json::Path::Root root;
  if (!json::fromJSON(place, range, root) || range.size() != 2 ||
      range[0] > range[1] || range[1] > data.size() ||
      range[1] - range[0] != static_cast<uint64_t>(*size))
    return makeError(
        "{0} must take {1} of the {2} bytes of data, but lies at {3}",
        quoteName(name), *size, data.size(), place);
  ArrayRef<char> bytes(data.data() + range[0], *size);
  return TensorData::get(
      WeightFiles::get(type.getContext()).getAttribute(type, bytes, name));
}
