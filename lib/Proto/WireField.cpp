//===- WireField.cpp - One field of an encoded message --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Proto/WireField.h"

#include "llvm/Support/LEB128.h"

using namespace mlir::onnx_ir::proto;

namespace {
/// The low bits of a tag. The others are groups, which ONNX does not use.
enum WireType { Varint = 0, Fixed64 = 1, LengthDelimited = 2, Fixed32 = 5 };
} // namespace

constexpr unsigned kWireTypeBits = 3;
constexpr size_t kMaxVarintSize = 10;

/// Takes a varint off the front of `bytes`.
static WireField::Status consumeVarint(llvm::StringRef &bytes,
                                       uint64_t &value) {
  llvm::StringRef head = bytes.take_front(kMaxVarintSize);
  unsigned size = 0;
  const char *error = nullptr;
  value =
      llvm::decodeULEB128(head.bytes_begin(), &size, head.bytes_end(), &error);
  if (error)
    return head.size() < kMaxVarintSize ? WireField::Status::CutOff
                                        : WireField::Status::Malformed;
  bytes = bytes.drop_front(size);
  return WireField::Status::Valid;
}

WireField WireField::scan(llvm::StringRef bytes) {
  uint64_t tag = 0;
  WireField field;
  field.status = consumeVarint(bytes, tag);
  if (field.status != Status::Valid)
    return field;
  if (tag > UINT32_MAX || tag >> kWireTypeBits == 0)
    return {};
  field.number = static_cast<int>(tag >> kWireTypeBits);

  llvm::StringRef afterTag = bytes;
  uint64_t value = 0;
  switch (tag & ((1 << kWireTypeBits) - 1)) {
  case Varint:
    field.status = consumeVarint(bytes, value);
    field.payload = afterTag.drop_back(bytes.size());
    return field;
  case Fixed64:
    value = sizeof(uint64_t);
    break;
  case Fixed32:
    value = sizeof(uint32_t);
    break;
  case LengthDelimited:
    field.status = consumeVarint(bytes, value);
    if (field.status != Status::Valid)
      return field;
    field.lengthPrefix = afterTag.drop_back(bytes.size());
    break;
  default:
    return {};
  }
  field.declaredSize = value;
  field.payload = bytes.take_front(value);
  if (value > bytes.size())
    field.status = Status::CutOff;
  return field;
}
