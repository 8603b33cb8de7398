//===- Diagnostics.h - Messages as the tools show them ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_DRIVER_DIAGNOSTICS_H
#define ONNX_IR_TOOLS_DRIVER_DIAGNOSTICS_H

#include "mlir/IR/Diagnostics.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

namespace llvm {
class SourceMgr;
} // namespace llvm

namespace mlir::onnx_ir::driver {

/// Prints "file: error: message", and fails. The file may be empty.
LogicalResult reportError(StringRef file, const Twine &message);

/// Prints a context's diagnostics, each after the name of a file. Unlike MLIR's
/// own handler, it quotes only short lines of text input, and opens no file
/// that a location names.
class DiagnosticPrinter : public ScopedDiagnosticHandler {
public:
  /// The main buffer of `text` is the input, unless that is not MLIR's text.
  DiagnosticPrinter(MLIRContext *context, StringRef inputName,
                    llvm::SourceMgr &text, const MlirOptMainConfig &config);

  bool hasSeenError() const { return seenError; }

private:
  void print(const Diagnostic &diagnostic);

  std::string inputName;
  llvm::SourceMgr &text;
  bool seenError = false;
};

} // namespace mlir::onnx_ir::driver

#endif // ONNX_IR_TOOLS_DRIVER_DIAGNOSTICS_H
