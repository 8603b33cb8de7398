//===- Models.h - What the registration attaches ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_INTERFACES_MODELS_H
#define ONNX_IR_LIB_INTERFACES_MODELS_H

#include "onnx-ir/Dialect/Dialect.h"

#include "mlir/IR/OperationSupport.h"

namespace mlir::onnx_ir {

// The formulas are in the types, so one model serves all ops.
void attachReification(RegisteredOperationName name);
void attachValueBounds(RegisteredOperationName name);

void attachInlining(OnnxIRDialect &dialect);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_INTERFACES_MODELS_H
