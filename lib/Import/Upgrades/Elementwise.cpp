//===- Elementwise.cpp - Old elementwise operators ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Upgrades/ShapeArithmetic.h"
#include "Import/Upgrades/Upgrade.h"
#include "Proto/onnx_ir_model.pb.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;
using llvm::Expected;

/// Appends axes of size 1 to `value`, so that NumPy's broadcasting puts its
/// first axis at `axis` of `target`.
static Value alignAt(GraphBuilder &g, Value value, Value target, int64_t axis) {
  Value shape = g.op<ShapeOp>({value});
  Value fromAxis = sliceFrom(g, g.op<ShapeOp>({target}), g.integers(axis));
  Value uncovered = sliceFrom(g, fromAxis, g.op<ShapeOp>({shape}));
  Value aligned =
      g.op<ConcatOp>({shape, onesLike(g, uncovered)}, {{"axis", 0}});
  return g.op<ReshapeOp>({value, aligned});
}

static Error alignBroadcast(Node &node, GraphBuilder &g) {
  // As in Caffe2, where these attributes come from, -1 aligns the last axes.
  Expected<int64_t> axis = node.takeInt("axis", -1);
  if (!axis)
    return axis.takeError();
  Expected<int64_t> broadcast = node.takeInt("broadcast", 0);
  if (!broadcast || !*broadcast || *axis == -1)
    return broadcast.takeError();
  if (*axis < 0)
    return makeError("cannot broadcast at the negative axis {0}", *axis);
  if (Error error = node.requireInputs(2))
    return error;
  node.inputs[1] = alignAt(g, node.inputs[1], node.inputs[0], *axis);
  return Error::success();
}

/// Before broadcasting came, a slope was one for each channel.
static Error alignSlope(Node &node, GraphBuilder &g) {
  if (Error error = node.requireInputs(2))
    return error;
  node.inputs[1] = alignAt(g, node.inputs[1], node.inputs[0], /*axis=*/1);
  return Error::success();
}

static Error numberCastTarget(Node &node, GraphBuilder &g) {
  Expected<Attribute> to = node.take("to", AttrKind::Text);
  if (!to || !*to)
    return to.takeError();
  StringRef name = cast<StringAttr>(*to);
  proto::TensorProto::DataType number = proto::TensorProto::UNDEFINED;
  if (!proto::TensorProto::DataType_Parse(name.upper(), &number))
    return makeError("attribute 'to' must name an element type, but is {0}",
                     quoteName(name));
  node.attributes.append("to", node.builder.getI64IntegerAttr(number));
  return Error::success();
}

static Error keepRoundedSeluDefaults(Node &node, GraphBuilder &g) {
  node.setDefault({"alpha", 1.6732});
  node.setDefault({"gamma", 1.0507});
  return Error::success();
}

ArrayRef<Upgrade> onnx_ir::getElementwiseUpgrades() {
  static constexpr Upgrade upgrades[] = {
      {"Add", 7, alignBroadcast},    {"And", 7, alignBroadcast},
      {"Cast", 6, numberCastTarget}, {"Div", 7, alignBroadcast},
      {"Equal", 7, alignBroadcast},  {"Greater", 7, alignBroadcast},
      {"Less", 7, alignBroadcast},   {"Mul", 7, alignBroadcast},
      {"Or", 7, alignBroadcast},     {"PRelu", 7, alignSlope},
      {"Pow", 7, alignBroadcast},    {"Selu", 6, keepRoundedSeluDefaults},
      {"Sub", 7, alignBroadcast},    {"Xor", 7, alignBroadcast},
  };
  return upgrades;
}
