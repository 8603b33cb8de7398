//===- Recomposed.cpp - Nodes that do what their spellings did ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A refusal here has the op spelled out again.

#include "Dialect/Hints.h"
#include "Export/Downgrades/Downgrades.h"
#include "Transforms/Fills.h"
#include "onnx-ir/Dialect/Ops/Attention.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Linear.h"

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

/// The zeros of `shape` by which an earlier layer's guard multiplies, or null.
static Value findZeros(const Draft &node, ArrayRef<Dim> shape) {
  constexpr int kMaxDistance = 256;
  Operation *op = node.op->getPrevNode();
  for (int i = 0; op && i < kMaxDistance; ++i, op = op->getPrevNode())
    if (auto product = dyn_cast<MatMulOp>(op))
      if (Value zeros = product.getA();
          findFillNumber(node.in, zeros) == 0.0 &&
          node.in.shape(zeros) == Shape(shape) &&
          node.in.elementType(zeros) ==
              node.in.elementType(node.getOperand("V")))
        return zeros;
  return {};
}

/// A query whose weights are NaN gets the values times 0, summed. That is NaN
/// too where a value is not finite, as it then is for any other query.
static Verdict zeroAfterwards(const Draft &node) {
  Value v = node.getOperand("V");
  Shape queries = node.in.shape(node.getOperand("Q")).value_or(Shape());
  Shape values = node.in.shape(v).value_or(Shape());
  auto refuse = [&] {
    return node.refuseFrom(23, "cannot take 0 for a weight that is NaN");
  };
  bool hasCache = node.getOperand("past_value") != nullptr;
  if (queries.size() < 3 || values.size() != queries.size() ||
      node.op->getNumResults() != (hasCache ? 3 : 1))
    return refuse();

  auto op = cast<AttentionOp>(node.op);
  bool areHeadsJoined = values.size() == 3;
  Dim wanted = areHeadsJoined ? op.getQNumHeads().value_or(0) : queries[1];
  Dim given = areHeadsJoined ? op.getKvNumHeads().value_or(0) : values[1];
  // How many heads of queries share one of values, unless that broadcasts.
  int64_t group = wanted == given || (!areHeadsJoined && given == 1)
                      ? 1
                      : floorDiv(wanted, given).getConstant().value_or(0);
  int64_t heads = wanted.getConstant().value_or(0);
  int64_t width = (values.back() * group).getConstant().value_or(0);
  bool regroups = areHeadsJoined && (hasCache || group > 1);
  if (group == 0 || (group > 1 && (heads == 0 || heads > kMaxElements)) ||
      (regroups && width == 0))
    return refuse();
  Value known =
      regroups ? findZeros(node, {group, countKeys(node, "V") +
                                             countKeys(node, "past_value")})
               : Value();
  Type type = node.in.elementType(v);

  // Each gives the sums in a shape that broadcasts to the result's.
  auto sumByHead = [=](DowngradeBuilder &g, Value all) {
    Value sums = g.make("ReduceSum", {g.make("Sub", {all, all})},
                        {{"axes", {areHeadsJoined ? 1 : 2}}});
    if (group == 1)
      return sums;
    auto shared = llvm::map_to_vector(
        llvm::seq(heads), [&](int64_t head) { return head / group; });
    return g.make("Gather", {sums, g.integers(shared)}, {{"axis", 1}});
  };
  auto sumAndJoin = [=](DowngradeBuilder &g, Value all) {
    if (!hasCache)
      all = g.make("Transpose",
                   {g.make("Reshape", {all},
                           {{"shape", {0, 0, heads / group, width / heads}}})},
                   {{"perm", {0, 2, 1, 3}}});
    Value zeros = known;
    if (!zeros) {
      Value keys = g.make("Shape", {all}, {{"start", 2}, {"end", 3}});
      zeros =
          g.make("Expand",
                 {g.scalar(0, type),
                  g.make("Concat", {g.integers(group), keys}, {{"axis", 0}})});
    }
    return g.make("Reshape", {g.make("MatMul", {zeros, all})},
                  {{"shape", {0, 1, width}}});
  };
  return Verdict::replaceAll([=](DowngradeBuilder &g) {
    SmallVector<Value> results(g.rebuild({}, {})->getResults());
    Value y = results.front(), all = hasCache ? results.back() : v;
    Value sums = regroups ? sumAndJoin(g, all) : sumByHead(g, all);
    results.front() = g.make("Where", {g.make("IsNaN", {y}), sums, y});
    return results;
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
      llvm::any_of(std::array{"Q", "K", "V"}, [&](StringRef name) {
        return mayBeEmpty(node, node.getOperand(name));
      }))
    return node.refuseFrom(23, "takes no empty tensor in ONNX Runtime");
  // That kernel hides later keys by a finite number, which a query prefers to
  // keys that the mask hides.
  if (node.op->hasAttr(attr::kRecomposed) && node.getFlag("is_causal") &&
      node.getOperand("attn_mask"))
    return node.refuseFrom(23, "lets a query that sees no key see later ones");
  if (Verdict verdict = requireWholeMask(node); !verdict.isFit())
    return verdict;
  return node.op->hasAttr(attr::kZeroesNaN) ? zeroAfterwards(node)
                                            : Verdict::fits();
}

/// ONNX Runtime does not broadcast the tables over the batch.
static Verdict downgradeRotaryEmbedding(Draft &node) {
  Value x = node.getOperand("X");
  Shape shape = node.in.shape(x).value_or(Shape());
  Shape table = node.in.shape(node.getOperand("cos_cache")).value_or(Shape());
  if (!node.version || !node.op->hasAttr(attr::kRecomposed) || shape.empty() ||
      table.size() != 3 || table[0] == shape[0])
    return Verdict::fits();
  table[0] = shape[0];
  // An earlier layer may have expanded it.
  auto findExpanded = [&](Value angles) -> Value {
    for (Operation *user : angles.getUsers())
      if (isa<ExpandOp>(user) && user->getBlock() == node.op->getBlock() &&
          node.in.shape(user->getResult(0)) == table &&
          user->isBeforeInBlock(node.op))
        return user->getResult(0);
    return {};
  };
  Value cosine = node.getOperand("cos_cache");
  Value sine = node.getOperand("sin_cache");
  Value cosines = findExpanded(cosine), sines = findExpanded(sine);
  return Verdict::replace([=](DowngradeBuilder &g) -> Value {
    Value batch = g.make("Shape", {x}, {{"end", 1}});
    Value sizes = g.make("Concat", {batch, g.integers({1, 1})}, {{"axis", 0}});
    Value first = cosines ? cosines : g.make("Expand", {cosine, sizes});
    Value second = sines ? sines : g.make("Expand", {sine, sizes});
    return g.rebuild({{"cos_cache", first}, {"sin_cache", second}})
        ->getResult(0);
  });
}

static Verdict downgradeGroupNormalization(Draft &node) {
  // Version 18 scales whole groups, and ONNX has withdrawn it.
  if (node.opset < 21)
    return node.refuseBefore(21, "has no weights by channel");
  if (!node.op->hasAttr(attr::kRecomposed))
    return Verdict::fits();
  // ONNX Runtime has no kernel. Its expansion fails on empty tensors, and does
  // not centre the data before it squares them.
  if (!node.crosses(21))
    return node.refuseFrom(21, "takes no empty tensor in ONNX Runtime");
  Value x = node.getOperand("X");
  int64_t groups = node.getInt("num_groups");
  return Verdict::replace([=](DowngradeBuilder &g) -> Value {
    Value rows = g.make("Reshape", {x}, {{"shape", {0, groups, -1}}});
    Value mean = g.make("ReduceMean", {rows}, {{"axes", {2}}});
    Value centred = g.make("Sub", {rows, mean});
    return g
        .rebuild({{"X", g.make("Reshape", {centred, g.make("Shape", {x})})}})
        ->getResult(0);
  });
}

void onnx_ir::addRecomposedDowngrades(DowngradeTable &table) {
  table["Attention"] = downgradeAttention;
  table["GroupNormalization"] = downgradeGroupNormalization;
  table["LayerNormalization"] = downgradeLayerNormalization;
  table["RotaryEmbedding"] = downgradeRotaryEmbedding;
}
