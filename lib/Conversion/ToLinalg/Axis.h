//===- Axis.h - An axis that only a run may know ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_AXIS_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_AXIS_H

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

namespace mlir::onnx_ir::to_linalg {

/// Picks one entry of a list of sizes or indices. A constant emits nothing.
class Axis {
public:
  explicit Axis(Scalar position) : position(position) {}

  /// Takes a number that may count from the back, and checks its range.
  static Axis resolve(Emitter &e, Scalar number, int64_t rank) {
    e.require((number >= -rank) & (number < rank), "an axis is out of range");
    return Axis(select(number < 0, number + rank, number));
  }

  Scalar getPosition() const { return position; }

  Scalar pick(ArrayRef<Scalar> list) const {
    Scalar picked = list.front();
    for (size_t axis = 1; axis < list.size(); ++axis)
      picked = select(position == axis, list[axis], picked);
    return picked;
  }

  Scalars replace(ArrayRef<Scalar> list, Scalar entry) const {
    Scalars replaced;
    for (auto [axis, old] : llvm::enumerate(list))
      replaced.push_back(select(position == axis, entry, old));
    return replaced;
  }

private:
  Scalar position;
};

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_AXIS_H
