//===- Libm.h - Avoids what few libraries have ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_LIBM_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_LIBM_H

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace mlir::onnx_ir::codegen {

/// Rewrites the operations for which LLVM would call a function that C99's libm
/// or the helpers of an older compiler lack.
void avoidRareFunctions(llvm::Module &code, const llvm::TargetMachine &machine);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_LIBM_H
