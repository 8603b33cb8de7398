//===- AttentionInputs.cpp - Takes in the cache and the heads -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Heads.h"
#include "Transforms/Recompose/FormulaReader.h"
#include "Transforms/Recompose/Recompose.h"
#include "onnx-ir/Dialect/Ops/Attention.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Shape.h"
#include "onnx-ir/Transforms/Decomposition.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// The cache
//===----------------------------------------------------------------------===//

/// The Concat that appends to a cache for `op`, and whose result goes on to
/// later ops too, or null.
static ConcatOp findAppending(AttentionOp op, Value present) {
  auto concat = present.getDefiningOp<ConcatOp>();
  if (!concat || concat.getNumOperands() != 2 || concat.getAxis() != 2 ||
      concat->getBlock() != op->getBlock() || present.hasOneUse())
    return {};
  bool isFirstUse = llvm::all_of(present.getUses(), [&](OpOperand &use) {
    Operation *user = op->getBlock()->findAncestorOpInBlock(*use.getOwner());
    if (user == op)
      return llvm::count(op->getOperands(), present) == 1;
    return user->hasTrait<OpTrait::IsTerminator>() || op->isBeforeInBlock(user);
  });
  return isFirstUse ? concat : ConcatOp();
}

/// `attention(q, cat(past_k, k), cat(past_v, v))`.
static LogicalResult absorbCache(AttentionOp op, Replacement &r) {
  if (op.getPastKey() || op.getNonpadKvSeqlen() || op->getNumResults() != 1)
    return r.refuse("it has a cache, or further outputs");
  if (op.getIsCausal() || op.getLeftWindowSize() >= 0 ||
      op.getRightWindowSize() >= 0)
    return r.refuse("a cache would move the positions of its queries");
  ConcatOp keys = findAppending(op, op.getK());
  ConcatOp values = findAppending(op, op.getV());
  if (!keys || !values)
    return r.refuse("its keys and values are no grown caches that it uses "
                    "first");
  Expr pastKey(r, keys.getOperand(0)), pastValue(r, values.getOperand(0));
  if (pastKey.rank() != 4 || pastValue.rank() != 4 ||
      !(pastKey.dim(2) == pastValue.dim(2)))
    return r.refuse("the two caches may differ in length");

  auto whole = r.opWithOutputs<AttentionOp>(
      3,
      {op.getQ(), keys.getOperand(1), values.getOperand(1), op.getAttnMask(),
       pastKey, pastValue},
      getSharedConfig<AttentionOp>(op));
  whole->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  for (auto [concat, present] : {std::pair(keys, whole.getPresentKey()),
                                 std::pair(values, whole.getPresentValue())}) {
    r.rewriter.inherit(concat, present);
    r.rewriter.replaceAllUsesExcept(concat, present, op);
  }
  return r.replaceWith(Value(whole.getY()));
}

//===----------------------------------------------------------------------===//
// The heads
//===----------------------------------------------------------------------===//

/// The input of a Transpose between heads and length that has no other use.
static Value skipSwap(FormulaReader &read, Value value) {
  auto transpose = read.inner<TransposeOp>(value);
  return transpose && transpose.getPerm() == ArrayRef<int64_t>({0, 2, 1, 3})
             ? transpose.getData()
             : Value();
}

namespace {
/// An operand of Attention, as it was before its heads were split.
struct Unsplit {
  Unsplit(FormulaReader &read, Value operand)
      : rotation(read.inner<RotaryEmbeddingOp>(operand)) {
    Value split = skipSwap(read, rotation ? rotation.getX() : operand);
    if (split && read.inner<ReshapeOp>(split))
      joined = findJoinedHeads(read.in, split);
    if (joined)
      heads = *(*read.in.shape(split))[2].getConstant();
  }

  /// Applied between the split and the Attention, or null.
  RotaryEmbeddingOp rotation;
  Value joined;
  int64_t heads = 0;
};
} // namespace

/// Builds a copy of `op` whose first operands have joined heads.
template <typename OpT>
static OpT copyWithJoinedHeads(Replacement &r, OpT op, ArrayRef<Value> joined,
                               function_ref<void(OpT)> countHeads) {
  OpT copy = r.copy(op);
  for (auto [index, operand] : llvm::enumerate(joined))
    copy->setOperand(index, operand);
  countHeads(copy);
  Value y = copy->getResult(0);
  y.setType(UnrankedTensorType::get(r.in.elementType(joined.front())));
  llvm::consumeError(r.rewriter.getAnalysis().inferOp(copy));
  return copy;
}

/// `join(attention(split(q), split(k), split(v)))`, whose root is `op`.
static LogicalResult absorbHeads(ReshapeOp op, Replacement &r) {
  FormulaReader read(r.in, op);
  Value y = skipSwap(read, op.getData());
  auto attention = y ? read.inner<AttentionOp>(y) : AttentionOp();
  if (!attention || y != attention.getY() || !findSplitHeads(r.in, op))
    return r.refuse("it does not join the heads of an Attention");
  Unsplit inputs[] = {{read, attention.getQ()},
                      {read, attention.getK()},
                      {read, attention.getV()}};
  if (!inputs[0].joined || !inputs[1].joined || !inputs[2].joined ||
      !r.in.elementType(y) ||
      r.rewriter.getAnalysis().isContradictory(attention))
    return r.refuse("an input was not split into heads for it alone");

  // The caches may have uses before the root.
  r.rewriter.setInsertionPoint(attention);
  SmallVector<Value> joined;
  for (Unsplit &input : inputs) {
    joined.push_back(input.joined);
    if (input.rotation)
      joined.back() = copyWithJoinedHeads<RotaryEmbeddingOp>(
          r, input.rotation, input.joined,
          [&](RotaryEmbeddingOp copy) { copy.setNumHeads(input.heads); });
  }
  auto whole = copyWithJoinedHeads<AttentionOp>(
      r, attention, joined, [&](AttentionOp copy) {
        copy.setQNumHeads(inputs[0].heads);
        copy.setKvNumHeads(inputs[1].heads);
      });
  for (auto [old, result] : llvm::drop_begin(
           llvm::zip_equal(attention->getResults(), whole->getResults()))) {
    r.rewriter.inherit(old, result);
    r.rewriter.replaceAllUsesWith(old, result);
  }
  return r.replaceWith(Value(whole.getY()));
}

void onnx_ir::populateAttentionInputRecompositions(
    RewritePatternSet &patterns) {
  addPattern(patterns, "recompose-cache", absorbCache);
  addPattern(patterns, "recompose-heads", absorbHeads);
}
