//===- Recomposed.cpp - Nodes that do what their spellings did ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A refusal here has the op spelled out again.

#include "Dialect/Hints.h"
#include "Export/Downgrades/Downgrades.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Data that are centred already leave a kernel nothing to cancel.
static Verdict downgradeLayerNormalization(Draft &node) {
  if (!node.version || !node.op->hasAttr(attr::kTwoPass))
    return Verdict::fits();
  Value x = node.getOperand("X");
  int64_t rank = node.getRank(x).value_or(0), axis = node.getInt("axis");
  if (axis >= rank || axis < -rank || node.op->getNumResults() > 1)
    return node.refuseFrom(17, "would not centre the data first");
  auto axes = llvm::to_vector(llvm::seq(axis < 0 ? axis + rank : axis, rank));
  return Verdict::replace([=](DowngradeBuilder &g) -> Value {
    Value mean = g.make("ReduceMean", {x}, {{"axes", axes}});
    return g.rebuild({{"X", g.make("Sub", {x, mean})}})->getResult(0);
  });
}

/// The number of keys in a tensor of rank 3 or 4, or none for an omitted one.
static Dim countKeys(const Draft &node, StringRef name) {
  Value keys = node.getOperand(name);
  if (!keys)
    return 0;
  std::optional<Shape> shape = node.in.shape(keys);
  return shape && shape->size() >= 3 ? shape->end()[-2] : Dim();
}

/// From opset 24 on, a mask may cover only the first keys.
static Verdict requireWholeMask(Draft &node) {
  Value mask = node.getOperand("attn_mask");
  if (!mask || !node.version || !node.descendsBelow(24))
    return Verdict::fits();
  std::optional<Shape> shape = node.in.shape(mask);
  if (shape && !shape->empty() &&
      shape->back() == countKeys(node, "K") + countKeys(node, "past_key"))
    return Verdict::fits();
  return node.refuseBefore(24, "needs a mask that covers all keys");
}

static bool mayBeEmpty(const Draft &node, Value operand) {
  std::optional<Shape> shape = node.in.shape(operand);
  return !shape || llvm::any_of(*shape, [&](Dim size) {
    return node.in.facts().isLess(0, size) != true;
  });
}

/// A query whose weights are NaN gets the values times 0, summed. That is NaN
/// too where a value is not finite, as it then is for any other query.
static Verdict zeroAfterwards(const Draft &node) {
  Value v = node.getOperand("V");
  Shape queries = node.in.shape(node.getOperand("Q")).value_or(Shape());
  Shape values = node.in.shape(v).value_or(Shape());
  if (queries.size() < 3 || values.size() != queries.size())
    return node.refuseFrom(23, "cannot take 0 for a weight that is NaN");

  SmallVector<int64_t> heads;
  if (values.size() == 4 && !(values[1] == queries[1]) && !(values[1] == 1)) {
    int64_t wanted = queries[1].getConstant().value_or(0);
    int64_t given = values[1].getConstant().value_or(0);
    if (given == 0 || wanted == 0 || wanted > kMaxElements || given > wanted)
      return node.refuseFrom(23, "cannot take 0 for a weight that is NaN");
    for (int64_t head : llvm::seq(wanted))
      heads.push_back(head * given / wanted);
  }
  int64_t axis = llvm::size(values) - 2;
  return Verdict::replace([=](DowngradeBuilder &g) {
    Value y = g.rebuild({}, {})->getResult(0);
    Value zeros =
        g.make("ReduceSum", {g.make("Sub", {v, v})}, {{"axes", {axis}}});
    if (!heads.empty())
      zeros = g.make("Gather", {zeros, g.integers(heads)}, {{"axis", 1}});
    return g.make("Where", {g.make("IsNaN", {y}), zeros, y});
  });
}

static Verdict downgradeAttention(Draft &node) {
  if (!node.version)
    return Verdict::fits();
  if (node.op->hasAttr(attr::kMaskReplaces))
    return node.refuseFrom(23, "adds its mask, which hides no NaN");
  // ONNX Runtime's kernel refuses empty tensors. Only who raises the opset for
  // this operator's sake is taken to accept that.
  if (node.op->hasAttr(attr::kRecomposed) && !node.crosses(23) &&
      llvm::any_of(node.op->getOperands(),
                   [&](Value operand) { return mayBeEmpty(node, operand); }))
    return node.refuseFrom(23, "takes no empty tensor in ONNX Runtime");
  if (Verdict verdict = requireWholeMask(node); !verdict.isFit())
    return verdict;
  return node.op->hasAttr(attr::kZeroesNaN) && node.op->getNumResults() == 1
             ? zeroAfterwards(node)
             : Verdict::fits();
}

void onnx_ir::addRecomposedDowngrades(DowngradeTable &table) {
  table["Attention"] = downgradeAttention;
  table["LayerNormalization"] = downgradeLayerNormalization;
}
