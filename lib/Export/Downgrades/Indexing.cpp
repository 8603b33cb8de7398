//===- Indexing.cpp - Gathers and scatters --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/Downgrades/Downgrades.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Indices count from the back from opset 11 on.
static bool hasNegativeIndices(const Draft &node) {
  if (node.opset >= 11 || node.op->hasAttr(kOperandsAdapted))
    return false;
  Value indices = node.getOperand("indices");
  if (std::optional<TensorData> data = node.in.constant(indices)) {
    TensorData stored = data->isSplat() ? data->reshape({}) : *data;
    return llvm::any_of(stored.getFloats(), [](double i) { return i < 0; });
  }
  return node.descendsBelow(11);
}

/// `size` for each negative index, and 0 for any other.
static Value getShift(DowngradeBuilder &g, Value indices, Value size) {
  // Less takes only floats before opset 9, and rounding keeps the sign.
  Type f32 = g.getBuilder().getF32Type();
  Value isNegative = g.make("Less", {g.castTo(indices, f32), g.scalar(0, f32)});
  return g.make("Mul",
                {g.castTo(isNegative, g.getBuilder().getI64Type()), size});
}

static Value wrapIndices(DowngradeBuilder &g, Value indices, Value size) {
  indices = g.castTo(indices, g.getBuilder().getI64Type());
  return g.make("Add", {indices, getShift(g, indices, size)});
}

static Value rebuildWith(DowngradeBuilder &g, Value indices) {
  Operation *op = g.rebuild({{"indices", indices}});
  op->setDiscardableAttr(kOperandsAdapted, g.getBuilder().getUnitAttr());
  return op->getResult(0);
}

static Verdict downgradeIndicesAlongAxis(Draft &node) {
  if (!hasNegativeIndices(node))
    return Verdict::fits();
  Value data = node.getOperand("data");
  Value indices = node.getOperand("indices");
  int64_t axis = node.getInt("axis");
  return Verdict::replace([=](DowngradeBuilder &g) {
    return rebuildWith(g, wrapIndices(g, indices, g.sizeOf(data, axis)));
  });
}

static Verdict downgradeOneHot(Draft &node) {
  if (node.version && hasNegativeIndices(node)) {
    Value indices = node.getOperand("indices");
    Type type = node.in.elementType(indices);
    Parameter depth = node.getInput("depth");
    return Verdict::replace([=](DowngradeBuilder &g) {
      Value size = g.make("Reshape", {g.operand(depth), g.integers({})});
      size = g.castTo(size, g.getBuilder().getI64Type());
      // ONNX Runtime would wrap an index that is still negative once more.
      Value wrapped = wrapIndices(g, indices, size);
      wrapped = g.make("Sub", {wrapped, getShift(g, wrapped, size)});
      return rebuildWith(g, type ? g.castTo(wrapped, type) : wrapped);
    });
  }
  if (node.getInt("axis") == -1)
    return Verdict::fits();
  return countAxesFromFront(node, "axis", node.op->getResult(0));
}

static Verdict downgradeReduction(Draft &node) {
  auto reduction = node.getMode<ScatterReduction>("reduction");
  bool isExtreme =
      reduction == ScatterReduction::Max || reduction == ScatterReduction::Min;
  if (node.opset < 29 && reduction == ScatterReduction::Mean)
    return node.refuseBefore(29, "cannot reduce to a mean");
  if (node.opset < 18 && isExtreme)
    return node.refuseBefore(18, "cannot reduce to a maximum or a minimum");
  return Verdict::fits();
}

static Verdict downgradeScatterElements(Draft &node) {
  if (Verdict verdict = downgradeReduction(node); !verdict.isFit())
    return verdict;
  if (node.opset < 9)
    return node.refuseBefore(9, "does not exist, even as Scatter");
  if (node.opset < 11)
    node.writeAs("Scatter");
  return downgradeIndicesAlongAxis(node);
}

static Verdict downgradeCompress(Draft &node) {
  return countAxesFromFront(node, "axis", node.getOperand("input"));
}

void onnx_ir::addIndexingDowngrades(DowngradeTable &table) {
  table["Compress"] = downgradeCompress;
  table["Gather"] = downgradeIndicesAlongAxis;
  table["OneHot"] = downgradeOneHot;
  table["ScatterElements"] = downgradeScatterElements;
  table["ScatterND"] = downgradeReduction;
}
