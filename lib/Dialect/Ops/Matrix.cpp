//===- Matrix.cpp - Diagonals and triangles -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Matrix.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// EyeLike
//===----------------------------------------------------------------------===//

LogicalResult EyeLikeOp::infer(Inference &in) {
  FailureOr<Shape> shape = in.shapeOfRank(getInput(), 2);
  if (failed(shape))
    return failure();
  in.setElementType(getOutput(),
                    getDtype().value_or(in.elementType(getInput())));
  return in.setShape(getOutput(), *shape);
}

LogicalResult EyeLikeOp::evaluate(Inference &in) {
  RankedTensorType type = in.staticType(getOutput());
  if (!type.getElementType().isIntOrFloat())
    return failure();
  SmallVector<int64_t> values;
  for (int64_t row : llvm::seq(type.getDimSize(0)))
    for (int64_t column : llvm::seq(type.getDimSize(1)))
      values.push_back(column - row == getK());
  return in.setConstant(getOutput(), TensorData::fromInts(type, values));
}

void EyeLikeOp::complete(Inference &in) {
  if (Type elementType = in.elementType(getOutput()))
    setDtype(elementType);
}

//===----------------------------------------------------------------------===//
// Trilu
//===----------------------------------------------------------------------===//

LogicalResult TriluOp::infer(Inference &in) {
  if (failed(in.requireRankAtLeast(getInput(), 2)))
    return failure();
  return in.setShapeLike(getOutput(), getInput());
}

LogicalResult TriluOp::evaluate(Inference &in) {
  const TensorData &input = in.data(getInput());
  std::optional<int64_t> k = getK() ? in.dim(getK()).getConstant() : 0;
  if (!k || !input.getElementType().isIntOrFloat())
    return failure();

  int64_t rows = input.getShape().end()[-2], columns = input.getShape().back();
  SmallVector<int64_t> positions;
  for (int64_t i : llvm::seq(input.size())) {
    int64_t diagonal = i % columns - i / columns % rows;
    bool isKept = getUpper() ? diagonal >= *k : diagonal <= *k;
    positions.push_back(isKept ? i : input.size());
  }
  auto zero =
      TensorData::fromInts(input.getType().clone(ArrayRef<int64_t>(1)), 0);
  auto source = TensorData::concatenate({input.reshape(input.size()), zero}, 0);
  return in.setConstant(getOutput(), source.take(input.getShape(), positions));
}

void TriluOp::complete(Inference &in) {
  if (!getK())
    setStaticK(0);
}
