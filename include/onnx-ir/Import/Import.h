//===- Import.h - From an ONNX model to IR ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_IMPORT_IMPORT_H
#define ONNX_IR_IMPORT_IMPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <string>
#include <vector>

namespace mlir::onnx_ir {

struct ImportOptions {
  /// Where external data may lie, besides the model's own folder.
  std::vector<std::string> externalDataDirs;

  /// Warns of inputs that have an initializer, since no pass folds them before
  /// `createFreezeDefaultsPass` has made them constants.
  bool warnOfDefaults = true;

  /// The local functions whose calls become `onnx_ir.call`, and are not
  /// inlined. Each is "name" or "domain.name".
  std::vector<std::string> keepFunctions;

  /// Gives each of the input axes that share a name a symbol of its own.
  bool separateDims = false;

  /// Reports every error, and still gives a module where it can. Custom ops
  /// stand for the faulty nodes, so only the diagnostics tell of failure.
  bool keepGoing = false;
};

/// Reads a model in protobuf's binary or text format, and gives a verified
/// module in which nothing is inferred yet. "-" is the standard input. Failures
/// are reported as diagnostics, and give null.
///
/// Large weights are neither copied nor read: their files stay mapped for as
/// long as `context` lives.
OwningOpRef<ModuleOp> importModel(StringRef path, MLIRContext *context,
                                  const ImportOptions &options = {});

/// The same, from a buffer that `context` keeps. `path` names the file that the
/// buffer was read from, if any, whose folder may hold external data.
OwningOpRef<ModuleOp> importModel(std::unique_ptr<llvm::MemoryBuffer> buffer,
                                  MLIRContext *context,
                                  const ImportOptions &options = {},
                                  StringRef path = "");

/// Tells a file for `importModel` from MLIR's text and bytecode, by its first
/// bytes. Files that are often mistaken for a model count as one, since
/// `importModel` says what they are.
bool isOnnxInput(llvm::MemoryBufferRef buffer);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_IMPORT_IMPORT_H
