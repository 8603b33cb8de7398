//===- Matchers.h - Matchers for `matchPattern` -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_MATCHERS_H
#define ONNX_IR_DIALECT_MATCHERS_H

#include "onnx-ir/Dialect/TensorData.h"

#include "mlir/IR/Matchers.h"

namespace mlir::onnx_ir {
namespace detail {
struct TensorDataMatcher {
  bool match(Attribute attribute) const {
    std::optional<TensorData> data =
        llvm::expectedToOptional(TensorData::get(attribute));
    if (data && bound)
      *bound = data;
    return data.has_value();
  }
  bool match(Operation *op) const {
    Attribute attribute;
    return matchPattern(op, m_Constant(&attribute)) && match(attribute);
  }

  std::optional<TensorData> *bound;
};
} // namespace detail

/// Matches a constant of any dialect, or an attribute, and binds its elements.
/// Unlike `m_Constant` with a `DenseElementsAttr`, it also sees the weights
/// that lie in a resource or in the model's files. It copies none of them.
///
///     std::optional<TensorData> weights;
///     if (!matchPattern(conv.getW(), m_TensorData(&weights)))
///       return rewriter.notifyMatchFailure(conv, "the weights are not known");
inline detail::TensorDataMatcher
// NOLINTNEXTLINE(readability-identifier-naming): upstream's matchers are so.
m_TensorData(std::optional<TensorData> *bound = nullptr) {
  return {bound};
}

} // namespace mlir::onnx_ir

#endif // ONNX_IR_DIALECT_MATCHERS_H
