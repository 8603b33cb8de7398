//===- FileKind.h - What a file holds, by its first bytes -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_PROTO_FILEKIND_H
#define ONNX_IR_LIB_PROTO_FILEKIND_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <optional>

namespace mlir::onnx_ir::proto {

/// Whether `file` is for `readModel` and not for MLIR's parser. That includes
/// the files that are mistaken for models, which `readModel` explains.
bool isForModelReader(llvm::MemoryBufferRef file);

/// Says what `content` is, if it is a kind of file that is mistaken for a
/// model: "a zip archive".
std::optional<llvm::StringRef> describeWrongFile(llvm::StringRef content);

/// Whether `content` starts like text.
bool isText(llvm::StringRef content);

/// Whether `file` is in protobuf's text format, by its first field or its name.
bool isTextFormat(llvm::MemoryBufferRef file);

/// `content` without the mark that some editors put before UTF-8 text.
llvm::StringRef dropByteOrderMark(llvm::StringRef content);

} // namespace mlir::onnx_ir::proto

#endif // ONNX_IR_LIB_PROTO_FILEKIND_H
