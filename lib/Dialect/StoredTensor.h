//===- StoredTensor.h - Checks of tensors in attributes ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_STOREDTENSOR_H
#define ONNX_IR_LIB_DIALECT_STOREDTENSOR_H

#include "mlir/IR/Operation.h"

namespace mlir::onnx_ir {

/// Checks that `TensorData` can read `value`, which `op` stores as `name`.
/// Elided data passes, and so does a reference, which `embedWeights` checks.
LogicalResult verifyStoredTensor(Operation *op, StringRef name,
                                 Attribute value);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_STOREDTENSOR_H
