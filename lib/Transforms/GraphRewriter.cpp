//===- GraphRewriter.cpp - Changes an inferred graph ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Transforms/GraphRewriter.h"

#include "Dialect/Records.h"
#include "Dialect/WeightFiles.h"
#include "Transforms/Lowered.h"
#include "Transforms/Partition/OpenParts.h"
#include "onnx-ir/Dialect/GraphBuilder.h"
#include "onnx-ir/Dialect/Ops/Call.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Training.h"
#include "onnx-ir/Transforms/Statistics.h"

#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "onnx-rewrite"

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

GraphRewriter::GraphRewriter(Operation *root, ShapeAnalysis &analysis,
                             OpBuilder::Listener *outer)
    : PatternRewriter(root->getContext()), ForwardingListener(outer),
      root(root), analysis(analysis) {
  setListener(this);
}

GraphRewriter::~GraphRewriter() { writePassedRelations(); }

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

void GraphRewriter::beginAttempt(bool infersItsOps) {
  changedBeforeAttempt = changed;
  attemptInfers = infersItsOps;
  newOps.clear();
  modifiedOps.clear();
}

LogicalResult GraphRewriter::endAttempt(LogicalResult outcome) {
  bool isInferred = std::exchange(attemptInfers, true);
  if (failed(outcome)) {
    while (!newOps.empty())
      eraseOp(newOps.back());
    changed = changedBeforeAttempt;
  } else if (!isInferred) {
    // The next inference of the whole function reports an op that cannot run.
    for (Operation *op : llvm::concat<Operation *const>(newOps, modifiedOps))
      if (!op->hasTrait<OpTrait::IsTerminator>())
        llvm::consumeError(analysis.inferOp(op));
  }
  return outcome;
}

void GraphRewriter::inherit(Value result, Value replacement) {
  Operation *producer = replacement.getDefiningOp();
  if (StringRef name = getValueName(result); !name.empty())
    setValueName(replacement, name);
  if (isa<ConstantOp>(producer) || !isa<InferenceOpInterface>(producer) ||
      replacement.getType() == result.getType())
    return;
  replacement.setType(result.getType());
  llvm::consumeError(analysis.inferOp(producer));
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

  while (!stack.empty()) {
    Operation *op = stack.pop_back_val();
    if (!pending.erase(op))
      continue;
    if (visitsLeft-- == 0) {
      emitWarning(op->getLoc())
          << describeNode(op) << ": rewriting stops here after "
          << kMaxVisitsPerOp
          << " visits for each op; patterns may undo each other";
      reachedCap = true;
      break;
    }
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
  writePassedRelations();
}

void GraphRewriter::writePassedRelations() {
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
  ForwardingListener::notifyOperationInserted(op, previous);
  changed = true;
  if (previous.isSet())
    return;
  newOps.insert(op);
  if (std::optional<DenseResourceElementsHandle> handle = getResource(op))
    newResources.push_back(*handle);
}

void GraphRewriter::notifyOperationModified(Operation *op) {
  ForwardingListener::notifyOperationModified(op);
  changed = true;
  if (!attemptInfers)
    modifiedOps.insert(op);
}

void GraphRewriter::notifyOperationReplaced(Operation *op, Operation *newOp) {
  notifyOperationReplaced(op, newOp->getResults());
}

void GraphRewriter::notifyOperationReplaced(Operation *op, ValueRange values) {
  ForwardingListener::notifyOperationReplaced(op, values);
  if (attemptInfers)
    return;
  // A location that is copied from another op brings that op's values' names.
  for (Operation *built : newOps)
    if (built->getLoc() == op->getLoc())
      built->setLoc(GraphBuilder(*this, op->getLoc()).getLoc());
  for (auto [result, value] : llvm::zip(op->getResults(), values))
    if (value && isNew(value.getDefiningOp()))
      inherit(result, value);
}

void GraphRewriter::notifyMatchFailure(
    Location loc, function_ref<void(Diagnostic &)> explain) {
  ForwardingListener::notifyMatchFailure(loc, explain);
  auto getReason = [&] {
    Diagnostic reason(loc, DiagnosticSeverity::Remark);
    explain(reason);
    return reason.str();
  };
  LLVM_DEBUG(llvm::dbgs() << "  no match: " << getReason() << "\n");
  if (reasonSink)
    *reasonSink = getReason();
}

void GraphRewriter::notifyOperationErased(Operation *op) {
  ForwardingListener::notifyOperationErased(op);
  changed = true;
  modifiedOps.remove(op);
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

void onnx_ir::noteRewritten(func::FuncOp function) {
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
  for (int round = 0; round < kMaxRounds; ++round) {
    LLVM_DEBUG(llvm::dbgs()
               << "round " << round << " on '" << function.getName() << "'\n");
    addToStatistic("rounds");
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
      untilStable &= !rewriter.hasReachedCap();
      if (rewriter.hasChanged())
        noteRewritten(function);
      for (DenseResourceElementsHandle handle : rewriter.getNewResources())
        if (!given.contains(handle))
          folded.insert(handle);
    }
    releaseDead(folded, function);
    if (!changed || !untilStable)
      return success();
  }
  emitWarning(function.getLoc()) << "rewriting stops after " << kMaxRounds
                                 << " rounds, though the graph still changes";
  return success();
}

LogicalResult
onnx_ir::visitFunctions(Operation *root,
                        function_ref<LogicalResult(func::FuncOp)> visit) {
  OpenParts open(root);
  WalkResult result =
      root->walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
        return function.isExternal() || isLowered(function) ||
                       (succeeded(checkStandsAlone(function)) &&
                        succeeded(visit(function)))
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
