//===- Sizes.cpp - Size arithmetic that was quantised ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToQuant/ToQuant.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"

using namespace mlir;
using namespace mlir::onnx_ir;

TensorData onnx_ir::toReals(const TensorData &stored,
                            quant::UniformQuantizedType type) {
  SmallVector<double> reals = stored.getFloats();
  for (double &real : reals)
    real = (real - static_cast<double>(type.getZeroPoint())) * type.getScale();
  return TensorData::fromFloats(stored.getType().clone(type.getExpressedType()),
                                reals);
}

/// Weights have more axes, and biases more bits.
static LogicalResult foldShortList(DequantizeLinearOp op, Replacement &r) {
  std::optional<TensorData> data = r.in.constant(op.getX());
  if (!data || data->getRank() > 1 || data->size() > kMaxElements ||
      !data->getElementType().isInteger(8))
    return failure();
  auto type = dyn_cast_if_present<quant::UniformQuantizedType>(
      getQuantizedType(r.in, op.getX(), op.getXScale(), op.getXZeroPoint()));
  if (!type || type.getExpressedType() != r.in.elementType(op.getY()))
    return failure();
  return r.replaceWith(r.constant(toReals(*data, type)));
}

bool onnx_ir::foldDequantizedSizes(GraphRewriter &rewriter) {
  RewritePatternSet patterns(rewriter.getContext());
  addPattern(patterns, "DequantizeLinear", foldShortList);
  return PatternDriver(std::move(patterns)).sweep(rewriter);
}
