//===- Moves.h - Ops that move elements of any type -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_MOVES_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_MOVES_H

#include "Conversion/ToTosa/Integer/Scaled.h"
#include "onnx-ir/Conversion/ToTosa/Lowering.h"
#include "onnx-ir/Dialect/Ops/Image.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"

/// Each `emit` function applies `op` to `x`, which has the shape of its first
/// operand. So the rules and the integer layers share them.
namespace mlir::onnx_ir::to_tosa {

FailureOr<Tensor> emitSlice(SliceOp op, Lowering &l, Tensor x);
/// A null `fill` is zero.
FailureOr<Tensor> emitPad(PadOp op, Lowering &l, Tensor x, Tensor fill);
FailureOr<Tensor> emitGather(GatherOp op, Lowering &l, Tensor x);
/// These two take only what `tosa.resize` samples as ONNX does. The second is
/// for a linear Resize of bytes, and gives sums.
FailureOr<Tensor> emitResize(ResizeOp op, Lowering &l, Tensor x);
Scaled emitBlend(ResizeOp op, Lowering &l, Scaled x);

/// Pads one axis with its own elements.
Tensor extend(Tensor x, int64_t axis, int64_t before, int64_t after,
              PadMode mode);

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_MOVES_H
