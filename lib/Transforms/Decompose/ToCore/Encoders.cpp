//===- Encoders.cpp - Operators that encode features ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Classical/Tables.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Features.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::classical;

/// Cuts each row to `width`, or fills it up with zeros.
static Expr fitRows(Expr rows, int64_t width) {
  std::optional<int64_t> known = rows.dim(1).getConstant();
  if (int64_t missing = width - known.value_or(0); missing > 0)
    rows = rows.apply<PadOp>({}, {{"pads", {0, 0, 0, missing}}});
  return rows.dim(1) == width
             ? rows
             : rows.slice(1, {}, rows.getReplacement().integers(width));
}

static Expr featureVectorizer(FeatureVectorizerOp op, Expr first) {
  Replacement &r = first.getReplacement();
  ArrayRef<int64_t> widths = orEmpty(op.getInputdimensions());
  if (widths.empty() || *llvm::min_element(widths) < 0)
    return r.refuse("'inputdimensions' must give each input's width");
  if (!first.wrap(op.getY()).dim(1).getConstant())
    return r.refuse("its rows are too long");
  // Concat fails unless the inputs have equally many rows.
  SmallVector<Value> parts;
  for (auto [input, width] : llvm::zip_equal(op.getX(), widths)) {
    Expr x = first.wrap(input).to(r.rewriter.getF32Type());
    if (x.rank() != 2)
      x = x.apply<FlattenOp>({}, {{"axis", x.rank() < 2 ? 0 : 1}});
    parts.push_back(fitRows(x, width));
  }
  return first.wrap(parts.front()).concat(ArrayRef(parts).drop_front(), 1);
}

/// What a key that is not listed gives, as a vector of one `type`.
static TensorData getDefault(LabelEncoderOp op, Type type) {
  std::optional<TensorData> given = readTable(op.getDefaultTensorAttr());
  if (!given)
    return type.isInteger()
               ? toData(ArrayRef<int64_t>(op.getDefaultInt64()), type)
               : toData(ArrayRef<double>(op.getDefaultFloat()), type);
  TensorData first = given->take(1, 0);
  return first.getElementType().isInteger() ? toData(first.getInts(), type)
                                            : toData(first.getFloats(), type);
}

static Expr labelEncoder(LabelEncoderOp op, Expr x) {
  Replacement &r = x.getReplacement();
  std::optional<TensorData> keys = readTable(
      {op.getKeysFloatsAttr(), op.getKeysInt64sAttr(), op.getKeysTensorAttr()});
  std::optional<TensorData> values =
      readTable({op.getValuesFloatsAttr(), op.getValuesInt64sAttr(),
                 op.getValuesTensorAttr()});
  if (!keys || !values || keys->size() != values->size())
    return r.refuse("it needs a number for each key");
  TensorData otherwise = getDefault(op, values->getElementType());
  return Dictionary(r, *keys, TensorData::concatenate({*values, otherwise}, 0))
      .lookUp(x);
}

static Expr oneHotEncoder(OneHotEncoderOp op, Expr x) {
  Replacement &r = x.getReplacement();
  if (op.getCatsStrings() && !op.getCatsStrings()->empty())
    return r.refuse("its categories are strings");
  ArrayRef<int64_t> categories = orEmpty(op.getCatsInt64s());
  int64_t count = categories.size();
  auto columns = llvm::to_vector(llvm::seq(count + 1));
  Type index = r.rewriter.getI32Type();
  Expr hot = Dictionary(r, toData(categories, r.rewriter.getI64Type()),
                        toData(columns, index))
                 .lookUp(x);
  if (!op.getZeros())
    hot = hot.requiring(hot < count, "a category is not known");
  columns.pop_back();
  hot = hot.unsqueeze(-1);
  return equal(hot, makeTable(r, columns, index));
}

void to_core::populateEncodersPatterns(RewritePatternSet &patterns) {
  addDecomposition<featureVectorizer, Needs::TypesAndRanks>(patterns);
  addDecomposition<labelEncoder>(patterns);
  addDecomposition<oneHotEncoder>(patterns);
}
