//===- Jit.h - Loads compiled code ------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_RUN_JIT_H
#define ONNX_IR_TOOLS_ONNX_IR_RUN_JIT_H

#include "onnx-ir-run/Runtime.h"

#include "llvm/Support/Error.h"

namespace llvm::orc {
class LLJIT;
} // namespace llvm::orc

namespace mlir::onnx_ir::runner {

/// Links an object file into this process.
class Jit {
public:
  Jit();
  ~Jit();

  /// `object` must outlive the first `lookup`. It may use `symbols`, and the
  /// libraries of the process.
  llvm::Error load(StringRef object, const Symbols &symbols);
  llvm::Expected<void *> lookup(const Twine &name);

private:
  std::unique_ptr<llvm::orc::LLJIT> linker;
};

/// Makes LLVM's OpenMP library one of the process.
llvm::Error loadOpenMp();

} // namespace mlir::onnx_ir::runner

#endif // ONNX_IR_TOOLS_ONNX_IR_RUN_JIT_H
