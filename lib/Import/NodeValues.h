//===- NodeValues.h - An op's values, as its node has them ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_NODEVALUES_H
#define ONNX_IR_LIB_IMPORT_NODEVALUES_H

#include "mlir/IR/Value.h"

namespace mlir::onnx_ir {

/// Each gives the values in ONNX's order, with a null for each gap.
SmallVector<Value> getNodeInputs(Operation *op);
SmallVector<Value> getNodeOutputs(Operation *op);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_NODEVALUES_H
