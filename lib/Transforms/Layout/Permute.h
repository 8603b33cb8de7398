//===- Permute.h - Runs an op in another layout -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_LAYOUT_PERMUTE_H
#define ONNX_IR_LIB_TRANSFORMS_LAYOUT_PERMUTE_H

#include "onnx-ir/Transforms/Replacement.h"

namespace mlir::onnx_ir {

class ReshapeOp;

/// The operands of `op` that have the axes of its results, or broadcast to
/// them. There are none if it needs a certain layout.
OperandRange getLaidOutOperands(Operation *op);

/// For a reduction that drops axes: the order in which those that stay come
/// after `perm`. For any other op that is `perm`.
SmallVector<int64_t> getResultPermutation(Operation *op,
                                          ArrayRef<int64_t> perm);

/// Replaces `op` by a copy that comes before the Transpose `perm`. Its laid-out
/// operands are transposed the other way, which undoes a Transpose by `perm`.
LogicalResult computeBeforeTranspose(Operation *op, ArrayRef<int64_t> perm,
                                     Replacement &r);

/// A pattern that lets the Transposes on both sides of a Reshape meet.
LogicalResult reshapeBeforeTranspose(ReshapeOp op, Replacement &r);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_LAYOUT_PERMUTE_H
