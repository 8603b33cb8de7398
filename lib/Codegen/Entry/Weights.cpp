//===- Weights.cpp - The constants of compiled code -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Weights.h"

#include "Codegen/Entry/Buffer.h"
#include "Dialect/TensorData/Layout.h"
#include "Dialect/WeightFiles.h"
#include "Support/BulkStream.h"

#include "llvm/Support/EndianStream.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

static constexpr uint64_t kHeaderSize =
    Weights::kFingerprintOffset + sizeof(uint64_t);
static_assert(Weights::kFingerprintOffset % sizeof(uint64_t) == 0);

uint64_t Weights::add(const TensorData &data) {
  uint64_t offset = std::max(size, kHeaderSize);
  offset = llvm::SaturatingAdd(offset, -offset % alignment);
  entries.push_back({data, offset});
  size = llvm::SaturatingMultiplyAdd<uint64_t>(
      data.size(), getElementSize(data.getElementType()), offset);
  return offset;
}

llvm::Error
Weights::read(function_ref<void(const Entry &, StringRef bytes)> visit) const {
  for (const Entry &entry : entries) {
    llvm::Expected<Buffer> buffer = Buffer::get(entry.data, llvm::Align(1));
    if (!buffer)
      return buffer.takeError();
    visit(entry, buffer->getBytes());
    ArrayRef<char> stored = entry.data.getBytes();
    WeightFiles::get(entry.data.getType().getContext())
        .dropPages({stored.data(), stored.size()});
  }
  return llvm::Error::success();
}

llvm::Expected<uint64_t> Weights::takeFingerprint() {
  SmallVector<uint64_t> words;
  if (llvm::Error error = read([&](const Entry &entry, StringRef bytes) {
        words.append({entry.offset, llvm::xxh3_64bits(bytes)});
      }))
    return error;
  fingerprint = llvm::xxh3_64bits(StringRef(
      reinterpret_cast<const char *>(words.data()), words.size_in_bytes()));
  return fingerprint;
}

llvm::Error Weights::write(raw_ostream &stream) const {
  BulkStream os(stream);
  os << kMagic;
  llvm::support::endian::write(os, fingerprint, order);
  uint64_t position = kHeaderSize;
  return read([&](const Entry &entry, StringRef bytes) {
    os.write_zeros(entry.offset - position);
    position = entry.offset + bytes.size();
    if (order == llvm::endianness::little) {
      os << bytes;
      return;
    }
    size_t width = Layout::of(entry.data.getElementType()).getAlignment();
    for (size_t start = 0; start < bytes.size(); start += width)
      for (char byte : llvm::reverse(bytes.substr(start, width)))
        os << byte;
  });
}
