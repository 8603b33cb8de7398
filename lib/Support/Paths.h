//===- Paths.h - Kinds of path ----------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_SUPPORT_PATHS_H
#define ONNX_IR_LIB_SUPPORT_PATHS_H

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mlir::onnx_ir {

/// Whether `path` is like /dev/stdin or /dev/fd/3. That may lead to a regular
/// file, but says nothing of its folder, and means another in the next process.
inline bool namesDescriptor(llvm::StringRef path) {
  llvm::StringRef folder = llvm::sys::path::parent_path(path);
  return (folder == "/dev" || folder == "/dev/fd" ||
          folder.starts_with("/proc/")) &&
         llvm::sys::fs::is_symlink_file(path);
}

/// Whether `path` names a regular file by its place in a folder.
inline bool isFileInFolder(llvm::StringRef path) {
  return llvm::sys::fs::is_regular_file(path) && !namesDescriptor(path);
}

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_SUPPORT_PATHS_H
