//===- Downgrades.cpp - What signatures do not say ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/Downgrades/Downgrades.h"

using namespace mlir;
using namespace mlir::onnx_ir;

Verdict onnx_ir::downgrade(Draft &node) {
  static const DowngradeTable kTable = [] {
    DowngradeTable table;
    addControlFlowDowngrades(table);
    addElementwiseDowngrades(table);
    addIndexingDowngrades(table);
    addLayerDowngrades(table);
    addMovementDowngrades(table);
    addQuantizationDowngrades(table);
    addRecomposedDowngrades(table);
    addReductionDowngrades(table);
    addWindowDowngrades(table);
    return table;
  }();
  Downgrade rule = kTable.lookup(node.op->getName().stripDialect());
  return rule ? rule(node) : Verdict::fits();
}

Verdict onnx_ir::countAxesFromFront(Draft &node, StringRef name, Value tensor) {
  if (node.opset >= 11)
    return Verdict::fits();
  std::optional<SmallVector<int64_t>> axes = node.getInts(name);
  if (!axes || llvm::all_of(*axes, [](int64_t axis) { return axis >= 0; }))
    return Verdict::fits();
  std::optional<int64_t> rank = node.getRank(tensor);
  if (!rank)
    return node.refuseBefore(11, "takes no negative '" + name +
                                     "', and the rank is not known");
  for (int64_t &axis : *axes)
    axis += axis < 0 ? *rank : 0;
  if (node.signature.findStored(name)->kind == AttrKind::Int)
    node.set({name, axes->front()});
  else
    node.set({name, ArrayRef(*axes)});
  return Verdict::fits();
}

bool onnx_ir::listsAllAxes(const Draft &node, StringRef name, Value tensor) {
  if (!node.getConfig(name) && !node.getInput(name))
    return true;
  std::optional<SmallVector<int64_t>> axes = node.getInts(name);
  std::optional<int64_t> rank = node.getRank(tensor);
  return axes && rank && llvm::equal(*axes, llvm::seq(*rank));
}

bool onnx_ir::isAllOnes(const Draft &node, StringRef name) {
  std::optional<SmallVector<int64_t>> values = node.getInts(name);
  return values &&
         llvm::all_of(*values, [](int64_t value) { return value == 1; });
}

Value onnx_ir::spreadBounds(DowngradeBuilder &g, Value bounds, Value axes,
                            Value starts, Value ends) {
  Value rows = g.make("Reshape", {bounds}, {{"shape", {2, -1}}});
  auto spread = [&](Value others, int64_t row) {
    return g.make("ScatterElements",
                  {others, axes, g.make("Gather", {rows, g.integer(row)})});
  };
  return g.make("Concat", {spread(starts, 0), spread(ends, 1)}, {{"axis", 0}});
}

TensorData onnx_ir::getFilled(ArrayRef<int64_t> shape, Type elementType,
                              double value) {
  return TensorData::fromFloats(RankedTensorType::get(shape, elementType),
                                value);
}
