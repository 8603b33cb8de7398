//===- Movement.cpp - Old operators that move data ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Upgrades/ShapeArithmetic.h"
#include "Import/Upgrades/Upgrade.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;

static Value castToInt64(GraphBuilder &g, Value value) {
  return g.op<CastOp>({value}, {{"to", g.getBuilder().getI64Type()}});
}

static Error renamePaddings(Node &node, GraphBuilder &g) {
  if (Attribute paddings = node.attributes.erase("paddings"))
    node.attributes.set("pads", paddings);
  return Error::success();
}

static Error becomeScatterElements(Node &node, GraphBuilder &g) {
  node.become<ScatterElementsOp>();
  return Error::success();
}

/// The sizes were an input of the data's own type.
static Error castSplitSizes(Node &node, GraphBuilder &g) {
  if (node.inputs.size() == 2)
    node.inputs[1] = castToInt64(g, node.inputs[1]);
  return Error::success();
}

/// It took one count and one axis, of the data's own type.
static Error repeatOneAxis(Node &node, GraphBuilder &g) {
  if (Error error = node.requireInputs(3))
    return error;
  Value input = node.inputs[0];
  Value count = flatten(g, castToInt64(g, node.inputs[1]));
  Value axis = flatten(g, castToInt64(g, node.inputs[2]));
  Value ones = onesLike(g, g.op<ShapeOp>({input}));
  node.inputs = {input, g.op<ScatterElementsOp>({ones, axis, count})};
  return Error::success();
}

ArrayRef<Upgrade> onnx_ir::getMovementUpgrades() {
  static constexpr Upgrade upgrades[] = {
      {"Concat", 4, defaultAxisToOne},
      {"Pad", 2, renamePaddings},
      {"Scatter", kEveryOpset, becomeScatterElements},
      {"Split", 2, castSplitSizes},
      {"Tile", 6, repeatOneAxis},
  };
  return upgrades;
}
