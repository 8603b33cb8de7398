//===- Elementwise.h - Rules that are one formula ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_ELEMENTWISE_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_ELEMENTWISE_H

#include "onnx-ir/Conversion/ToTosa/Lowering.h"

namespace mlir::onnx_ir::to_tosa {

/// The rule of an op with one operand.
inline Rules::Rule mapping(Tensor (*formula)(Tensor)) {
  return [formula](Operation *op, Lowering &l) {
    return l.set(op->getResult(0), formula(l.get(op->getOperand(0))));
  };
}

/// The rule of an op that combines its operands from left to right.
inline Rules::Rule folding(Tensor (*formula)(Tensor, Operand)) {
  return [formula](Operation *op, Lowering &l) {
    // A comparison has to see the numbers that the type holds.
    bool isArithmetic = l.elementTypeOf(op->getResult(0)).isF16();
    auto get = [&](Value x) {
      return isArithmetic ? l.getUnrounded(x) : l.get(x);
    };
    Tensor result = get(op->getOperand(0));
    for (Value operand : op->getOperands().drop_front()) {
      Tensor next = get(operand);
      result = result.elementType() == next.elementType()
                   ? formula(result, next)
                   : formula(result.widened(), next.widened());
    }
    return l.set(op->getResult(0), result);
  };
}

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_ELEMENTWISE_H
