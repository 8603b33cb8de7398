//===- Pool.cpp - Rules of pooling ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Pool.h"

#include "Dialect/Ops/ExpectedShape.h"
#include "Dialect/Ops/Window.h"

using namespace mlir;
using namespace mlir::onnx_ir;

ONNX_IR_DEFINE_WINDOW(AveragePoolOp, Pool, getX(), Value())
ONNX_IR_DEFINE_WINDOW(MaxPoolOp, Pool, getX(), Value())
ONNX_IR_DEFINE_WINDOW(LpPoolOp, Pool, getX(), Value())
ONNX_IR_DEFINE_WINDOW(MaxUnpoolOp, Transposed, getX(), Value())

LogicalResult onnx_ir::inferPool(Inference &in, Operation *op, WindowKind kind,
                                 Value input, Value result) {
  if (op->getAttrOfType<DenseI64ArrayAttr>("kernel_shape").empty())
    return in.error() << "kernel_shape is empty";
  if (failed(Window::checkOperands(in, op, input)))
    return failure();
  std::optional<Window> window = Window::get(op, kind, in.shape(input));
  if (!window)
    return success();
  Shape x = in.shape(input).value_or(Shape(2));
  FailureOr<Shape> shape =
      window->inferShape(in, x[0], hasChannelsLast(op) ? x.back() : x[1]);
  return failed(shape) ? failure() : in.setShape(result, *shape);
}

LogicalResult AveragePoolOp::infer(Inference &in) {
  return inferPool(in, *this, WindowKind::Pool, getX(), getY());
}

LogicalResult MaxPoolOp::infer(Inference &in) {
  if (failed(inferPool(in, *this, WindowKind::Pool, getX(), getY())))
    return failure();
  return in.setShapeLike(getIndices(), getY());
}

LogicalResult LpPoolOp::infer(Inference &in) {
  return inferPool(in, *this, WindowKind::Pool, getX(), getY());
}

LogicalResult MaxUnpoolOp::infer(Inference &in) {
  if (std::optional<Shape> shape = in.shape(getX()))
    if (failed(unifyShape(in, getI(), "I", *shape)))
      return failure();
  if (!getOutputShape())
    return inferPool(in, *this, WindowKind::Transposed, getX(), getOutput());

  if (failed(Window::checkOperands(in, *this, getX())))
    return failure();
  size_t rank = getKernelShape().size() + 2;
  std::optional<SmallVector<Dim>> sizes = in.dims(getOutputShape());
  if (!sizes)
    return in.setRank(getOutput(), rank);
  if (sizes->size() != rank)
    return in.error() << "output_shape must have " << rank
                      << " entries, but has " << sizes->size();
  return in.setShape(getOutput(), *sizes);
}

LogicalResult onnx_ir::inferGlobalPool(Inference &in, Value input,
                                       Value result) {
  if (failed(in.requireRankAtLeast(input, 2)))
    return failure();
  std::optional<Shape> shape = in.shape(input);
  if (!shape)
    return success();
  std::fill_n(shape->begin() + getFirstSpatialAxis(result.getDefiningOp()),
              shape->size() - 2, Dim(1));
  return in.setShape(result, *shape);
}

LogicalResult GlobalAveragePoolOp::infer(Inference &in) {
  return inferGlobalPool(in, getX(), getY());
}

LogicalResult GlobalMaxPoolOp::infer(Inference &in) {
  return inferGlobalPool(in, getX(), getY());
}

LogicalResult GlobalLpPoolOp::infer(Inference &in) {
  return inferGlobalPool(in, getX(), getY());
}
