//===- Arithmetic.cpp - Elementwise formulas and reductions ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToTosa/Tensor.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

Tensor to_tosa::elementwise(StringRef opName, Type resultType,
                            ArrayRef<Tensor> operands,
                            ArrayRef<NamedAttribute> attributes) {
  Emitter &e = operands.front().getEmitter();
  int64_t rank = 0;
  for (Tensor operand : operands)
    rank = std::max(rank, operand.rank());

  OperationState state(e.getLoc(), opName);
  Sizes shape(rank, 1);
  for (Tensor operand : operands) {
    Tensor aligned = operand.withRank(rank);
    state.operands.push_back(aligned);
    for (auto [size, other] : llvm::zip_equal(shape, aligned.shape()))
      size = std::max(size, other);
  }
  if (opName == tosa::MulOp::getOperationName())
    state.operands.push_back(e.integers({0}, e.getI8Type()));
  state.addTypes(e.getTensorType(shape, resultType));
  state.addAttributes(attributes);
  return {e, e.OpBuilder::create(state)->getResult(0), resultType};
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

static Tensor widenInteger(Tensor x) { return x.isFloat() ? x : x.widened(); }

template <typename OpT>
static Tensor calculate(Tensor lhs, Operand rhs) {
  lhs = widenInteger(lhs);
  return apply<OpT>(lhs, rhs.like(lhs));
}

Tensor to_tosa::operator+(Tensor lhs, Operand rhs) {
  return calculate<tosa::AddOp>(lhs, rhs);
}

Tensor to_tosa::operator-(Tensor lhs, Operand rhs) {
  return calculate<tosa::SubOp>(lhs, rhs);
}

Tensor to_tosa::operator*(Tensor lhs, Operand rhs) {
  return calculate<tosa::MulOp>(lhs, rhs);
}

/// `tosa.intdiv` is signed. Half of `a` has no sign, and twice its quotient is
/// short by 1 at most.
static Tensor divideUnsigned(Tensor a, Tensor b) {
  Tensor isLarge = equal(b >> (b.width() - 1), 1);
  Tensor quotient = where(isLarge, 0, apply<tosa::IntDivOp>(a >> 1, b) << 1);
  return quotient + (a - quotient * b >= b);
}

Tensor to_tosa::operator/(Tensor lhs, Operand rhs) {
  lhs = widenInteger(lhs);
  if (lhs.isUnsigned())
    return divideUnsigned(lhs, rhs.like(lhs));
  if (!lhs.isFloat())
    return calculate<tosa::IntDivOp>(lhs, rhs);
  // The reciprocal of an `f16` overflows too soon.
  Tensor wide = lhs.widened();
  return divideFloats(wide, rhs.like(wide), lhs.getEmitter().precision)
      .to(lhs.elementType());
}

Tensor to_tosa::operator-(Tensor x) {
  if (!x.isFloat())
    return x.scalar(0) - x;
  Tensor zero = x.getEmitter().splat(1, x.elementType(), 0);
  return x.getEmitter().emit<tosa::NegateOp>(x.shape(), x.elementType(), x,
                                             zero, zero);
}

template <typename OpT>
static Tensor choose(Tensor lhs, Operand rhs) {
  lhs = widenInteger(lhs);
  return fromOrdered(apply<OpT>(toOrdered(lhs), toOrdered(rhs.like(lhs))),
                     lhs.elementType());
}

Tensor to_tosa::maximum(Tensor lhs, Operand rhs) {
  return choose<tosa::MaximumOp>(lhs, rhs);
}

Tensor to_tosa::minimum(Tensor lhs, Operand rhs) {
  return choose<tosa::MinimumOp>(lhs, rhs);
}

Tensor to_tosa::clamp(Tensor x, double low, double high) {
  Emitter &e = x.getEmitter();
  Type type = x.elementType();
  if (!(low <= high) || !(x.isFloat() || type.isSignlessInteger(8)))
    return minimum(maximum(x, low), high);
  auto limit = [&](double number) -> Attribute {
    if (x.isFloat())
      return e.getFloatAttr(type, number);
    return e.getIntegerAttr(
        type, static_cast<int64_t>(std::clamp(number, -128.0, 127.0)));
  };
  return e.emit<tosa::ClampOp>(x.shape(), type, x, limit(low), limit(high));
}

Tensor to_tosa::abs(Tensor x) {
  return x.isUnsigned() ? x : apply<tosa::AbsOp>(widenInteger(x));
}

Tensor to_tosa::floor(Tensor x) { return apply<tosa::FloorOp>(x); }

Tensor to_tosa::truncate(Tensor x) {
  return where(x < 0, apply<tosa::CeilOp>(x), floor(x));
}

Tensor to_tosa::roundToEven(Tensor x) {
  Tensor size = abs(x.widened());
  Tensor below = floor(size), fraction = size - below, half = below * 0.5;
  Tensor goesUp = (fraction > 0.5) | ((fraction >= 0.5) & (half > floor(half)));
  Tensor rounded = where(goesUp, below + 1, below).to(x.elementType());
  return where(x < 0, -rounded, rounded);
}

//===----------------------------------------------------------------------===//
// Comparisons and bits
//===----------------------------------------------------------------------===//

template <typename OpT>
static Tensor compare(Tensor lhs, Tensor rhs) {
  return elementwise(OpT::getOperationName(), lhs.getEmitter().getI1Type(),
                     {toOrdered(lhs), toOrdered(rhs)});
}

Tensor to_tosa::operator>(Tensor lhs, Operand rhs) {
  lhs = widenInteger(lhs);
  return compare<tosa::GreaterOp>(lhs, rhs.like(lhs));
}

Tensor to_tosa::operator>=(Tensor lhs, Operand rhs) {
  lhs = widenInteger(lhs);
  return compare<tosa::GreaterEqualOp>(lhs, rhs.like(lhs));
}

Tensor to_tosa::operator<(Tensor lhs, Operand rhs) {
  lhs = widenInteger(lhs);
  return rhs.like(lhs) > lhs;
}

Tensor to_tosa::operator<=(Tensor lhs, Operand rhs) {
  lhs = widenInteger(lhs);
  return rhs.like(lhs) >= lhs;
}

Tensor to_tosa::equal(Tensor lhs, Operand rhs) {
  lhs = widenInteger(lhs);
  return compare<tosa::EqualOp>(lhs, rhs.like(lhs));
}

Tensor to_tosa::where(Tensor condition, Operand chosen, Tensor otherwise) {
  return elementwise(tosa::SelectOp::getOperationName(),
                     otherwise.elementType(),
                     {condition, chosen.like(otherwise), otherwise});
}

template <typename LogicalOp, typename BitwiseOp>
static Tensor combineBits(Tensor lhs, Operand rhs) {
  return lhs.isBool() ? apply<LogicalOp>(lhs, rhs.like(lhs))
                      : apply<BitwiseOp>(lhs, rhs.like(lhs));
}

Tensor to_tosa::operator&(Tensor lhs, Operand rhs) {
  return combineBits<tosa::LogicalAndOp, tosa::BitwiseAndOp>(lhs, rhs);
}

Tensor to_tosa::operator|(Tensor lhs, Operand rhs) {
  return combineBits<tosa::LogicalOrOp, tosa::BitwiseOrOp>(lhs, rhs);
}

Tensor to_tosa::operator^(Tensor lhs, Operand rhs) {
  return combineBits<tosa::LogicalXorOp, tosa::BitwiseXorOp>(lhs, rhs);
}

Tensor to_tosa::operator~(Tensor x) {
  return x.isBool() ? apply<tosa::LogicalNotOp>(x)
                    : apply<tosa::BitwiseNotOp>(x);
}

Tensor to_tosa::operator<<(Tensor lhs, Operand rhs) {
  return apply<tosa::LogicalLeftShiftOp>(lhs, rhs.like(lhs));
}

Tensor to_tosa::operator>>(Tensor lhs, Operand rhs) {
  if (lhs.isUnsigned())
    return apply<tosa::LogicalRightShiftOp>(lhs, rhs.like(lhs));
  return elementwise(
      tosa::ArithmeticRightShiftOp::getOperationName(), lhs.elementType(),
      {lhs, rhs.like(lhs)},
      NamedAttribute("round", lhs.getEmitter().getBoolAttr(false)));
}

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

template <typename OpT>
static Tensor reduce(Tensor x, int64_t axis) {
  if (x.dim(axis) == 1)
    return x;
  Sizes shape(x.shape());
  shape[axis] = 1;
  return x.getEmitter().emit<OpT>(shape, x.elementType(), x,
                                  static_cast<uint32_t>(axis));
}

template <typename LogicalOp, typename NumericOp>
static Tensor reduceInOrder(Tensor x, int64_t axis) {
  if (x.isBool())
    return reduce<LogicalOp>(x, axis);
  return fromOrdered(reduce<NumericOp>(toOrdered(x), axis), x.elementType());
}

Tensor Tensor::sum(int64_t axis) const {
  // A backend may keep one running sum, whose error grows with each term.
  constexpr int64_t kMaxTerms = 256, kBlockSize = 32;
  Tensor x = widened();
  if (!isFloat() || dim(axis) <= kMaxTerms)
    return reduce<tosa::ReduceSumOp>(x, axis);

  x = x.around(axis);
  while (x.dim(1) > kBlockSize) {
    int64_t blocks = llvm::divideCeil(x.dim(1), kBlockSize);
    Tensor rows = x.padAxis(1, 0, blocks * kBlockSize - x.dim(1))
                      .reshape({x.dim(0) * blocks, kBlockSize, x.dim(2)});
    x = rows.sum(1).reshape({x.dim(0), blocks, x.dim(2)});
  }
  Sizes sizes(shape());
  sizes[axis] = 1;
  return x.sum(1).reshape(sizes);
}

Tensor Tensor::max(int64_t axis) const {
  return reduceInOrder<tosa::ReduceAnyOp, tosa::ReduceMaxOp>(*this, axis);
}

Tensor Tensor::min(int64_t axis) const {
  return reduceInOrder<tosa::ReduceAllOp, tosa::ReduceMinOp>(*this, axis);
}

Tensor to_tosa::matmul(Tensor lhs, Tensor rhs) {
  Emitter &e = lhs.getEmitter();
  if (int64_t depth = lhs.dim(2); depth > kMaxProducts) {
    int64_t blocks = llvm::divideCeil(depth, kProductsPerBlock);
    int64_t length = llvm::divideCeil(depth, blocks);
    int64_t batch = lhs.dim(0), rows = lhs.dim(1), columns = rhs.dim(2);
    lhs = lhs.padAxis(2, 0, blocks * length - depth)
              .reshape({batch, rows, blocks, length})
              .moveAxis(2, 1)
              .reshape({batch * blocks, rows, length});
    rhs = rhs.padAxis(1, 0, blocks * length - depth)
              .reshape({batch * blocks, length, columns});
    return matmul(lhs, rhs)
        .reshape({batch, blocks, rows * columns})
        .sum(1)
        .reshape({batch, rows, columns});
  }
  Tensor zero = e.splat(1, lhs.elementType(), 0);
  return e.emit<tosa::MatMulOp>({lhs.dim(0), lhs.dim(1), rhs.dim(2)},
                                e.getF32Type(), lhs, rhs, zero, zero);
}
