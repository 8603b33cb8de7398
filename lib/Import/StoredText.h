//===- StoredText.h - IR as text, for the parser ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_STOREDTEXT_H
#define ONNX_IR_LIB_IMPORT_STOREDTEXT_H

#include "llvm/Support/MemoryBuffer.h"

namespace mlir::onnx_ir {

/// A copy of `file` as MLIR's lexer needs it: with a terminating null, and no
/// byte order mark. It has the file's name without the folders, since the
/// parser puts that into locations.
std::unique_ptr<llvm::MemoryBuffer> copyForParser(llvm::MemoryBufferRef file);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_STOREDTEXT_H
