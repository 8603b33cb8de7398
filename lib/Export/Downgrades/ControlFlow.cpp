//===- ControlFlow.cpp - Regions, sequences and optionals -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/Downgrades/Downgrades.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static TypeRange getYieldedTypes(Region &region) {
  return region.front().getTerminator()->getOperandTypes();
}

static Verdict downgradeIf(Draft &node) {
  if (node.descendsBelow(11) &&
      !llvm::equal(getYieldedTypes(node.op->getRegion(0)),
                   getYieldedTypes(node.op->getRegion(1))))
    return node.refuseBefore(11, "needs the same shapes from both branches");
  return Verdict::fits();
}

static Verdict downgradeLoop(Draft &node) {
  if (node.opset < 11 && !node.getOperand("v_initial"))
    return node.refuseBefore(11, "needs a value to carry");
  return Verdict::fits();
}

static Verdict downgradeScan(Draft &node) {
  if (node.opset < 9)
    return node.refuseBefore(9, "needs a batch axis");
  if (node.opset >= 11)
    return Verdict::fits();
  for (StringRef name : {"scan_input_axes", "scan_output_axes"})
    if (std::optional<SmallVector<int64_t>> axes = node.getInts(name))
      if (llvm::any_of(*axes, [](int64_t axis) { return axis < 0; }))
        return node.refuseBefore(11, "takes no negative '" + name + "'");
  return Verdict::fits();
}

static Verdict bypass(Value input) {
  return Verdict::replace([=](DowngradeBuilder &) { return input; });
}

static Verdict downgradeIdentity(Draft &node) {
  Value input = node.getOperand("input");
  if (node.lacks(node.signature.inputs.front(), node.in.type(input)))
    return bypass(input);
  return Verdict::fits();
}

/// Before opset 18 the input of these two had to be there, and be an optional.
static bool isPlainValue(const Draft &node, Value value) {
  return isa<TensorType, SequenceType>(node.in.type(value));
}

static Verdict downgradeOptionalGetElement(Draft &node) {
  Value input = node.getOperand("input");
  return node.opset < 18 && isPlainValue(node, input) ? bypass(input)
                                                      : Verdict::fits();
}

static Verdict downgradeOptionalHasElement(Draft &node) {
  Value input = node.getOperand("input");
  if (node.opset >= 18 || (input && !isPlainValue(node, input)))
    return Verdict::fits();
  return Verdict::replace([=](DowngradeBuilder &g) {
    return g.scalar(input ? 1 : 0, g.getBuilder().getI1Type());
  });
}

void onnx_ir::addControlFlowDowngrades(DowngradeTable &table) {
  table["Identity"] = downgradeIdentity;
  table["If"] = downgradeIf;
  table["Loop"] = downgradeLoop;
  table["OptionalGetElement"] = downgradeOptionalGetElement;
  table["OptionalHasElement"] = downgradeOptionalHasElement;
  table["Scan"] = downgradeScan;
}
