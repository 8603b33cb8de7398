//===- Buffer.h - A tensor as compiled code sees it -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_RUN_BUFFER_H
#define ONNX_IR_TOOLS_ONNX_IR_RUN_BUFFER_H

#include "onnx-ir/Dialect/TensorData.h"

#include "llvm/Support/MemoryBuffer.h"

namespace mlir::onnx_ir::runner {

/// The elements of a tensor, aligned and in row-major order. As in a memref,
/// each takes at least a byte.
class Buffer {
public:
  /// Shares the storage of `data` where that has this form already.
  static llvm::Expected<Buffer> get(const TensorData &data);

  const char *getElements() const;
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

} // namespace mlir::onnx_ir::runner

#endif // ONNX_IR_TOOLS_ONNX_IR_RUN_BUFFER_H
