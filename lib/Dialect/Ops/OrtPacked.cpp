//===- OrtPacked.cpp - ONNX Runtime's ops on packed weights ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/ExpectedShape.h"
#include "Dialect/Ops/LayerChecks.h"
#include "Dialect/Ops/Operands.h"
#include "onnx-ir/Dialect/Ops/OrtQuantized.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static LogicalResult verifyBlocks(Operation *op, int64_t bits,
                                  int64_t blockSize) {
  if (!llvm::is_contained({2, 4, 8}, bits))
    return emitNodeError(op) << "bits must be 2, 4 or 8, but is " << bits;
  if (blockSize < 16 || !llvm::isPowerOf2_64(blockSize))
    return emitNodeError(op)
           << "block_size must be a power of 2 from 16 on, but is "
           << blockSize;
  return success();
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

static LogicalResult verifyMatrix(Operation *op) {
  return failure(failed(verifyAtLeast(op, "K", 1)) ||
                 failed(verifyAtLeast(op, "N", 1)));
}

/// Only the count matters, since older models store these operands flat.
static LogicalResult requireCount(Inference &in, Value operand, StringRef role,
                                  Dim count) {
  std::optional<Shape> shape = in.shape(operand);
  if (shape && !in.requireEqual(product(*shape), count))
    return in.error() << role << " must have " << count << " elements, but is "
                      << operand;
  return success();
}

static LogicalResult inferProjection(Inference &in, Value input, Dim features,
                                     Dim outputs, Value result) {
  if (failed(in.requireRankAtLeast(input, 1)))
    return failure();
  std::optional<Shape> shape = in.shape(input);
  if (!shape)
    return success();
  if (!in.requireEqual(shape->back(), features))
    return in.error() << "the weights take " << features << " features, but "
                      << input << " has " << shape->back();
  shape->back() = outputs;
  return in.setShape(result, *shape);
}

LogicalResult OrtMatMulNBitsOp::verify() {
  return failure(failed(verifyMatrix(*this)) ||
                 failed(verifyBlocks(*this, getBits(), getBlockSize())));
}

LogicalResult OrtMatMulNBitsOp::infer(Inference &in) {
  Dim rows = getN(), blocks = ceilDiv(Dim(getK()), getBlockSize());
  int64_t perByte = 8 / getBits();
  Dim zeros;
  if (Type type = in.elementType(getZeroPoints()))
    zeros = rows * (type.isInteger() ? ceilDiv(blocks, perByte) : blocks);
  // The block indices may cover the padding too.
  std::optional<Shape> groups = in.shape(getGIdx());
  bool mayBePadded =
      groups &&
      in.facts().isEqual(product(*groups), blocks * getBlockSize()) != false;

  if (failed(requireCount(in, getB(), "B",
                          rows * blocks * (getBlockSize() / perByte))) ||
      failed(requireCount(in, getScales(), "scales", rows * blocks)) ||
      failed(requireCount(in, getZeroPoints(), "zero_points", zeros)) ||
      (!mayBePadded && failed(requireCount(in, getGIdx(), "g_idx", getK()))) ||
      failed(requireCount(in, getBias(), "bias", rows)))
    return failure();
  return inferProjection(in, getA(), getK(), rows, getY());
}

LogicalResult OrtMatMulBnb4Op::verify() {
  return failure(failed(verifyMatrix(*this)) ||
                 failed(verifyBlocks(*this, 4, getBlockSize())));
}

LogicalResult OrtMatMulBnb4Op::infer(Inference &in) {
  Dim features = getK(), outputs = getN(), count = features * outputs;
  if (failed(requireCount(in, getB(), "B", ceilDiv(count, 2))) ||
      failed(requireCount(in, getAbsmax(), "absmax",
                          ceilDiv(count, getBlockSize()))))
    return failure();
  if (!getTransB())
    std::swap(features, outputs);
  return inferProjection(in, getA(), features, outputs, getY());
}

//===----------------------------------------------------------------------===//
// GatherBlockQuantized
//===----------------------------------------------------------------------===//

LogicalResult OrtGatherBlockQuantizedOp::verify() {
  return verifyBlocks(*this, getBits(), getBlockSize());
}

LogicalResult OrtGatherBlockQuantizedOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getData());
  Type type = in.elementType(getData());
  if (!shape || !type)
    return success();
  FailureOr<int64_t> gathered = in.axis(getGatherAxis(), shape->size());
  if (failed(gathered))
    return failure();
  FailureOr<int64_t> blocked = in.axis(getQuantizeAxis(), shape->size());
  if (failed(blocked))
    return failure();
  int64_t last = shape->size() - 1;
  if (type.isInteger(8) && (*gathered != 0 || *blocked != last || last == 0))
    return in.error() << "for the bytes of " << getData()
                      << ", gather_axis must be the first of several axes and "
                         "quantize_axis the last, but they are "
                      << *gathered << " and " << *blocked;

  int64_t perElement = type.isInteger(8) ? 8 / getBits() : 1;
  shape->back() = shape->back() * perElement;
  Shape scales = *shape;
  scales[*blocked] = ceilDiv(scales[*blocked], getBlockSize());
  if (failed(unifyShape(in, getScales(), "scales", scales)))
    return failure();
  scales.back() = ceilDiv(scales.back(), perElement);
  if (failed(unifyShape(in, getZeroPoints(), "zero_points", scales)))
    return failure();

  std::optional<Shape> indices = in.shape(getIndices());
  if (!indices)
    return success();
  shape->insert(shape->erase(shape->begin() + *gathered), indices->begin(),
                indices->end());
  return in.setShape(getOutput(), *shape);
}

void OrtGatherBlockQuantizedOp::complete(Inference &in) {
  setGatherAxis(countFromFront(in, getData(), getGatherAxis()));
  setQuantizeAxis(countFromFront(in, getData(), getQuantizeAxis()));
}
