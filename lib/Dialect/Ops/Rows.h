//===- Rows.h - Inputs that hold a row per sample ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_ROWS_H
#define ONNX_IR_LIB_DIALECT_OPS_ROWS_H

#include "onnx-ir/Dialect/Inference.h"

namespace mlir::onnx_ir {

/// The sizes of a matrix of samples by features.
struct Rows {
  Dim count;
  Dim width;
};

/// Takes a vector as one row, and objects to any rank but 1 and 2.
inline FailureOr<Rows> getRows(Inference &in, Value value) {
  Shape shape = in.shape(value).value_or(Shape(2));
  if (shape.empty() || shape.size() > 2)
    return in.error() << value << " must have rank 1 or 2";
  return Rows{shape.size() == 1 ? 1 : shape.front(), shape.back()};
}

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_ROWS_H
