//===- Linker.h - Makes a shared library ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_COMPILE_LINKER_H
#define ONNX_IR_TOOLS_ONNX_IR_COMPILE_LINKER_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

namespace mlir::onnx_ir {

/// Has a C compiler link an object, in a hidden folder beside the library. The
/// library appears whole or not at all.
class Linker {
public:
  explicit Linker(StringRef library) : library(library) {}
  ~Linker();

  /// `command` is split into words as a shell would do.
  llvm::Error prepare(StringRef command);
  /// Where the object must be for `link`.
  std::string getObjectPath() const { return folder + "/model.o"; }

  llvm::Error link(bool usesOpenMp, llvm::sys::fs::perms permissions);

private:
  std::string library, folder;
  std::vector<std::string> words;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TOOLS_ONNX_IR_COMPILE_LINKER_H
