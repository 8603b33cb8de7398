//===- GraphWriter.h - Writes a function as a main graph --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_GRAPHWRITER_H
#define ONNX_IR_LIB_EXPORT_GRAPHWRITER_H

#include "Export/Opsets.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::onnx_ir {
class ModelBuilder;
class ShapeAnalysis;

/// Writes the main graph, and imports the opsets that it uses. It stops with an
/// `Obstacle` at an op that is not one node in its domain's opset.
llvm::Error writeMainGraph(func::FuncOp function, const TargetOpsets &opsets,
                           ShapeAnalysis &analysis, ModelBuilder &builder);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_GRAPHWRITER_H
