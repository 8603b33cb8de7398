//===- Branches.cpp - Branches that give different ranks ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Annotations.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Logic.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Each level may double the ops that are inside it.
static constexpr int kMaxDepth = 4;

static int countEnclosingIfs(Operation *op) {
  int depth = 0;
  while ((op = op->getParentOfType<IfOp>()))
    ++depth;
  return depth;
}

/// `op` and the ops of its block that depend on it, up to the last that takes
/// a value of unknown rank from them.
static SetVector<Operation *> findDependents(IfOp op, Inference &in) {
  Block *block = op->getBlock();
  SetVector<Operation *> dependents;
  DenseSet<Operation *> users = {op}, awaited = {op};
  for (Operation *next = op; !awaited.empty(); next = next->getNextNode()) {
    if (!users.contains(next))
      continue;
    dependents.insert(next);
    awaited.erase(next);
    for (OpOperand &use : next->getUses()) {
      Operation *user = block->findAncestorOpInBlock(*use.getOwner());
      users.insert(user);
      if (user != &block->back() && isa<UnrankedTensorType>(in.type(use.get())))
        awaited.insert(user);
    }
  }
  return dependents;
}

/// The results of `ops` that other ops use.
static SmallVector<Value> findEscaping(const SetVector<Operation *> &ops) {
  Block *block = ops.front()->getBlock();
  SmallVector<Value> escaping;
  for (Operation *op : ops)
    llvm::copy_if(
        op->getResults(), std::back_inserter(escaping), [&](Value result) {
          return llvm::any_of(result.getUsers(), [&](Operation *user) {
            return !ops.contains(block->findAncestorOpInBlock(*user));
          });
        });
  return escaping;
}

/// A symbol stands for one value's size, which a copy need not share.
static void dropFormulas(ValueRange values) {
  for (Value value : values)
    value.setType(mapDims(value.getType(), [](Dim) { return Dim(); }));
}

/// Copies what uses a result of unknown rank into both branches, where the rank
/// is known.
static LogicalResult sinkUsers(IfOp op, Replacement &r) {
  if (countEnclosingIfs(op) >= kMaxDepth)
    return r.refuse("it lies in too many other Ifs");
  SetVector<Operation *> dependents = findDependents(op, r.in);
  SmallVector<Value> escaping = findEscaping(dependents);
  if (dependents.size() == 1 || escaping.empty())
    return r.refuse("no op that matters takes a result of unknown rank");

  r.rewriter.setInsertionPointAfter(dependents.back());
  Operation *merged =
      r.create(IfOp::getOperationName(), op.getCond(), {}, escaping.size());
  for (auto [from, to] :
       llvm::zip_equal(op->getRegions(), merged->getRegions())) {
    to.takeBody(from);
    Operation &yield = to.front().back();
    IRMapping mapping;
    mapping.map(op->getResults(), yield.getOperands());
    r.rewriter.setInsertionPoint(&yield);
    for (Operation *user : llvm::drop_begin(dependents))
      r.rewriter.clone(*user, mapping)->walk([](Operation *copy) {
        dropFormulas(copy->getResults());
      });
    yield.setOperands(llvm::map_to_vector(
        escaping, [&](Value value) { return mapping.lookup(value); }));
  }

  for (auto [old, result] : llvm::zip_equal(escaping, merged->getResults())) {
    result.setType(old.getType());
    r.rewriter.replaceAllUsesWith(old, result);
  }
  dropFormulas(merged->getResults());
  for (Operation *old : llvm::reverse(dependents))
    r.rewriter.eraseOp(old);
  llvm::consumeError(r.rewriter.getAnalysis().inferOp(merged));
  return success();
}

static Operation *findContradiction(Region &branch, Replacement &r) {
  for (Operation &op : branch.front())
    if (r.rewriter.getAnalysis().isContradictory(&op))
      return &op;
  return nullptr;
}

/// An op that fails whenever it runs cannot be decomposed. A check that its
/// branch is not taken stands for it.
static LogicalResult dropFailingBranch(IfOp op, Replacement &r) {
  Operation *inThen = findContradiction(op.getThenBranch(), r);
  Operation *inElse = findContradiction(op.getElseBranch(), r);
  if (!inThen == !inElse)
    return r.refuse("both of its branches can run, or neither");
  Region &branch = inThen ? op.getElseBranch() : op.getThenBranch();
  Operation *yield = branch.front().getTerminator();
  Expr condition(r, op.getCond());
  Expr isAvoided = inThen ? condition.apply<NotOp>() : condition;
  if (r.in.dim(isAvoided) == 0)
    return r.refuse("the branch that fails is always taken");
  SmallVector<Value> values(yield->getOperands());
  if (!llvm::all_of(values, [&](Value value) {
        return isa<TensorType>(r.in.type(value));
      }))
    return r.refuse("it gives a value that is no tensor");

  std::string message =
      describeNode(inThen ? inThen : inElse) + " cannot run on these operands";
  r.rewriter.passOnRelations(yield, &op->getBlock()->back());
  passOnAnnotations(yield, &op->getBlock()->back());
  r.rewriter.eraseOp(yield);
  r.rewriter.inlineBlockBefore(&branch.front(), op);
  for (Value &value : values)
    value = r.check(value, isAvoided, message);
  return r.replaceWith(values);
}

void onnx_ir::populateBranchSinking(RewritePatternSet &patterns) {
  addPattern(patterns, "drop-failing-branch", dropFailingBranch);
  addPattern(patterns, "sink-into-branches", sinkUsers);
}
