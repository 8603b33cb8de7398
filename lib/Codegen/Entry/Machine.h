//===- Machine.h - The processor that code is for ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_MACHINE_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_MACHINE_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Target/TargetMachine.h"

namespace mlir::onnx_ir::codegen {

/// Describes a processor whose target is registered with LLVM. Without a
/// `triple` it is this machine's, and so is the `cpu` if that is empty too.
llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createMachine(StringRef triple, StringRef cpu, StringRef features);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_MACHINE_H
