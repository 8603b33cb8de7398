//===- OrtQuantized.cpp - ONNX Runtime's ops on bytes ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/OrtQuantized.h"

#include "Dialect/Ops/LayerChecks.h"
#include "Dialect/Ops/Movement.h"
#include "Dialect/Ops/Operands.h"
#include "Dialect/Ops/Scales.h"
#include "Dialect/Ops/Window.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Scales and zero points
//===----------------------------------------------------------------------===//

LogicalResult OrtQuantizeLinearOp::infer(Inference &in) {
  if (!getYZeroPoint())
    in.setElementType(getY(), Builder(*this).getIntegerType(8, false));
  return inferScaled(in, *this, getAxis().value_or(1), 0);
}

void OrtQuantizeLinearOp::complete(Inference &in) {
  setAxis(getScaledAxis(in, getX(), getAxis().value_or(1)));
}

LogicalResult OrtDequantizeLinearOp::infer(Inference &in) {
  return inferScaled(in, *this, getAxis().value_or(1), 0);
}

void OrtDequantizeLinearOp::complete(Inference &in) {
  setAxis(getScaledAxis(in, getX(), getAxis().value_or(1)));
}

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

/// The scales go unchecked: ONNX Runtime takes them in either order, and in any
/// shape that broadcasts to the product.
template <typename OpT>
static LogicalResult inferScaledProduct(Inference &in, OpT op) {
  if (failed(checkFactor(in, MatrixSide::Right, op.getB(),
                         Value(op.getBZeroPoint()))) ||
      failed(inferMatrixProduct(in, op.getA(), op.getB(), op.getY())))
    return failure();
  std::optional<Shape> b = in.shape(op.getB()), bias = in.shape(op.getBias());
  if (b && b->size() > 1 && bias && !in.requireEqual(product(*bias), b->back()))
    return in.error() << op.getB() << " has " << b->back()
                      << " columns, but the bias is " << op.getBias();
  return success();
}

LogicalResult OrtMatMulIntegerToFloatOp::infer(Inference &in) {
  if (failed(checkFactor(in, MatrixSide::Left, getA(), Value(getAZeroPoint()))))
    return failure();
  return inferScaledProduct(in, *this);
}

LogicalResult OrtDynamicQuantizeMatMulOp::infer(Inference &in) {
  return inferScaledProduct(in, *this);
}

LogicalResult OrtQGemmOp::infer(Inference &in) {
  Type type = getYZeroPoint() ? in.elementType(getYZeroPoint())
                              : Builder(*this).getF32Type();
  if (failed(setChosenElementType(in, *this, 0, type)) ||
      failed(checkQuantization(
          in, {getAScale(), getAZeroPoint(), getYScale(), getYZeroPoint()})) ||
      failed(inferGemm(in, *this, getA(), getB(), getC())))
    return failure();
  if (getTransB())
    return checkQuantization(in, {getBScale(), getBZeroPoint()}, getB());
  return checkFactor(in, MatrixSide::Right, getB(),
                     {getBScale(), getBZeroPoint()});
}

//===----------------------------------------------------------------------===//
// Operators between a dequantisation and a quantisation
//===----------------------------------------------------------------------===//

/// Requires that all operands but the first have one element.
static LogicalResult checkUnary(Inference &in, Operation *op) {
  return checkQuantization(in, llvm::to_vector(op->getOperands().drop_front()));
}

static LogicalResult inferUnary(Inference &in, Operation *op) {
  if (failed(checkUnary(in, op)))
    return failure();
  return in.setShapeLike(op->getResult(0), op->getOperand(0));
}

/// Broadcasts `data`. All other operands are scales and zero points.
static LogicalResult inferBroadcastOf(Inference &in, Operation *op,
                                      ArrayRef<Value> data) {
  for (Value operand : op->getOperands())
    if (!llvm::is_contained(data, operand) &&
        failed(checkQuantization(in, operand)))
      return failure();
  FailureOr<Shape> shape = Shape();
  for (Value operand : data) {
    std::optional<Shape> other = in.shape(operand);
    if (!other)
      return success();
    shape = in.broadcast(*shape, *other);
    if (failed(shape))
      return failure();
  }
  return in.setShape(op->getResult(0), *shape);
}

LogicalResult OrtQLinearAddOp::infer(Inference &in) {
  return inferBroadcastOf(in, *this, {getA(), getB()});
}

LogicalResult OrtQLinearMulOp::infer(Inference &in) {
  return inferBroadcastOf(in, *this, {getA(), getB()});
}

LogicalResult OrtQLinearWhereOp::infer(Inference &in) {
  return inferBroadcastOf(in, *this, {getCondition(), getX(), getY()});
}

LogicalResult OrtQLinearSigmoidOp::infer(Inference &in) {
  return inferUnary(in, *this);
}

LogicalResult OrtQLinearLeakyReluOp::infer(Inference &in) {
  return inferUnary(in, *this);
}

LogicalResult OrtQLinearSoftmaxOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getX());
  if (shape && failed(in.axis(getAxis(), shape->size())))
    return failure();
  return inferUnary(in, *this);
}

void OrtQLinearSoftmaxOp::complete(Inference &in) {
  setAxis(countFromFront(in, getX(), getAxis()));
}

LogicalResult OrtQLinearConcatOp::verify() {
  if (size_t count = getInputs().size(); count == 0 || count % 3 != 0)
    return emitNodeError(*this)
           << "expected three inputs for each tensor to join, but found "
           << count;
  return success();
}

LogicalResult OrtQLinearConcatOp::infer(Inference &in) {
  SmallVector<Value> parts, parameters = {getYScale(), getYZeroPoint()};
  for (auto [index, input] : llvm::enumerate(getInputs())) {
    Type found = in.elementType(input);
    Type expected =
        in.elementType(index % 3 == 1 ? Value(getYScale()) : getY());
    if (found && expected && found != expected)
      return in.error() << input << " must hold " << expected << ", but holds "
                        << found;
    (index % 3 == 0 ? parts : parameters).push_back(input);
  }
  if (failed(checkQuantization(in, parameters)))
    return failure();
  return movement::inferConcatenation(in, parts, getAxis(), getY());
}

void OrtQLinearConcatOp::complete(Inference &in) {
  setAxis(countFromFront(in, getY(), getAxis()));
}

//===----------------------------------------------------------------------===//
// Windows
//===----------------------------------------------------------------------===//

ONNX_IR_DEFINE_WINDOW(OrtNhwcMaxPoolOp, Pool, getX(), Value())
ONNX_IR_DEFINE_WINDOW(OrtQLinearAveragePoolOp, Pool, getX(), Value())
ONNX_IR_DEFINE_WINDOW(OrtQLinearConvOp, Convolution, getX(), getW())

LogicalResult OrtNhwcMaxPoolOp::infer(Inference &in) {
  return inferPool(in, *this, WindowKind::Pool, getX(), getY());
}

LogicalResult OrtQLinearAveragePoolOp::infer(Inference &in) {
  if (failed(checkUnary(in, *this)))
    return failure();
  return inferPool(in, *this, WindowKind::Pool, getX(), getY());
}

LogicalResult OrtQLinearGlobalAveragePoolOp::infer(Inference &in) {
  if (failed(checkUnary(in, *this)))
    return failure();
  return inferGlobalPool(in, getX(), getY());
}

LogicalResult OrtQLinearConvOp::infer(Inference &in) {
  return inferQLinearConv(in, *this);
}
