//===- Storage.h - What a TensorData keeps alive ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_TENSORDATA_STORAGE_H
#define ONNX_IR_LIB_DIALECT_TENSORDATA_STORAGE_H

#include "Dialect/TensorData/Layout.h"
#include "onnx-ir/Dialect/TensorData.h"

#include "mlir/IR/DialectResourceBlobManager.h"

namespace mlir::onnx_ir {

/// A tensor whose bytes the context owns needs none.
struct TensorData::Storage {
  /// A tensor of `count` stored elements, which are all of them or one for all.
  static TensorData view(RankedTensorType type, ArrayRef<char> bytes,
                         size_t count, std::shared_ptr<const Storage> storage);
  /// Likewise in new memory, which `fill` writes. Packed elements start as 0.
  static TensorData build(RankedTensorType type, size_t count,
                          function_ref<void(char *)> fill);

  static TensorData read(DenseElementsAttr dense);
  static llvm::Expected<TensorData> read(DenseResourceElementsAttr resource);

  /// The stored elements, as `Layout` describes them, and their number.
  static const char *getElements(const TensorData &data);
  static size_t getCount(const TensorData &data) {
    return data.splat ? 1 : data.size();
  }

  std::shared_ptr<const void> owner;
  /// The blob that held the bytes when they were read.
  std::optional<DenseResourceElementsHandle> blob;
  /// They belong to the context.
  ArrayRef<StringRef> strings;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_TENSORDATA_STORAGE_H
