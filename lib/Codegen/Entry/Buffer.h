//===- Buffer.h - Tensors as compiled code holds them -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_BUFFER_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_BUFFER_H

#include "onnx-ir/Dialect/TensorData.h"

#include "llvm/Support/MemoryBuffer.h"

namespace mlir::onnx_ir::codegen {

/// The elements of a tensor in row-major order. As in a memref, each takes at
/// least a byte.
class Buffer {
public:
  /// Shares the storage of `data` where that has this form already. By default
  /// it is aligned as its elements need.
  static llvm::Expected<Buffer> get(const TensorData &data,
                                    llvm::MaybeAlign alignment = std::nullopt);

  StringRef getBytes() const;
  ArrayRef<int64_t> getShape() const { return data.getShape(); }

private:
  explicit Buffer(TensorData data) : data(std::move(data)) {}

  TensorData data;
  std::unique_ptr<llvm::WritableMemoryBuffer> copy;
};

/// The bytes that an element takes in a buffer.
size_t getElementSize(Type elementType);

/// Copies a buffer's elements into a tensor of a static type.
TensorData readBuffer(RankedTensorType type, const char *elements);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_BUFFER_H
