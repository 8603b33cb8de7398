//===- Layers.cpp - Old layers of networks --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Upgrades/ShapeArithmetic.h"
#include "Import/Upgrades/Upgrade.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;
using llvm::Expected;

/// Softmax and its kin took all axes from `axis` on as one.
static Error mergeTrailingAxes(Node &node, GraphBuilder &g) {
  if (Error error = node.requireInputs(1))
    return error;
  Expected<int64_t> axis = node.takeInt("axis", 1);
  if (!axis)
    return axis.takeError();
  Value input = node.inputs[0];
  auto type = dyn_cast<RankedTensorType>(input.getType());
  if (*axis == -1 || (type && *axis == type.getRank() - 1))
    return Error::success();

  // The leading axes stay, so that neither Reshape does anything in the usual
  // case where `axis` turns out to be the last.
  Value shape = g.op<ShapeOp>({input});
  Value matrix = g.op<FlattenOp>({input}, {{"axis", *axis}});
  Value merged = g.op<ConcatOp>(
      {slice(g, shape, 0, *axis), slice(g, g.op<ShapeOp>({matrix}), 1, 2)},
      {{"axis", 0}});
  node.inputs = {reshape(g, input, merged)};
  if (Error error = node.buildInner())
    return error;
  node.outputs = {reshape(g, node.outputs[0], shape)};
  return Error::success();
}

/// Training also gave the batch's own mean and variance. Those are the running
/// ones at a momentum of 0.
static Error buildTrainingBatchNorm(Node &node, GraphBuilder &g) {
  node.set({"training_mode", true});
  if (Error error = node.buildInner(3))
    return error;
  if (!node.hasOutput(3) && !node.hasOutput(4))
    return Error::success();
  auto op = node.outputs[0].getDefiningOp<BatchNormalizationOp>();
  auto saved = cast<BatchNormalizationOp>(node.builder.clone(*op));
  saved.setMomentumAttr(node.builder.getF32FloatAttr(0));
  llvm::append_range(node.outputs, saved->getResults().drop_front());
  return Error::success();
}

static Error upgradeBatchNorm(Node &node, GraphBuilder &g) {
  if (Error error = node.requireInputs(5))
    return error;
  // The outputs tell the mode, unless `is_test` is there to say otherwise.
  Expected<int64_t> isTest = node.opset < 7 ? node.takeInt("is_test", 1) : 1;
  if (!isTest)
    return isTest.takeError();
  Expected<int64_t> spatial = node.opset < 9 ? node.takeInt("spatial", 1) : 1;
  if (!spatial)
    return spatial.takeError();
  bool isTraining = !*isTest || llvm::any_of(llvm::seq(1, 5), [&](int i) {
    return node.hasOutput(i);
  });
  // Before opset 7, the statistics were one per channel either way. MXNet went
  // on writing them so, and for a matrix both readings agree.
  bool hasVectors =
      llvm::any_of(llvm::drop_begin(node.inputs), [](Value input) {
        auto type = dyn_cast<RankedTensorType>(input.getType());
        return type && type.getRank() == 1;
      });
  if (!*spatial && node.opset >= 7 && hasVectors)
    node.warning = "'spatial' is 0, but the statistics are vectors; they are "
                   "taken as one value for each channel";
  if (*spatial || node.opset < 7 || hasVectors)
    return isTraining ? buildTrainingBatchNorm(node, g) : node.buildInner();

  // Each position of each channel has statistics of its own.
  Value inputShape = g.op<ShapeOp>({node.inputs[0]});
  Value statisticsShape = slice(g, inputShape, 1, INT64_MAX);
  node.inputs[0] = g.op<FlattenOp>({node.inputs[0]});
  for (Value &input : llvm::drop_begin(node.inputs))
    input = flatten(g, input);
  if (Error error =
          isTraining ? buildTrainingBatchNorm(node, g) : node.buildInner())
    return error;
  for (auto [index, output] : llvm::enumerate(node.outputs))
    output = reshape(g, output, index == 0 ? inputShape : statisticsShape);
  return Error::success();
}

/// The scale and the bias were one for each group, and not for each channel.
static Error repeatOverGroups(Node &node, GraphBuilder &g) {
  if (Error error = node.requireInputs(3))
    return error;
  Expected<Attribute> groups = node.takeRequired("num_groups", AttrKind::Int);
  if (!groups)
    return groups.takeError();
  int64_t numGroups = cast<IntegerAttr>(*groups).getInt();
  if (numGroups < 1)
    return makeError("'num_groups' must be positive, but is {0}", numGroups);
  node.set({"num_groups", numGroups});

  Value channels = slice(g, g.op<ShapeOp>({node.inputs[0]}), 1, 2);
  Value groupSize = g.op<DivOp>({channels, g.integers(numGroups)});
  Value shape = g.op<ConcatOp>({g.integers(1), groupSize}, {{"axis", 0}});
  for (Value &input : llvm::drop_begin(node.inputs)) {
    Value column = g.op<ReshapeOp>({input}, {{"shape", {numGroups, 1}}});
    input = flatten(g, g.op<ExpandOp>({column, shape}));
  }
  return Error::success();
}

/// The mask had the data's type, and before opset 7 the default was to train.
static Error upgradeDropout(Node &node, GraphBuilder &g) {
  if (Error error = node.requireInputs(1))
    return error;
  Expected<int64_t> isTest = node.opset < 7 ? node.takeInt("is_test", 0) : 1;
  if (!isTest)
    return isTest.takeError();
  if (!*isTest)
    node.inputs.append(
        {/*ratio=*/Value(), g.scalar(1, node.builder.getI1Type())});
  if (!node.hasOutput(1))
    return Error::success();
  if (Error error = node.buildInner(2))
    return error;
  node.outputs[1] = g.op<CastLikeOp>({node.outputs[1], node.inputs[0]});
  return Error::success();
}

/// ONNX Runtime takes an axis once, however often it is listed.
static Error dropRepeatedAxes(Node &node, GraphBuilder &g) {
  if (auto axes =
          dyn_cast_if_present<DenseI64ArrayAttr>(node.attributes.get("axes"))) {
    llvm::SetVector<int64_t> distinct(llvm::from_range, axes.asArrayRef());
    node.attributes.set(
        "axes", node.builder.getDenseI64ArrayAttr(distinct.getArrayRef()));
  }
  return Error::success();
}

/// It only said whether the first output is there.
static Error dropOutputSequence(Node &node, GraphBuilder &g) {
  return node.takeInt("output_sequence", 0).takeError();
}

/// The first schema misspelled its default.
static Error respellDirection(Node &node, GraphBuilder &g) {
  if (node.attributes.get("direction") == node.builder.getStringAttr("foward"))
    node.attributes.erase("direction");
  return dropOutputSequence(node, g);
}

/// It only allowed what is now always allowed.
static Error dropBroadcast(Node &node, GraphBuilder &g) {
  return node.takeInt("broadcast", 0).takeError();
}

ArrayRef<Upgrade> onnx_ir::getLayerUpgrades() {
  static constexpr Upgrade upgrades[] = {
      {"BatchNormalization", 14, upgradeBatchNorm},
      {"Dropout", 10, upgradeDropout},
      {"GRU", 3, respellDirection},
      {"GRU", 7, dropOutputSequence},
      {"Gemm", 7, dropBroadcast},
      {"GroupNormalization", 21, repeatOverGroups},
      {"Hardmax", 13, mergeTrailingAxes},
      {"LSTM", 7, dropOutputSequence},
      {"LayerNormalization", kEveryOpset, ignoreUnknownAttributes},
      {"LogSoftmax", 13, mergeTrailingAxes},
      {"MeanVarianceNormalization", kEveryOpset, dropRepeatedAxes},
      {"RNN", 7, dropOutputSequence},
      {"Softmax", 13, mergeTrailingAxes},
  };
  return upgrades;
}
