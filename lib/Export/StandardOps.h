//===- StandardOps.h - Models without ONNX Runtime's operators --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_STANDARDOPS_H
#define ONNX_IR_LIB_EXPORT_STANDARDOPS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::onnx_ir {
class ShapeAnalysis;

/// Replaces each of ONNX Runtime's own operators by standard ones, or reports
/// the first for which that fails.
LogicalResult decomposeOrtOps(func::FuncOp function, ShapeAnalysis &analysis);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_STANDARDOPS_H
