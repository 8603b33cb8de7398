//===- Checks.h - Failures as error codes -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_CHECKS_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_CHECKS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::onnx_ir::codegen {

/// A way in which a run can fail. Its code is its position plus 1.
struct Failure {
  Location loc;
  /// It names the node, where that is known.
  std::string message;
};

/// Makes each `cf.assert` of a module in the LLVM dialect, and each division of
/// an integer by zero, end the run with a code.
///
/// An internal function that can fail gets one more argument, the address of
/// the run's code, and returns as soon as that is set. An external one goes on
/// after a call that has failed, so that it can clean up, and returns the code.
std::vector<Failure> returnFailures(ModuleOp module);

/// Adds `const char *name(int32_t code)`.
void addMessageFunction(ModuleOp module, StringRef name,
                        ArrayRef<Failure> failures);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_CHECKS_H
