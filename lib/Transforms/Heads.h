//===- Heads.h - Splits and joins heads -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_HEADS_H
#define ONNX_IR_LIB_TRANSFORMS_HEADS_H

#include "onnx-ir/Transforms/Expr.h"

namespace mlir::onnx_ir {

/// From batch x length x (heads * size) to batch x length x heads x size. It
/// looks through a Reshape that has joined them.
Expr splitHeads(Expr x, int64_t heads);
/// The way back.
Expr joinHeads(Expr x);

/// The tensor of rank 3 whose last axis a Reshape has split into `value`'s two,
/// or null. The last two axes have static sizes, here and below.
Value findJoinedHeads(Inference &in, Value value);
/// The tensor of rank 4 whose last two axes a Reshape has joined, or null.
Value findSplitHeads(Inference &in, Value value);

/// The numbers of queries and of keys, as a vector. `past` may be null.
Value getScoreSizes(Replacement &r, Value query, Value key, Value past = {});

/// The number with which `attention` hides a key, in the type of `like`.
double getCausalFill(Operation *attention, Expr like);
/// The lowest finite number of a float type.
double getLowest(Type type);

/// Whether the last axis of `table` holds each angle twice: in both halves, or
/// else twice in a row.
bool holdsAnglesTwice(Inference &in, Value table, bool isInterleaved);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_HEADS_H
