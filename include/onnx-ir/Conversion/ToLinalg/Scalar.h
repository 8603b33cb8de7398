//===- Scalar.h - Arithmetic on single elements -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_TOLINALG_SCALAR_H
#define ONNX_IR_CONVERSION_TOLINALG_SCALAR_H

#include "mlir/IR/Builders.h"

#include <variant>

namespace mlir::onnx_ir::to_linalg {

/// One element, size or index, whose operators emit `arith` ops.
///
/// It knows its ONNX type, and so whether an integer is signed. Both operands
/// of an operator have one type. A C++ number is a literal, which takes the
/// type of the other operand. On its own an integer is an index, so arithmetic
/// on static sizes emits nothing.
class Scalar {
public:
  /// A null, for what is omitted.
  Scalar() = default;
  template <typename T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  Scalar(T number) : literal(static_cast<int64_t>(number)) {}
  Scalar(double number) : literal(number) {}
  /// `type` is the ONNX type, where that is not the type of `value`.
  Scalar(ImplicitLocOpBuilder &builder, Value value, Type type = {});

  bool isNull() const { return !value && literal.index() == 0; }
  bool isLiteral() const { return literal.index() != 0; }
  /// The number of an integer literal, such as a static size or a comparison of
  /// two.
  std::optional<int64_t> getConstant() const;
  /// Whether both are known to be equal. Sizes with one formula are.
  bool isSameAs(Scalar other) const {
    return value == other.value && literal == other.literal;
  }

  /// These three are null for a literal.
  Value getValue() const { return value; }
  Type getType() const { return type; }
  ImplicitLocOpBuilder *getBuilder() const { return builder; }

  bool isFloat() const;
  /// Booleans are.
  bool isUnsigned() const;

  /// Makes a literal a constant of `type`, and gives any other value as it is.
  Value materialize(ImplicitLocOpBuilder &builder, Type type) const;

  /// Emits an op whose operands and result have one type, as `math`'s have.
  template <typename OpT, typename... Rest>
  Scalar apply(const Rest &...rest) const {
    return {*builder,
            builder->createOrFold<OpT>(
                value, Scalar(rest).materialize(*builder, type)...),
            type};
  }

private:
  ImplicitLocOpBuilder *builder = nullptr;
  Value value;
  Type type;
  std::variant<std::monostate, int64_t, double> literal;
};

using Scalars = SmallVector<Scalar, 4>;

/// Integers wrap. Their `/` and `%` are C's, and the divisor must not be 0.
Scalar operator+(Scalar lhs, Scalar rhs);
Scalar operator-(Scalar lhs, Scalar rhs);
Scalar operator*(Scalar lhs, Scalar rhs);
Scalar operator/(Scalar lhs, Scalar rhs);
Scalar operator%(Scalar lhs, Scalar rhs);
Scalar operator-(Scalar operand);

/// For signed integers and indices. `floorMod` has the divisor's sign.
Scalar floorDiv(Scalar lhs, Scalar rhs);
Scalar ceilDiv(Scalar lhs, Scalar rhs);
Scalar floorMod(Scalar lhs, Scalar rhs);

/// A NaN wins.
Scalar min(Scalar lhs, Scalar rhs);
Scalar max(Scalar lhs, Scalar rhs);
Scalar clamp(Scalar operand, Scalar lower, Scalar upper);

/// With a NaN, only `!=` holds.
Scalar operator==(Scalar lhs, Scalar rhs);
Scalar operator!=(Scalar lhs, Scalar rhs);
Scalar operator<(Scalar lhs, Scalar rhs);
Scalar operator<=(Scalar lhs, Scalar rhs);
inline Scalar operator>(Scalar lhs, Scalar rhs) { return rhs < lhs; }
inline Scalar operator>=(Scalar lhs, Scalar rhs) { return rhs <= lhs; }

/// For booleans and the bits of integers. `!` is for booleans only, and `>>`
/// keeps the sign of a signed type.
Scalar operator&(Scalar lhs, Scalar rhs);
Scalar operator|(Scalar lhs, Scalar rhs);
Scalar operator^(Scalar lhs, Scalar rhs);
Scalar operator<<(Scalar lhs, Scalar rhs);
Scalar operator>>(Scalar lhs, Scalar rhs);
Scalar operator!(Scalar operand);

/// Both sides are computed. Two integer literals give an index.
Scalar select(Scalar condition, Scalar whenTrue, Scalar whenFalse);

Scalar product(ArrayRef<Scalar> factors);

/// The position of `indices` in row-major order, and the reverse.
Scalar linearize(ArrayRef<Scalar> indices, ArrayRef<Scalar> sizes);
Scalars delinearize(Scalar position, ArrayRef<Scalar> sizes);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_CONVERSION_TOLINALG_SCALAR_H
