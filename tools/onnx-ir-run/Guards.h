//===- Guards.h - Turns traps and aborts into messages ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_RUN_GUARDS_H
#define ONNX_IR_TOOLS_ONNX_IR_RUN_GUARDS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::onnx_ir::runner {

/// Makes each `cf.assert` a call to the runtime, and adds calls that check the
/// divisors of integers and the sizes of allocations.
void guardScalarCode(ModuleOp module);

} // namespace mlir::onnx_ir::runner

#endif // ONNX_IR_TOOLS_ONNX_IR_RUN_GUARDS_H
