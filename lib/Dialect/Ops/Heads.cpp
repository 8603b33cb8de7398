//===- Heads.cpp - Sizes of attention heads -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Heads.h"

#include "Dialect/Ops/ExpectedShape.h"
#include "Dialect/Ops/LayerChecks.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

FailureOr<HeadLayout> onnx_ir::getHeadLayout(Inference &in,
                                             ArrayRef<Value> operands) {
  for (Value operand : operands) {
    std::optional<Shape> shape = in.shape(operand);
    if (!shape)
      continue;
    if (shape->size() != 3 && shape->size() != 4)
      return in.error() << operand << " must have rank 3 or 4";
    return shape->size() == 3 ? HeadLayout::Joined : HeadLayout::Split;
  }
  return HeadLayout::Unknown;
}

LogicalResult onnx_ir::matchHeads(Inference &in, Value operand, StringRef role,
                                  HeadLayout layout, Dim &batch, Dim &heads,
                                  Dim &length, Dim &size) {
  if (layout != HeadLayout::Joined)
    return matchShape(in, operand, role, {&batch, &heads, &length, &size});
  Dim width = heads * size;
  if (failed(matchShape(in, operand, role, {&batch, &length, &width})))
    return failure();
  if (isNeverMultiple(in, width, heads))
    return in.error() << "the last axis of " << operand
                      << " does not divide into " << heads << " heads";
  if (!size.isConstant() && (size.isUnknown() || width.isConstant()))
    size = floorDiv(width, heads);
  return success();
}

FloatAttr onnx_ir::getScoreScale(MLIRContext *context, Dim headSize) {
  int64_t size = headSize.getConstant().value_or(0);
  if (size <= 0)
    return {};
  return Builder(context).getF32FloatAttr(1 /
                                          std::sqrt(static_cast<float>(size)));
}
