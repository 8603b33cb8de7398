//===- Tensor.h - Values whose operators emit ops ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOSTABLEHLO_TENSOR_H
#define ONNX_IR_LIB_CONVERSION_TOSTABLEHLO_TENSOR_H

#include "onnx-ir/Dialect/Types.h"

#include "mlir/IR/Value.h"

#include <variant>

namespace mlir::onnx_ir::to_stablehlo {

class Emitter;

/// When a value becomes known. XLA needs all sizes before it compiles.
enum class Stage : uint8_t {
  /// StableHLO's shape refinement computes it from the inputs' sizes.
  Refinement,
  /// A host can compute it from those and from small inputs.
  Host,
  Run
};

/// A lowered tensor, whose operators emit elementwise ops and broadcast.
///
/// A C++ number is a literal, which takes the type of the other operand. On its
/// own an integer is an `i64`, and arithmetic on such literals emits nothing.
struct Tensor {
  /// A null, for what is omitted.
  Tensor() = default;
  template <typename T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  Tensor(T number) : literal(static_cast<int64_t>(number)) {}
  Tensor(double number) : literal(number) {}
  Tensor(Emitter &emitter, Value value, ArrayRef<Dim> sizes,
         Stage stage = Stage::Run)
      : emitter(&emitter), value(value), sizes(sizes), stage(stage) {}

  bool isNull() const { return !value && literal.index() == 0; }
  std::optional<int64_t> getConstant() const {
    const auto *number = std::get_if<int64_t>(&literal);
    return number ? std::optional(*number) : std::nullopt;
  }
  bool isSameAs(const Tensor &other) const {
    return value == other.value && literal == other.literal;
  }

  int64_t rank() const { return llvm::size(sizes); }
  SmallVector<int64_t> axes() const {
    return llvm::to_vector(llvm::seq(rank()));
  }
  /// These need a tensor that is no literal.
  Type type() const {
    return cast<ShapedType>(value.getType()).getElementType();
  }
  bool isFloat() const { return isa<FloatType>(type()); }
  /// Emits an op whose operands and result have one type.
  Tensor apply(StringRef name, ArrayRef<Tensor> others = {}) const;

  Emitter *emitter = nullptr;
  Value value;
  Shape sizes;
  Stage stage = Stage::Refinement;
  std::variant<std::monostate, int64_t, double> literal;
};

using Tensors = SmallVector<Tensor, 2>;

/// On integers, `/` and `%` are C's, and `>>` keeps a sign.
Tensor operator+(const Tensor &lhs, const Tensor &rhs);
Tensor operator-(const Tensor &lhs, const Tensor &rhs);
Tensor operator*(const Tensor &lhs, const Tensor &rhs);
Tensor operator/(const Tensor &lhs, const Tensor &rhs);
Tensor operator%(const Tensor &lhs, const Tensor &rhs);
Tensor operator&(const Tensor &lhs, const Tensor &rhs);
Tensor operator|(const Tensor &lhs, const Tensor &rhs);
Tensor operator^(const Tensor &lhs, const Tensor &rhs);
Tensor operator>>(const Tensor &lhs, const Tensor &rhs);
Tensor operator-(const Tensor &operand);
Tensor floorDiv(const Tensor &lhs, const Tensor &rhs);
Tensor ceilDiv(const Tensor &lhs, const Tensor &rhs);
Tensor floorMod(const Tensor &lhs, const Tensor &rhs);
Tensor min(const Tensor &lhs, const Tensor &rhs);
Tensor max(const Tensor &lhs, const Tensor &rhs);
Tensor clamp(const Tensor &operand, const Tensor &lower, const Tensor &upper);

Tensor operator==(const Tensor &lhs, const Tensor &rhs);
Tensor operator!=(const Tensor &lhs, const Tensor &rhs);
Tensor operator<(const Tensor &lhs, const Tensor &rhs);
Tensor operator<=(const Tensor &lhs, const Tensor &rhs);
inline Tensor operator>(const Tensor &x, const Tensor &y) { return y < x; }
inline Tensor operator>=(const Tensor &x, const Tensor &y) { return y <= x; }
Tensor select(const Tensor &condition, const Tensor &whenTrue,
              const Tensor &whenFalse);

} // namespace mlir::onnx_ir::to_stablehlo

#endif // ONNX_IR_LIB_CONVERSION_TOSTABLEHLO_TENSOR_H
