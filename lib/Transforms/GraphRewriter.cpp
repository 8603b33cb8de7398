//===- GraphRewriter.cpp - Changes an inferred graph ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/GraphRewriter.h"

#include "Dialect/Records.h"
#include "Dialect/WeightFiles.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Training.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static std::optional<DenseResourceElementsHandle> getResource(Operation *op) {
  if (auto constant = dyn_cast<ConstantOp>(op))
    if (auto resource =
            dyn_cast<DenseResourceElementsAttr>(constant.getValue()))
      return resource.getRawHandle();
  return std::nullopt;
}

//===----------------------------------------------------------------------===//
// GraphRewriter
//===----------------------------------------------------------------------===//

GraphRewriter::GraphRewriter(Operation *root, ShapeAnalysis &analysis)
    : IRRewriter(root->getContext()), root(root), analysis(analysis) {
  setListener(this);
}

bool GraphRewriter::isDead(Operation *op) const {
  if (isa<ConstantOp>(op))
    return op->use_empty() && analysis.lookup(op->getResult(0)).constant;
  return isOpTriviallyDead(op);
}

void GraphRewriter::eraseIfDead(Operation *op) {
  if (isDead(op))
    eraseWithInputs(op);
}

void GraphRewriter::eraseWithInputs(Operation *op) {
  SmallVector<Operation *> dead = {op};
  while (!dead.empty()) {
    Operation *next = dead.pop_back_val();
    llvm::SmallSetVector<Operation *, 4> producers;
    for (Value operand : next->getOperands())
      if (Operation *producer = operand.getDefiningOp())
        producers.insert(producer);
    eraseOp(next);
    llvm::copy_if(producers, std::back_inserter(dead),
                  [&](Operation *producer) { return isDead(producer); });
  }
}

LogicalResult GraphRewriter::attempt(function_ref<LogicalResult()> attempt) {
  bool wasChanged = changed;
  newOps.clear();
  if (succeeded(attempt()))
    return success();
  while (!newOps.empty())
    eraseOp(newOps.back());
  changed = wasChanged;
  return failure();
}

void GraphRewriter::visitOps(function_ref<void(Operation *)> visit) {
  SmallVector<Operation *> stack;
  for (Region &region : root->getRegions())
    region.walk([&](Operation *op) { stack.push_back(op); });
  std::reverse(stack.begin(), stack.end());
  pending.insert_range(stack);

  // Two rewrites that undid each other would otherwise never end.
  constexpr size_t kMaxVisitsPerOp = 256;
  size_t visitsLeft = kMaxVisitsPerOp * stack.size();
  while (!stack.empty() && visitsLeft-- > 0) {
    Operation *op = stack.pop_back_val();
    if (!pending.erase(op))
      continue;
    newOps.clear();
    visit(op);
    llvm::append_range(stack, llvm::reverse(newOps));
    pending.insert_range(newOps);
  }
  pending.clear();
}

void GraphRewriter::notifyOperationInserted(Operation *op,
                                            InsertPoint previous) {
  changed = true;
  if (previous.isSet())
    return;
  newOps.insert(op);
  if (std::optional<DenseResourceElementsHandle> handle = getResource(op))
    newResources.push_back(*handle);
}

void GraphRewriter::notifyOperationModified(Operation *) { changed = true; }

void GraphRewriter::notifyOperationErased(Operation *op) {
  changed = true;
  analysis.forget(op);
  pending.erase(op);
  if (!newOps.empty() && newOps.back() == op)
    newOps.pop_back();
  else
    newOps.remove(op);
}

//===----------------------------------------------------------------------===//
// Rounds
//===----------------------------------------------------------------------===//

bool onnx_ir::mayRewrite(func::FuncOp function) {
  auto isObstacle = [&](Operation *op) {
    if (isa<GradientOp>(op))
      return WalkResult::interrupt();
    Operation *parent = op->getParentOp();
    return parent != function && isa<InferenceOpInterface>(op) &&
                   !isa<InferenceOpInterface>(parent)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return function.getBody().hasOneBlock() &&
         !function.getBody().walk(isObstacle).wasInterrupted();
}

using Resources = DenseSet<AsmDialectResourceHandle>;

static Resources getResources(func::FuncOp function) {
  Resources resources;
  function.walk([&](Operation *op) {
    if (std::optional<DenseResourceElementsHandle> handle = getResource(op))
      resources.insert(*handle);
  });
  return resources;
}

static void releaseDead(Resources &folded, func::FuncOp function) {
  if (folded.empty())
    return;
  Resources live = getResources(function);
  for (AsmDialectResourceHandle handle : llvm::to_vector(folded))
    if (!live.contains(handle) && folded.erase(handle))
      WeightFiles::get(function.getContext())
          .release(cast<DenseResourceElementsHandle>(handle));
}

static LogicalResult rewriteFunction(func::FuncOp function,
                                     const InferenceOptions &options,
                                     bool untilStable,
                                     function_ref<void(GraphRewriter &)> step) {
  // Real models settle in a few rounds, and the IR is right after any of them.
  constexpr int kMaxRounds = 32;
  // Other functions may share these, but none knows what is folded here.
  Resources given = getResources(function), folded;
  bool isRewritable = mayRewrite(function);
  for (int round = 0; round < (untilStable ? kMaxRounds : 1); ++round) {
    bool changed = false;
    {
      FailureOr<ShapeAnalysis> analysis = ShapeAnalysis::run(function, options);
      if (failed(analysis))
        return failure();
      changed = analysis->updateTypes() && round > 0;
      GraphRewriter rewriter(function, *analysis);
      if (isRewritable)
        step(rewriter);
      changed |= rewriter.hasChanged();
      if (rewriter.hasChanged())
        function->setAttr(attr::kRewritten, rewriter.getUnitAttr());
      for (DenseResourceElementsHandle handle : rewriter.getNewResources())
        if (!given.contains(handle))
          folded.insert(handle);
    }
    Block &body = function.front();
    function.setType(FunctionType::get(function.getContext(),
                                       body.getArgumentTypes(),
                                       body.back().getOperandTypes()));
    releaseDead(folded, function);
    if (!changed)
      break;
  }
  return success();
}

LogicalResult
onnx_ir::rewriteFunctions(Operation *root, const InferenceOptions &options,
                          bool untilStable,
                          function_ref<void(GraphRewriter &)> step) {
  WalkResult result =
      root->walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
        return function.isExternal() ||
                       succeeded(rewriteFunction(function, options, untilStable,
                                                 step))
                   ? WalkResult::skip()
                   : WalkResult::interrupt();
      });
  return failure(result.wasInterrupted());
}
