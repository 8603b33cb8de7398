//===- Expr.h - Tensors in formulas -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TRANSFORMS_EXPR_H
#define ONNX_IR_TRANSFORMS_EXPR_H

#include "onnx-ir/Transforms/Replacement.h"

namespace mlir::onnx_ir {

/// A tensor in a decomposition. Each operator and method builds inferred ops,
/// so that a pattern reads like a formula:
///
///     Expr centred = x - x.mean(axes);
///     return centred / sqrt(square(centred).mean(axes) + epsilon) * scale;
///
/// A number or a right operand takes the element type of the other side. Small
/// constant results are folded, so that arithmetic on static sizes leaves no
/// op.
class Expr : public Value {
public:
  Expr() = default;
  Expr(NoMatch) {}
  Expr(Replacement &replacement, Value value)
      : Value(value), replacement(&replacement) {}

  Replacement &getReplacement() const { return *replacement; }
  /// Another value of the same pattern.
  Expr wrap(Value value) const { return {*replacement, value}; }

  Type elementType() const { return replacement->in.elementType(*this); }
  /// Nothing where it is not known.
  std::optional<int64_t> rank() const;
  /// The size of an axis as inference knows it.
  Dim dim(int64_t axis) const;
  /// The axes from `first` on. Where the rank is not known, `first` must count
  /// from the back.
  SmallVector<int64_t> axesFrom(int64_t first) const;

  /// Builds an op whose first input this is.
  template <typename OpT>
  Expr apply(ArrayRef<Value> others = {}, ArrayRef<Setting> config = {}) const {
    return apply(OpT::getOperationName(), others, config);
  }
  template <typename OpT>
  Expr apply(ArrayRef<Value> others, ConfigFor<OpT> config) const {
    return apply<OpT>(others, config.settings);
  }

  /// This tensor, in a run where all of `condition` is true. Others fail.
  Expr requiring(Value condition, const Twine &message) const {
    return wrap(replacement->check(*this, condition, message));
  }

  /// A scalar of this element type.
  Expr scalar(double number) const;
  Expr to(Type type) const;
  /// Casts a narrow float to `f32`.
  Expr widened() const;

  /// Sizes are `i64` vectors, of one element for one axis.
  Expr size(int64_t axis) const;
  Expr sizes() const;
  Expr sizes(ArrayRef<int64_t> axes) const;
  /// For a size: 0, 1, ..., up to it.
  Expr iota() const;
  /// For sizes: a tensor of that shape that holds `number`.
  Expr filled(double number, Type type) const;

  /// A size of 0 in `sizes` stands for itself.
  Expr reshape(ArrayRef<Value> sizes) const;
  Expr unsqueeze(ArrayRef<int64_t> axes) const;
  Expr squeeze(ArrayRef<int64_t> axes) const;
  Expr transpose(ArrayRef<int64_t> perm) const;
  /// Needs a known rank, and does nothing if an axis is beyond it.
  Expr swapAxes(int64_t first, int64_t second) const;
  Expr concat(ArrayRef<Value> others, int64_t axis) const;
  Expr gather(Value indices, int64_t axis = 0) const;
  /// A null bound is that end of the axis.
  Expr slice(int64_t axis, Value start, Value end, int64_t step = 1) const;
  /// Makes an axis two, of which the first has the size `outer`.
  Expr splitAxis(int64_t axis, Value outer) const;
  /// Makes one axis of `axis` and the next.
  Expr joinAxes(int64_t axis) const;

  /// Each keeps the axes, with size 1.
  Expr sum(ArrayRef<int64_t> axes) const;
  Expr mean(ArrayRef<int64_t> axes) const;
  Expr max(ArrayRef<int64_t> axes) const;

private:
  Expr apply(StringRef opName, ArrayRef<Value> others,
             ArrayRef<Setting> config) const;
  Expr reduce(StringRef opName, ArrayRef<int64_t> axes) const;

  Replacement *replacement = nullptr;
};

/// A tensor or a number.
class ExprOrNumber {
public:
  ExprOrNumber(Value value) : value(value) {}
  ExprOrNumber(double number) : number(number) {}

  /// Gives it the element type of `other`.
  Expr like(Expr other) const;
  bool isOne() const { return number == 1; }

private:
  Value value;
  double number = 0;
};

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

Expr operator+(Expr lhs, ExprOrNumber rhs);
Expr operator-(Expr lhs, ExprOrNumber rhs);
Expr operator*(Expr lhs, ExprOrNumber rhs);
Expr operator/(Expr lhs, ExprOrNumber rhs);
Expr operator%(Expr lhs, ExprOrNumber rhs);
Expr operator<(Expr lhs, ExprOrNumber rhs);
Expr operator>(Expr lhs, ExprOrNumber rhs);
Expr operator-(Expr x);
Expr equal(Expr lhs, ExprOrNumber rhs);
Expr maximum(Expr lhs, ExprOrNumber rhs);
Expr minimum(Expr lhs, ExprOrNumber rhs);
Expr matmul(Expr lhs, Value rhs);
/// `otherwise`, with `chosen` in its place where the condition holds.
Expr where(Expr condition, ExprOrNumber chosen, Expr otherwise);

Expr abs(Expr x);
Expr square(Expr x);
Expr sqrt(Expr x);
Expr exp(Expr x);
Expr log(Expr x);
Expr tanh(Expr x);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TRANSFORMS_EXPR_H
