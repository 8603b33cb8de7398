//===- Shape.cpp - Ops that make or copy a tensor -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Shape.h"

#include "onnx-ir/Conversion/ToTosa/Lowering.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Random.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

/// `set` gives it the result's shape.
static LogicalResult lowerReshaping(Operation *op, Lowering &l) {
  return l.set(op->getResult(0), l.get(op->getOperand(0)));
}

/// These are constants where sizes are static, and then no rule runs.
static LogicalResult refuseUnknown(Operation *, Lowering &l) {
  return l.refuse("its value is not known");
}

static LogicalResult lowerConstantOfShape(ConstantOfShapeOp op, Lowering &l) {
  llvm::Expected<TensorData> fill = op.getFill();
  if (!fill)
    return l.refuse(llvm::toString(fill.takeError()));
  Value result = op.getOutput();
  return l.set(result,
               l.constant(*fill).reshape({}).broadcastTo(l.shapeOf(result)));
}

static LogicalResult lowerRange(RangeOp op, Lowering &l) {
  Tensor start = l.get(op.getStart()), delta = l.get(op.getDelta());
  if (start.size() != 1 || delta.size() != 1)
    return l.refuse("a parameter is no scalar");
  Type type = l.getComputeType(l.elementTypeOf(op.getOutput()));
  Tensor steps = l.iota(l.shapeOf(op.getOutput()), 0).to(type);
  return l.set(op.getOutput(), steps * delta + start);
}

static LogicalResult refuseDraws(RandomUniformLikeOp, Lowering &l) {
  return l.refuse("TOSA has no random numbers");
}

namespace mlir::onnx_ir::to_tosa {
void populateShapeRules(Rules &rules) {
  rules.add<IdentityOp, ReshapeOp, FlattenOp, SqueezeOp, UnsqueezeOp>(
      lowerReshaping);
  rules.add<ConstantOp, ShapeOp, SizeOp>(refuseUnknown);
  rules.add(lowerConstantOfShape);
  rules.add(lowerRange);
  rules.add(refuseDraws);
}
} // namespace mlir::onnx_ir::to_tosa
