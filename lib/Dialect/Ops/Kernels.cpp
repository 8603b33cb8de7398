//===- Kernels.cpp - Evaluation of elementwise ops ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Kernels.h"

#include "mlir/IR/Operation.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

/// A multiple of 8, so that chunks of packed elements end with a byte.
static constexpr int64_t kChunkSize = 1 << 14;

FailureOr<TensorData> onnx_ir::mapChunks(ArrayRef<TensorData> operands,
                                         RankedTensorType type,
                                         ChunkFunction map) {
  int64_t size = type.getNumElements();
  SmallVector<TensorData, 3> vectors;
  for (const TensorData &operand : operands)
    vectors.push_back(operand.broadcastTo(type.getShape()).reshape({size}));

  SmallVector<TensorData, 1> results;
  int64_t start = 0;
  do {
    int64_t length = std::min(kChunkSize, size - start);
    SmallVector<TensorData, 3> chunks;
    for (const TensorData &vector : vectors)
      chunks.push_back(
          length == size ? vector : vector.takeStrided({length}, start, {1}));
    FailureOr<TensorData> result =
        map(chunks, RankedTensorType::get({length}, type.getElementType()));
    if (failed(result))
      return failure();
    results.push_back(std::move(*result));
    start += length;
  } while (start < size);

  if (results.size() == 1)
    return results.front().reshape(type.getShape());
  return TensorData::concatenate(results, 0).reshape(type.getShape());
}

FailureOr<TensorData> onnx_ir::fromReals(RankedTensorType type,
                                         ArrayRef<double> values) {
  auto integer = dyn_cast<IntegerType>(type.getElementType());
  if (!integer || integer.getWidth() == 1)
    return TensorData::fromFloats(type, values);

  bool isSigned = !integer.isUnsigned();
  double end = std::ldexp(1.0, static_cast<int>(integer.getWidth() - isSigned));
  double lowest = isSigned ? -end : 0.0;
  // The difference is exact near the bound, where `lowest - 1` may not be.
  auto fits = [&](double value) { return value - lowest > -1 && value < end; };
  if (!llvm::all_of(values, fits))
    return failure();
  return TensorData::fromFloats(type, values);
}

static bool holdsIntegers(const TensorData &data) {
  return isa<IntegerType>(data.getElementType());
}

static bool holdsReals(const TensorData &data) {
  return data.getElementType().isIntOrFloat();
}

static bool holdsSigned(const TensorData &data) {
  return !data.getElementType().isUnsignedInteger();
}

//===----------------------------------------------------------------------===//
// One chunk
//===----------------------------------------------------------------------===//

static FailureOr<TensorData> applyToChunk(const UnaryKernel &kernel,
                                          const TensorData &operand,
                                          RankedTensorType type) {
  if (holdsIntegers(operand) && kernel.onUnsigned) {
    bool isSigned = kernel.onSigned && holdsSigned(operand);
    SmallVector<int64_t> values = operand.getInts();
    for (int64_t &value : values)
      value = isSigned ? kernel.onSigned(value)
                       : static_cast<int64_t>(kernel.onUnsigned(value));
    return TensorData::fromInts(type, values);
  }
  if (!holdsReals(operand) || !kernel.onFloats)
    return failure();
  SmallVector<double> values = operand.getFloats();
  kernel.onFloats.apply(values);
  return fromReals(type, values);
}

template <typename T>
static FailureOr<TensorData>
applyToIntegers(function_ref<std::optional<T>(T, T)> function,
                const TensorData &lhs, const TensorData &rhs,
                RankedTensorType type) {
  SmallVector<int64_t> values = lhs.getInts();
  SmallVector<int64_t> others = rhs.getInts();
  const int64_t *other = others.data();
  for (int64_t &value : values) {
    std::optional<T> result = function(value, *other++);
    if (!result)
      return failure();
    value = static_cast<int64_t>(*result);
  }
  return TensorData::fromInts(type, values);
}

static FailureOr<TensorData> applyToChunk(const BinaryKernel &kernel,
                                          const TensorData &lhs,
                                          const TensorData &rhs,
                                          RankedTensorType type) {
  if (holdsIntegers(lhs) && holdsIntegers(rhs)) {
    if (kernel.onSigned && holdsSigned(lhs))
      return applyToIntegers(kernel.onSigned, lhs, rhs, type);
    if (kernel.onUnsigned)
      return applyToIntegers(kernel.onUnsigned, lhs, rhs, type);
  }
  if (!holdsReals(lhs) || !holdsReals(rhs) || !kernel.onFloats)
    return failure();
  SmallVector<double> values = lhs.getFloats();
  kernel.onFloats.apply(values, rhs.getFloats().data());
  return fromReals(type, values);
}

//===----------------------------------------------------------------------===//
// Whole tensors
//===----------------------------------------------------------------------===//

FailureOr<TensorData> onnx_ir::applyKernel(const UnaryKernel &kernel,
                                           const TensorData &operand,
                                           RankedTensorType type) {
  return mapChunks(operand, type,
                   [&](ArrayRef<TensorData> chunks, RankedTensorType result) {
                     return applyToChunk(kernel, chunks.front(), result);
                   });
}

FailureOr<TensorData> onnx_ir::applyKernel(const BinaryKernel &kernel,
                                           ArrayRef<TensorData> operands,
                                           RankedTensorType type) {
  auto apply = [&](ArrayRef<TensorData> chunks, RankedTensorType result) {
    return applyToChunk(kernel, chunks[0], chunks[1], result);
  };
  FailureOr<TensorData> total = operands.front();
  for (const TensorData &next : operands.drop_front()) {
    total = mapChunks({*total, next}, type, apply);
    if (failed(total))
      break;
  }
  return total;
}

SmallVector<TensorData, 3> onnx_ir::getOperandData(Inference &in,
                                                   Operation *op) {
  SmallVector<TensorData, 3> operands;
  for (Value operand : op->getOperands())
    operands.push_back(in.data(operand));
  return operands;
}

LogicalResult onnx_ir::setEvaluated(Inference &in, Operation *op,
                                    FailureOr<TensorData> data) {
  if (failed(data))
    return failure();
  return in.setConstant(op->getResult(0), std::move(*data));
}

LogicalResult onnx_ir::evaluateUnary(Inference &in, Operation *op,
                                     const UnaryKernel &kernel) {
  return setEvaluated(in, op,
                      applyKernel(kernel, in.data(op->getOperand(0)),
                                  in.staticType(op->getResult(0))));
}

LogicalResult onnx_ir::evaluateBinary(Inference &in, Operation *op,
                                      const BinaryKernel &kernel) {
  return setEvaluated(in, op,
                      applyKernel(kernel, getOperandData(in, op),
                                  in.staticType(op->getResult(0))));
}
