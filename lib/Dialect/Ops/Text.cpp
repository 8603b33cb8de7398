//===- Text.cpp - Operators on strings ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Text.h"

#include "Dialect/Ops/ConfigLists.h"
#include "Dialect/Ops/Elementwise.h"
#include "Dialect/Ops/Rows.h"

using namespace mlir;
using namespace mlir::onnx_ir;

LogicalResult RegexFullMatchOp::infer(Inference &in) {
  return in.setShapeLike(getY(), getX());
}

LogicalResult StringConcatOp::infer(Inference &in) {
  return inferBroadcast(in, *this);
}

LogicalResult StringNormalizerOp::infer(Inference &in) {
  FailureOr<Rows> rows = getRows(in, getX());
  if (failed(rows))
    return failure();
  if (!in.requireEqual(rows->count, 1))
    return in.error() << getX() << " must have one row";
  std::optional<Shape> shape = in.shape(getX());
  if (!shape)
    return success();
  if (getStopwords() && !getStopwords()->empty())
    shape->back() = Dim();
  return in.setShape(getY(), *shape);
}

LogicalResult StringSplitOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getX());
  if (!shape)
    return success();
  if (failed(in.setShape(getZ(), *shape)))
    return failure();
  // The most pieces that any string has.
  shape->emplace_back();
  return in.setShape(getY(), *shape);
}

LogicalResult TfIdfVectorizerOp::verify() {
  ArrayRef<int64_t> indexes = getNgramIndexes();
  if (indexes.empty() || *llvm::min_element(indexes) < 0)
    return emitNodeError(*this)
           << "ngram_indexes must have entries, and no negative one";
  if (failed(verifyOneList(*this, {"pool_int64s", "pool_strings"})))
    return failure();
  return verifyParallelLists(*this, {"ngram_indexes", "weights"});
}

LogicalResult TfIdfVectorizerOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getX());
  if (!shape)
    return success();
  // A scalar is one token.
  if (shape->empty())
    shape->emplace_back();
  else if (failed(getRows(in, getX())))
    return failure();
  shape->back() = Dim(*llvm::max_element(getNgramIndexes())) + 1;
  return in.setShape(getY(), *shape);
}
