//===- FitOpsets.h - Rewrites ops that an opset cannot say ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_FITOPSETS_H
#define ONNX_IR_LIB_EXPORT_FITOPSETS_H

#include "Export/Opsets.h"

namespace mlir::onnx_ir {
class ShapeAnalysis;

/// Rewrites `block` and the regions in it until each op can be written as one
/// node. It stops with an `Obstacle` at the first op for which that fails.
/// With `done`, it starts after that op.
llvm::Error fitOpsets(Block &block, const TargetOpsets &opsets,
                      ShapeAnalysis &analysis, Operation *done = nullptr);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_FITOPSETS_H
