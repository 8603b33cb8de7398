//===- Layer.cpp - Quantised layers without floats ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Integer/Layer.h"

#include "Conversion/ToTosa/Moves.h"
#include "Conversion/ToTosa/Quantized.h"

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

//===----------------------------------------------------------------------===//
// The ops of a layer
//===----------------------------------------------------------------------===//

/// The greatest magnitude that an element of `sums` can have.
static int64_t getReach(Tensor sums) {
  std::optional<TensorData> data = sums.getConstant();
  if (!data)
    return -int64_t{INT32_MIN};
  int64_t reach = 0;
  for (int64_t sum : (data->isSplat() ? data->reshape({}) : *data).getInts())
    reach = std::max(reach, std::abs(sum));
  return reach;
}

Scaled IntegerLayer::readCast(quant::DequantizeCastOp op) {
  Tensor stored = l.get(op.getInput());
  if (!stored || !getElementTypeOrSelf(op.getType()).isF32())
    return {};
  Scaled x = {toSignedBytes(stored)};
  Type type = getElementTypeOrSelf(op.getInput());
  if (auto uniform = dyn_cast<quant::UniformQuantizedType>(type)) {
    x.scales = {uniform.getScale()};
    x.zeros = {uniform.getZeroPoint()};
  } else {
    auto perAxis = cast<quant::UniformQuantizedPerAxisType>(type);
    x.scales = Reals(perAxis.getScales());
    x.zeros = Sizes(perAxis.getZeroPoints());
    x.axis = perAxis.getQuantizedDimension();
  }
  for (int64_t &point : x.zeros)
    point += stored.isUnsigned() ? INT8_MIN : 0;
  if (x.hasSums())
    x.reach = getReach(x.integers);
  bool isCentred =
      !stored.isUnsigned() && llvm::all_equal(x.zeros) && x.zeros.front() == 0;
  return x.hasBytes() || (x.hasSums() && isCentred) ? x : Scaled();
}

Scaled IntegerLayer::readConstant(Value real) {
  std::optional<TensorData> data = evaluator.getConstant(real);
  return data ? fromReals(l, data->getFloats(), data->getShape()) : Scaled();
}

std::optional<std::pair<double, double>>
IntegerLayer::getLimits(ClipOp op) const {
  auto read = [&](Parameter limit, double absent) {
    std::optional<TensorData> data = l.getConstant(limit);
    if (data && data->size() == 1)
      return data->getFloats().front();
    return limit ? kNaN : absent;
  };
  double low = read(op.getMin(), -kInfinity);
  double high = read(op.getMax(), kInfinity);
  if (std::isnan(low) || std::isnan(high))
    return std::nullopt;
  return std::pair(std::min(low, high), high);
}

/// A product with one number, or a quotient, changes only the scale.
Scaled IntegerLayer::readScaling(Operation *op) {
  if (!isa<MulOp, DivOp>(op))
    return {};
  Value x = op->getOperand(0), factor = op->getOperand(1);
  if (isa<MulOp>(op) && evaluator.getNumber(x))
    std::swap(x, factor);
  std::optional<double> number = evaluator.getNumber(factor);
  if (!number || l.shapeOf(x) != l.shapeOf(op->getResult(0)))
    return {};
  return read(x) * (isa<MulOp>(op) ? *number : 1 / *number);
}

/// PRelu and LeakyRelu are decomposed into `where(x < 0, x * slope, x)`.
Scaled IntegerLayer::readRectifier(WhereOp op) {
  Value x = op.getY();
  auto test = op.getCondition().getDefiningOp<LessOp>();
  auto product = op.getX().getDefiningOp<MulOp>();
  if (!test || test.getA() != x || evaluator.getNumber(test.getB()) != 0 ||
      !product || product.getA() != x ||
      l.shapeOf(product) != l.shapeOf(op.getOutput()))
    return {};
  Scaled below = clamp(read(x), -kInfinity, 0);
  below = below * read(product.getB());
  return below + clamp(read(x), 0, kInfinity);
}

Scaled IntegerLayer::readArithmetic(Operation *op) {
  Scaled x = read(op->getOperand(0));
  for (Value operand : op->getOperands().drop_front()) {
    if (!x)
      return {};
    if (isa<DivOp>(op)) {
      std::optional<TensorData> data = evaluator.getConstant(operand);
      if (!data)
        return {};
      Reals inverses = llvm::map_to_vector(
          data->getFloats(), [](double divisor) { return 1 / divisor; });
      return x * fromReals(l, inverses, data->getShape());
    }
    Scaled y = read(operand);
    x = llvm::TypeSwitch<Operation *, Scaled>(op)
            .Case([&](AddOp) { return x + y; })
            .Case([&](SubOp) { return x - y; })
            .Case([&](MulOp) { return x * y; })
            .Case([&](MaxOp) { return maximum(x, y); })
            .Default([&](Operation *) { return minimum(x, y); });
  }
  return x;
}

Scaled IntegerLayer::readOp(Operation *op) {
  Value real = op->getResult(0);
  if (auto cast = dyn_cast<quant::DequantizeCastOp>(op))
    return readCast(cast);
  if (isSelection(op))
    return readSelection(op);
  if (Scaled x = readScaling(op))
    return x;
  if (Scaled x = readConstant(real))
    return x;
  if (Scaled x = readByTable(real))
    return x;

  Scaled x =
      llvm::TypeSwitch<Operation *, Scaled>(op)
          .Case([&](ConvOp conv) { return readConv(conv); })
          .Case([&](ConvTransposeOp up) { return readConvTranspose(up); })
          .Case([&](MatMulOp matmul) { return readMatMul(matmul); })
          .Case([&](ReduceSumOp total) { return readTotal(total); })
          .Case([&](AveragePoolOp pool) { return readAveragePool(pool); })
          .Case([&](ResizeOp resize) {
            return emitBlend(resize, l, read(resize.getX()));
          })
          .Case([&](ConcatOp join) { return readConcat(join); })
          .Case([&](WhereOp choice) { return readRectifier(choice); })
          .Case([&](NegOp) { return read(op->getOperand(0)) * -1; })
          .Case([&](AddOp) { return readBiasedSum(op); })
          .Case([&](SubOp sub) {
            Scaled below = readBelowMaximum(sub);
            return below ? below : readBiasedSum(op);
          })
          .Case([&](DivOp quotient) { return readShares(quotient); })
          .Case([&](ClipOp clip) {
            auto limits = getLimits(clip);
            return limits ? clamp(read(clip.getInput()), limits->first,
                                  limits->second)
                          : Scaled();
          })
          .Default([](Operation *) { return Scaled(); });
  if (x || !isa<AddOp, SubOp, MulOp, DivOp, MaxOp, MinOp>(op))
    return x;
  return readArithmetic(op);
}

Scaled IntegerLayer::readMaybeCutOff(Value real) {
  if (scaled.contains(real) || depth == kMaxLayerDepth ||
      !getElementTypeOrSelf(real).isF32())
    return scaled.lookup(real);
  llvm::SaveAndRestore deeper(depth, depth + 1);
  Operation *op = l.getLoweredOp(real);
  Scaled x = op ? readOp(op) : readConstant(real);
  return scaled[real] = x;
}

Scaled IntegerLayer::read(Value real) {
  Scaled x = readMaybeCutOff(real);
  return x.isCutOff ? Scaled() : x;
}

//===----------------------------------------------------------------------===//
// The end of a layer
//===----------------------------------------------------------------------===//

Tensor IntegerLayer::quantizeClip(ClipOp op) {
  std::optional<std::pair<double, double>> limits = getLimits(op);
  if (!limits)
    return {};
  Tensor bytes = quantize(op.getInput());
  int64_t low = result.quantize(limits->first);
  int64_t high = result.quantize(limits->second);
  if (!bytes || (low == INT8_MIN && high == INT8_MAX))
    return bytes;
  return clamp(bytes, static_cast<double>(low), static_cast<double>(high));
}

Tensor IntegerLayer::quantizeOp(Operation *op) {
  if (auto clip = dyn_cast<ClipOp>(op))
    return quantizeClip(clip);
  return isa<SqrtOp, LogOp>(op) ? quantizeRising(op) : quantizeSelection(op);
}

Tensor IntegerLayer::quantize(Value real) {
  if (quantized.contains(real) || depth == kMaxLayerDepth)
    return quantized.lookup(real);
  llvm::SaveAndRestore deeper(depth, depth + 1);
  Tensor bytes = quantizeByTable(real);
  if (Operation *op = l.getLoweredOp(real); op && !bytes)
    bytes = quantizeOp(op);
  if (!bytes) {
    Scaled x = readMaybeCutOff(real);
    bytes = x.error <= tolerance ? requantize(x, result) : Tensor();
  }
  return quantized[real] = bytes;
}

Tensor to_tosa::computeInIntegers(quant::QuantizeCastOp op, Lowering &l) {
  std::optional<ByteScale> scale = getByteScale(op.getType());
  if (!scale)
    return {};
  constexpr int kMaxDigits = 4;
  Tensor bytes;
  for (int digits = 2; digits <= kMaxDigits && !bytes; ++digits) {
    IntegerLayer layer(l, *scale, digits, /*maxError=*/1.0 / 128);
    bytes = layer.quantize(op.getInput());
    if (!layer.hasUsedDigits())
      break;
  }
  // Where floats are no way out, more results may end a step from ONNX's.
  if (!bytes && l.isIntegerOnly())
    bytes = IntegerLayer(l, *scale, kMaxDigits, /*maxError=*/1.0 / 4)
                .quantize(op.getInput());
  return bytes ? fromSignedBytes(bytes, l.elementTypeOf(op.getResult()))
               : bytes;
}

Tensor to_tosa::findBytesInOrder(Value real, Lowering &l) {
  auto cast =
      dyn_cast_if_present<quant::DequantizeCastOp>(l.getLoweredOp(real));
  return cast && getByteScale(cast.getInput().getType())
             ? toSignedBytes(l.get(cast.getInput()))
             : Tensor();
}
