//===- Files.h - Puts a model and its weights into files --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_FILES_H
#define ONNX_IR_LIB_EXPORT_FILES_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::onnx_ir {
class ModelBuilder;
class WeightFiles;
struct ExportOptions;

/// Writes `path`, and `path.data` if that is asked for or the model is too
/// large without. No file is replaced until both are complete, and none of
/// `inputs` that a model which stays refers to.
llvm::Error writeToFiles(ModelBuilder &builder, StringRef path,
                         const WeightFiles &inputs,
                         const ExportOptions &options);

llvm::Error writeToStream(ModelBuilder &builder, raw_ostream &os,
                          const ExportOptions &options);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_FILES_H
