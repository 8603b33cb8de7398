//===- Arithmetic.cpp - Arithmetic with broadcasting ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Arithmetic.h"

#include "Dialect/Ops/Conversion.h"
#include "Dialect/Ops/Elementwise.h"
#include "Dialect/Ops/Kernels.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Add, Sub, Mul, Sum and Mean
//===----------------------------------------------------------------------===//

LogicalResult AddOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::add);
}

LogicalResult AddOp::evaluate(Inference &in) {
  return evaluateBinary(in, *this, {std::plus<>(), std::plus<>()});
}

LogicalResult SubOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::subtract);
}

LogicalResult SubOp::evaluate(Inference &in) {
  return evaluateBinary(in, *this, {std::minus<>(), std::minus<>()});
}

LogicalResult MulOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::multiply);
}

LogicalResult MulOp::evaluate(Inference &in) {
  return evaluateBinary(in, *this, {std::multiplies<>(), std::multiplies<>()});
}

LogicalResult SumOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::add);
}

LogicalResult SumOp::evaluate(Inference &in) {
  return evaluateBinary(in, *this, {std::plus<>(), std::plus<>()});
}

LogicalResult MeanOp::infer(Inference &in) { return inferBroadcast(in, *this); }

LogicalResult MeanOp::evaluate(Inference &in) {
  RankedTensorType type = in.staticType(getResult());
  FailureOr<TensorData> sum =
      applyKernel(BinaryKernel{std::plus<>()}, getOperandData(in, *this), type);
  if (failed(sum))
    return failure();
  auto divide = [count = getNumOperands()](double x) { return x / count; };
  return setEvaluated(in, *this, applyKernel(UnaryKernel{divide}, *sum, type));
}

//===----------------------------------------------------------------------===//
// Div and Mod
//===----------------------------------------------------------------------===//

LogicalResult DivOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::divide);
}

LogicalResult DivOp::evaluate(Inference &in) {
  auto onUnsigned = [](uint64_t a, uint64_t b) {
    return b == 0 ? MaybeUnsigned() : a / b;
  };
  Type type = in.elementType(getResult());
  auto onSigned = [&](int64_t a, int64_t b) {
    bool overflows =
        b == -1 && a == llvm::minIntN(type.getIntOrFloatBitWidth());
    return b == 0 || overflows ? MaybeSigned() : a / b;
  };
  return evaluateBinary(in, *this, {std::divides<>(), onUnsigned, onSigned});
}

LogicalResult ModOp::infer(Inference &in) {
  return inferElementwise(
      in, *this, getFmod() ? &ElementMath::remainder : &ElementMath::modulo);
}

/// Turns a remainder with the dividend's sign into one with the divisor's.
template <typename T>
static T takeSignOf(T divisor, T remainder) {
  bool differs = remainder != 0 && (remainder < 0) != (divisor < 0);
  return differs ? remainder + divisor : remainder;
}

LogicalResult ModOp::evaluate(Inference &in) {
  bool truncates = getFmod();
  auto onFloats = [&](double a, double b) {
    double rest = std::fmod(a, b);
    return truncates ? rest : std::copysign(takeSignOf(b, rest), b);
  };
  auto onUnsigned = [](uint64_t a, uint64_t b) {
    return b == 0 ? MaybeUnsigned() : a % b;
  };
  auto onSigned = [&](int64_t a, int64_t b) -> MaybeSigned {
    if (b == 0)
      return std::nullopt;
    // The remainder is 0, but C++ leaves `INT64_MIN % -1` undefined.
    int64_t rest = b == -1 ? 0 : a % b;
    return truncates ? rest : takeSignOf(b, rest);
  };
  return evaluateBinary(in, *this, {onFloats, onUnsigned, onSigned});
}

//===----------------------------------------------------------------------===//
// Pow
//===----------------------------------------------------------------------===//

LogicalResult PowOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::power);
}

/// Gives nothing past `width` bits, where runtimes disagree.
static MaybeSigned raiseInteger(int64_t base, int64_t exponent,
                                unsigned width) {
  if (base == 1 || base == -1)
    return exponent % 2 == 0 ? 1 : base;
  if (exponent < 0)
    return std::nullopt;
  MaybeSigned result = 1;
  for (; exponent > 0 && result && *result != 0; --exponent)
    result = llvm::checkedMul(*result, base);
  return result && llvm::isIntN(width, *result) ? result : std::nullopt;
}

LogicalResult PowOp::evaluate(Inference &in) {
  Type type = in.elementType(getResult());
  return evaluateBinary(
      in, *this,
      {[](double x, double y) { return std::pow(x, y); }, nullptr,
       [&](int64_t x, int64_t y) {
         return raiseInteger(x, y, type.getIntOrFloatBitWidth());
       }});
}

//===----------------------------------------------------------------------===//
// Max, Min and Clip
//===----------------------------------------------------------------------===//

// Each gives a NaN if either operand is one.
static constexpr auto greaterOf = [](auto a, auto b) {
  return a < b || std::isnan(b) ? b : a;
};
static constexpr auto lesserOf = [](auto a, auto b) {
  return b < a || std::isnan(b) ? b : a;
};

LogicalResult MaxOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::maximum);
}

LogicalResult MaxOp::evaluate(Inference &in) {
  return evaluateBinary(in, *this, {greaterOf, greaterOf, greaterOf});
}

LogicalResult MinOp::infer(Inference &in) {
  return inferElementwise(in, *this, &ElementMath::minimum);
}

LogicalResult MinOp::evaluate(Inference &in) {
  return evaluateBinary(in, *this, {lesserOf, lesserOf, lesserOf});
}

namespace {
enum class Side { Lower, Upper };
} // namespace

/// The finite value at one end of an integer or float type.
static TypedAttr getExtreme(Type type, Side side) {
  bool isLower = side == Side::Lower;
  if (auto real = dyn_cast<FloatType>(type)) {
    const llvm::fltSemantics &format = real.getFloatSemantics();
    return FloatAttr::get(type,
                          isLower && !APFloat::semanticsHasSignedRepr(format)
                              ? APFloat::getSmallest(format)
                              : APFloat::getLargest(format, isLower));
  }
  unsigned width = type.getIntOrFloatBitWidth();
  bool isUnsigned = type.isUnsignedInteger() || width == 1;
  return IntegerAttr::get(type, isLower
                                    ? APSInt::getMinValue(width, isUnsigned)
                                    : APSInt::getMaxValue(width, isUnsigned));
}

/// A constant limit of a Clip, or its default, as a scalar of `type`. The
/// attributes of old opsets are float32 whatever the input is.
static FailureOr<TensorData> getLimit(Inference &in, Parameter limit, Type type,
                                      Side side) {
  if (!limit)
    return llvm::cantFail(TensorData::get(getExtreme(type, side)));
  std::optional<TensorData> data = in.constant(limit);
  if (!data)
    return failure();
  return convertElements(data->reshape({}), type);
}

/// Whether a limit lies beyond all that is followed as a formula.
static bool isIdle(Inference &in, Parameter limit, Type type, Side side) {
  FailureOr<TensorData> data = getLimit(in, limit, type, side);
  if (failed(data))
    return false;
  if (isa<IntegerType>(type))
    return data->getInts() == getLimit(in, Value(), type, side)->getInts();
  double value = data->getFloats().front();
  return isa<FloatType>(type) &&
         (side == Side::Lower ? -value : value) >=
             static_cast<double>(getExactLimit(cast<FloatType>(type)));
}

LogicalResult ClipOp::infer(Inference &in) {
  for (Parameter limit : {getMin(), getMax()}) {
    std::optional<Shape> shape = in.shape(limit.getOperand());
    for (Dim size : shape.value_or(Shape()))
      if (!in.requireEqual(size, 1))
        return in.error() << "expected one element for " << limit.getName()
                          << ", but found " << limit.getOperand();
  }
  if (failed(in.setShapeLike(getOutput(), getInput())))
    return failure();

  Type type = in.elementType(getOutput());
  auto clip = [&](const ElementMath &math, ArrayRef<Element> x) {
    Element raised = isIdle(in, getMin(), type, Side::Lower)
                         ? x[0]
                         : math.maximum(x[0], x[1]);
    return isIdle(in, getMax(), type, Side::Upper) ? raised
                                                   : math.minimum(raised, x[2]);
  };
  return followElements(in, getOutput(), {getInput(), getMin(), getMax()},
                        clip);
}

LogicalResult ClipOp::evaluate(Inference &in) {
  RankedTensorType type = in.staticType(getOutput());
  Type elementType = type.getElementType();
  FailureOr<TensorData> low = getLimit(in, getMin(), elementType, Side::Lower);
  FailureOr<TensorData> high = getLimit(in, getMax(), elementType, Side::Upper);
  if (failed(low) || failed(high))
    return failure();
  FailureOr<TensorData> raised = applyKernel({greaterOf, greaterOf, greaterOf},
                                             {in.data(getInput()), *low}, type);
  if (failed(raised))
    return failure();
  return setEvaluated(
      in, *this,
      applyKernel({lesserOf, lesserOf, lesserOf}, {*raised, *high}, type));
}

/// The attribute of a limit that is lifted or omitted, in the op's own type.
static TypedAttr completeLimit(Inference &in, Parameter limit, Type type,
                               Side side) {
  auto attribute = cast_if_present<TypedAttr>(limit.getAttribute());
  if (!limit)
    return getExtreme(type, side);
  if (!attribute || attribute.getType() == type)
    return attribute;
  FailureOr<TensorData> data = getLimit(in, limit, type, side);
  if (failed(data))
    return attribute;
  return cast<DenseElementsAttr>(data->toAttribute())
      .getSplatValue<TypedAttr>();
}

void ClipOp::complete(Inference &in) {
  Type type = in.elementType(getOutput());
  if (!type)
    return;
  setStaticMinAttr(completeLimit(in, getMin(), type, Side::Lower));
  setStaticMaxAttr(completeLimit(in, getMax(), type, Side::Upper));
}
