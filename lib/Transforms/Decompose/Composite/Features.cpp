//===- Features.cpp - Preprocessing as arithmetic -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Features.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Logic.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

/// A list with one entry for all features, or one for each. It refuses any
/// other, which broadcasting could take.
static Expr perFeature(Expr x, DenseArrayAttr list) {
  if (!list || list.empty())
    return x.getReplacement().refuse("a list of its config is empty");
  TensorData data = llvm::cantFail(TensorData::get(list));
  if (data.size() == 1)
    data = data.reshape({});
  else if (x.rank().value_or(0) == 0 || x.rank() > 2 || x.dim(-1) == 1)
    return x.getReplacement().refuse(
        "its input is not known to have a feature for each entry");
  return x.wrap(x.getReplacement().constant(data));
}

/// The results are `f32`, but doubles are rounded only in the end.
static Expr toFloat(Expr x) {
  return x.elementType().isF64() ? x : x.to(Float32Type::get(x.getContext()));
}

static Expr arrayFeatureExtractor(ArrayFeatureExtractorOp op, Expr x) {
  if (x.rank() == 1)
    x = x.unsqueeze(0);
  return x.gather(x.wrap(op.getY()).reshape(x.getReplacement().integers(-1)),
                  -1);
}

static Expr binarizer(BinarizerOp op, Expr x) {
  return toFloat(x) > op.getThreshold();
}

static Expr imputer(ImputerOp op, Expr x) {
  bool isInteger = x.elementType().isInteger();
  Expr filler = isInteger ? perFeature(x, op.getImputedValueInt64sAttr())
                          : perFeature(x, op.getImputedValueFloatsAttr());
  if (!filler)
    return {};
  if (isInteger)
    return where(
        equal(x, x.getReplacement().integer(op.getReplacedValueInt64())),
        filler, x);
  float marker = op.getReplacedValueFloat();
  return where(std::isnan(marker) ? x.apply<IsNaNOp>() : equal(x, marker),
               filler, x);
}

static Expr normalizer(NormalizerOp op, Expr x) {
  x = toFloat(x);
  Expr norm = op.getNorm() == Norm::Max  ? x.max(-1)
              : op.getNorm() == Norm::L1 ? abs(x).sum(-1)
                                         : sqrt(square(x).sum(-1));
  return x / where(equal(norm, 0), 1, norm);
}

static Expr scaler(ScalerOp op, Expr x) {
  Expr offset = perFeature(x, op.getOffsetAttr());
  Expr scale = perFeature(x, op.getScaleAttr());
  if (!offset || !scale)
    return {};
  return (toFloat(x) - offset) * scale;
}

void composite::populateFeaturesPatterns(RewritePatternSet &patterns) {
  addDecomposition<arrayFeatureExtractor, Needs::TypesAndRanks>(patterns);
  addDecomposition<binarizer>(patterns);
  addDecomposition<imputer>(patterns);
  addDecomposition<normalizer>(patterns);
  addDecomposition<scaler>(patterns);
}
