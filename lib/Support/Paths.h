//===- Paths.h - Kinds of path ----------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_SUPPORT_PATHS_H
#define ONNX_IR_LIB_SUPPORT_PATHS_H

#include "llvm/ADT/SmallString.h"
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

inline llvm::StringRef getFolder(llvm::StringRef path) {
  llvm::StringRef parent = llvm::sys::path::parent_path(path);
  return parent.empty() ? "." : parent;
}

/// Whether both paths are one name in one folder, which need not list it yet.
inline bool isSameEntry(llvm::StringRef a, llvm::StringRef b) {
  return llvm::sys::path::filename(a) == llvm::sys::path::filename(b) &&
         llvm::sys::fs::equivalent(getFolder(a), getFolder(b));
}

/// Whether an `OutputFile` at `output` changes what `file` holds. One that
/// replaces a link to the file, hard or symbolic, does not.
inline bool wouldReplace(llvm::StringRef output, llvm::StringRef file) {
  llvm::SmallString<256> real;
  if (!llvm::sys::fs::is_regular_file(file) ||
      !llvm::sys::fs::equivalent(output, file) ||
      llvm::sys::fs::real_path(file, real))
    return false;
  return namesDescriptor(output) || isSameEntry(output, file) ||
         isSameEntry(output, real);
}

/// Whether two outputs end up in one place. "-" is the standard output, and a
/// device such as /dev/null takes any number.
inline bool isSameOutput(llvm::StringRef a, llvm::StringRef b) {
  for (llvm::StringRef *path : {&a, &b})
    if (*path == "-")
      *path = "/dev/stdout";
  return llvm::sys::fs::get_file_type(a) !=
             llvm::sys::fs::file_type::character_file &&
         (isSameEntry(a, b) || llvm::sys::fs::equivalent(a, b));
}

/// The most that a new file may allow if it holds what `source` does. As with
/// `cp`, a copy is open to no one to whom the original is closed.
inline llvm::sys::fs::perms getPermissionsOfCopy(llvm::StringRef source) {
  namespace fs = llvm::sys::fs;
  fs::perms allowed = fs::all_read | fs::all_write;
  fs::file_status status;
  if (fs::status(source, status) || !fs::is_regular_file(status))
    return allowed;
  if (!(status.permissions() & fs::group_read))
    allowed &= ~fs::group_all;
  if (!(status.permissions() & fs::others_read))
    allowed &= ~fs::others_all;
  return allowed;
}

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_SUPPORT_PATHS_H
