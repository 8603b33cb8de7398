//===- Jit.h - From the LLVM dialect to machine code ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_RUN_JIT_H
#define ONNX_IR_TOOLS_ONNX_IR_RUN_JIT_H

#include "onnx-ir-run/Runtime.h"

#include "Codegen/Stages.h"

#include "llvm/Support/Error.h"

namespace mlir::onnx_ir::runner {

/// Takes the address of each argument, and then that of the results.
using PackedFunction = std::function<void(void **)>;

llvm::Expected<std::unique_ptr<llvm::TargetMachine>> createHostMachine();

/// Compiles `module` for the host `machine`, and gives the function of that
/// `name`.
llvm::Expected<PackedFunction>
compile(ModuleOp module, StringRef name, const Symbols &symbols,
        std::unique_ptr<llvm::TargetMachine> machine,
        const codegen::CodegenOptions &options);

} // namespace mlir::onnx_ir::runner

#endif // ONNX_IR_TOOLS_ONNX_IR_RUN_JIT_H
