//===- Explain.h - Says why sizes are unknown -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TRANSFORMS_EXPLAIN_H
#define ONNX_IR_TRANSFORMS_EXPLAIN_H

#include "mlir/Support/LLVM.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::onnx_ir {

/// Reports, for each function in `root`, how many values have sizes that follow
/// from the inputs' sizes, and each node at which that knowledge is first lost.
LogicalResult explainShapes(Operation *root, raw_ostream &os);

/// Reports where the sizes of the value called `name` come from.
LogicalResult explainShapeOf(Operation *root, StringRef name, raw_ostream &os);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TRANSFORMS_EXPLAIN_H
