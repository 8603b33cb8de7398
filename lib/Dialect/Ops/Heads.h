//===- Heads.h - Sizes of attention heads -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_HEADS_H
#define ONNX_IR_LIB_DIALECT_OPS_HEADS_H

#include "onnx-ir/Dialect/OpSupport.h"

namespace mlir::onnx_ir {

/// Whether heads have an axis of their own, or lie side by side in the last.
enum class HeadLayout { Unknown, Split, Joined };

/// The sizes that queries, keys and values share.
struct AttentionSizes {
  Dim batch, queryHeads, keyHeads, queries, keys, keySize, valueSize;
};

/// The layout of the first of `operands` whose rank is known.
FailureOr<HeadLayout> getHeadLayout(Inference &in, ArrayRef<Value> operands);

/// As `matchShape`, for a tensor of heads. Joined heads have a known count.
LogicalResult matchHeads(Inference &in, Value operand, StringRef role,
                         HeadLayout layout, Dim &batch, Dim &heads, Dim &length,
                         Dim &size);

/// `1 / sqrt(headSize)`, and null where that is known only at run time.
FloatAttr getScoreScale(MLIRContext *context, Dim headSize);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_HEADS_H
