//===- Random.cpp - Operators that draw numbers ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Random.h"

#include "Dialect/Ops/LayerChecks.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Draws in a given shape
//===----------------------------------------------------------------------===//

static LogicalResult inferDraw(Inference &in, OnnxOpInterface op, Type dtype,
                               ArrayRef<int64_t> shape) {
  if (failed(setChosenElementType(in, op, 0, dtype)))
    return failure();
  return in.setShape(op->getResult(0), Shape(shape.begin(), shape.end()));
}

LogicalResult RandomNormalOp::infer(Inference &in) {
  return inferDraw(in, *this, getDtype(), getShape());
}

LogicalResult RandomUniformOp::infer(Inference &in) {
  return inferDraw(in, *this, getDtype(), getShape());
}

LogicalResult MultinomialOp::infer(Inference &in) {
  FailureOr<Shape> shape = in.shapeOfRank(getInput(), 2);
  if (failed(shape) || failed(setChosenElementType(in, *this, 0, getDtype())))
    return failure();
  return in.setShape(getOutput(), {shape->front(), getSampleSize()});
}

//===----------------------------------------------------------------------===//
// Draws in the input's shape
//===----------------------------------------------------------------------===//

static LogicalResult inferDrawLike(Inference &in, OnnxOpInterface op,
                                   std::optional<Type> dtype) {
  Value input = op->getOperand(0);
  if (failed(setChosenElementType(in, op, 0,
                                  dtype.value_or(in.elementType(input)))))
    return failure();
  return in.setShapeLike(op->getResult(0), input);
}

template <typename Op>
static void completeDrawLike(Inference &in, Op op) {
  if (Type elementType = in.elementType(op.getOutput()))
    op.setDtype(elementType);
}

LogicalResult RandomNormalLikeOp::infer(Inference &in) {
  return inferDrawLike(in, *this, getDtype());
}

void RandomNormalLikeOp::complete(Inference &in) {
  completeDrawLike(in, *this);
}

LogicalResult RandomUniformLikeOp::infer(Inference &in) {
  return inferDrawLike(in, *this, getDtype());
}

void RandomUniformLikeOp::complete(Inference &in) {
  completeDrawLike(in, *this);
}

LogicalResult BernoulliOp::infer(Inference &in) {
  return inferDrawLike(in, *this, getDtype());
}

void BernoulliOp::complete(Inference &in) { completeDrawLike(in, *this); }

//===----------------------------------------------------------------------===//
// Dropout
//===----------------------------------------------------------------------===//

bool DropoutOp::isRandom() {
  return getDynamicTrainingMode() || getStaticTrainingMode().value_or(false);
}

LogicalResult DropoutOp::infer(Inference &in) {
  // The ratio is read only in training.
  std::optional<SmallVector<double>> ratio = in.floats(getRatio());
  if (ratio && in.dim(getTrainingMode()) == 1)
    for (double value : *ratio)
      if (!(value >= 0 && value < 1))
        return in.error() << "the ratio must be in [0, 1), but is "
                          << llvm::formatv("{0}", value);
  return failure(failed(in.setShapeLike(getOutput(), getData())) ||
                 failed(in.setShapeLike(getMask(), getData())));
}

void DropoutOp::complete(Inference &) {
  if (!getRatio())
    setStaticRatioAttr(Builder(*this).getF32FloatAttr(0.5));
  if (!getTrainingMode())
    setStaticTrainingMode(false);
}
