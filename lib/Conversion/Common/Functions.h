//===- Functions.h - Swaps a module's graphs for functions ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_COMMON_FUNCTIONS_H
#define ONNX_IR_LIB_CONVERSION_COMMON_FUNCTIONS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::onnx_ir {

struct LoweredGraph {
  func::FuncOp graph;
  /// In no module yet. It may be null after a refusal.
  OwningOpRef<func::FuncOp> function;
};

/// Calls `lower` on each function of `module` that holds a graph.
FailureOr<SmallVector<LoweredGraph>> lowerGraphs(
    ModuleOp module,
    function_ref<FailureOr<OwningOpRef<func::FuncOp>>(func::FuncOp)> lower);

/// Puts each function in the place of its graph. The module loses the
/// attributes of our dialect once none of its ops is left.
void replaceGraphs(ModuleOp module, SmallVector<LoweredGraph> lowered);

/// Rules compute sizes and indices that they may not need.
void removeUnused(func::FuncOp function);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_CONVERSION_COMMON_FUNCTIONS_H
