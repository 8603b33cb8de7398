//===- Npy.h - NumPy's format for one array ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_RUN_NPY_H
#define ONNX_IR_TOOLS_ONNX_IR_RUN_NPY_H

#include "onnx-ir/Dialect/TensorData.h"

namespace mlir::onnx_ir::runner {

bool isNpy(StringRef content);

/// Elements of a type that NumPy lacks are read as `opaqueType`, if it is one
/// of their size.
llvm::Expected<TensorData> readNpy(StringRef content, MLIRContext *context,
                                   Type opaqueType);

/// Writes the types that NumPy lacks as `ml_dtypes` lays them out.
llvm::Error writeNpy(const TensorData &data, raw_ostream &os);

} // namespace mlir::onnx_ir::runner

#endif // ONNX_IR_TOOLS_ONNX_IR_RUN_NPY_H
