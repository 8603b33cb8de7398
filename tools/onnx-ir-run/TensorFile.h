//===- TensorFile.h - Tensors in .pb and .npy files -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_RUN_TENSORFILE_H
#define ONNX_IR_TOOLS_ONNX_IR_RUN_TENSORFILE_H

#include "onnx-ir/Dialect/TensorData.h"

namespace mlir::onnx_ir::runner {

struct NamedTensor {
  std::string name;
  TensorData data;
};

/// Reads a `TensorProto` or a NumPy array, told by its content. NumPy stores
/// the types that it lacks as plain bytes, which are read as `opaqueType`. The
/// error does not name the file.
llvm::Expected<NamedTensor> readTensorFile(StringRef path, MLIRContext *context,
                                           Type opaqueType);

/// Writes a NumPy array if `path` ends in ".npy", and else a `TensorProto`. The
/// error names the file.
llvm::Error writeTensorFile(StringRef path, const NamedTensor &tensor);

} // namespace mlir::onnx_ir::runner

#endif // ONNX_IR_TOOLS_ONNX_IR_RUN_TENSORFILE_H
