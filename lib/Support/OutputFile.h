//===- OutputFile.h - An output that appears whole or not -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_SUPPORT_OUTPUTFILE_H
#define ONNX_IR_LIB_SUPPORT_OUTPUTFILE_H

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <memory>
#include <optional>

namespace mlir::onnx_ir {

/// Writes to a temporary file, which takes its place only on `commit`. Until
/// then an earlier file stays as it was, and may be mapped as an input. A link
/// is replaced, so that a planted one reaches no other file. Errors name the
/// path.
class OutputFile {
public:
  /// Whether `path` is written directly, since no file can replace it: "-" for
  /// the standard output, a pipe or a device.
  static bool isStream(llvm::StringRef path);

  /// A new file gets `permissions`, and an earlier one keeps its own. Neither
  /// gets more than `limit`.
  static llvm::Expected<std::unique_ptr<OutputFile>>
  create(llvm::StringRef path,
         llvm::sys::fs::perms permissions = llvm::sys::fs::all_read |
                                            llvm::sys::fs::all_write,
         llvm::sys::fs::perms limit = llvm::sys::fs::all_perms);
  /// Removes the temporary file, if it is still there.
  ~OutputFile();

  llvm::raw_ostream &getStream() { return *stream; }

  /// Says how many bytes will be written, which makes writing them faster.
  void reserve(uint64_t size);

  /// Fails if any write so far has.
  llvm::Error flush();
  llvm::Error commit();

private:
  std::string path;
  std::optional<llvm::sys::fs::TempFile> temporary;
  std::optional<llvm::raw_fd_ostream> stream;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_SUPPORT_OUTPUTFILE_H
