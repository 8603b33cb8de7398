//===- Replacement.h - What a pattern builds with ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TRANSFORMS_REPLACEMENT_H
#define ONNX_IR_TRANSFORMS_REPLACEMENT_H

#include "onnx-ir/Dialect/GraphBuilder.h"
#include "onnx-ir/Transforms/GraphRewriter.h"

namespace mlir::onnx_ir {

/// What a pattern gives when it does not apply.
struct NoMatch {
  operator LogicalResult() const { return failure(); }
  template <typename T>
  operator FailureOr<T>() const {
    return failure();
  }
  operator SmallVector<Value, 4>() const { return {}; }
};

/// The replacement of one op, while a pattern builds it. New ops go before the
/// matched one, and are inferred at once. A pattern may build some and then
/// refuse.
class Replacement : public GraphBuilder {
public:
  Replacement(GraphRewriter &rewriter, Operation *matched, Inference &in);

  /// Replaces the matched op, and erases what only it used. New values take the
  /// results' names. A null stands for a result that has no use.
  LogicalResult replaceWith(ArrayRef<Value> values);

  /// Replaces the matched op by a copy with other operands.
  LogicalResult replaceOperands(ArrayRef<Value> operands);

  /// Says why the pattern does not apply, for traces and for the error of a
  /// legalisation.
  NoMatch refuse(const Twine &reason);

  /// Builds a copy of `op` whose results have no names. The caller may change
  /// it in any way that keeps the results' types true.
  template <typename OpT>
  OpT copy(OpT op) {
    return cast<OpT>(copy(op.getOperation()));
  }
  Operation *copy(Operation *op);

  GraphRewriter &rewriter;
  /// What is known of all values, as the matched op sees it.
  Inference &in;

private:
  Operation *matched;
};

/// Whether every element of `value` is `number`, with its sign.
bool isFilledWith(Inference &in, Value value, double number);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TRANSFORMS_REPLACEMENT_H
