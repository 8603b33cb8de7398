//===- Backend.cpp - The driver of all lowerings --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/Backend.h"

#include "Conversion/Common/Driver.h"
#include "Conversion/Common/Parts.h"
#include "Dialect/Records.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Conversion/Interface.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/Statistics.h"

#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// A lowering needs every rank, and holds each run to those that it was given.
static void adoptDeclaredRanks(GraphRewriter &rewriter) {
  Operation *function = rewriter.getRoot();
  if (!function->hasAttr(attr::kUnprovenTypes))
    return;
  for (Operation &op : function->getRegion(0).front()) {
    for (Value result : op.getResults()) {
      auto declared = dyn_cast<RankedTensorType>(getTypeOnTrust(result));
      if (!declared || declared == result.getType())
        continue;
      Type ranked =
          getTensorType(Shape(declared.getRank()), declared.getElementType());
      rewriter.modifyOpInPlace(&op, [&] { result.setType(ranked); });
      llvm::consumeError(rewriter.getAnalysis().inferOp(&op));
    }
  }
  function->removeAttr(attr::kUnprovenTypes);
}

static bool holdsOurOps(Operation *root) {
  WalkResult search = root->walk([](Operation *op) {
    return isa_and_present<OnnxIRDialect>(op->getDialect())
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  return search.wasInterrupted();
}

/// The symbols in the types of the ops that stay are sizes of the inputs.
static void stateInputSizes(func::FuncOp graph, func::FuncOp function) {
  // To set them one by one would make a list for each.
  SmallVector<DictionaryAttr> all;
  function.getAllArgAttrs(all);
  for (auto [attributes, type] : llvm::zip(all, graph.getArgumentTypes())) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    if (!tensor || !tensor.getEncoding())
      continue;
    NamedAttrList list(attributes);
    list.set(lowered::kDims, tensor.getEncoding());
    attributes = list.getDictionary(graph.getContext());
  }
  function.setAllArgAttrs(all);
}

static void countLowered(func::FuncOp graph, func::FuncOp function) {
  auto countOurs = [](Operation *root) {
    uint64_t count = 0;
    root->walk([&](Operation *op) {
      count += isa_and_present<OnnxIRDialect>(op->getDialect()) &&
               !isa<ConstantOp, YieldOp>(op);
    });
    return count;
  };
  uint64_t kept = countOurs(function);
  addToStatistic("ops kept", kept);
  addToStatistic("ops lowered", countOurs(graph) - kept);
}

LoweringDriver::LoweringDriver(MLIRContext *context, Backend &backend,
                               const RuleTable &rules,
                               const LoweringOptions &options)
    : backend(backend), rules(rules), core(*context), target(*context),
      legalizer(target, collectPatterns(context, populateLegalizePatterns)) {
  if (!options.fastPaths)
    addCoreOps(core, context);
  target.markUnknownOpDynamicallyLegal([this, options](Operation *op) {
    return this->rules.keeps(op) || !this->backend.isWorthDecomposing(op) ||
           (!this->rules.find(op->getName().getStringRef()).empty() &&
            (options.fastPaths || core.isLegal(op)));
  });
}

std::string LoweringDriver::explainMissingRule(Operation *op) const {
  if (isa<CustomOp>(op))
    return "its meaning is not known";
  StringRef obstacle = legalizer.getObstacle(op);
  return obstacle.empty() ? "the operator has no lowering" : obstacle.str();
}

LogicalResult LoweringDriver::legalize(func::FuncOp graph) {
  auto round = [&](GraphRewriter &rewriter) {
    adoptDeclaredRanks(rewriter);
    // The other ops are yet to be inferred with those ranks.
    if (rewriter.hasChanged())
      return;
    legalizer.run(rewriter);
    backend.whileLegalizing(rewriter);
  };
  return rewriteFunctions(graph, {}, /*untilStable=*/true, round);
}

FailureOr<OwningOpRef<func::FuncOp>>
LoweringDriver::lowerGraph(func::FuncOp graph, Refusals &refusals) {
  inlineCalls(graph, target);
  if (failed(backend.beforeLegalizing(graph)))
    return failure();
  auto explain = [&](Operation *op) { return explainMissingRule(op); };
  // Each decomposition leads toward the core, so this ends.
  while (true) {
    if (failed(legalize(graph)))
      return failure();
    FailureOr<ShapeAnalysis> analysis = ShapeAnalysis::run(graph);
    if (failed(analysis))
      return failure();
    analysis->updateTypes();
    LoweringJob job = {graph, *analysis, rules, explain, refusals};
    OwningOpRef<func::FuncOp> function = backend.lower(job);

    GraphRewriter rewriter(graph, *analysis);
    if (!job.declined.empty() && mayRewrite(graph))
      rewriter.visitOps(
          [&](Operation *op) {
            return job.declined.contains(op) && !rewriter.isNew(op);
          },
          [&](Operation *op) { (void)legalizer.decompose(rewriter, op); });
    if (rewriter.hasChanged())
      continue;
    refusals = std::move(job.refusals);
    if (areStatisticsWanted())
      countLowered(graph, *function);
    if (holdsOurOps(*function))
      stateInputSizes(graph, *function);
    return function;
  }
}

LogicalResult onnx_ir::lowerModule(ModuleOp module, Backend &backend,
                                   const RuleTable &rules,
                                   const LoweringOptions &options) {
  LoweringOptions choice = options;
  choice.inlinesParts |= rules.find(func::CallOp::getOperationName()).empty();
  FailureOr<SmallVector<func::FuncOp>> graphs = chooseGraphs(module, choice);
  if (failed(graphs))
    return failure();
  CallConnector connectInTheEnd(module);

  LoweringDriver driver(module.getContext(), backend, rules, options);
  Refusals refusals;
  SmallVector<LoweredGraph> all;
  for (func::FuncOp graph : *graphs) {
    FailureOr<OwningOpRef<func::FuncOp>> function =
        driver.lowerGraph(graph, refusals);
    if (failed(function))
      return failure();
    all.push_back({graph, std::move(*function)});
  }
  if (!options.keepUnsupported &&
      failed(refusals.report(module.getLoc(),
                             "cannot lower to " + backend.getName())))
    return failure();
  if (failed(backend.finish(all)) || failed(adaptCalls(module, all)))
    return failure();

  for (auto &[graph, function] : all) {
    OpBuilder(graph).insert(function.release());
    graph.erase();
  }
  if (!holdsOurOps(module)) {
    module->removeAttr(attr::kVersion);
    module->removeAttr(attr::kModel);
  }
  return success();
}

LogicalResult onnx_ir::addKeptOps(RuleTable &rules,
                                  ArrayRef<std::string> entries, Location loc) {
  if (entries.empty())
    return success();
  auto kept = std::make_shared<ConversionTarget>(*loc.getContext());
  if (failed(parseTarget(llvm::join(entries, ","), *kept, loc)))
    return failure();
  rules.keepIf([kept](Operation *op) { return kept->isLegal(op).has_value(); });
  return success();
}

void onnx_ir::removeUnused(func::FuncOp function) {
  // A walk from the body would take its own ops forwards, and miss chains.
  function.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (isOpTriviallyDead(op))
      op->erase();
  });
}
