//===- Experimental.cpp - Operators that ONNX never adopted ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Early ONNX had experimental operators, outside of any opset. ONNX Runtime
// still runs these, and its kernels are what defines them.

#include "Import/Upgrades/Upgrade.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;
using llvm::Expected;

/// Takes a float attribute, as a scalar of the type of the node's one input.
static Expected<Value> takeFactor(Node &node, GraphBuilder &g, StringRef name,
                                  std::optional<double> fallback = {}) {
  if (Error error = node.requireInputs(1))
    return error;
  Expected<Attribute> given = fallback
                                  ? node.take(name, AttrKind::Float)
                                  : node.takeRequired(name, AttrKind::Float);
  if (!given)
    return given.takeError();
  double number = *given ? cast<FloatAttr>(*given).getValueAsDouble()
                         : fallback.value_or(0);
  return g.op<CastLikeOp>(
      {g.scalar(number, node.builder.getF32Type()), node.inputs[0]});
}

/// Ends the upgrade with an op of these inputs.
template <typename OpT>
static Error become(Node &node, ArrayRef<Value> inputs) {
  node.become<OpT>();
  node.inputs.assign(inputs.begin(), inputs.end());
  return Error::success();
}

template <typename OpT>
static Error keepFieldsAs(Node &node, GraphBuilder &g) {
  node.become<OpT>();
  return Error::success();
}

static Error upgradeScale(Node &node, GraphBuilder &g) {
  Expected<Value> scale = takeFactor(node, g, "scale", 1);
  if (!scale)
    return scale.takeError();
  return become<MulOp>(node, {node.inputs[0], *scale});
}

static Error upgradeAffine(Node &node, GraphBuilder &g) {
  Value alpha, beta;
  if (Error error = takeFactor(node, g, "alpha", 1).moveInto(alpha))
    return error;
  if (Error error = takeFactor(node, g, "beta", 0).moveInto(beta))
    return error;
  return become<AddOp>(node, {g.op<MulOp>({node.inputs[0], alpha}), beta});
}

/// `alpha * activation(beta * x)`.
template <typename ActivationOp>
static Error scaleActivation(Node &node, GraphBuilder &g) {
  Value alpha, beta;
  if (Error error = takeFactor(node, g, "alpha").moveInto(alpha))
    return error;
  if (Error error = takeFactor(node, g, "beta").moveInto(beta))
    return error;
  Value scaled = g.op<MulOp>({node.inputs[0], beta});
  return become<MulOp>(node, {g.op<ActivationOp>({scaled}), alpha});
}

/// `scale * x + bias`, with a bias for each channel of an image.
static Error upgradeImageScaler(Node &node, GraphBuilder &g) {
  Expected<Value> scale = takeFactor(node, g, "scale", 1);
  if (!scale)
    return scale.takeError();
  Expected<Attribute> bias = node.take("bias", AttrKind::Floats);
  if (!bias)
    return bias.takeError();
  Value image = node.inputs[0];
  int64_t numChannels = *bias ? cast<DenseF32ArrayAttr>(*bias).size() : 0;
  if (numChannels == 0)
    return become<MulOp>(node, {image, *scale});
  Value planes = g.constant(
      llvm::cantFail(TensorData::get(*bias)).reshape({numChannels, 1, 1}));
  Value scaled = g.op<MulOp>({image, *scale});
  return become<AddOp>(node, {scaled, g.op<CastLikeOp>({planes, image})});
}

/// The border is left, top, right and bottom. A `scale` gives the height and
/// the width in the place of the last two.
static Error upgradeCrop(Node &node, GraphBuilder &g) {
  Attribute borderAttr, scaleAttr;
  if (Error error = node.requireInputs(1))
    return error;
  if (Error error =
          node.takeRequired("border", AttrKind::Ints).moveInto(borderAttr))
    return error;
  if (Error error = node.take("scale", AttrKind::Ints).moveInto(scaleAttr))
    return error;
  ArrayRef<int64_t> border = cast<DenseI64ArrayAttr>(borderAttr), scale;
  if (scaleAttr)
    scale = cast<DenseI64ArrayAttr>(scaleAttr);
  if (border.size() != 4 || (!scale.empty() && scale.size() != 2) ||
      !llvm::all_of(llvm::concat<const int64_t>(border, scale),
                    [](int64_t size) { return llvm::isUInt<62>(size); }))
    return makeError("expected 4 sizes in 'border', and none or 2 in 'scale'");

  auto getEnd = [&](int axis) {
    if (!scale.empty())
      return border[1 - axis] + scale[axis];
    return border[3 - axis] ? -border[3 - axis] : INT64_MAX;
  };
  node.become<SliceOp>();
  node.set({"starts", {border[1], border[0]}});
  node.set({"ends", {getEnd(0), getEnd(1)}});
  node.set({"axes", {2, 3}});
  return Error::success();
}

static Error upgradeMeanVarianceNorm(Node &node, GraphBuilder &g) {
  int64_t acrossChannels = 0, normalizeVariance = 1;
  if (Error error = node.requireInputs(1))
    return error;
  if (Error error = node.takeInt("across_channels", 0).moveInto(acrossChannels))
    return error;
  if (Error error =
          node.takeInt("normalize_variance", 1).moveInto(normalizeVariance))
    return error;
  SmallVector<int64_t> axes = {0, 2, 3};
  if (acrossChannels)
    axes = {0, 1, 2, 3};
  Value input = node.inputs[0];
  if (!normalizeVariance)
    return become<SubOp>(
        node, {input, g.op<ReduceMeanOp>({input}, {{"axes", ArrayRef(axes)}})});
  node.set({"axes", ArrayRef(axes)});
  return Error::success();
}

/// Adds the warning to an upgrade.
template <Error (*upgrade)(Node &, GraphBuilder &)>
static Error warnAnd(Node &node, GraphBuilder &g) {
  node.warning = llvm::formatv("opset {0} has no such operator; it is read as "
                               "ONNX Runtime reads it",
                               node.opset);
  return upgrade(node, g);
}

ArrayRef<Upgrade> onnx_ir::getExperimentalUpgrades() {
  static constexpr Upgrade upgrades[] = {
      {"Affine", kEveryOpset, warnAnd<upgradeAffine>},
      {"Crop", kEveryOpset, warnAnd<upgradeCrop>},
      {"DynamicSlice", kEveryOpset, warnAnd<keepFieldsAs<SliceOp>>},
      {"ImageScaler", kEveryOpset, warnAnd<upgradeImageScaler>},
      {"LayerNormalization", 17, warnAnd<ignoreUnknownAttributes>},
      {"MeanVarianceNormalization", 9, warnAnd<upgradeMeanVarianceNorm>},
      {"MemcpyFromHost", kEveryOpset, warnAnd<keepFieldsAs<IdentityOp>>},
      {"MemcpyToHost", kEveryOpset, warnAnd<keepFieldsAs<IdentityOp>>},
      {"ParametricSoftplus", kEveryOpset, warnAnd<scaleActivation<SoftplusOp>>},
      {"Scale", kEveryOpset, warnAnd<upgradeScale>},
      {"ScaledTanh", kEveryOpset, warnAnd<scaleActivation<TanhOp>>},
      {"ThresholdedRelu", 10, warnAnd<keepFieldsAs<ThresholdedReluOp>>},
  };
  return upgrades;
}
