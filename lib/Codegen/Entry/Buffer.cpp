//===- Buffer.cpp - Tensors as compiled code holds them -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Buffer.h"

#include "Dialect/TensorData/Layout.h"
#include "Import/Errors.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

size_t codegen::getElementSize(Type elementType) {
  return Layout::of(elementType).getByteSize(1);
}

/// Whether some bits of an element's byte are not the element's.
static bool isBelowByte(Layout layout) {
  return layout.isPacked() || layout.kind == Layout::Kind::Bool;
}

static void unpack(const TensorData &data, char *out) {
  Layout layout = Layout::of(data.getElementType());
  ArrayRef<char> bytes = data.getBytes();
  if (!isBelowByte(layout)) {
    for (int64_t i = 0, e = data.isSplat() ? data.size() : 1; i < e; ++i)
      out = llvm::copy(bytes, out);
    return;
  }
  for (int64_t i = 0, e = data.size(); i < e; ++i) {
    size_t index = data.isSplat() ? 0 : i;
    out[i] = static_cast<char>(layout.isPacked()
                                   ? layout.readPacked(bytes.data(), index)
                                   : bytes[index] != 0);
  }
}

llvm::Expected<Buffer> Buffer::get(const TensorData &data,
                                   llvm::MaybeAlign alignment) {
  Layout layout = Layout::of(data.getElementType());
  Buffer buffer(data);
  if (data.size() != 0 && !data.isSplat() && !isBelowByte(layout) &&
      isAddrAligned(alignment.value_or(llvm::Align(layout.getAlignment())),
                    data.getBytes().data()))
    return buffer;

  buffer.copy = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      llvm::SaturatingMultiply<size_t>(data.size(),
                                       getElementSize(data.getElementType())),
      "", llvm::Align(64));
  if (!buffer.copy)
    return makeError("there is not enough memory for {0}", data.getType());
  unpack(data, buffer.copy->getBufferStart());
  return buffer;
}

StringRef Buffer::getBytes() const {
  return copy ? copy->MemoryBuffer::getBuffer()
              : StringRef(data.getBytes().data(), data.getBytes().size());
}

TensorData codegen::readBuffer(RankedTensorType type, const char *elements) {
  Layout layout = Layout::of(type.getElementType());
  size_t count =
      llvm::is_contained(type.getShape(), 0) ? 0 : type.getNumElements();
  if (!isBelowByte(layout))
    return TensorData::fromBytes(type, {elements, layout.getByteSize(count)});

  SmallVector<char> bytes(layout.getByteSize(count), 0);
  for (size_t i = 0; i < count; ++i) {
    if (layout.isPacked())
      layout.writePacked(bytes.data(), i, elements[i]);
    else
      bytes[i] = static_cast<char>(elements[i] & 1);
  }
  return TensorData::fromBytes(type, bytes);
}
