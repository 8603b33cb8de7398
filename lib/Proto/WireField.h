//===- WireField.h - One field of an encoded message ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_PROTO_WIREFIELD_H
#define ONNX_IR_LIB_PROTO_WIREFIELD_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace mlir::onnx_ir::proto {

/// Where the parts of a field lie, found without reading its payload.
struct WireField {
  enum class Status { Valid, CutOff, Malformed };

  /// Finds the field with which `bytes` start.
  static WireField scan(llvm::StringRef bytes);

  bool isLengthDelimited() const { return !lengthPrefix.empty(); }

  Status status = Status::Malformed;
  int number = 0;
  /// The encoded length of a string, a message or a packed list.
  llvm::StringRef lengthPrefix;
  /// The last part of the field. If that is cut off, what there is of it.
  llvm::StringRef payload;
  /// The size that the payload should have, or 0 if the field ends before that
  /// is told.
  uint64_t declaredSize = 0;
};

} // namespace mlir::onnx_ir::proto

#endif // ONNX_IR_LIB_PROTO_WIREFIELD_H
