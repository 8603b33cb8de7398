//===- Lowered.h - Tells lowered IR from graphs -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_LOWERED_H
#define ONNX_IR_LIB_TRANSFORMS_LOWERED_H

#include "onnx-ir/Conversion/Interface.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::onnx_ir {

/// Whether a lowering has made `root`, or one of the functions in it. The
/// passes leave those alone, since formulas in their types would make their ops
/// invalid.
inline bool isLowered(Operation *root) {
  if (auto module = dyn_cast<ModuleOp>(root))
    return llvm::any_of(module.getOps<func::FuncOp>(), isLowered);
  auto function = dyn_cast<func::FuncOp>(root);
  return function && function.getNumResults() != 0 &&
         function.getResultAttr(0, lowered::kElementType);
}

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_LOWERED_H
