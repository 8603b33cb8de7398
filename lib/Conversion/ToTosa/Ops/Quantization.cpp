//===- Quantization.cpp - Scales and zero points --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Quantization.h"

#include "Conversion/ToTosa/Quantized.h"
#include "onnx-ir/Dialect/Ops/Conv.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

//===----------------------------------------------------------------------===//
// Formulas
//===----------------------------------------------------------------------===//

/// Any larger number saturates.
static constexpr double kFar = 0x1p17;

/// Rounds, adds a zero point that may be null, and saturates.
static Tensor saturate(Tensor steps, Tensor zero, Type type) {
  Emitter &e = steps.getEmitter();
  // TOSA's cast rounds as ONNX's quantisation does.
  Tensor whole = e.emit<tosa::CastOp>(steps.shape(), e.getI32Type(),
                                      clamp(steps, -kFar, kFar));
  if (zero)
    whole = whole + zero;
  unsigned width = type.getIntOrFloatBitWidth();
  return type.isUnsignedInteger()
             ? clamp(whole, 0, llvm::maxUIntN(width))
             : clamp(whole, llvm::minIntN(width), llvm::maxIntN(width));
}

static Tensor quantize(Tensor x, Tensor scale, Tensor zero, Type precision,
                       Type type) {
  x = x.to(precision).widened();
  Tensor steps =
      divideFloats(x, scale.to(precision).widened(), Precision::Exact);
  return saturate(steps.to(precision).widened(), zero, type);
}

static Tensor dequantize(Tensor x, Tensor scale, Tensor zero) {
  Type real = x.getEmitter().getF32Type();
  x = x.to(real);
  return (zero ? x - zero : x) * scale;
}

//===----------------------------------------------------------------------===//
// Casts
//===----------------------------------------------------------------------===//

/// Makes a scale or a zero point broadcast to `x`.
template <typename OpT>
static Tensor spread(OpT op, Tensor parameter, Tensor x) {
  int64_t axis = op.getAxis(), block = op.getBlockSize();
  if (!parameter || parameter.size() == 1 || block == 0)
    return alongAxis(parameter, axis, x.rank());
  Tensor indices = x.getEmitter().iota(x.dim(axis), 0);
  return parameter.take(axis, indices / std::min(block, x.dim(axis)));
}

static LogicalResult lowerQuantizeLinear(QuantizeLinearOp op, Lowering &l) {
  Type precision = op.getPrecision().value_or(l.getF32Type());
  if (!precision.isF32() && !precision.isF16() && !precision.isBF16())
    return l.refuse("it divides in a type that TOSA lacks");
  Tensor x = l.get(op.getX());
  Tensor scale = spread(op, l.get(op.getYScale()), x);
  Tensor zero = spread(op, l.get(op.getYZeroPoint()), x);
  return l.set(op.getY(),
               quantize(x, scale, zero, precision, l.elementTypeOf(op.getY())));
}

static LogicalResult lowerDequantizeLinear(DequantizeLinearOp op, Lowering &l) {
  Tensor x = l.get(op.getX());
  Tensor scale = spread(op, l.get(op.getXScale()), x);
  Tensor zero = spread(op, l.get(op.getXZeroPoint()), x);
  return l.set(op.getY(), dequantize(x, scale, zero));
}

static LogicalResult lowerQuantizeCast(quant::QuantizeCastOp op, Lowering &l) {
  Value result = op.getResult();
  if (Tensor bytes = computeInIntegers(op, l))
    return l.set(result, bytes);
  Type type = l.elementTypeOf(result);
  if (type.isInteger(32))
    return l.refuse("it quantises to more than 16 bits");
  auto [scale, zero] = emitParameters(l, result);
  return l.set(result, quantize(l.get(op.getInput()), scale, zero,
                                l.getF32Type(), type));
}

static LogicalResult lowerDequantizeCast(quant::DequantizeCastOp op,
                                         Lowering &l) {
  auto [scale, zero] = emitParameters(l, op.getInput());
  return l.set(op.getResult(), dequantize(l.get(op.getInput()), scale, zero));
}

static LogicalResult lowerStorageCast(quant::StorageCastOp op, Lowering &l) {
  return l.set(op.getResult(),
               l.get(op.getInput()).as(l.elementTypeOf(op.getResult())));
}

//===----------------------------------------------------------------------===//
// Products whose scales or zero points are no types
//===----------------------------------------------------------------------===//

template <typename OpT>
static FailureOr<Tensor> convolveBytes(OpT op, Lowering &l) {
  Tensor x = l.get(op.getX()), w = l.get(op.getW());
  FailureOr<SlidingAxes> axes =
      getSlidingAxes(l, op, WindowKind::Convolution, op.getW());
  if (failed(axes) || failed(checkConvolution(l, w, op.getGroup())))
    return failure();
  Tensor xZero = alongAxis(l.get(op.getXZeroPoint()), 1, x.rank());
  Tensor wZero = alongAxis(l.get(op.getWZeroPoint()), 0, w.rank());
  return multiplyCentred(x, xZero, w, wZero, [&](Factor image, Factor weights) {
    return convolve(image, weights, {}, *axes, op.getGroup());
  });
}

/// A list that goes with the left factor has an entry for each row.
static Tensor byRow(Tensor parameter) {
  if (parameter && (parameter.rank() == 1 || parameter.size() == 1))
    return alongAxis(parameter, 0, 2);
  return parameter;
}

template <typename OpT>
static FailureOr<Tensor> multiplyBytes(OpT op, Lowering &l) {
  Tensor a = l.get(op.getA()), b = l.get(op.getB());
  Tensor aZero = byRow(l.get(op.getAZeroPoint()));
  Tensor bZero = l.get(op.getBZeroPoint());
  auto fits = [](Tensor zero, Tensor x) {
    return !zero || zero.size() == 1 ||
           (x.rank() > 1 && zero.rank() <= x.rank());
  };
  if (!fits(aZero, a) || !fits(bZero, b))
    return l.refuse("a zero point does not fit its factor");
  return multiplyCentred(a, aZero, b, bZero, multiplyMatrices);
}

template <typename OpT>
static LogicalResult requantize(OpT op, Lowering &l, Tensor sums,
                                Tensor lhsScale, Tensor rhsScale) {
  Tensor scale = l.get(op.getYScale()), zero = l.get(op.getYZeroPoint());
  if (scale.size() != 1 || zero.size() != 1)
    return l.refuse("its result has more than one scale or zero point");
  Tensor factor = divideFloats(lhsScale.widened() * rhsScale, scale.widened(),
                               Precision::Exact);
  Tensor steps = sums.to(l.getF32Type()) * factor;
  if (steps.size() != sums.size())
    return l.refuse("a scale does not fit its factor");
  return l.set(op.getY(), saturate(steps, zero, l.elementTypeOf(op.getY())));
}

static LogicalResult lowerConvInteger(ConvIntegerOp op, Lowering &l) {
  FailureOr<Tensor> sums = convolveBytes(op, l);
  return failed(sums) ? failure() : l.set(op.getY(), *sums);
}

/// The sum of two `i32`, which is rounded once and does not wrap.
static Tensor addAsFloats(Tensor lhs, Tensor rhs) {
  auto addParts = [&](function_ref<Tensor(Tensor)> getPart) {
    Tensor left = getPart(lhs);
    return (left + getPart(rhs)).to(lhs.getEmitter().getF32Type());
  };
  Tensor high = addParts([](Tensor x) { return x >> 16; }) * 0x1p16;
  return high + addParts([](Tensor x) { return x & 0xffff; });
}

static LogicalResult lowerQLinearConv(QLinearConvOp op, Lowering &l) {
  FailureOr<Tensor> sums = convolveBytes(op, l);
  if (failed(sums))
    return failure();
  auto byChannel = [&](Value list) {
    return alongAxis(l.get(list), 1, sums->rank());
  };
  Tensor total = op.getB() ? addAsFloats(*sums, byChannel(op.getB())) : *sums;
  Tensor xScale = byChannel(op.getXScale());
  return requantize(op, l, total, xScale, byChannel(op.getWScale()));
}

static LogicalResult lowerMatMulInteger(MatMulIntegerOp op, Lowering &l) {
  FailureOr<Tensor> sums = multiplyBytes(op, l);
  return failed(sums) ? failure() : l.set(op.getY(), *sums);
}

static LogicalResult lowerQLinearMatMul(QLinearMatMulOp op, Lowering &l) {
  FailureOr<Tensor> sums = multiplyBytes(op, l);
  if (failed(sums))
    return failure();
  Tensor aScale = byRow(l.get(op.getAScale())), bScale = l.get(op.getBScale());
  if ((l.shapeOf(op.getA()).size() == 1 && aScale.size() != 1) ||
      (l.shapeOf(op.getB()).size() == 1 && bScale.size() != 1))
    return l.refuse("a vector has more than one scale");
  return requantize(op, l, *sums, aScale, bScale);
}

namespace mlir::onnx_ir::to_tosa {
void populateQuantizationRules(Rules &rules) {
  rules.add(lowerConvInteger);
  rules.add(lowerDequantizeCast);
  rules.add(lowerDequantizeLinear);
  rules.add(lowerMatMulInteger);
  rules.add(lowerQLinearConv);
  rules.add(lowerQLinearMatMul);
  rules.add(lowerQuantizeCast);
  rules.add(lowerQuantizeLinear);
  rules.add(lowerStorageCast);
}
} // namespace mlir::onnx_ir::to_tosa
