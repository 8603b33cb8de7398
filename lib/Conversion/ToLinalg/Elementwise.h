//===- Elementwise.h - Rules that are one formula ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_ELEMENTWISE_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_ELEMENTWISE_H

#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

namespace mlir::onnx_ir::to_linalg {

/// Computes each element of `result` from those of `operands`, which broadcast.
/// The formula takes them in their compute types, and may give any type.
LogicalResult lowerFormula(Lowering &l, Value result, ValueRange operands,
                           Emitter::ListBody formula);

/// The same for all operands of an op with one result.
LogicalResult lowerFormula(Lowering &l, Operation *op,
                           Emitter::ListBody formula);

Rules::Rule unary(Scalar (*formula)(Scalar));
/// Combines any number of operands, from the left.
Rules::Rule binary(Scalar (*formula)(Scalar, Scalar));

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_ELEMENTWISE_H
