//===- DialectImpl.h - The state of the dialect -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_DIALECTIMPL_H
#define ONNX_IR_LIB_DIALECT_DIALECTIMPL_H

#include "Dialect/WeightFiles.h"
#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dims/Dim.h"

namespace mlir::onnx_ir {

struct OnnxIRDialect::Impl {
  DimContext dims;
  WeightFiles weightFiles;
  DenseMap<OperationName, const OpSignature *> signatures;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_DIALECTIMPL_H
