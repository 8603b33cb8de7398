//===- ParsedModel.h - The two halves of importModel ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_PARSEDMODEL_H
#define ONNX_IR_LIB_IMPORT_PARSEDMODEL_H

#include "Dialect/WeightFiles.h"
#include "Proto/Model.h"
#include "onnx-ir/Import/Import.h"

namespace mlir::onnx_ir {

/// Reads a model that has a graph, from a file that `context` keeps.
llvm::Expected<proto::Model> parseModel(llvm::MemoryBufferRef file,
                                        MLIRContext *context);

/// Reports failures at `fileLoc`, and gives null.
OwningOpRef<ModuleOp> importParsed(const proto::Model &model,
                                   ExternalData &externalData,
                                   const ImportOptions &options,
                                   Location fileLoc);

/// Gives nothing for a pipe, which has no folder and cannot be read again.
StringRef getPathIfRegular(StringRef path);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_PARSEDMODEL_H
