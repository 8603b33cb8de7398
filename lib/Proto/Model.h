//===- Model.h - An ONNX model as messages ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_PROTO_MODEL_H
#define ONNX_IR_LIB_PROTO_MODEL_H

#include "Proto/onnx_ir_model.pb.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

#include <memory>

namespace mlir::onnx_ir::proto {

/// A `ModelProto` on an arena, whose tensors may borrow their raw data.
///
/// A borrowing tensor has an empty `raw_data` field, so read every tensor
/// through `getRawData`. The bytes are tied to the message's address: a copy of
/// the message lacks them, and `clear_raw_data` drops them.
class Model {
public:
  Model();

  ModelProto &getProto() { return *root; }
  const ModelProto &getProto() const { return *root; }

  /// Makes `bytes` the raw data of `tensor`, which is part of this model. They
  /// are neither copied nor read, and must outlive the model.
  void borrowRawData(TensorProto &tensor, llvm::ArrayRef<char> bytes);

  /// The bytes that `tensor` borrows, or none if it has its own.
  llvm::ArrayRef<char> getBorrowedData(const TensorProto &tensor) const;

  /// The raw data of `tensor`, whether its own or borrowed. It is not aligned.
  llvm::ArrayRef<char> getRawData(const TensorProto &tensor) const;

private:
  std::unique_ptr<google::protobuf::Arena> arena;
  ModelProto *root;
  llvm::DenseMap<const TensorProto *, llvm::ArrayRef<char>> borrowed;
};

} // namespace mlir::onnx_ir::proto

#endif // ONNX_IR_LIB_PROTO_MODEL_H
