//===- Elementwise.h - Inference for elementwise ops ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_ELEMENTWISE_H
#define ONNX_IR_LIB_DIALECT_OPS_ELEMENTWISE_H

#include "Dialect/Ops/ElementMath.h"

namespace mlir::onnx_ir {

using UnaryRule = Element (ElementMath::*)(Element) const;
using BinaryRule = Element (ElementMath::*)(Element, Element) const;
using ElementRule =
    function_ref<Element(const ElementMath &, ArrayRef<Element>)>;

/// Gives the result of `op` the shape to which all operands broadcast.
LogicalResult inferBroadcast(Inference &in, Operation *op);

/// As `inferBroadcast`, and follows elements through `rule`. A binary rule
/// combines any number of operands, from the left.
LogicalResult inferElementwise(Inference &in, Operation *op, UnaryRule rule);
LogicalResult inferElementwise(Inference &in, Operation *op, BinaryRule rule);

/// Where `result` is small and some of `operands` have formulas, sets each of
/// its elements to what `rule` makes of theirs at that place. The operands must
/// broadcast to the result, or have one element.
LogicalResult followElements(Inference &in, Value result,
                             ArrayRef<Parameter> operands, ElementRule rule);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_ELEMENTWISE_H
