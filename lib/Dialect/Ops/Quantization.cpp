//===- Quantization.cpp - Scales and zero points --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Quantization.h"

#include "Dialect/Ops/Conversion.h"
#include "Dialect/Ops/ExpectedShape.h"
#include "Dialect/Ops/Kernels.h"
#include "Dialect/Ops/LayerChecks.h"
#include "Dialect/Ops/Scales.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Granularity
//===----------------------------------------------------------------------===//

/// Whether a scale or a zero point is omitted, or may have one element. That
/// serves a whole tensor, whatever its shape.
static bool mayServeAll(Inference &in, Value operand) {
  std::optional<Shape> shape = in.shape(operand);
  return !shape || llvm::all_of(*shape, [&](Dim size) {
    return in.facts().isEqual(size, 1) != false;
  });
}

LogicalResult onnx_ir::inferScaled(Inference &in, Operation *op, int64_t axis,
                                   int64_t blockSize) {
  Value input = op->getOperand(0);
  for (auto [role, operand] :
       llvm::zip(std::array{"the scale", "the zero point"},
                 op->getOperands().drop_front())) {
    std::optional<Shape> shape = in.shape(input);
    if (!shape || mayServeAll(in, operand))
      continue;
    FailureOr<int64_t> index = in.axis(axis, shape->size());
    if (failed(index))
      return failure();
    Dim &length = (*shape)[*index];
    if (blockSize > 0)
      length = ceilDiv(length, blockSize);
    if (failed(blockSize > 0 ? unifyShape(in, operand, role, *shape)
                             : unifyShape(in, operand, role, length)))
      return failure();
  }
  return in.setShapeLike(op->getResult(0), input);
}

int64_t onnx_ir::getScaledAxis(Inference &in, Value input, int64_t axis) {
  std::optional<Shape> shape = in.shape(input);
  return shape && axis < 0 ? std::max<int64_t>(axis + shape->size(), 0) : axis;
}

//===----------------------------------------------------------------------===//
// QuantizeLinear
//===----------------------------------------------------------------------===//

LogicalResult QuantizeLinearOp::verify() {
  return verifyAtLeast(*this, "block_size", 0);
}

LogicalResult QuantizeLinearOp::infer(Inference &in) {
  Type zeroType = in.elementType(getYZeroPoint());
  Type type = getOutputDtype().value_or(
      getYZeroPoint() ? zeroType : Builder(*this).getIntegerType(8, false));
  if (zeroType && zeroType != type)
    return in.error() << "output_dtype is " << type << ", but "
                      << getYZeroPoint() << " holds " << zeroType;
  if (failed(setChosenElementType(in, *this, 0, type)))
    return failure();
  return inferScaled(in, *this, getAxis(), getBlockSize());
}

/// Makes a scale or a zero point broadcast to `shape`.
static TensorData spread(const TensorData &data, ArrayRef<int64_t> shape,
                         int64_t axis, int64_t blockSize) {
  if (data.size() == 1)
    return data.reshape({});
  if (blockSize == 0) {
    SmallVector<int64_t> column(shape.size() - axis, 1);
    column.front() = data.size();
    return data.reshape(column);
  }
  int64_t inner = ShapedType::getNumElements(shape.drop_front(axis + 1));
  int64_t blocks = data.getShape()[axis];
  SmallVector<int64_t> positions;
  for (int64_t outer :
       llvm::seq(ShapedType::getNumElements(shape.take_front(axis))))
    for (int64_t index : llvm::seq(shape[axis]))
      positions.push_back((outer * blocks + index / blockSize) * inner);
  return data.take(shape, positions, inner);
}

/// Turns quotients into values of `type`. `zeros` is empty if it is omitted.
static FailureOr<TensorData> quantize(const TensorData &quotients,
                                      ArrayRef<double> zeros,
                                      RankedTensorType type, bool saturate) {
  SmallVector<double> values = quotients.getFloats();
  Type element = type.getElementType();
  unsigned width = element.getIntOrFloatBitWidth();
  if (isa<FloatType>(element)) {
    // Runtimes disagree on other zero points, and add even 0 only below 8 bits,
    // where it takes the sign from -0.
    for (auto [value, zero] : llvm::zip(values, zeros)) {
      if (zero != 0)
        return failure();
      value = width < 8 ? value + zero : value;
    }
    return convertElements(TensorData::fromFloats(quotients.getType(), values),
                           element, saturate);
  }

  double count = std::ldexp(1.0, width);
  double lowest = element.isUnsignedInteger() ? 0 : -count / 2;
  for (auto [index, value] : llvm::enumerate(values)) {
    if (std::isnan(value))
      return failure();
    double moved = std::nearbyint(value) + (zeros.empty() ? 0 : zeros[index]);
    value = std::clamp(moved, lowest, lowest + count - 1);
  }
  return TensorData::fromFloats(type, values);
}

/// Quantises vectors of data, scales and maybe zero points.
static FailureOr<TensorData> quantizeChunk(ArrayRef<TensorData> operands,
                                           RankedTensorType type,
                                           bool saturate) {
  SmallVector<double> quotients = operands[0].getFloats(), zeros;
  for (auto [value, scale] :
       llvm::zip_equal(quotients, operands[1].getFloats()))
    value /= scale;
  if (operands.size() > 2)
    zeros = operands[2].getFloats();
  auto quantizeIn = [&](Type precision) {
    return quantize(TensorData::fromFloats(type.clone(precision), quotients),
                    zeros, type, saturate);
  };

  // ONNX divides in the scale's type, and ONNX Runtime in float32. Where that
  // matters, the choice stays the runtime's.
  Type precision = operands[1].getElementType();
  FailureOr<TensorData> result = quantizeIn(precision);
  if (failed(result) || precision.isF32())
    return result;
  FailureOr<TensorData> wide = quantizeIn(Float32Type::get(type.getContext()));
  if (failed(wide) || !wide->isIdenticalTo(*result))
    return failure();
  return result;
}

LogicalResult QuantizeLinearOp::evaluate(Inference &in) {
  Type precision = in.elementType(getYScale());
  if (!isa<FloatType>(precision) || precision != in.elementType(getX()) ||
      precision != getPrecision().value_or(precision))
    return failure();

  RankedTensorType type = in.staticType(getY());
  SmallVector<TensorData, 3> operands = getOperandData(in, *this);
  for (TensorData &operand : llvm::drop_begin(operands))
    operand = spread(operand, type.getShape(),
                     getScaledAxis(in, getX(), getAxis()), getBlockSize());
  return setEvaluated(
      in, *this,
      mapChunks(operands, type,
                [&](ArrayRef<TensorData> chunks, RankedTensorType chunkType) {
                  return quantizeChunk(chunks, chunkType, getSaturate());
                }));
}

void QuantizeLinearOp::complete(Inference &in) {
  setAxis(getScaledAxis(in, getX(), getAxis()));
  if (Type type = in.elementType(getY()))
    setOutputDtype(type);
  // Runtimes differ on how they divide operands of two types.
  if (Type type = in.elementType(getYScale());
      type && type == in.elementType(getX()) && !getPrecision())
    setPrecision(type);
}

//===----------------------------------------------------------------------===//
// DequantizeLinear and DynamicQuantizeLinear
//===----------------------------------------------------------------------===//

LogicalResult DequantizeLinearOp::verify() {
  return verifyAtLeast(*this, "block_size", 0);
}

LogicalResult DequantizeLinearOp::infer(Inference &in) {
  Type type = getOutputDtype().value_or(in.elementType(getXScale()));
  if (failed(setChosenElementType(in, *this, 0, type)))
    return failure();
  return inferScaled(in, *this, getAxis(), getBlockSize());
}

void DequantizeLinearOp::complete(Inference &in) {
  setAxis(getScaledAxis(in, getX(), getAxis()));
  if (Type type = in.elementType(getY()))
    setOutputDtype(type);
}

LogicalResult DynamicQuantizeLinearOp::infer(Inference &in) {
  return failure(failed(in.setShapeLike(getY(), getX())) ||
                 failed(in.setRank(getYScale(), 0)) ||
                 failed(in.setRank(getYZeroPoint(), 0)));
}

//===----------------------------------------------------------------------===//
// Quantised products
//===----------------------------------------------------------------------===//

LogicalResult onnx_ir::checkFactor(Inference &in, MatrixSide side, Value matrix,
                                   ArrayRef<Value> parameters) {
  std::optional<Shape> shape = in.shape(matrix);
  if (!shape || shape->size() < 2)
    return success();
  bool isLeft = side == MatrixSide::Left;
  Dim &lines = shape->end()[isLeft ? -2 : -1];
  shape->end()[isLeft ? -1 : -2] = 1;
  StringRef role = isLeft ? "a value per row" : "a value per column";
  for (Value parameter : parameters)
    if (!mayServeAll(in, parameter) &&
        failed(in.shape(parameter)->size() == 1
                   ? unifyShape(in, parameter, role, lines)
                   : unifyBroadcast(in, parameter, role, *shape)))
      return failure();
  return success();
}

LogicalResult MatMulIntegerOp::infer(Inference &in) {
  if (failed(
          checkFactor(in, MatrixSide::Left, getA(), Value(getAZeroPoint()))) ||
      failed(
          checkFactor(in, MatrixSide::Right, getB(), Value(getBZeroPoint()))))
    return failure();
  return inferMatrixProduct(in, getA(), getB(), getY());
}

LogicalResult QLinearMatMulOp::infer(Inference &in) {
  if (failed(checkFactor(in, MatrixSide::Left, getA(),
                         {getAScale(), getAZeroPoint()})) ||
      failed(checkFactor(in, MatrixSide::Right, getB(),
                         {getBScale(), getBZeroPoint()})))
    return failure();
  return inferMatrixProduct(in, getA(), getB(), getY());
}
