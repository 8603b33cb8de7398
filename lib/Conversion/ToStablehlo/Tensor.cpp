//===- Tensor.cpp - Values whose operators emit ops -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToStablehlo/Emitter.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_stablehlo;

/// Gives the operands one shape, and literals the type of the last other one.
static Tensors align(ArrayRef<Tensor> operands) {
  Tensor last;
  Shape sizes;
  for (const Tensor &operand : operands) {
    last = operand.value ? operand : last;
    sizes = broadcastShapes(sizes, operand.sizes);
  }
  Emitter &e = *last.emitter;
  Tensors aligned;
  for (const Tensor &operand : operands)
    aligned.push_back(operand.value ? e.broadcastTo(operand, sizes)
                                    : e.fill(sizes, last.type(), operand));
  return aligned;
}

Tensor Tensor::apply(StringRef name, ArrayRef<Tensor> others) const {
  Tensors operands = {*this};
  llvm::append_range(operands, others);
  operands = align(operands);
  const Tensor &first = operands.front();
  return first.emitter->emit(name, operands, first.type(), first.sizes);
}

/// Literals wrap as an `i64` does.
template <typename Fold>
static Tensor combine(StringRef name, const Tensor &lhs, const Tensor &rhs,
                      Fold fold) {
  if (lhs.value || rhs.value)
    return lhs.apply(name, rhs);
  auto read = [](const Tensor &x) { return APInt(64, *x.getConstant(), true); };
  return APInt(fold(read(lhs), read(rhs))).getSExtValue();
}

static Tensor compare(StringRef direction, const Tensor &lhs, const Tensor &rhs,
                      bool (APInt::*fold)(const APInt &) const) {
  if (!lhs.value && !rhs.value)
    return combine("", lhs, rhs, [&](const APInt &x, const APInt &y) {
      return APInt(64, (x.*fold)(y));
    });
  Tensors operands = align({lhs, rhs});
  Emitter &e = *operands[0].emitter;
  return e.emit("compare", operands, e.getI1Type(), operands[0].sizes,
                e.getEnum("comparison_direction", direction));
}

namespace mlir::onnx_ir::to_stablehlo {
Tensor operator+(const Tensor &lhs, const Tensor &rhs) {
  if (lhs.isSameAs(0) || rhs.isSameAs(0))
    return lhs.isSameAs(0) ? rhs : lhs;
  return combine("add", lhs, rhs, std::plus<>());
}
Tensor operator-(const Tensor &lhs, const Tensor &rhs) {
  return rhs.isSameAs(0) ? lhs : combine("subtract", lhs, rhs, std::minus<>());
}
Tensor operator*(const Tensor &lhs, const Tensor &rhs) {
  if (lhs.isSameAs(1) || rhs.isSameAs(1))
    return lhs.isSameAs(1) ? rhs : lhs;
  return combine("multiply", lhs, rhs, std::multiplies<>());
}

/// Folding would crash on an integer 0, before the check of it fails.
static Tensor avoidZero(const Tensor &divisor) {
  bool isFolded =
      divisor.value ? divisor.stage != Stage::Run && divisor.type().isInteger()
                    : divisor.getConstant().has_value();
  return isFolded ? select(divisor == 0, 1, divisor) : divisor;
}
Tensor operator/(const Tensor &lhs, const Tensor &rhs) {
  return rhs.isSameAs(1) ? lhs
                         : combine("divide", lhs, avoidZero(rhs),
                                   [](const APInt &x, const APInt &y) {
                                     return x.sdiv(y);
                                   });
}
Tensor operator%(const Tensor &lhs, const Tensor &rhs) {
  return combine("remainder", lhs, avoidZero(rhs),
                 [](const APInt &x, const APInt &y) { return x.srem(y); });
}

/// Whether one operand is a literal, and the other holds no integers.
static bool isDecided(const Tensor &lhs, const Tensor &rhs) {
  const Tensor &other = lhs.value ? lhs : rhs;
  return !(lhs.value && rhs.value) &&
         (!other.value || other.type().isInteger(1));
}
Tensor operator&(const Tensor &lhs, const Tensor &rhs) {
  if (isDecided(lhs, rhs))
    return lhs.value ? rhs & lhs : select(lhs, rhs, false);
  return lhs.apply("and", rhs);
}
Tensor operator|(const Tensor &lhs, const Tensor &rhs) {
  if (isDecided(lhs, rhs))
    return lhs.value ? rhs | lhs : select(lhs, true, rhs);
  return lhs.apply("or", rhs);
}
Tensor operator^(const Tensor &lhs, const Tensor &rhs) {
  return lhs.apply("xor", rhs);
}
Tensor operator>>(const Tensor &lhs, const Tensor &rhs) {
  return lhs.apply(lhs.type().isUnsignedInteger() ? "shift_right_logical"
                                                  : "shift_right_arithmetic",
                   rhs);
}
/// Refinement does not fold `negate`.
Tensor operator-(const Tensor &operand) {
  return operand.stage == Stage::Refinement ? 0 - operand
                                            : operand.apply("negate");
}

static Tensor haveOtherSigns(const Tensor &rest, const Tensor &divisor) {
  return ((rest < 0) & (divisor > 0)) | ((rest > 0) & (divisor < 0));
}
Tensor floorDiv(const Tensor &lhs, const Tensor &rhs) {
  if (rhs.isSameAs(1))
    return lhs;
  Tensor quotient = lhs / rhs;
  return select(haveOtherSigns(lhs % rhs, rhs), quotient - 1, quotient);
}
Tensor ceilDiv(const Tensor &lhs, const Tensor &rhs) {
  return rhs.isSameAs(1) ? lhs : -floorDiv(-lhs, rhs);
}
Tensor floorMod(const Tensor &lhs, const Tensor &rhs) {
  Tensor rest = lhs % rhs;
  return select(haveOtherSigns(rest, rhs), rest + rhs, rest);
}
Tensor min(const Tensor &lhs, const Tensor &rhs) {
  return combine("minimum", lhs, rhs, llvm::APIntOps::smin);
}
Tensor max(const Tensor &lhs, const Tensor &rhs) {
  return combine("maximum", lhs, rhs, llvm::APIntOps::smax);
}
Tensor clamp(const Tensor &operand, const Tensor &lower, const Tensor &upper) {
  return min(max(operand, lower), upper);
}

Tensor operator==(const Tensor &lhs, const Tensor &rhs) {
  return compare("EQ", lhs, rhs, &APInt::eq);
}
Tensor operator!=(const Tensor &lhs, const Tensor &rhs) {
  return compare("NE", lhs, rhs, &APInt::ne);
}
Tensor operator<(const Tensor &lhs, const Tensor &rhs) {
  return compare("LT", lhs, rhs, &APInt::slt);
}
Tensor operator<=(const Tensor &lhs, const Tensor &rhs) {
  return compare("LE", lhs, rhs, &APInt::sle);
}

Tensor select(const Tensor &condition, const Tensor &whenTrue,
              const Tensor &whenFalse) {
  if (!condition.value)
    return condition.isSameAs(false) ? whenFalse : whenTrue;
  Emitter &e = *condition.emitter;
  Tensors operands =
      align({condition, whenTrue,
             whenTrue.value ? whenFalse : e.materialize(whenFalse)});
  return e.emit("select", operands, operands[1].type(), operands[1].sizes);
}
} // namespace mlir::onnx_ir::to_stablehlo
