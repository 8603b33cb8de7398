//===- Tensors.h - From ONNX's tensors to attributes ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_TENSORS_H
#define ONNX_IR_LIB_IMPORT_TENSORS_H

#include "Dialect/WeightFiles.h"
#include "Import/Types.h"
#include "Proto/Model.h"

namespace mlir::onnx_ir {

template <typename T>
ArrayRef<T> asArray(const google::protobuf::RepeatedField<T> &list) {
  return {list.data(), static_cast<size_t>(list.size())};
}

/// Imports tensors from raw data, typed fields or external files. The `name` is
/// for the resource that a large tensor becomes; an error does not hold it.
class TensorImporter {
public:
  TensorImporter(const proto::Model &model, TypeImporter &types,
                 WeightFiles &files, ExternalData &externalData)
      : model(model), types(types), files(files), externalData(externalData) {}

  llvm::Expected<TypedAttr> import(const proto::TensorProto &tensor,
                                   StringRef name);
  /// Makes the tensor dense.
  llvm::Expected<TypedAttr> import(const proto::SparseTensorProto &sparse,
                                   StringRef name);

  llvm::Expected<ArrayRef<char>> openExternal(const proto::TensorProto &tensor,
                                              int64_t byteSize);

private:
  llvm::Error reserveDense(RankedTensorType type);

  const proto::Model &model;
  TypeImporter &types;
  WeightFiles &files;
  ExternalData &externalData;
  int64_t densifiedElements = 0;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_TENSORS_H
