//===- Weights.h - The constants of compiled code ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_WEIGHTS_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_WEIGHTS_H

#include "onnx-ir/Dialect/TensorData.h"

namespace mlir::onnx_ir::codegen {

/// All constants of a model in one row of bytes: a header, and then each as a
/// `Buffer` has it. Nothing is copied until they are written.
class Weights {
public:
  /// The header is `kMagic`, and then the fingerprint.
  static constexpr StringLiteral kMagic =
      "\x89onnx-ir weights\r\n\x1a\nv001\xff\xfe\xfd\xfc\xfb\xfa\xf9\xf8";
  static constexpr uint64_t kFingerprintOffset = kMagic.size();

  Weights(uint64_t alignment, llvm::endianness order)
      : alignment(alignment), order(order) {}

  /// Gives the offset of `data`.
  uint64_t add(const TensorData &data);
  /// It saturates, and is 0 where there are no constants.
  uint64_t getSize() const { return size; }

  /// Reads all constants, and gives a number that tells them from others.
  llvm::Expected<uint64_t> takeFingerprint();

  llvm::Error write(raw_ostream &os) const;

private:
  struct Entry {
    TensorData data;
    uint64_t offset;
  };
  llvm::Error
  read(function_ref<void(const Entry &, StringRef bytes)> visit) const;

  uint64_t alignment;
  llvm::endianness order;
  std::vector<Entry> entries;
  uint64_t size = 0, fingerprint = 0;
};

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_WEIGHTS_H
