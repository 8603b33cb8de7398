//===- Object.h - From the LLVM dialect to an object ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_OBJECT_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_OBJECT_H

#include "Codegen/Entry/Program.h"

namespace mlir::onnx_ir::codegen {

/// Optimises a module from `buildProgram`, and writes its object file. Where
/// that holds `weights`, they go straight from where they lie to `os`.
LogicalResult writeObject(ModuleOp module, const Weights &weights,
                          llvm::TargetMachine &machine,
                          const CodegenOptions &options, raw_ostream &os,
                          TimingScope &timing);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_OBJECT_H
