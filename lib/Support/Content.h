//===- Content.h - What an output holds -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_SUPPORT_CONTENT_H
#define ONNX_IR_LIB_SUPPORT_CONTENT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace mlir::onnx_ir {

enum class Content : uint8_t {
  Model,
  ModelText,
  IrText,
  Bytecode,
  Report,
  Json,
  Dot,
  Weights,
  MachineCode,
  Header,
  CompiledWeights,
};

/// The content as messages call it: "an ONNX model".
llvm::StringRef describe(Content content);

/// Fails if the extension of `path` is known to stand for other content.
llvm::Error checkExtension(llvm::StringRef path, Content content);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_SUPPORT_CONTENT_H
