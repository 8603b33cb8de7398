//===- Flattening.h - The Softmax of old opsets -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_FLATTENING_H
#define ONNX_IR_LIB_EXPORT_FLATTENING_H

#include "onnx-ir/Dialect/ShapeAnalysis.h"

namespace mlir::onnx_ir {

/// Before opset 13, Softmax and its kin took all axes from `axis` on as one,
/// which import spells with two Reshapes. For such an opset, this makes one op
/// of the three again.
void restoreFlatteningOps(func::FuncOp function, ShapeAnalysis &analysis);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_FLATTENING_H
