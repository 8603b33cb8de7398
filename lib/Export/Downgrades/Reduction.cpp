//===- Reduction.cpp - Reductions, ranks and Softmax ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/Downgrades/Downgrades.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static Verdict downgradeReduce(Draft &node) {
  if (node.opset >= node.signature.findStored("axes")->attributeBefore)
    return Verdict::fits();
  Value data = node.getOperand("data");
  std::optional<SmallVector<int64_t>> axes = node.getInts("axes");
  if (!node.getInput("axes") || (axes && axes->empty())) {
    // To reduce no axis is to reduce a new one, which ReduceL1 does not ignore.
    if (node.getFlag("noop_with_empty_axes")) {
      return Verdict::replace([=](DowngradeBuilder &g) -> Value {
        Value wrapped = g.make("Unsqueeze", {data}, {{"axes", {0}}});
        return g
            .rebuild({{"data", wrapped}}, {{"axes", {0}}, {"keepdims", false}})
            ->getResult(0);
      });
    }
    node.drop("axes");
  }
  node.drop("noop_with_empty_axes");
  return countAxesFromFront(node, "axes", data);
}

static Verdict downgradeArgExtreme(Draft &node) {
  Value data = node.getOperand("data");
  if (node.opset >= 12 || !node.getFlag("select_last_index"))
    return countAxesFromFront(node, "axis", data);
  // The last extreme is the first of the reversed data.
  int64_t axis = node.getInt("axis");
  return Verdict::replace([=](DowngradeBuilder &g) {
    Value reversed = g.make("Slice", {data},
                            {{"starts", {-1}},
                             {"ends", {INT64_MIN}},
                             {"axes", {axis}},
                             {"steps", {-1}}});
    Operation *first =
        g.rebuild({{"data", reversed}}, {{"select_last_index", false}});
    Value last = g.make("Sub", {g.sizeOf(data, axis), g.integer(1)});
    return g.make("Sub", {last, first->getResult(0)});
  });
}

static Verdict downgradeTopK(Draft &node) {
  // Unlike other single numbers, this one is a vector in ONNX.
  if (auto k =
          dyn_cast_if_present<IntegerAttr>(node.getInput("k").getAttribute());
      k && node.opset >= 10)
    node.setInput("k",
                  TensorData::fromInts(RankedTensorType::get({1}, k.getType()),
                                       k.getInt()));
  if (node.opset < 11)
    node.drop("sorted");
  if (node.getInt("axis") == -1)
    return Verdict::fits();
  return countAxesFromFront(node, "axis", node.getOperand("X"));
}

/// Before opset 13 these took all axes from `axis` on as one.
static Verdict downgradeSoftmax(Draft &node) {
  if (node.opset >= 13)
    return Verdict::fits();
  Value input = node.getOperand("input");
  int64_t axis = node.getInt("axis");
  int64_t rank = node.getRank(input).value_or(0);
  if (axis < 0 && axis >= -rank)
    axis += rank;
  if (node.op->hasAttr(kOperandsAdapted) ||
      (axis == rank - 1 && (axis >= 0 || node.opset >= 11))) {
    node.spell("axis", Builder(node.op).getI64IntegerAttr(axis));
    return Verdict::fits();
  }
  if (axis < 0 || axis >= rank)
    return node.refuseBefore(13, "flattens its input, whose rank is not known");
  return Verdict::replace([=](DowngradeBuilder &g) {
    auto order = llvm::to_vector(llvm::seq(rank));
    std::swap(order[axis], order.back());
    Setting perm("perm", ArrayRef(order));
    Operation *alongLast = g.rebuild(
        {{"input", g.make("Transpose", {input}, perm)}}, {{"axis", rank - 1}});
    return g.make("Transpose", {alongLast->getResult(0)}, perm);
  });
}

void onnx_ir::addReductionDowngrades(DowngradeTable &table) {
  for (StringRef name :
       {"ReduceL1", "ReduceL2", "ReduceLogSum", "ReduceLogSumExp", "ReduceMax",
        "ReduceMean", "ReduceMin", "ReduceProd", "ReduceSum",
        "ReduceSumSquare"})
    table[name] = downgradeReduce;
  table["ArgMax"] = table["ArgMin"] = downgradeArgExtreme;
  table["Hardmax"] = table["LogSoftmax"] = table["Softmax"] = downgradeSoftmax;
  table["TopK"] = downgradeTopK;
}
