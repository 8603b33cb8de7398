//===- Features.cpp - Categories, tokens and rows of features -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Features.h"

#include "Conversion/ToLinalg/Tables.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static LogicalResult lowerFeatureVectorizer(FeatureVectorizerOp op,
                                            Lowering &l) {
  std::optional<ArrayRef<int64_t>> widths = op.getInputdimensions();
  if (!widths || widths->empty() || *llvm::min_element(*widths) < 0)
    return l.refuse("'inputdimensions' must give each input's width");
  Scalars sizes = l.sizesOf(op.getY());
  if (sizes[1].isNull())
    return l.refuse("its rows are too long");
  Tensor result = l.fill(sizes, l.getF32Type(), 0);
  Scalar offset = 0;
  for (auto [input, width] : llvm::zip_equal(op.getX(), *widths)) {
    Tensor part = l.convert(l.get(input), l.getF32Type());
    ArrayRef<Scalar> own = part.sizes;
    Scalars matrix = {own.size() < 2 ? 1 : own.front(),
                      product(own.drop_front(own.size() < 2 ? 0 : 1))};
    l.require(matrix[0] == sizes[0], "the inputs must have equally many rows");
    part = l.slice(l.reshape(part, matrix), {0, 0},
                   {min(matrix[0], sizes[0]), min(matrix[1], width)});
    result = l.insertSlice(part, result, {0, offset});
    offset = offset + width;
  }
  return l.set(op.getY(), result);
}

static LogicalResult lowerLabelEncoder(LabelEncoderOp op, Lowering &l) {
  std::optional<TensorData> keys = readTable(
      {op.getKeysFloatsAttr(), op.getKeysInt64sAttr(), op.getKeysTensorAttr()});
  std::optional<TensorData> values =
      readTable({op.getValuesFloatsAttr(), op.getValuesInt64sAttr(),
                 op.getValuesTensorAttr()});
  if (!keys || !values || keys->size() != values->size())
    return l.refuse("it needs a number for each key");
  Scalar otherwise = op.getDefaultInt64();
  if (std::optional<TensorData> given = readTable(op.getDefaultTensorAttr()))
    otherwise = l.extract(l.constant(*given), Scalar(0));
  else if (!values->getElementType().isInteger())
    otherwise = op.getDefaultFloat();
  Dictionary dictionary(l, *keys, *values);
  Tensor x = l.get(op.getX());
  return l.set(op.getY(), l.map(x, x.sizes, [&](ArrayRef<Scalar> key) {
    return dictionary.lookUp(key[0], otherwise);
  }));
}

static LogicalResult lowerOneHotEncoder(OneHotEncoderOp op, Lowering &l) {
  if (op.getCatsStrings() && !op.getCatsStrings()->empty())
    return l.refuse("its categories are strings");
  ArrayRef<int64_t> categories =
      op.getCatsInt64s().value_or(ArrayRef<int64_t>());
  Dictionary columns(l, categories,
                     llvm::to_vector(llvm::seq<int64_t>(categories.size())));
  Tensor x = l.get(op.getX());
  Tensor hot = l.map(x, x.sizes, [&](ArrayRef<Scalar> category) {
    Scalar column = columns.lookUp(category[0], -1);
    if (!op.getZeros())
      l.require(column >= 0, "a category is not known");
    return column;
  });
  Scalars sizes = x.sizes;
  sizes.push_back(categories.size());
  return l.set(op.getY(), l.generate(sizes, [&](ArrayRef<Scalar> at) {
    return l.convert(readIndex(l, hot, at.drop_back()) == at.back(),
                     l.getF32Type());
  }));
}

namespace mlir::onnx_ir::to_linalg {
void populateFeaturesRules(Rules &rules) {
  rules.add(lowerFeatureVectorizer);
  rules.add(lowerLabelEncoder);
  rules.add(lowerOneHotEncoder);
}
} // namespace mlir::onnx_ir::to_linalg
