//===- Features.cpp - Features for classical models -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Features.h"

#include "Dialect/Ops/ConfigLists.h"
#include "Dialect/Ops/Rows.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static constexpr StringRef kCategories[] = {"cats_int64s", "cats_strings"};

//===----------------------------------------------------------------------===//
// Selecting and joining
//===----------------------------------------------------------------------===//

LogicalResult ArrayFeatureExtractorOp::infer(Inference &in) {
  if (failed(in.requireRankAtLeast(getX(), 1)))
    return failure();
  std::optional<Shape> shape = in.shape(getX()), picks = in.shape(getY());
  if (!shape)
    return success();
  shape->back() = picks ? product(*picks) : Dim();
  if (shape->size() == 1)
    shape->insert(shape->begin(), 1);
  return in.setShape(getZ(), *shape);
}

LogicalResult FeatureVectorizerOp::verify() {
  std::optional<ArrayRef<int64_t>> widths = getInputdimensions();
  if (widths && widths->size() != getX().size())
    return emitNodeError(*this) << "inputdimensions must have " << getX().size()
                                << " entries, but has " << widths->size();
  return success();
}

LogicalResult FeatureVectorizerOp::infer(Inference &in) {
  // Runtimes take the number of rows from the first input.
  Dim count, width;
  if (auto shape = in.shape(getX().empty() ? Value() : getX().front()))
    count = shape->size() < 2 ? 1 : shape->front();
  if (std::optional<ArrayRef<int64_t>> widths = getInputdimensions())
    width = sum(Shape(widths->begin(), widths->end()));
  return in.setShape(getY(), {count, width});
}

//===----------------------------------------------------------------------===//
// Rescaling
//===----------------------------------------------------------------------===//

LogicalResult BinarizerOp::infer(Inference &in) {
  return in.setShapeLike(getY(), getX());
}

LogicalResult ImputerOp::verify() {
  return verifyOneList(*this, {"imputed_value_floats", "imputed_value_int64s"});
}

LogicalResult ImputerOp::infer(Inference &in) {
  return in.setShapeLike(getY(), getX());
}

LogicalResult NormalizerOp::infer(Inference &in) {
  if (failed(getRows(in, getX())))
    return failure();
  return in.setShapeLike(getY(), getX());
}

LogicalResult ScalerOp::infer(Inference &in) {
  return in.setShapeLike(getY(), getX());
}

//===----------------------------------------------------------------------===//
// Categories
//===----------------------------------------------------------------------===//

LogicalResult CategoryMapperOp::verify() {
  return verifyParallelLists(*this, kCategories);
}

LogicalResult CategoryMapperOp::infer(Inference &in) {
  Builder builder(getContext());
  if (Type from = in.elementType(getX()))
    in.setElementType(getY(), isa<StringType>(from)
                                  ? Type(builder.getI64Type())
                                  : builder.getType<StringType>());
  return in.setShapeLike(getY(), getX());
}

static constexpr StringRef kKeys[] = {"keys_floats", "keys_int64s",
                                      "keys_strings", "keys_tensor"};
static constexpr StringRef kValues[] = {"values_floats", "values_int64s",
                                        "values_strings", "values_tensor"};

LogicalResult LabelEncoderOp::verify() {
  if (failed(verifyOneList(*this, kKeys)) ||
      failed(verifyOneList(*this, kValues)))
    return failure();
  return verifyParallelLists(
      *this, {findList(*this, kKeys).name, findList(*this, kValues).name});
}

LogicalResult LabelEncoderOp::infer(Inference &in) {
  Type keyType = findList(*this, kKeys).elementType;
  if (Type given = in.elementType(getX()); given && given != keyType)
    return in.error() << "the keys are " << keyType << ", but " << getX()
                      << " holds " << given;
  in.setElementType(getY(), findList(*this, kValues).elementType);
  return in.setShapeLike(getY(), getX());
}

LogicalResult OneHotEncoderOp::verify() {
  return verifyOneList(*this, kCategories);
}

LogicalResult OneHotEncoderOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getX());
  if (!shape)
    return success();
  shape->push_back(findList(*this, kCategories).size);
  return in.setShape(getY(), *shape);
}

//===----------------------------------------------------------------------===//
// Maps
//===----------------------------------------------------------------------===//

LogicalResult CastMapOp::infer(Inference &in) {
  Builder builder(getContext());
  Type elementType = builder.getF32Type();
  if (getCastTo() == CastTarget::ToInt64)
    elementType = builder.getI64Type();
  else if (getCastTo() == CastTarget::ToString)
    elementType = builder.getType<StringType>();
  in.setElementType(getY(), elementType);
  return in.setShape(
      getY(), {1, getMapForm() == MapForm::Sparse ? getMaxMap() : Dim()});
}

static constexpr StringRef kVocabulary[] = {"int64_vocabulary",
                                            "string_vocabulary"};

LogicalResult DictVectorizerOp::verify() {
  return verifyOneList(*this, kVocabulary);
}

LogicalResult DictVectorizerOp::infer(Inference &in) {
  if (auto map = dyn_cast<MapType>(in.type(getX())))
    in.setElementType(getY(), getKnownElementType(map.getValueType()));
  return in.setShape(getY(), {1, findList(*this, kVocabulary).size});
}

static constexpr StringRef kMapKeys[] = {"classlabels_int64s",
                                         "classlabels_strings"};

LogicalResult ZipMapOp::verify() { return verifyOneList(*this, kMapKeys); }

LogicalResult ZipMapOp::infer(Inference &in) {
  FailureOr<Rows> rows = getRows(in, getX());
  if (failed(rows))
    return failure();
  ConfigList labels = findList(*this, kMapKeys);
  if (!in.requireEqual(rows->width, labels.size))
    return in.error() << "there are " << labels.size << " labels, but "
                      << getX() << " has " << rows->width << " scores in a row";
  Type score = getTensorType({}, Float32Type::get(getContext()));
  ValueInfo maps(
      SequenceType::get(MapType::get(getContext(), labels.elementType, score)));
  maps.length = rows->count;
  return in.setInfo(getZ(), maps);
}
