//===- Fills.cpp - Tensors of one number ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Fills.h"

#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

std::optional<TensorData> onnx_ir::findFill(Inference &in, Value value) {
  if (auto expand = value.getDefiningOp<ExpandOp>())
    value = expand.getInput();
  std::optional<TensorData> data = in.constant(value);
  if (auto fill = value.getDefiningOp<ConstantOfShapeOp>();
      fill && fill.getValueAttr())
    data = llvm::expectedToOptional(TensorData::get(fill.getValueAttr()));
  if (!data || data->size() == 0 || (data->size() > 1 && !data->isSplat()))
    return std::nullopt;
  return data->reshape({});
}

std::optional<double> onnx_ir::findFillNumber(Inference &in, Value value) {
  std::optional<TensorData> fill = findFill(in, value);
  if (!fill || !fill->getElementType().isIntOrFloat())
    return std::nullopt;
  return fill->getFloats().front();
}
