//===- Normalization.cpp - Normalisations as reductions -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Normalization.h"
#include "Dialect/Hints.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Pool.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
/// The statistics of a tensor over some axes.
struct Moments {
  Moments(Expr x, ArrayRef<int64_t> axes, Expr (*getSquare)(Expr) = square)
      : mean(x.mean(axes)), centred(x - mean),
        variance(getSquare(centred).mean(axes)) {}

  Expr getStandardized(float epsilon) const {
    return centred / sqrt(variance + epsilon);
  }

  Expr mean, centred, variance;
};
} // namespace

/// Statistics are at least as precise as `stash_type` asks, and as the data.
static Expr stash(Expr x, Type stashType) {
  return stashType.isF64() ? x.to(stashType) : x.widened();
}

/// Lines a vector up with axis 1 of `x`.
static Expr byChannel(Expr x, Value vector) {
  int64_t spatialRank = x.axesFrom(2).size();
  return x.wrap(vector).unsqueeze(
      llvm::to_vector(llvm::seq<int64_t>(1, spatialRank + 1)));
}

static Expr scaleChannels(Expr x, Value scale, Value bias) {
  Expr scaled = x * byChannel(x, scale);
  return scaled + byChannel(x, bias);
}

/// A norm without a scale has one of ones, which is left out.
static Expr scaleBy(Expr x, Value scale) {
  return isFilledWith(x.getReplacement().in, scale, 1) ? x : x * scale;
}

/// Runtimes fuse a norm only if it squares so.
static Expr squareByPow(Expr x) { return x.apply<PowOp>(x.scalar(2)); }

template <Reader reader, typename NormOp>
static Expr stashFor(NormOp op, Expr x) {
  return reader == Reader::Runtime && op->hasAttr(attr::kNarrow)
             ? x
             : stash(x, op.getStashType());
}

template <Reader reader>
static Outputs layerNorm(LayerNormalizationOp op, Expr x) {
  if (!x.rank() && op.getAxis() >= 0)
    return x.getReplacement().refuse("the rank of an input is not known");
  bool isToBeFused = reader == Reader::Runtime && !op->hasAttr(attr::kTwoPass);
  Moments moments(stashFor<reader>(op, x), x.axesFrom(op.getAxis()),
                  isToBeFused ? squareByPow : square);
  Expr deviation = sqrt(moments.variance + op.getEpsilon());
  Expr y = moments.centred / deviation;
  if (reader == Reader::Runtime)
    y = y.to(x.elementType());
  y = isToBeFused && op.getB() ? y * op.getScale() : scaleBy(y, op.getScale());
  return {op.getB() ? y + op.getB() : y, moments.mean,
          deviation.scalar(1) / deviation};
}

template <Reader reader>
static Expr rmsNorm(RMSNormalizationOp op, Expr x) {
  if (!x.rank() && op.getAxis() >= 0)
    return x.getReplacement().refuse("the rank of an input is not known");
  x = stashFor<reader>(op, x);
  Expr squares = reader == Reader::Runtime ? squareByPow(x) : square(x);
  Expr y = x / sqrt(squares.mean(x.axesFrom(op.getAxis())) + op.getEpsilon());
  Type scaleType = x.wrap(op.getScale()).elementType();
  // Without a scale, even one of ones, runtimes do not fuse it.
  return reader == Reader::Runtime
             ? y.to(scaleType) * op.getScale()
             : scaleBy(stash(y, scaleType), op.getScale());
}

static Expr groupNorm(GroupNormalizationOp op, Expr x) {
  Value count = x.getReplacement().integers(op.getNumGroups());
  Expr groups = stash(x, op.getStashType()).splitAxis(1, count);
  Expr y = Moments(groups, groups.axesFrom(2)).getStandardized(op.getEpsilon());
  return scaleChannels(y.reshape(x.sizes()), op.getScale(), op.getBias());
}

static Expr instanceNorm(InstanceNormalizationOp op, Expr x) {
  Expr y = Moments(x.widened(), x.axesFrom(2)).getStandardized(op.getEpsilon());
  return scaleChannels(y, op.getScale(), op.getB());
}

static Outputs batchNorm(BatchNormalizationOp op, Expr x) {
  Expr oldMean = x.wrap(op.getInputMean());
  Expr oldVariance = x.wrap(op.getInputVar());
  x = stash(x, oldMean.elementType());
  if (!op.getTrainingMode()) {
    Expr deviation = sqrt(oldVariance.to(x.elementType()) + op.getEpsilon());
    Expr factor = x.wrap(op.getScale()).to(x.elementType()) / deviation;
    return {scaleChannels(x - byChannel(x, oldMean), factor, op.getB()),
            oldMean, oldVariance};
  }

  SmallVector<int64_t> axes = x.axesFrom(0);
  llvm::erase(axes, 1);
  Moments batch(x, axes);
  auto update = [&](Expr old, Expr current) {
    Expr kept = old.to(x.elementType()) * op.getMomentum();
    return kept + current.reshape(old.sizes()) * (1.0 - op.getMomentum());
  };
  return {scaleChannels(batch.getStandardized(op.getEpsilon()), op.getScale(),
                        op.getB()),
          update(oldMean, batch.mean), update(oldVariance, batch.variance)};
}

static Expr meanVarianceNorm(MeanVarianceNormalizationOp op, Expr x) {
  SmallVector<int64_t> axes(op.getAxes());
  if (axes.empty() && !x.rank())
    return x.getReplacement().refuse("the rank of an input is not known");
  Moments moments(x.widened(), axes.empty() ? x.axesFrom(0) : axes);
  return moments.centred / (sqrt(moments.variance) + op.getEpsilon());
}

static Expr lpNorm(LpNormalizationOp op, Expr x) {
  x = x.widened();
  Expr norm = op.getP() == 1 ? abs(x).sum(op.getAxis())
                             : sqrt(square(x).sum(op.getAxis()));
  Expr quotient = x / norm;
  return where(equal(norm, 0), 0, quotient);
}

/// Pools the squares as an image whose rows are the channels.
static Expr localResponseNorm(LRNOp op, Expr x) {
  int64_t size = op.getSize();
  if (*x.rank() < 3 || size < 1)
    return x.getReplacement().refuse(
        "its input has fewer than 3 axes, or its size is below 1");
  x = x.widened();
  Expr image = square(x);
  while (image.rank() > 3)
    image = image.joinAxes(2);
  Expr mean =
      image.unsqueeze(1)
          .apply<PadOp>(
              {}, {{"pads", {0, 0, (size - 1) / 2, 0, 0, 0, size / 2, 0}}})
          .apply<AveragePoolOp>({}, {{"kernel_shape", {size, 1}}})
          .reshape(x.sizes());
  Expr base = mean * op.getAlpha() + op.getBias();
  return x / base.apply<PowOp>(x.scalar(op.getBeta()));
}

static Expr hardmax(HardmaxOp op, Expr x) {
  int64_t trailing = x.axesFrom(op.getAxis()).size();
  Expr index = x.size(op.getAxis())
                   .iota()
                   .unsqueeze(llvm::to_vector(
                       llvm::seq<int64_t>(1, std::max<int64_t>(trailing, 1))));
  return equal(index, x.apply<ArgMaxOp>({}, {{"axis", op.getAxis()}}));
}

/// Moves the maximum to 0, so that no exponential overflows.
static Expr belowMaximum(Expr x, int64_t axis) {
  x = x.widened();
  return x - x.max(axis);
}

static Expr softmax(SoftmaxOp op, Expr x) {
  Expr powers = exp(belowMaximum(x, op.getAxis()));
  return powers / powers.sum(op.getAxis());
}

static Expr logSoftmax(LogSoftmaxOp op, Expr x) {
  x = belowMaximum(x, op.getAxis());
  return x - log(exp(x).sum(op.getAxis()));
}

template <Reader reader>
static void addFusableNorms(RewritePatternSet &patterns) {
  addDecomposition<layerNorm<reader>>(patterns);
  addDecomposition<rmsNorm<reader>>(patterns);
}

void composite::populateNormalizationPatterns(RewritePatternSet &patterns) {
  addFusableNorms<Reader::Backend>(patterns);
  addDecomposition<batchNorm, Needs::TypesAndRanks>(patterns);
  addDecomposition<groupNorm, Needs::TypesAndRanks>(patterns);
  addDecomposition<hardmax, Needs::TypesAndRanks>(patterns);
  addDecomposition<instanceNorm, Needs::TypesAndRanks>(patterns);
  addDecomposition<localResponseNorm, Needs::TypesAndRanks>(patterns);
  addDecomposition<logSoftmax>(patterns);
  addDecomposition<lpNorm>(patterns);
  addDecomposition<meanVarianceNorm>(patterns);
  addDecomposition<softmax>(patterns);
}

void composite::populateRuntimeNormalizationPatterns(
    RewritePatternSet &patterns) {
  addFusableNorms<Reader::Runtime>(patterns);
}
