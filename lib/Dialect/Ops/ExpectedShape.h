//===- ExpectedShape.h - Operands whose sizes must agree --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_EXPECTEDSHAPE_H
#define ONNX_IR_LIB_DIALECT_OPS_EXPECTEDSHAPE_H

#include "onnx-ir/Dialect/Inference.h"

namespace mlir::onnx_ir {

/// Requires that `operand`, unless it is omitted, has the shape `expected`, and
/// fills that in from the operand. `role` names the input in the message.
LogicalResult unifyShape(Inference &in, Value operand, StringRef role,
                         MutableArrayRef<Dim> expected);

/// As `unifyShape`, for sizes that several operands share.
LogicalResult matchShape(Inference &in, Value operand, StringRef role,
                         std::initializer_list<Dim *> sizes);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_EXPECTEDSHAPE_H
