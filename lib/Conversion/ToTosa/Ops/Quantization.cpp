//===- Quantization.cpp - Quantised types and products --------------------===//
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
// The casts of the quant dialect
//===----------------------------------------------------------------------===//

/// Ends an integer layer, or else leaves the floats.
static LogicalResult lowerQuantizeCast(quant::QuantizeCastOp op, Lowering &l) {
  Value result = op.getResult();
  if (Tensor bytes = computeInIntegers(op, l))
    return l.set(result, bytes);
  auto type = cast<quant::QuantizedType>(getElementTypeOrSelf(result));
  if (type.getStorageTypeIntegralWidth() > 16)
    return l.refuse("it quantises to more than 16 bits");

  // Any larger number saturates.
  constexpr double kFar = 0x1p17;
  auto [scale, zero] = emitParameters(l, result);
  Tensor steps = divideFloats(l.get(op.getInput()).widened(), scale.widened(),
                              Precision::Exact);
  // TOSA's cast rounds halves to the even number.
  Tensor whole = l.emit<tosa::CastOp>(steps.shape(), l.getI32Type(),
                                      clamp(steps, -kFar, kFar));
  return l.set(result, clamp(whole + zero,
                             static_cast<double>(type.getStorageTypeMin()),
                             static_cast<double>(type.getStorageTypeMax())));
}

static LogicalResult lowerDequantizeCast(quant::DequantizeCastOp op,
                                         Lowering &l) {
  auto [scale, zero] = emitParameters(l, op.getInput());
  Tensor x = l.get(op.getInput()).to(l.getF32Type());
  // Unlike that of arithmetic, a result in `f16` is rounded.
  return l.set(op.getResult(),
               ((x - zero) * scale).to(l.elementTypeOf(op.getResult())));
}

static LogicalResult lowerStorageCast(quant::StorageCastOp op, Lowering &l) {
  return l.set(op.getResult(),
               l.get(op.getInput()).as(l.elementTypeOf(op.getResult())));
}

//===----------------------------------------------------------------------===//
// ConvInteger and MatMulInteger
//===----------------------------------------------------------------------===//

static LogicalResult lowerConvInteger(ConvIntegerOp op, Lowering &l) {
  Tensor x = l.get(op.getX()), w = l.get(op.getW());
  FailureOr<SlidingAxes> axes =
      getSlidingAxes(l, op, WindowKind::Convolution, op.getW());
  if (failed(axes) || failed(checkConvolution(l, w, op.getGroup())))
    return failure();
  Tensor xZero = alongAxis(l.get(op.getXZeroPoint()), 1, x.rank());
  Tensor wZero = alongAxis(l.get(op.getWZeroPoint()), 0, w.rank());
  auto product = [&](Factor image, Factor weights) {
    return convolve(image, weights, {}, *axes, op.getGroup());
  };
  return l.set(op.getY(), multiplyCentred(x, xZero, w, wZero, product));
}

static LogicalResult lowerMatMulInteger(MatMulIntegerOp op, Lowering &l) {
  Tensor a = l.get(op.getA()), b = l.get(op.getB());
  Tensor aZero = l.get(op.getAZeroPoint()), bZero = l.get(op.getBZeroPoint());
  // A list that goes with the left factor has an entry for each row.
  if (aZero && (aZero.rank() == 1 || aZero.size() == 1))
    aZero = alongAxis(aZero, 0, 2);
  auto fits = [](Tensor zero, Tensor x) {
    return !zero || zero.size() == 1 ||
           (x.rank() > 1 && zero.rank() <= x.rank());
  };
  if (!fits(aZero, a) || !fits(bZero, b))
    return l.refuse("a zero point does not fit its factor");
  return l.set(op.getY(),
               multiplyCentred(a, aZero, b, bZero, multiplyMatrices));
}

namespace mlir::onnx_ir::to_tosa {
void populateQuantizationRules(Rules &rules) {
  rules.add(lowerConvInteger);
  rules.add(lowerDequantizeCast);
  rules.add(lowerMatMulInteger);
  rules.add(lowerQuantizeCast);
  rules.add(lowerStorageCast);
}
} // namespace mlir::onnx_ir::to_tosa
