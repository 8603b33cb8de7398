//===- ControlFlow.cpp - Simplifies If and Loop ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "Dialect/Annotations.h"

#include "Dialect/Ops/Branching.h"
#include "Dialect/Records.h"
#include "Transforms/Simplify/Simplify.h"
#include "onnx-ir/Dialect/Ops/Core.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static LogicalResult inlineTakenBranch(IfOp op, Replacement &r) {
  std::optional<int64_t> condition = r.in.dim(op.getCond()).getConstant();
  if (!condition)
    return r.refuse("its condition is not known");
  Region &branch = *condition ? op.getThenBranch() : op.getElseBranch();
  YieldOp yield = getYield(branch);
  // What a branch has taught holds round it once it always runs.
  r.rewriter.passOnRelations(yield, &op->getBlock()->back());
  passOnAnnotations(yield, &op->getBlock()->back());
  SmallVector<Value> values(yield.getValues());
  r.rewriter.eraseOp(yield);
  r.rewriter.inlineBlockBefore(&branch.front(), op);
  return r.replaceWith(values);
}

static LogicalResult dropResults(Operation *op, Replacement &r,
                                 const llvm::BitVector &dropped) {
  SmallVector<Value> values = rebuildWithout(r.rewriter, op, dropped);
  llvm::consumeError(r.rewriter.getAnalysis().inferOp(op->getPrevNode()));
  return r.replaceWith(values);
}

static LogicalResult dropUnusedIfResults(IfOp op, Replacement &r) {
  llvm::BitVector unused;
  for (Value result : op.getResults())
    unused.push_back(result.use_empty());
  if (unused.none())
    return r.refuse("all of its results are used");
  return dropResults(op, r, unused);
}

/// A carried value that no trip changes is its initial value.
static LogicalResult forwardInvariants(LoopOp op, Replacement &r) {
  YieldOp yield = getYield(op.getBody());
  bool changed = false;
  for (auto [index, initial] : llvm::enumerate(op.getVInitial())) {
    Value argument = op.getBody().getArgument(2 + index),
          result = op.getResult(index);
    if (yield.getOperand(1 + index) != argument ||
        (argument.hasOneUse() && result.use_empty()))
      continue;
    r.rewriter.replaceUsesWithIf(
        argument, initial, [&, index = index](OpOperand &use) {
          return &use != &yield->getOpOperand(1 + index);
        });
    r.rewriter.replaceAllUsesWith(result, initial);
    changed = true;
  }
  return changed ? success()
                 : r.refuse("no carried value that is used stays the same");
}

namespace {
/// What the condition, the used results and the effects of a loop depend on.
class LoopLiveness {
public:
  explicit LoopLiveness(LoopOp loop) : body(loop.getBody().front()) {
    Operation &yield = body.back();
    worklist.push_back(yield.getOperand(0));
    for (OpResult result : loop.getResults())
      if (!result.use_empty())
        worklist.push_back(yield.getOperand(1 + result.getResultNumber()));
    for (Operation &op : body.without_terminator())
      if (!wouldOpBeTriviallyDead(&op))
        markLive(&op);

    while (!worklist.empty()) {
      Value value = worklist.pop_back_val();
      if (value.getParentBlock() != &body || !values.insert(value).second)
        continue;
      if (Operation *op = value.getDefiningOp())
        markLive(op);
      else if (unsigned index = cast<BlockArgument>(value).getArgNumber();
               index >= 2)
        worklist.push_back(yield.getOperand(index - 1));
    }
  }

  bool isLive(Value value) const { return values.contains(value); }
  bool isLive(Operation *op) const { return ops.contains(op); }

private:
  void markLive(Operation *op) {
    if (ops.insert(op).second)
      op->walk([&](Operation *nested) {
        llvm::append_range(worklist, nested->getOperands());
      });
  }

  Block &body;
  SmallVector<Value> worklist;
  DenseSet<Value> values;
  DenseSet<Operation *> ops;
};
} // namespace

static LogicalResult dropUnusedLoopValues(LoopOp op, Replacement &r) {
  if (llvm::none_of(op.getResults(), [](Value v) { return v.use_empty(); }))
    return r.refuse("all of its results are used");
  Block &body = op.getBody().front();
  LoopLiveness liveness(op);
  size_t numCarried = op.getVInitial().size();
  llvm::BitVector unused;
  for (auto [index, result] : llvm::enumerate(op.getResults()))
    unused.push_back(
        result.use_empty() &&
        (index >= numCarried || !liveness.isLive(body.getArgument(2 + index))));
  if (unused.none())
    return r.refuse("each unused result is needed inside the body");

  // The yield must let go of the ops that only the unused values need.
  Operation &yield = body.back();
  for (unsigned index : unused.set_bits())
    yield.setOperand(1 + index, yield.getOperand(0));
  for (Operation &inner :
       llvm::make_early_inc_range(llvm::drop_begin(llvm::reverse(body))))
    if (!liveness.isLive(&inner) && inner.use_empty())
      r.rewriter.eraseOp(&inner);
  r.rewriter.getAnalysis().forget(op);
  return dropResults(op, r, unused);
}

void onnx_ir::populateControlFlowSimplifications(RewritePatternSet &patterns) {
  addPattern(patterns, "inline-if", inlineTakenBranch);
  addPattern(patterns, "unused-if-results", dropUnusedIfResults);
  addPattern(patterns, "loop-invariants", forwardInvariants);
  addPattern(patterns, "unused-loop-values", dropUnusedLoopValues);
}
