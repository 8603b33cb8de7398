//===- Finish.h - The last steps of the lowering ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_FINISH_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_FINISH_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace mlir::onnx_ir::to_tosa {

/// Removes dead and repeated ops. Then it passes into each branch and loop what
/// that uses from outside, as TOSA requires.
void tidy(func::FuncOp function);

/// The profiles and extensions that the ops in `root` use.
tosa::TargetEnvAttr getTarget(Operation *root, tosa::Level level);

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_FINISH_H
