//===- OrtLayers.cpp - ONNX Runtime's layers as standard ops --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/OrtLayers.h"

#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static Expr addIfGiven(Expr x, Value bias) { return bias ? x + bias : x; }

//===----------------------------------------------------------------------===//
// Normalisations
//===----------------------------------------------------------------------===//

static Outputs embedLayerNorm(OrtEmbedLayerNormalizationOp op, Expr ids) {
  Value positions = op.getPositionIds();
  if (!positions)
    positions = ids.size(1).iota();
  Expr sum = ids.wrap(op.getWordEmbedding()).gather(ids);
  sum = sum + ids.wrap(op.getPositionEmbedding()).gather(positions);
  if (op.getSegmentIds())
    sum = sum + ids.wrap(op.getSegmentEmbedding()).gather(op.getSegmentIds());
  Expr y = sum.apply<LayerNormalizationOp>({op.getGamma(), op.getBeta()},
                                           {{"epsilon", op.getEpsilon()}});
  Type count = ids.elementType();
  if (!op.getMask())
    return {y, ids.size(0).filled(0, count), sum};
  return {y, equal(ids.wrap(op.getMask()), 1).to(count).sum(1).squeeze(1), sum};
}

static Outputs skipLayerNorm(OrtSkipLayerNormalizationOp op, Expr x) {
  Expr sum = addIfGiven(x + op.getSkip(), op.getBias());
  bool hasStatistics = op.getMean() || op.getInvStdVar();
  auto norm = x.getReplacement().opWithOutputs<LayerNormalizationOp>(
      hasStatistics ? 3 : 1, {sum, op.getGamma(), op.getBeta()},
      {{"epsilon", op.getEpsilon()}});
  return {norm.getY(), norm.getMean(), norm.getInvStdDev(), sum};
}

/// One over the root mean square of the axes from `axis` on.
static Expr getInverseRms(Expr x, int64_t axis, float epsilon) {
  x = x.widened();
  Expr rms = sqrt(square(x).mean(x.axesFrom(axis)) + epsilon);
  return x.scalar(1) / rms;
}

static Outputs skipRmsNorm(OrtSkipSimplifiedLayerNormalizationOp op, Expr x) {
  Expr sum = addIfGiven(x + op.getSkip(), op.getBias());
  Expr y = sum.apply<RMSNormalizationOp>(op.getGamma(),
                                         {{"epsilon", op.getEpsilon()}});
  Expr inverse = getInverseRms(sum, -1, op.getEpsilon());
  // No mean is subtracted.
  return {y, inverse.sizes().filled(0, inverse.elementType()), inverse, sum};
}

static Outputs rmsNorm(OrtSimplifiedLayerNormalizationOp op, Expr x) {
  if (!x.rank() && op.getAxis() >= 0)
    return x.getReplacement().refuse("the rank of an input is not known");
  // ONNX Runtime never computes in less than the input's precision.
  Type precision =
      x.elementType().isF64() ? x.elementType() : op.getStashType();
  Expr y =
      x.apply<RMSNormalizationOp>(op.getScale(), {{"axis", op.getAxis()},
                                                  {"epsilon", op.getEpsilon()},
                                                  {"stash_type", precision}});
  return {y, getInverseRms(x, op.getAxis(), op.getEpsilon())};
}

//===----------------------------------------------------------------------===//
// Activations
//===----------------------------------------------------------------------===//

static Expr gelu(OrtGeluOp op, Expr x) { return x.apply<GeluOp>(); }

static Expr biasGelu(OrtBiasGeluOp op, Expr x) {
  return (x + op.getB()).apply<GeluOp>();
}

static Expr fastGelu(OrtFastGeluOp op, Expr x) {
  return addIfGiven(x, op.getBias())
      .apply<GeluOp>({}, {{"approximate", GeluApproximation::Tanh}});
}

static Expr quickGelu(OrtQuickGeluOp op, Expr x) {
  return x * (x * op.getAlpha()).apply<SigmoidOp>();
}

void composite::populateOrtLayersPatterns(RewritePatternSet &patterns) {
  addDecomposition<embedLayerNorm>(patterns);
  addDecomposition<skipLayerNorm>(patterns);
  addDecomposition<skipRmsNorm>(patterns);
  addDecomposition<rmsNorm>(patterns);
  addDecomposition<gelu, Needs::Nothing>(patterns);
  addDecomposition<biasGelu>(patterns);
  addDecomposition<fastGelu>(patterns);
  addDecomposition<quickGelu>(patterns);
}
