//===- Operands.h - Questions that all families ask -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_OPERANDS_H
#define ONNX_IR_LIB_DIALECT_OPS_OPERANDS_H

#include "onnx-ir/Dialect/Inference.h"

namespace mlir::onnx_ir {

/// `axis` of `value`, counted from the front if the rank is known. The rule
/// must have checked its range.
inline int64_t countFromFront(Inference &in, Value value, int64_t axis) {
  auto tensor = dyn_cast<RankedTensorType>(in.type(value));
  return tensor && axis < 0 ? axis + tensor.getRank() : axis;
}

/// Whether the elements of `data` may be listed. A splat can have more of them
/// than fit in memory, however small the op's result is.
inline bool canList(const TensorData &data) {
  constexpr int64_t kMaxListedSplat = 1 << 22;
  return !data.isSplat() || data.size() <= kMaxListedSplat;
}

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_OPERANDS_H
