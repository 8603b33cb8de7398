//===- Elementwise.cpp - Inference for elementwise ops --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Elementwise.h"

#include "mlir/IR/Operation.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Whether formulas can tell more than evaluation does. A constant boolean may
/// decide a result whose other operands are unknown.
static bool isWorthFollowing(Inference &in, ArrayRef<Parameter> operands) {
  bool hasUnknown = false;
  bool hasBoolean = false;
  for (const Parameter &operand : operands) {
    if (!operand.getOperand())
      continue;
    const ValueInfo &info = in.info(operand.getOperand());
    if (info.constant)
      hasBoolean |= info.constant->getElementType().isInteger(1);
    else if (info.elements)
      return true;
    else
      hasUnknown = true;
  }
  return hasUnknown && hasBoolean;
}

/// The row-major position, in a tensor of shape `from`, of the element that is
/// broadcast to `position` in a tensor of shape `to`.
static int64_t getSourcePosition(int64_t position, ArrayRef<int64_t> from,
                                 ArrayRef<int64_t> to) {
  int64_t source = 0;
  int64_t stride = 1;
  for (auto [fromSize, toSize] :
       llvm::zip(llvm::reverse(from), llvm::reverse(to))) {
    source += position % toSize % fromSize * stride;
    position /= toSize;
    stride *= fromSize;
  }
  return source;
}

static Elements getBroadcastElements(Inference &in, Parameter operand,
                                     RankedTensorType type) {
  int64_t count = type.getNumElements();
  std::optional<Elements> elements = in.elements(operand);
  if (!elements || elements->empty())
    return Elements(count);
  if (elements->size() == 1)
    return Elements(count, elements->front());

  ArrayRef<int64_t> shape = in.staticType(operand.getOperand()).getShape();
  Elements result;
  for (int64_t i = 0; i < count; ++i)
    result.push_back((*elements)[getSourcePosition(i, shape, type.getShape())]);
  return result;
}

LogicalResult onnx_ir::followElements(Inference &in, Value result,
                                      ArrayRef<Parameter> operands,
                                      ElementRule rule) {
  if (!isWorthFollowing(in, operands))
    return success();
  std::optional<Shape> shape = in.shape(result);
  int64_t count = shape ? product(*shape).getConstant().value_or(0) : 0;
  Type operandType = in.elementType(operands.front().getOperand());
  Type resultType = in.elementType(result);
  if (count == 0 || count > kMaxElements || !operandType || !resultType)
    return success();

  SmallVector<Elements, 3> sources;
  for (const Parameter &operand : operands)
    sources.push_back(getBroadcastElements(in, operand, in.staticType(result)));

  ElementMath math(in, operandType, result);
  Elements elements;
  Elements arguments;
  for (int64_t i = 0; i < count; ++i) {
    arguments.clear();
    for (const Elements &source : sources)
      arguments.push_back(source[i]);
    elements.push_back(math.fitTo(rule(math, arguments), resultType));
  }
  if (llvm::all_of(elements, [](Element x) { return x.value.isUnknown(); }))
    return success();
  return in.setElements(result, elements);
}

LogicalResult onnx_ir::inferBroadcast(Inference &in, Operation *op) {
  if (op->getNumOperands() == 0)
    return in.error() << "expected at least one input, but found none";
  std::optional<Shape> result;
  bool isRanked = true;
  for (Value operand : op->getOperands()) {
    std::optional<Shape> shape = in.shape(operand);
    isRanked &= shape.has_value();
    if (!shape)
      continue;
    if (result)
      result = in.broadcast(*result, *shape);
    else
      result = std::move(shape);
    if (!result)
      return failure();
  }
  return isRanked ? in.setShape(op->getResult(0), *result) : success();
}

LogicalResult onnx_ir::inferElementwise(Inference &in, Operation *op,
                                        UnaryRule rule) {
  if (failed(in.setShapeLike(op->getResult(0), op->getOperand(0))))
    return failure();
  return followElements(in, op->getResult(0), {op->getOperand(0)},
                        [&](const ElementMath &math, ArrayRef<Element> x) {
                          return (math.*rule)(x[0]);
                        });
}

LogicalResult onnx_ir::inferElementwise(Inference &in, Operation *op,
                                        BinaryRule rule) {
  if (failed(inferBroadcast(in, op)))
    return failure();
  Value result = op->getResult(0);
  auto combine = [&](const ElementMath &math, ArrayRef<Element> x) {
    Element total = x.front();
    for (Element next : x.drop_front())
      total = math.fitTo((math.*rule)(total, next), in.elementType(result));
    return total;
  };
  return followElements(
      in, result, llvm::to_vector_of<Parameter, 2>(op->getOperands()), combine);
}
