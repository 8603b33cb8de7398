//===- Normalization.cpp - Rescaling along axes ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Normalization.h"

#include "Dialect/Ops/ExpectedShape.h"
#include "Dialect/Ops/LayerChecks.h"
#include "Dialect/Ops/Operands.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// By channel
//===----------------------------------------------------------------------===//

/// The rule of an op whose first result is shaped like its first operand, and
/// whose other operands have one element per channel. Gives the channel count.
static FailureOr<Dim> inferByChannel(Inference &in, Operation *op,
                                     int64_t lowestRank) {
  Value input = op->getOperand(0);
  if (failed(in.requireRankAtLeast(input, lowestRank)))
    return failure();
  Dim channels;
  if (std::optional<Shape> shape = in.shape(input))
    channels = shape->size() > 1 ? (*shape)[1] : 1;
  for (Value operand : op->getOperands().drop_front())
    if (failed(matchShape(in, operand, "a value per channel", {&channels})))
      return failure();
  if (failed(in.setShapeLike(op->getResult(0), input)))
    return failure();
  return channels;
}

LogicalResult BatchNormalizationOp::infer(Inference &in) {
  FailureOr<Dim> channels = inferByChannel(in, *this, /*lowestRank=*/1);
  return failure(failed(channels) ||
                 failed(in.setShape(getRunningMean(), *channels)) ||
                 failed(in.setShape(getRunningVar(), *channels)));
}

LogicalResult InstanceNormalizationOp::infer(Inference &in) {
  return inferByChannel(in, *this, /*lowestRank=*/2);
}

LogicalResult GroupNormalizationOp::verify() {
  return failure(failed(verifyAtLeast(*this, "num_groups", 1)) ||
                 failed(verifyPrecision(*this, "stash_type")));
}

LogicalResult GroupNormalizationOp::infer(Inference &in) {
  FailureOr<Dim> channels = inferByChannel(in, *this, /*lowestRank=*/2);
  if (succeeded(channels) && isNeverMultiple(in, *channels, getNumGroups()))
    return in.error() << "the " << *channels << " channels of " << getX()
                      << " do not divide into " << getNumGroups() << " groups";
  return channels;
}

LogicalResult LRNOp::verify() { return verifyAtLeast(*this, "size", 1); }

LogicalResult LRNOp::infer(Inference &in) {
  return inferByChannel(in, *this, /*lowestRank=*/2);
}

//===----------------------------------------------------------------------===//
// Along axes
//===----------------------------------------------------------------------===//

/// The rule of an op whose first result is shaped like its first operand, to
/// which the other operands broadcast.
static LogicalResult inferAlongAxes(Inference &in, Operation *op,
                                    ArrayRef<int64_t> axes) {
  std::optional<Shape> shape = in.shape(op->getOperand(0));
  if (!shape)
    return success();
  if (failed(in.axes(axes, shape->size())))
    return failure();
  for (auto [role, operand] : llvm::zip(std::array{"the scale", "the bias"},
                                        op->getOperands().drop_front()))
    if (failed(unifyBroadcast(in, operand, role, *shape)))
      return failure();
  return in.setShape(op->getResult(0), *shape);
}

LogicalResult LayerNormalizationOp::verify() {
  return verifyPrecision(*this, "stash_type");
}

LogicalResult LayerNormalizationOp::infer(Inference &in) {
  if (failed(inferAlongAxes(in, *this, getAxis())) ||
      failed(setChosenElementType(in, *this, 1, getStashType())) ||
      failed(setChosenElementType(in, *this, 2, getStashType())))
    return failure();
  std::optional<Shape> shape = in.shape(getY());
  if (!shape)
    return success();
  std::fill(shape->begin() + countFromFront(in, getX(), getAxis()),
            shape->end(), 1);
  return failure(failed(in.setShape(getMean(), *shape)) ||
                 failed(in.setShape(getInvStdDev(), *shape)));
}

void LayerNormalizationOp::complete(Inference &in) {
  setAxis(countFromFront(in, getX(), getAxis()));
}

LogicalResult RMSNormalizationOp::verify() {
  return verifyPrecision(*this, "stash_type");
}

LogicalResult RMSNormalizationOp::infer(Inference &in) {
  return inferAlongAxes(in, *this, getAxis());
}

void RMSNormalizationOp::complete(Inference &in) {
  setAxis(countFromFront(in, getX(), getAxis()));
}

LogicalResult MeanVarianceNormalizationOp::infer(Inference &in) {
  return inferAlongAxes(in, *this, getAxes());
}

void MeanVarianceNormalizationOp::complete(Inference &in) {
  SmallVector<int64_t> axes(getAxes());
  for (int64_t &axis : axes)
    axis = countFromFront(in, getX(), axis);
  // No axes stand for all, as in a reduction.
  if (std::optional<Shape> shape = in.shape(getX()); shape && axes.empty())
    llvm::append_range(axes, llvm::seq<int64_t>(shape->size()));
  setAxes(axes);
}

LogicalResult LpNormalizationOp::verify() {
  if (getP() != 1 && getP() != 2)
    return emitNodeError(*this) << "p must be 1 or 2, but is " << getP();
  return success();
}

LogicalResult LpNormalizationOp::infer(Inference &in) {
  return inferAlongAxes(in, *this, getAxis());
}

void LpNormalizationOp::complete(Inference &in) {
  setAxis(countFromFront(in, getInput(), getAxis()));
}

LogicalResult SoftmaxOp::infer(Inference &in) {
  return inferAlongAxes(in, *this, getAxis());
}

void SoftmaxOp::complete(Inference &in) {
  setAxis(countFromFront(in, getInput(), getAxis()));
}

LogicalResult LogSoftmaxOp::infer(Inference &in) {
  return inferAlongAxes(in, *this, getAxis());
}

void LogSoftmaxOp::complete(Inference &in) {
  setAxis(countFromFront(in, getInput(), getAxis()));
}

LogicalResult HardmaxOp::infer(Inference &in) {
  return inferAlongAxes(in, *this, getAxis());
}

void HardmaxOp::complete(Inference &in) {
  setAxis(countFromFront(in, getInput(), getAxis()));
}
