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
static LogicalResult lowerReshape(ReshapeOp op, Lowering &l) {
  return l.set(op.getReshaped(), l.get(op.getData()));
}

/// These are constants where sizes are static, and then no rule runs.
static LogicalResult refuseUnknown(Operation *, Lowering &l) {
  return l.refuse("its value is not known");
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
  rules.add(lowerReshape);
  rules.add<ConstantOp, ShapeOp>(refuseUnknown);
  rules.add(lowerRange);
  rules.add(refuseDraws);
}
} // namespace mlir::onnx_ir::to_tosa
