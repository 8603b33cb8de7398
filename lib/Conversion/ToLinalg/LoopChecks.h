//===- LoopChecks.h - Takes checks out of loops -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_LOOPCHECKS_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_LOOPCHECKS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::onnx_ir::to_linalg {

/// Moves in front of a loop each assert that holds in all of its trips or in
/// none. A loop that never runs still fails no check.
void hoistLoopChecks(func::FuncOp function);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_LOOPCHECKS_H
