//===- StoredText.cpp - IR as text, for the parser ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/StoredText.h"

#include "Proto/FileKind.h"

#include "llvm/Support/Path.h"

std::unique_ptr<llvm::MemoryBuffer>
mlir::onnx_ir::copyForParser(llvm::MemoryBufferRef file) {
  return llvm::MemoryBuffer::getMemBufferCopy(
      proto::dropByteOrderMark(file.getBuffer()),
      llvm::sys::path::filename(file.getBufferIdentifier()));
}
