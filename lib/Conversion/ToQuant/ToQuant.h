//===- ToQuant.h - One form for quantised models ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOQUANT_TOQUANT_H
#define ONNX_IR_LIB_CONVERSION_TOQUANT_TOQUANT_H

#include "onnx-ir/Transforms/Patterns.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"

namespace mlir::onnx_ir {

/// The type that a scale and a zero point, which may be null, give the integers
/// in `stored`. It is null unless both are constant and `!quant.uniform` can
/// say the same.
quant::QuantizedType getQuantizedType(Inference &in, Value stored, Value scale,
                                      Value zeroPoint, int64_t axis = 0);

/// The real numbers that constant integers stand for.
TensorData toReals(const TensorData &stored, quant::UniformQuantizedType type);

/// Quantisers take the floats in size arithmetic for activations, and folding
/// stops at each DequantizeLinear. This folds those of short lists of bytes,
/// and gives whether there were any.
bool foldDequantizedSizes(GraphRewriter &rewriter);

/// Whether `root` has an op that the two steps below may change.
bool hasQuantizedOps(Operation *root);

/// Writes the QLinear ops as float ops between DequantizeLinear and
/// QuantizeLinear.
LogicalResult
expandQuantizedLayers(Operation *root,
                      function_ref<bool(Operation *)> isKept = {});

/// Writes those two as the casts of upstream's `quant` dialect.
LogicalResult introduceQuantCasts(Operation *root,
                                  function_ref<bool(Operation *)> isKept = {});

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_CONVERSION_TOQUANT_TOQUANT_H
