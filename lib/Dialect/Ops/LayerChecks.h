//===- LayerChecks.h - Checks that layers share -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_LAYERCHECKS_H
#define ONNX_IR_LIB_DIALECT_OPS_LAYERCHECKS_H

#include "onnx-ir/Dialect/OpSupport.h"

namespace mlir::onnx_ir {

/// Requires that `operand`, unless it is omitted, broadcasts to `target`
/// without enlarging it, and fills that in from the operand.
LogicalResult unifyBroadcast(Inference &in, Value operand, StringRef role,
                             MutableArrayRef<Dim> target);

/// Whether `size` is known to leave a remainder when divided by `factor`.
bool isNeverMultiple(Inference &in, Dim size, Dim factor);

/// Gives output `index` an element type that the config or an operand chose.
/// Objects to one that the operator cannot make.
LogicalResult setChosenElementType(Inference &in, OnnxOpInterface op,
                                   unsigned index, Type elementType);

/// The shape of the matrix product, by NumPy's rules, as that of `result`.
LogicalResult inferMatrixProduct(Inference &in, Value lhs, Value rhs,
                                 Value result);
/// The same, for operands that count as having the shapes `left` and `right`,
/// which are not empty.
LogicalResult inferMatrixProduct(Inference &in, Value lhs, Shape left,
                                 Value rhs, Shape right, Value result);

/// The rule of an op that has Gemm's `transA` and `transB`. `c` may be null.
LogicalResult inferGemm(Inference &in, Operation *op, Value a, Value b,
                        Value c);

/// Each verifies the config entry `name`, if it is set.
LogicalResult verifyAtLeast(Operation *op, StringRef name, int64_t lowest);
LogicalResult verifyPrecision(Operation *op, StringRef name);

/// Verifies that two optional inputs are both given or both omitted.
LogicalResult verifyTogether(Operation *op, Value first, Value second,
                             StringRef names);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_LAYERCHECKS_H
