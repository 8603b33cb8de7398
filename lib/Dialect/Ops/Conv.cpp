//===- Conv.cpp - Rules of convolutions -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Conv.h"

#include "Dialect/Ops/ExpectedShape.h"
#include "Dialect/Ops/LayerChecks.h"
#include "Dialect/Ops/Scales.h"
#include "Dialect/Ops/Window.h"

using namespace mlir;
using namespace mlir::onnx_ir;

ONNX_IR_DEFINE_WINDOW(ConvOp, Convolution, getX(), getW())
ONNX_IR_DEFINE_WINDOW(ConvTransposeOp, Transposed, getX(), getW())
ONNX_IR_DEFINE_WINDOW(ConvIntegerOp, Convolution, getX(), getW())
ONNX_IR_DEFINE_WINDOW(QLinearConvOp, Convolution, getX(), getW())
ONNX_IR_DEFINE_WINDOW(DeformConvOp, Convolution, getX(), getW())

LogicalResult onnx_ir::inferConvolution(Inference &in, Operation *op,
                                        WindowKind kind, Value input,
                                        Value weights, Value bias,
                                        Value result) {
  if (failed(Window::checkOperands(in, op, input, weights)))
    return failure();
  auto window = Window::get(op, kind, in.shape(input), in.shape(weights));
  if (!window)
    return success();
  Shape x = in.shape(input).value_or(Shape(2));
  Shape w = in.shape(weights).value_or(Shape(2));

  // The weights' first axis spans all groups, and their second only one.
  int64_t groups = op->getAttrOfType<IntegerAttr>("group").getInt();
  if (isNeverMultiple(in, w[0], groups))
    return in.error() << "the first axis of " << weights
                      << " does not divide into " << groups << " groups";
  Dim inputChannels = w[1] * groups, outputChannels = w[0];
  if (kind == WindowKind::Transposed)
    std::swap(inputChannels, outputChannels);
  Dim channels = hasChannelsLast(op) ? x.back() : x[1];
  if (!in.requireEqual(channels, inputChannels))
    return in.error() << "the weights take " << inputChannels
                      << " input channels, but " << input << " has "
                      << channels;
  if (std::optional<Shape> b = in.shape(bias))
    if (!in.unify(outputChannels, product(*b)))
      return in.error() << "the weights make " << outputChannels
                        << " output channels, but the bias is " << bias;

  FailureOr<Shape> shape = window->inferShape(in, x[0], outputChannels);
  return failed(shape) ? failure() : in.setShape(result, *shape);
}

LogicalResult ConvOp::infer(Inference &in) {
  return inferConvolution(in, *this, WindowKind::Convolution, getX(), getW(),
                          getB(), getY());
}

LogicalResult ConvTransposeOp::infer(Inference &in) {
  return inferConvolution(in, *this, WindowKind::Transposed, getX(), getW(),
                          getB(), getY());
}

//===----------------------------------------------------------------------===//
// Quantised convolutions
//===----------------------------------------------------------------------===//

LogicalResult onnx_ir::checkQuantization(Inference &in,
                                         ArrayRef<Value> operands,
                                         Value weights) {
  Dim filters = weights ? in.shape(weights).value_or(Shape(1))[0] : Dim(1);
  for (Value operand : operands) {
    std::optional<Shape> shape = in.shape(operand);
    if (!shape || in.facts().isEqual(product(*shape), 1).value_or(true) ||
        in.facts().isEqual(product(*shape), filters).value_or(true))
      continue;
    if (weights)
      return in.error() << operand << " must have one element, or one for each "
                        << "of the " << filters << " output channels";
    return in.error() << operand << " must have one element";
  }
  return success();
}

LogicalResult ConvIntegerOp::infer(Inference &in) {
  return success(succeeded(inferConvolution(in, *this, WindowKind::Convolution,
                                            getX(), getW(), {}, getY())) &&
                 succeeded(checkQuantization(in, {getXZeroPoint()})) &&
                 succeeded(checkQuantization(in, {getWZeroPoint()}, getW())));
}

LogicalResult onnx_ir::inferQLinearConv(Inference &in, Operation *op) {
  OperandRange inputs = op->getOperands();
  Value x = inputs[0], w = inputs[3];
  Value bias = inputs.size() > 8 ? inputs[8] : Value();
  if (failed(inferConvolution(in, op, WindowKind::Convolution, x, w, bias,
                              op->getResult(0))) ||
      failed(checkQuantization(in, {inputs[4], inputs[5]}, w)))
    return failure();
  return checkQuantization(in, {inputs[1], inputs[2], inputs[6], inputs[7]});
}

LogicalResult QLinearConvOp::infer(Inference &in) {
  return inferQLinearConv(in, *this);
}

//===----------------------------------------------------------------------===//
// DeformConv
//===----------------------------------------------------------------------===//

LogicalResult DeformConvOp::infer(Inference &in) {
  if (failed(inferConvolution(in, *this, WindowKind::Convolution, getX(),
                              getW(), getB(), getY())))
    return failure();
  std::optional<Shape> shape = in.shape(getY());
  auto window = Window::get(*this, WindowKind::Convolution, in.shape(getX()),
                            in.shape(getW()));
  if (!shape || !window)
    return success();
  if (isNeverMultiple(in, in.shape(getX()).value_or(Shape(2))[1],
                      getOffsetGroup()))
    return in.error() << "the channels of " << getX() << " do not divide into "
                      << getOffsetGroup() << " offset groups";

  // Each tap has a weight in the mask, and an offset along each spatial axis.
  Dim taps = getOffsetGroup();
  for (const WindowAxis &axis : window->getAxes())
    taps = taps * axis.kernel;
  Dim channels = std::exchange((*shape)[1], taps);
  if (failed(unifyShape(in, getMask(), "mask", *shape)))
    return failure();
  (*shape)[1] = taps * (window->getTensorRank() - 2);
  if (failed(unifyShape(in, getOffset(), "offset", *shape)))
    return failure();
  (*shape)[1] = channels;
  return in.setShape(getY(), *shape);
}

//===----------------------------------------------------------------------===//
// CausalConvWithState
//===----------------------------------------------------------------------===//

LogicalResult CausalConvWithStateOp::verify() {
  if (getDilation() < 1)
    return emitNodeError(*this)
           << "dilation must be at least 1, but is " << getDilation();
  return success();
}

LogicalResult CausalConvWithStateOp::infer(Inference &in) {
  Dim batch, channels, length, one = 1, kernel;
  if (failed(
          matchShape(in, getInput(), "input", {&batch, &channels, &length})) ||
      failed(
          matchShape(in, getWeight(), "weight", {&channels, &one, &kernel})) ||
      failed(matchShape(in, getBias(), "bias", {&channels})))
    return failure();
  if (kernel == 0)
    return in.error() << "the kernel of " << getWeight() << " is empty";
  Dim history = (kernel - 1) * getDilation();
  if (failed(matchShape(in, getPastState(), "past_state",
                        {&batch, &channels, &history})) ||
      failed(in.setShape(getOutput(), {batch, channels, length})))
    return failure();
  return in.setShape(getPresentState(), {batch, channels, history});
}

//===----------------------------------------------------------------------===//
// Col2Im
//===----------------------------------------------------------------------===//

/// The window that would cut the result into the input's blocks.
static std::optional<Window> getBlockWindow(Inference &in, Col2ImOp op) {
  auto withLeadingAxes = [&](Parameter sizes) -> std::optional<Shape> {
    std::optional<SmallVector<Dim>> spatial = in.dims(sizes);
    if (!spatial)
      return std::nullopt;
    Shape shape(2);
    llvm::append_range(shape, *spatial);
    return shape;
  };
  return Window::get(op, WindowKind::Convolution,
                     withLeadingAxes(op.getImageShape()),
                     withLeadingAxes(op.getBlockShape()));
}

LogicalResult Col2ImOp::verify() { return Window::verify(*this); }

LogicalResult Col2ImOp::infer(Inference &in) {
  Dim batch, rows, blocks;
  if (failed(matchShape(in, getInput(), "input", {&batch, &rows, &blocks})))
    return failure();
  std::optional<Window> window = getBlockWindow(in, *this);
  if (!window && (in.dims(getImageShape()) || in.dims(getBlockShape())))
    return in.error() << "image_shape, block_shape and the config must be for "
                         "the same, positive number of spatial axes";
  if (!window)
    return success();
  if (failed(window->inferShape(in, batch, rows)))
    return failure();

  Shape shape(2);
  Dim blockSize = 1, places = 1;
  for (const WindowAxis &axis : window->getAxes()) {
    if (axis.kernel.getConstant().value_or(0) < 0)
      return in.error() << "block_shape must be positive, but has "
                        << axis.kernel;
    shape.push_back(axis.input);
    blockSize = blockSize * axis.kernel;
    places = places * axis.output;
  }
  if (isNeverMultiple(in, rows, blockSize))
    return in.error() << "the second axis of " << getInput()
                      << " does not divide into blocks of " << blockSize;
  if (!in.requireEqual(blocks, places))
    return in.error() << "the image has room for " << places << " blocks, but "
                      << getInput() << " has " << blocks;
  shape[0] = batch;
  shape[1] = floorDiv(rows, blockSize);
  return in.setShape(getOutput(), shape);
}

void Col2ImOp::complete(Inference &in) {
  if (std::optional<Window> window = getBlockWindow(in, *this))
    window->complete();
}
