//===- Ports.h - Binds files to the inputs of a model -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_RUN_PORTS_H
#define ONNX_IR_TOOLS_ONNX_IR_RUN_PORTS_H

#include "Codegen/Entry/Signature.h"

namespace mlir::onnx_ir::runner {

/// Gives a value for each of `inputs`: that of a file, or else that in
/// `weightsFile`, which may be empty, or else its default. Each of `files` is a
/// path, with or without "NAME=" before it.
FailureOr<SmallVector<TensorData>> bindInputs(ModuleOp module,
                                              ArrayRef<codegen::Port> inputs,
                                              ArrayRef<std::string> files,
                                              StringRef weightsFile);

} // namespace mlir::onnx_ir::runner

#endif // ONNX_IR_TOOLS_ONNX_IR_RUN_PORTS_H
