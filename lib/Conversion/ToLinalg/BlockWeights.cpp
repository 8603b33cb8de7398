//===- BlockWeights.cpp - Weights that are quantised by blocks ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/BlockWeights.h"

#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Linear.h"
#include "onnx-ir/Dialect/Ops/OrtQuantized.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"
#include "onnx-ir/Transforms/Patterns.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// A constant matrix, with its blocks along the rows if they are along `axis`.
static std::optional<TensorData> getRows(Inference &in, Value value,
                                         int64_t axis) {
  std::optional<TensorData> data = in.constant(value);
  if (!data || data->getRank() != 2)
    return std::nullopt;
  ArrayRef<int64_t> shape = data->getShape();
  return axis == 1 ? *data
                   : data->takeStrided({shape[1], shape[0]}, 0, {1, shape[1]});
}

/// MatMulNBits has unsigned codes. Flipping the top bit of a signed one adds
/// half of its range.
static TensorData toUnsignedBytes(const TensorData &codes, int64_t blockSize) {
  auto type = cast<IntegerType>(codes.getElementType());
  unsigned width = type.getWidth();
  SmallVector<char, 0> bytes(codes.getBytes());
  uint64_t topBits =
      APInt::getSplat(8, APInt::getSignMask(width)).getZExtValue();
  if (!type.isUnsigned())
    for (char &byte : bytes)
      byte = static_cast<char>(byte ^ topBits);
  ArrayRef<int64_t> shape = codes.getShape();
  return TensorData::fromBytes(
      RankedTensorType::get(
          {shape[0], shape[1] / blockSize, blockSize * width / 8},
          IntegerType::get(type.getContext(), 8, IntegerType::Unsigned)),
      bytes);
}

/// The zero points of those codes. Null for the default, the middle code.
static Value buildZeroPoints(Replacement &r,
                             const std::optional<TensorData> &given,
                             Type codeType, RankedTensorType type) {
  bool isSigned = !codeType.isUnsignedInteger();
  if (isSigned && !given)
    return {};
  SmallVector<double> points = given ? given->getFloats() : SmallVector{0.0};
  if (isSigned)
    for (double &point : points)
      point += 1 << (codeType.getIntOrFloatBitWidth() - 1);
  return r.constant(TensorData::fromFloats(type, points));
}

static LogicalResult fuse(MatMulOp op, Replacement &r, const RuleTable &rules) {
  auto transpose = op.getB().getDefiningOp<TransposeOp>();
  if (transpose && transpose.getPerm() != ArrayRef<int64_t>({1, 0}))
    return r.refuse("its second factor is no matrix");
  Value weight = transpose ? transpose.getData() : op.getB();
  auto source = weight.getDefiningOp<DequantizeLinearOp>();
  if (!source || !weight.hasOneUse() || !op.getB().hasOneUse() ||
      !source.getX().hasOneUse())
    return r.refuse("its second factor is no quantised weight of its own");
  if (rules.keeps(op) || rules.keeps(source) ||
      (transpose && rules.keeps(transpose)))
    return r.refuse("one of the ops stays");
  int64_t axis = transpose ? 1 : 0, blockSize = source.getBlockSize();
  if (!llvm::is_contained({axis, axis - 2}, source.getAxis()) ||
      blockSize < 16 || !llvm::isPowerOf2_64(blockSize))
    return r.refuse("MatMulNBits does not have such blocks");

  std::optional<TensorData> codes = getRows(r.in, source.getX(), axis);
  std::optional<TensorData> scales = getRows(r.in, source.getXScale(), axis);
  std::optional<TensorData> zeros;
  if (source.getXZeroPoint())
    zeros = getRows(r.in, source.getXZeroPoint(), axis);
  if (!codes || codes->isSplat() || !scales ||
      (source.getXZeroPoint() &&
       (!zeros || zeros->getShape() != scales->getShape())))
    return r.refuse("the weight is not made of constant matrices");
  Type codeType = codes->getElementType();
  int64_t columns = codes->getShape()[0], depth = codes->getShape()[1];
  if (!codeType.isInteger() || codeType.getIntOrFloatBitWidth() > 8 ||
      !scales->getElementType().isF32() ||
      r.in.elementType(weight) != scales->getElementType())
    return r.refuse("the weight is not of small integers that become f32");
  if (codes->size() == 0 || depth % blockSize != 0 ||
      scales->getShape() != ArrayRef{columns, depth / blockSize})
    return r.refuse("its blocks are not whole");

  Value bytes = r.constant(toUnsignedBytes(*codes, blockSize));
  if (StringRef name = getValueName(source.getX()); !name.empty())
    setValueName(bytes, name);
  Value product = r.op<OrtMatMulNBitsOp>(
      {op.getA(), bytes, r.constant(*scales),
       buildZeroPoints(r, zeros, codeType, scales->getType())},
      {{"K", depth},
       {"N", columns},
       {"bits", static_cast<int64_t>(codeType.getIntOrFloatBitWidth())},
       {"block_size", blockSize}});
  return r.replaceWith(product);
}

LogicalResult to_linalg::fuseBlockWeights(func::FuncOp graph,
                                          const RuleTable &rules) {
  WalkResult search = graph.walk([](DequantizeLinearOp op) {
    return op.getBlockSize() > 0 ? WalkResult::interrupt()
                                 : WalkResult::advance();
  });
  if (!search.wasInterrupted())
    return success();
  RewritePatternSet patterns(graph.getContext());
  addPattern(patterns, "fuse-block-weight", MatMulOp::getOperationName(),
             [&](Operation *op, Replacement &r) {
               return fuse(cast<MatMulOp>(op), r, rules);
             });
  return applyPatterns(graph, std::move(patterns));
}
