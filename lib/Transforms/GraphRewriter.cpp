//===- GraphRewriter.cpp - Changes an inferred graph ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/GraphRewriter.h"

#include "Dialect/Records.h"
#include "Dialect/WeightFiles.h"
#include "Transforms/Lowered.h"
#include "onnx-ir/Dialect/Ops/Call.h"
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

MutableArrayRef<Region> GraphRewriter::getOpenRegions(Operation *op) {
  return isa<CallOp>(op) ? MutableArrayRef<Region>() : op->getRegions();
}

static void walkInside(Operation *parent,
                       function_ref<void(Operation *)> visit) {
  for (Region &region : GraphRewriter::getOpenRegions(parent)) {
    for (Operation &op : llvm::make_early_inc_range(region.getOps())) {
      walkInside(&op, visit);
      visit(&op);
    }
  }
}

void GraphRewriter::walkOps(function_ref<void(Operation *)> visit) {
  walkInside(root, visit);
}

void GraphRewriter::visitOps(function_ref<bool(Operation *)> isWanted,
                             function_ref<void(Operation *)> visit) {
  // Two rewrites that undid each other would otherwise never end.
  constexpr size_t kMaxVisitsPerOp = 256;
  size_t visitsLeft = 0;
  SmallVector<Operation *> stack;
  walkOps([&](Operation *op) {
    visitsLeft += kMaxVisitsPerOp;
    if (isWanted(op))
      stack.push_back(op);
  });
  std::reverse(stack.begin(), stack.end());
  pending.reserve(stack.size());
  pending.insert_range(stack);

  while (!stack.empty() && visitsLeft-- > 0) {
    Operation *op = stack.pop_back_val();
    if (!pending.erase(op))
      continue;
    newOps.clear();
    visit(op);
    for (Operation *built : llvm::reverse(newOps)) {
      if (!isWanted(built))
        continue;
      stack.push_back(built);
      pending.insert(built);
    }
  }
  pending.clear();

  for (auto &[op, passed] : passedRelations) {
    auto yield = cast<YieldOp>(op);
    SmallVector<DimRelation> relations(getRelations(yield.getRelationsAttr()));
    llvm::append_range(relations, passed);
    yield.setRelationsAttr(RelationsAttr::get(getContext(), relations));
  }
  passedRelations.clear();
}

void GraphRewriter::passOnRelations(Operation *from, Operation *to) {
  SmallVector<DimRelation> relations(
      getRelations(cast<YieldOp>(from).getRelationsAttr()));
  llvm::append_range(relations, passedRelations.lookup(from));
  if (isa<YieldOp>(to) && !relations.empty())
    llvm::append_range(passedRelations[to], relations);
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
  passedRelations.erase(op);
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

static void noteRewritten(func::FuncOp function) {
  Builder builder(function);
  Block &body = function.front();
  function->setAttr(attr::kRewritten, builder.getUnitAttr());
  function.setType(builder.getFunctionType(body.getArgumentTypes(),
                                           body.back().getOperandTypes()));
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
        noteRewritten(function);
      for (DenseResourceElementsHandle handle : rewriter.getNewResources())
        if (!given.contains(handle))
          folded.insert(handle);
    }
    releaseDead(folded, function);
    if (!changed)
      break;
  }
  return success();
}

LogicalResult
onnx_ir::visitFunctions(Operation *root,
                        function_ref<LogicalResult(func::FuncOp)> visit) {
  WalkResult result =
      root->walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
        return function.isExternal() || isLowered(function) ||
                       succeeded(visit(function))
                   ? WalkResult::skip()
                   : WalkResult::interrupt();
      });
  return failure(result.wasInterrupted());
}

LogicalResult
onnx_ir::rewriteFunctions(Operation *root, const InferenceOptions &options,
                          bool untilStable,
                          function_ref<void(GraphRewriter &)> step) {
  return visitFunctions(root, [&](func::FuncOp function) {
    return rewriteFunction(function, options, untilStable, step);
  });
}
