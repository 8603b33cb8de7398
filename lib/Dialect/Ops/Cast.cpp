//===- Cast.cpp - Changes of element type ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Cast.h"

#include "Dialect/Hints.h"
#include "Dialect/Ops/Conversion.h"
#include "Dialect/Ops/Elementwise.h"
#include "Dialect/Ops/Kernels.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Cast and CastLike
//===----------------------------------------------------------------------===//

static LogicalResult inferCast(Inference &in, Value input, Value output) {
  if (failed(in.setShapeLike(output, input)))
    return failure();
  Type target = in.elementType(output);
  bool changesType = target != in.elementType(input);
  return followElements(in, output, {input},
                        [&](const ElementMath &math, ArrayRef<Element> x) {
                          return changesType ? math.castTo(x[0], target) : x[0];
                        });
}

template <typename Op>
static LogicalResult evaluateCast(Inference &in, Op op) {
  return setEvaluated(in, op,
                      convertElements(in.data(op.getInput()),
                                      in.elementType(op.getOutput()),
                                      op.getSaturate(), op.getRoundMode()));
}

LogicalResult CastOp::infer(Inference &in) {
  in.setElementType(getOutput(), getTo());
  if ((*this)->hasAttr(attr::kPinned))
    return in.setShapeLike(getOutput(), getInput());
  return inferCast(in, getInput(), getOutput());
}

LogicalResult CastOp::evaluate(Inference &in) {
  return (*this)->hasAttr(attr::kPinned) ? failure() : evaluateCast(in, *this);
}

LogicalResult CastLikeOp::infer(Inference &in) {
  if (failed(inferCast(in, getInput(), getOutput())))
    return failure();
  // Evaluation would wait for the contents of the second input, which do not
  // matter. A value that cannot be converted just stays unknown.
  std::optional<TensorData> input = in.constant(getInput());
  if (input && input->size() <= kMaxElements && in.elementType(getOutput()))
    (void)evaluate(in);
  return success();
}

LogicalResult CastLikeOp::evaluate(Inference &in) {
  return evaluateCast(in, *this);
}

//===----------------------------------------------------------------------===//
// BitCast
//===----------------------------------------------------------------------===//

/// The bits that an element takes in memory, and 0 for a string.
static unsigned getStoredWidth(Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * getStoredWidth(complex.getElementType());
  if (type.isInteger(1))
    return 8;
  return type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 0;
}

LogicalResult BitCastOp::infer(Inference &in) {
  unsigned width = getStoredWidth(getTo());
  if (width == 0)
    return in.error() << "expected a type of fixed width, but found "
                      << getTo();
  Type source = in.elementType(getInput());
  if (source && getStoredWidth(source) != width)
    return in.error() << "expected elements of " << width << " bits, as "
                      << getTo() << " has, but " << getInput() << " has "
                      << source;
  in.setElementType(getOutput(), getTo());
  return in.setShapeLike(getOutput(), getInput());
}

LogicalResult BitCastOp::evaluate(Inference &in) {
  const TensorData &input = in.data(getInput());
  ArrayRef<char> bytes = input.getBytes();
  if (getTo().isInteger(1) &&
      llvm::any_of(bytes, [](uint8_t byte) { return byte > 1; }))
    return failure();
  ArrayRef<int64_t> stored =
      input.isSplat() ? ArrayRef<int64_t>() : input.getShape();
  TensorData result =
      TensorData::fromBytes(RankedTensorType::get(stored, getTo()), bytes);
  return in.setConstant(getOutput(), result.broadcastTo(input.getShape()));
}
