//===- Scalar.cpp - Arithmetic on single elements -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToLinalg/Scalar.h"

#include "onnx-ir/Conversion/Boundary.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

Scalar::Scalar(ImplicitLocOpBuilder &builder, Value value, Type type)
    : builder(&builder), value(value), type(type ? type : value.getType()) {
  APInt number;
  if (value.getType().isIndex() && matchPattern(value, m_ConstantInt(&number)))
    *this = number.getSExtValue();
}

std::optional<int64_t> Scalar::getConstant() const {
  const int64_t *number = std::get_if<int64_t>(&literal);
  return number ? std::optional(*number) : std::nullopt;
}

bool Scalar::isFloat() const {
  return type ? isa<FloatType>(type) : std::holds_alternative<double>(literal);
}

bool Scalar::isUnsigned() const {
  return type && (type.isUnsignedInteger() || type.isInteger(1));
}

Value Scalar::materialize(ImplicitLocOpBuilder &builder, Type type) const {
  if (value) {
    assert(value.getType() == getLoweredType(type) && "the types must agree");
    return value;
  }
  type = getLoweredType(type);
  std::optional<int64_t> integer = getConstant();
  if (type.isIntOrIndex()) {
    assert(integer && "an integer takes an integer literal");
    unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
    return arith::ConstantOp::create(
        builder,
        builder.getIntegerAttr(type, APInt(64, *integer).trunc(width)));
  }
  double number =
      integer ? static_cast<double>(*integer) : std::get<double>(literal);
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Type part = complex.getElementType();
    return complex::ConstantOp::create(
        builder, type,
        builder.getArrayAttr({builder.getFloatAttr(part, number),
                              builder.getFloatAttr(part, 0)}));
  }
  return arith::ConstantOp::create(builder, builder.getFloatAttr(type, number));
}

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

namespace {
/// Two operands, of which one at least is no literal, as values of one type.
struct Operands {
  Operands(Scalar left, Scalar right)
      : model(left.isLiteral() ? right : left), builder(*model.getBuilder()),
        lhs(left.materialize(builder, model.getType())),
        rhs(right.materialize(builder, model.getType())) {}

  Scalar model;
  ImplicitLocOpBuilder &builder;
  Value lhs, rhs;
};
} // namespace

/// Two literals are integers: C++ does the arithmetic of any others.
template <typename SignedOp, typename UnsignedOp = SignedOp,
          typename FloatOp = SignedOp>
static Scalar combine(Scalar lhs, Scalar rhs,
                      function_ref<APInt(APInt, APInt)> fold) {
  if (lhs.isLiteral() && rhs.isLiteral())
    return fold(APInt(64, lhs.getConstant().value()),
                APInt(64, rhs.getConstant().value()))
        .getSExtValue();
  auto [model, builder, left, right] = Operands(lhs, rhs);
  Value result = model.isFloat() ? builder.createOrFold<FloatOp>(left, right)
                 : model.isUnsigned()
                     ? builder.createOrFold<UnsignedOp>(left, right)
                     : builder.createOrFold<SignedOp>(left, right);
  return {builder, result, model.getType()};
}

/// A static divisor of 0 belongs to an empty tensor, whose code never runs.
static Scalar avoidZero(Scalar divisor) {
  return divisor.isSameAs(0) ? Scalar(1) : divisor;
}

Scalar to_linalg::operator+(Scalar lhs, Scalar rhs) {
  return combine<arith::AddIOp, arith::AddIOp, arith::AddFOp>(lhs, rhs,
                                                              std::plus());
}

Scalar to_linalg::operator-(Scalar lhs, Scalar rhs) {
  return combine<arith::SubIOp, arith::SubIOp, arith::SubFOp>(lhs, rhs,
                                                              std::minus());
}

Scalar to_linalg::operator*(Scalar lhs, Scalar rhs) {
  return combine<arith::MulIOp, arith::MulIOp, arith::MulFOp>(
      lhs, rhs, std::multiplies());
}

Scalar to_linalg::operator/(Scalar lhs, Scalar rhs) {
  return combine<arith::DivSIOp, arith::DivUIOp, arith::DivFOp>(
      lhs, lhs.isFloat() ? rhs : avoidZero(rhs),
      [](const APInt &left, const APInt &right) { return left.sdiv(right); });
}

Scalar to_linalg::operator%(Scalar lhs, Scalar rhs) {
  return combine<arith::RemSIOp, arith::RemUIOp, arith::RemFOp>(
      lhs, lhs.isFloat() ? rhs : avoidZero(rhs),
      [](const APInt &left, const APInt &right) { return left.srem(right); });
}

Scalar to_linalg::operator-(Scalar operand) {
  return operand.isFloat() ? operand.apply<arith::NegFOp>() : 0 - operand;
}

Scalar to_linalg::floorDiv(Scalar lhs, Scalar rhs) {
  return combine<arith::FloorDivSIOp>(
      lhs, avoidZero(rhs), [](const APInt &left, const APInt &right) {
        return llvm::APIntOps::RoundingSDiv(left, right, APInt::Rounding::DOWN);
      });
}

Scalar to_linalg::ceilDiv(Scalar lhs, Scalar rhs) {
  return combine<arith::CeilDivSIOp>(
      lhs, avoidZero(rhs), [](const APInt &left, const APInt &right) {
        return llvm::APIntOps::RoundingSDiv(left, right, APInt::Rounding::UP);
      });
}

Scalar to_linalg::floorMod(Scalar lhs, Scalar rhs) {
  return lhs - floorDiv(lhs, rhs) * rhs;
}

Scalar to_linalg::min(Scalar lhs, Scalar rhs) {
  return combine<arith::MinSIOp, arith::MinUIOp, arith::MinimumFOp>(
      lhs, rhs, llvm::APIntOps::smin);
}

Scalar to_linalg::max(Scalar lhs, Scalar rhs) {
  return combine<arith::MaxSIOp, arith::MaxUIOp, arith::MaximumFOp>(
      lhs, rhs, llvm::APIntOps::smax);
}

Scalar to_linalg::clamp(Scalar operand, Scalar lower, Scalar upper) {
  return min(max(operand, lower), upper);
}

Scalar to_linalg::operator&(Scalar lhs, Scalar rhs) {
  return combine<arith::AndIOp>(lhs, rhs, std::bit_and());
}

Scalar to_linalg::operator|(Scalar lhs, Scalar rhs) {
  return combine<arith::OrIOp>(lhs, rhs, std::bit_or());
}

Scalar to_linalg::operator^(Scalar lhs, Scalar rhs) {
  return combine<arith::XOrIOp>(lhs, rhs, std::bit_xor());
}

Scalar to_linalg::operator<<(Scalar lhs, Scalar rhs) {
  return combine<arith::ShLIOp>(
      lhs, rhs,
      [](const APInt &left, const APInt &right) { return left.shl(right); });
}

Scalar to_linalg::operator>>(Scalar lhs, Scalar rhs) {
  return combine<arith::ShRSIOp, arith::ShRUIOp>(
      lhs, rhs,
      [](const APInt &left, const APInt &right) { return left.ashr(right); });
}

Scalar to_linalg::operator!(Scalar operand) { return operand ^ 1; }

//===----------------------------------------------------------------------===//
// Comparisons
//===----------------------------------------------------------------------===//

using IntOrder = arith::CmpIPredicate;
using FloatOrder = arith::CmpFPredicate;

static Scalar compare(Scalar lhs, Scalar rhs, IntOrder ofSigned,
                      IntOrder ofUnsigned, FloatOrder ofFloats) {
  if (lhs.isLiteral() && rhs.isLiteral())
    return arith::applyCmpPredicate(ofSigned,
                                    APInt(64, lhs.getConstant().value()),
                                    APInt(64, rhs.getConstant().value()));
  auto [model, builder, left, right] = Operands(lhs, rhs);
  if (model.isFloat())
    return {builder,
            builder.createOrFold<arith::CmpFOp>(ofFloats, left, right)};
  return {builder,
          builder.createOrFold<arith::CmpIOp>(
              model.isUnsigned() ? ofUnsigned : ofSigned, left, right)};
}

Scalar to_linalg::operator==(Scalar lhs, Scalar rhs) {
  return compare(lhs, rhs, IntOrder::eq, IntOrder::eq, FloatOrder::OEQ);
}

Scalar to_linalg::operator!=(Scalar lhs, Scalar rhs) {
  return compare(lhs, rhs, IntOrder::ne, IntOrder::ne, FloatOrder::UNE);
}

Scalar to_linalg::operator<(Scalar lhs, Scalar rhs) {
  return compare(lhs, rhs, IntOrder::slt, IntOrder::ult, FloatOrder::OLT);
}

Scalar to_linalg::operator<=(Scalar lhs, Scalar rhs) {
  return compare(lhs, rhs, IntOrder::sle, IntOrder::ule, FloatOrder::OLE);
}

Scalar to_linalg::select(Scalar condition, Scalar whenTrue, Scalar whenFalse) {
  Scalar model = whenTrue.isLiteral() ? whenFalse : whenTrue;
  if (condition.isLiteral() && (model.isLiteral() || model.getType().isIndex()))
    return condition.isSameAs(0) ? whenFalse : whenTrue;
  ImplicitLocOpBuilder &builder =
      *(condition.isLiteral() ? model : condition).getBuilder();
  Type type = model.isLiteral() ? builder.getIndexType() : model.getType();
  Value flag = condition.materialize(builder, builder.getI1Type());
  Value first = whenTrue.materialize(builder, type);
  Value second = whenFalse.materialize(builder, type);
  return {builder, builder.createOrFold<arith::SelectOp>(flag, first, second),
          type};
}

//===----------------------------------------------------------------------===//
// Lists
//===----------------------------------------------------------------------===//

Scalar to_linalg::product(ArrayRef<Scalar> factors) {
  Scalar result = 1;
  for (Scalar factor : factors)
    result = result * factor;
  return result;
}

Scalar to_linalg::linearize(ArrayRef<Scalar> indices, ArrayRef<Scalar> sizes) {
  Scalar position = 0;
  for (auto [index, size] : llvm::zip_equal(indices, sizes))
    position = position * size + index;
  return position;
}

Scalars to_linalg::delinearize(Scalar position, ArrayRef<Scalar> sizes) {
  Scalars indices(sizes.size());
  for (size_t axis = sizes.size(); axis-- > 1;) {
    indices[axis] = position % sizes[axis];
    position = position / sizes[axis];
  }
  if (!indices.empty())
    indices.front() = position;
  return indices;
}
