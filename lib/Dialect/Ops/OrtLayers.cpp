//===- OrtLayers.cpp - Rules of ONNX Runtime's layers ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/OrtLayers.h"

#include "Dialect/Ops/ExpectedShape.h"
#include "Dialect/Ops/LayerChecks.h"
#include "Dialect/Ops/Operands.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The rule of a result that is shaped like `input`, along whose last axis each
/// of `vectors` lies.
static LogicalResult inferWithVectors(Inference &in, Value result, Value input,
                                      ValueRange vectors) {
  if (!vectors.empty() && failed(in.requireRankAtLeast(input, 1)))
    return failure();
  std::optional<Shape> shape = in.shape(input);
  if (!shape)
    return success();
  for (Value vector : vectors)
    if (failed(matchShape(in, vector, "a value per feature", {&shape->back()})))
      return failure();
  return in.setShape(result, *shape);
}

/// Shapes a statistic of the axes of `input` from `axis` on.
static LogicalResult inferStatistic(Inference &in, Value result, Value input,
                                    int64_t axis) {
  std::optional<Shape> shape = in.shape(input);
  if (!shape)
    return success();
  FailureOr<int64_t> first = in.axis(axis, shape->size());
  if (failed(first))
    return failure();
  std::fill(shape->begin() + *first, shape->end(), 1);
  return in.setShape(result, *shape);
}

//===----------------------------------------------------------------------===//
// Normalisations
//===----------------------------------------------------------------------===//

LogicalResult OrtEmbedLayerNormalizationOp::verify() {
  return verifyTogether(*this, getSegmentIds(), getSegmentEmbedding(),
                        "segment_ids and segment_embedding");
}

LogicalResult OrtEmbedLayerNormalizationOp::infer(Inference &in) {
  Dim batch, length, width;
  for (Value ids :
       std::array<Value, 3>{getInputIds(), getSegmentIds(), getMask()})
    if (failed(matchShape(in, ids, "a value per token", {&batch, &length})))
      return failure();
  for (Value table : std::array<Value, 3>{
           getWordEmbedding(), getPositionEmbedding(), getSegmentEmbedding()})
    if (Dim rows; failed(matchShape(in, table, "a table", {&rows, &width})))
      return failure();
  Shape tokens = {batch, length};
  return failure(
      failed(unifyBroadcast(in, getPositionIds(), "the positions", tokens)) ||
      failed(matchShape(in, getGamma(), "gamma", {&width})) ||
      failed(matchShape(in, getBeta(), "beta", {&width})) ||
      failed(in.setShape(getOutput(), {batch, length, width})) ||
      failed(in.setShape(getMaskIndex(), batch)) ||
      failed(in.setShape(getEmbeddingSum(), {batch, length, width})));
}

template <typename OpT>
static LogicalResult inferSkipNorm(Inference &in, OpT op) {
  Value output = op.getOutput();
  if (failed(inferWithVectors(in, output, op.getInput(),
                              op->getOperands().drop_front(2))))
    return failure();
  std::optional<Shape> shape = in.shape(output);
  return failure(
      shape && (failed(unifyBroadcast(in, op.getSkip(), "the skip", *shape)) ||
                failed(inferStatistic(in, op.getMean(), output, -1)) ||
                failed(inferStatistic(in, op.getInvStdVar(), output, -1)) ||
                failed(in.setShape(op.getInputSkipBiasSum(), *shape))));
}

LogicalResult OrtSkipLayerNormalizationOp::infer(Inference &in) {
  return inferSkipNorm(in, *this);
}

LogicalResult OrtSkipSimplifiedLayerNormalizationOp::infer(Inference &in) {
  return inferSkipNorm(in, *this);
}

LogicalResult OrtSimplifiedLayerNormalizationOp::verify() {
  return verifyPrecision(*this, "stash_type");
}

LogicalResult OrtSimplifiedLayerNormalizationOp::infer(Inference &in) {
  if (failed(setChosenElementType(in, *this, 1, getStashType())))
    return failure();
  std::optional<Shape> shape = in.shape(getX());
  return failure(
      shape && (failed(inferStatistic(in, getInvStdVar(), getX(), getAxis())) ||
                failed(unifyBroadcast(in, getScale(), "the scale", *shape)) ||
                failed(in.setShape(getY(), *shape))));
}

void OrtSimplifiedLayerNormalizationOp::complete(Inference &in) {
  setAxis(countFromFront(in, getX(), getAxis()));
}

//===----------------------------------------------------------------------===//
// Activations
//===----------------------------------------------------------------------===//

LogicalResult OrtGeluOp::infer(Inference &in) {
  return in.setShapeLike(getY(), getX());
}

LogicalResult OrtBiasGeluOp::infer(Inference &in) {
  return inferWithVectors(in, getC(), getA(), getOperands().drop_front());
}

LogicalResult OrtFastGeluOp::infer(Inference &in) {
  return inferWithVectors(in, getY(), getX(), getOperands().drop_front());
}

LogicalResult OrtQuickGeluOp::infer(Inference &in) {
  return in.setShapeLike(getY(), getX());
}
