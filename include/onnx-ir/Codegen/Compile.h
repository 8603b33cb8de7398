//===- Compile.h - A model as an object file --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CODEGEN_COMPILE_H
#define ONNX_IR_CODEGEN_COMPILE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Support/Timing.h"

#include <string>

namespace mlir::onnx_ir {

struct CompileOptions {
  /// Starts each name in the header. Any text is made an identifier.
  std::string name = "model";
  /// LLVM's triple, processor, and features such as "+v,-c". By default the
  /// code is for this machine, and with a `target` for all its processors.
  /// The caller registers the target with LLVM, as `InitializeNativeTarget`
  /// and `InitializeNativeTargetAsmPrinter` do.
  std::string target, cpu, features;
  /// With more than one, the code calls LLVM's OpenMP library.
  unsigned threads = 1;
  /// Whether each op is a plain nest of loops, and nothing is tuned.
  bool plainLoops = false;
};

struct CompileOutputs {
  raw_ostream &object, &header;
  /// If this is set, it gets the weights, and the object does not.
  raw_ostream *weights = nullptr;
};

/// Compiles an imported model, or its lowering to linalg or TOSA, and uses up
/// `module`. A failure is reported as a diagnostic. See `docs/compiling.md`.
LogicalResult compileModel(ModuleOp module, const CompileOptions &options,
                           const CompileOutputs &outputs,
                           TimingScope *timing = nullptr);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_CODEGEN_COMPILE_H
