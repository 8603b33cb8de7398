//===- Npy.cpp - NumPy's format for one array -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-run/Npy.h"

#include "Codegen/Entry/Buffer.h"
#include "Dialect/TensorData/Layout.h"
#include "Import/Errors.h"
#include "onnx-ir/Dialect/Types.h"

#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using namespace mlir::onnx_ir::runner;
using llvm::Expected;

static constexpr StringLiteral kMagic = "\x93NUMPY";

static constexpr std::pair<StringLiteral, DataType> kTypeCodes[] = {
    {"b1", DataType::Bool},      {"i1", DataType::Int8},
    {"i2", DataType::Int16},     {"i4", DataType::Int32},
    {"i8", DataType::Int64},     {"u1", DataType::UInt8},
    {"u2", DataType::UInt16},    {"u4", DataType::UInt32},
    {"u8", DataType::UInt64},    {"f2", DataType::Float16},
    {"f4", DataType::Float32},   {"f8", DataType::Float64},
    {"c8", DataType::Complex64}, {"c16", DataType::Complex128}};

static std::string getTypeCode(Type element) {
  for (auto [code, dataType] : kTypeCodes)
    if (getDataType(element) == dataType)
      return code.str();
  return "V" + std::to_string(getElementSize(element));
}

/// Gives null for a code that stands for none.
static Type getElementType(StringRef code, MLIRContext *context,
                           Type opaqueType) {
  for (auto [known, dataType] : kTypeCodes)
    if (code == known)
      return getElementTypeForNumber(context, static_cast<int64_t>(dataType));
  // `ml_dtypes` calls this one type a float.
  if (code == "f1")
    return Float8E5M2Type::get(context);
  return opaqueType && code == getTypeCode(opaqueType) ? opaqueType : Type();
}

bool runner::isNpy(StringRef content) { return content.starts_with(kMagic); }

namespace {
struct Header {
  /// The byte order, and then the type's code: "<f4".
  StringRef description;
  bool isColumnMajor = false;
  SmallVector<int64_t> shape;
};
} // namespace

/// Parses "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }".
static std::optional<Header> parseHeader(StringRef text) {
  auto find = [&](StringRef key) { return text.split(key).second.ltrim(); };
  StringRef description = find("'descr':"), shape = find("'shape':");
  if (!description.consume_front("'") || !shape.consume_front("("))
    return std::nullopt;
  Header header;
  header.description = description.split('\'').first;
  header.isColumnMajor = find("'fortran_order':").starts_with("True");
  while (!shape.consume_front(")")) {
    if (header.shape.size() == kMaxRank || shape.starts_with("-") ||
        shape.consumeInteger(10, header.shape.emplace_back()))
      return std::nullopt;
    shape = shape.ltrim(", ");
  }
  return header;
}

static TensorData readElements(RankedTensorType type, const Header &header,
                               StringRef bytes) {
  Layout layout = Layout::of(type.getElementType());
  std::string swapped;
  if (header.description.starts_with(">")) {
    swapped = bytes;
    size_t width = layout.getAlignment();
    for (size_t i = 0; i < swapped.size(); i += width)
      std::reverse(&swapped[i], &swapped[i + width]);
    bytes = swapped;
  }
  TensorData data = readBuffer(type, bytes.data());
  if (!header.isColumnMajor || bytes.empty())
    return data;
  SmallVector<int64_t> strides;
  int64_t stride = 1;
  for (int64_t size : header.shape)
    strides.push_back(std::exchange(stride, stride * size));
  return data.takeStrided(header.shape, /*offset=*/0, strides);
}

Expected<TensorData> runner::readNpy(StringRef content, MLIRContext *context,
                                     Type opaqueType) {
  llvm::DataExtractor file(content, /*IsLittleEndian=*/true, /*AddressSize=*/0);
  uint64_t offset = kMagic.size();
  bool isFirstVersion = file.getU16(&offset) == 1;
  uint64_t length = file.getUnsigned(&offset, isFirstVersion ? 2 : 4);
  std::optional<Header> header = parseHeader(file.getBytes(&offset, length));
  if (!header)
    return makeError("its NumPy header is damaged, or describes records");

  Type element =
      getElementType(header->description.ltrim("<>|="), context, opaqueType);
  if (!element)
    return makeError("NumPy's element type '{0}' fits no input or output here",
                     header->description);
  uint64_t expected = getElementSize(element);
  for (uint64_t size : header->shape)
    expected = llvm::SaturatingMultiply(expected, size);
  auto type = RankedTensorType::get(header->shape, element);
  StringRef bytes = content.drop_front(offset);
  if (bytes.size() != expected)
    return makeError("{0} needs {1} bytes of data, but there are {2}", type,
                     expected, bytes.size());
  return readElements(type, *header, bytes);
}

llvm::Error runner::writeNpy(const TensorData &data, raw_ostream &os) {
  Expected<Buffer> buffer = Buffer::get(data);
  if (!buffer)
    return buffer.takeError();
  std::string header = "{'descr': '<" + getTypeCode(data.getElementType()) +
                       "', 'fortran_order': False, 'shape': (";
  for (int64_t size : data.getShape())
    header += std::to_string(size) + ", ";
  header += "), }";
  // The elements start at a multiple of 64 bytes.
  constexpr size_t kPrefixSize = kMagic.size() + 4;
  header.resize(
      llvm::alignTo(kPrefixSize + header.size() + 1, 64) - kPrefixSize, ' ');
  header.back() = '\n';

  llvm::support::endian::Writer writer(os, llvm::endianness::little);
  os << kMagic;
  writer.write<uint16_t>(/*version*/ 1);
  writer.write<uint16_t>(header.size());
  os << header;
  os << buffer->getBytes();
  return llvm::Error::success();
}
