//===- Lanes.h - The runs of elements along some axes -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_LANES_H
#define ONNX_IR_LIB_DIALECT_OPS_LANES_H

#include "onnx-ir/Dialect/Inference.h"

namespace mlir::onnx_ir {

/// Divides the flat positions of a tensor into lanes. Within a lane only the
/// indices of `axes` vary. Both the lanes and their positions are in row-major
/// order.
class Lanes {
public:
  /// `axes` rise, and are not negative.
  Lanes(ArrayRef<int64_t> shape, ArrayRef<int64_t> axes);

  size_t size() const { return count; }
  ArrayRef<int64_t> operator[](size_t index) const {
    size_t length = positions.size() / count;
    return ArrayRef(positions).slice(index * length, length);
  }

private:
  size_t count = 1;
  SmallVector<int64_t> positions;
};

/// Integers that compare as the elements do. Nothing for elements that have no
/// order on which runtimes agree: NaNs and complex numbers.
std::optional<SmallVector<int64_t>> getSortKeys(const TensorData &data);

/// The formulas in an integer tensor that is computed from sizes. Nothing for a
/// constant, which is left to the evaluator.
std::optional<SmallVector<Dim>> getSizeFormulas(Inference &in, Value value);

/// `log(exp(lhs) + exp(rhs))`, without overflow.
double addInLogSpace(double lhs, double rhs);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_LANES_H
