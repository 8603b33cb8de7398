//===- Errors.h - Causes of a failed import ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_ERRORS_H
#define ONNX_IR_LIB_IMPORT_ERRORS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::onnx_ir {

template <typename... Args>
llvm::Error makeError(const char *format, Args &&...args) {
  return llvm::createStringError(
      llvm::formatv(format, std::forward<Args>(args)...).str());
}

/// Puts what an error is about before its message.
inline llvm::Error addSubject(const llvm::Twine &subject, llvm::Error error) {
  return llvm::createStringError(subject + ": " + toString(std::move(error)));
}

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_ERRORS_H
