//===- Elementwise.h - Rules that are one formula ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_ELEMENTWISE_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_ELEMENTWISE_H

#include "Conversion/ToTosa/Lowering.h"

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
    Tensor result = l.get(op->getOperand(0));
    for (Value operand : op->getOperands().drop_front())
      result = formula(result, l.get(operand));
    return l.set(op->getResult(0), result);
  };
}

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_ELEMENTWISE_H
