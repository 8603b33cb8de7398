//===- Legalize.cpp - Legalises a model for a target ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legalize/Legalizer.h"
#include "Transforms/Legalize/NamedTargets.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Dialect/Ops/Call.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/Passes.h"
#include "onnx-ir/Transforms/Refusals.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_LEGALIZEPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

/// Decomposes all that it can, and tells `onLeftover` of each op that the
/// target still refuses.
static LogicalResult decomposeAll(func::FuncOp function,
                                  const ConversionTarget &target,
                                  Legalizer &legalizer,
                                  function_ref<void(Operation *)> onLeftover) {
  FoldLimits limits(FoldConstantsPassOptions().foldCap);
  auto round = [&](GraphRewriter &rewriter) {
    foldConstants(rewriter, limits);
    legalizer.run(rewriter);
  };
  inlineCalls(function, target);
  if (failed(rewriteFunctions(function, {}, /*untilStable=*/true, round)))
    return failure();
  function.getBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!isLegal(target, op))
      onLeftover(op);
    return isa<CallOp>(op) ? WalkResult::skip() : WalkResult::advance();
  });
  return success();
}

static std::string explainLeftover(Operation *op,
                                   const ConversionTarget &target,
                                   const Legalizer &legalizer) {
  if (isa<CustomOp>(op))
    return "its meaning is not known";
  bool takesOtherForms = target.getOpAction(op->getName()) ==
                         ConversionTarget::LegalizationAction::Dynamic;
  StringRef obstacle = legalizer.getObstacle(op);
  return llvm::formatv("the target does not take {0}, and {1}",
                       takesOtherForms ? "this form of it" : "the operator",
                       obstacle.empty() ? "it has no decomposition" : obstacle);
}

LogicalResult onnx_ir::legalize(Operation *root, const ConversionTarget &target,
                                RewritePatternSet &&patterns) {
  Legalizer legalizer(target, std::move(patterns));
  Refusals refusals;
  // A user knows the model's nodes, and not what they have become.
  llvm::MapVector<std::pair<StringRef, StringRef>, SetVector<StringRef>> parts;
  auto note = [&](Operation *op) {
    StringRef origin = legalizer.getOrigin(op);
    if (origin.empty())
      refusals.add(op, explainLeftover(op, target, legalizer));
    else
      parts[{origin, getNodeName(op->getLoc())}].insert(
          op->getName().stripDialect());
  };
  if (failed(visitFunctions(root, [&](func::FuncOp function) {
        return decomposeAll(function, target, legalizer, note);
      })))
    return failure();
  for (const auto &[node, kinds] : parts)
    refusals.add(node.first + " " + quoteName(node.second),
                 "the target takes neither it nor these of its parts: " +
                     llvm::join(kinds, ", "));
  return refusals.report(root->getLoc(), "cannot legalise");
}

/// Finds, on a copy, the ops of which something would be left.
static FailureOr<DenseSet<Operation *>>
findHopelessOps(func::FuncOp function, const ConversionTarget &target) {
  MLIRContext *context = function.getContext();
  IRMapping mapping;
  OwningOpRef<func::FuncOp> copy = cast<func::FuncOp>(function->clone(mapping));
  // What a pattern builds has the name of its node.
  llvm::StringMap<Operation *> originals;
  function.getBody().walk([&](Operation *op) {
    std::string node = llvm::utostr(originals.size());
    originals[node] = op;
    mapping.lookup(op)->setLoc(getNodeLoc(context, node, {}));
  });
  Legalizer legalizer(target,
                      collectPatterns(context, populateLegalizePatterns));
  DenseSet<Operation *> hopeless;
  if (failed(decomposeAll(*copy, target, legalizer, [&](Operation *op) {
        hopeless.insert(originals.lookup(getNodeName(op->getLoc())));
      })))
    return failure();
  return hopeless;
}

/// Decomposes an op only if the target takes all its parts.
static LogicalResult legalizePartly(Operation *root,
                                    const ConversionTarget &target) {
  MLIRContext *context = root->getContext();
  return visitFunctions(root, [&](func::FuncOp function) {
    inlineCalls(function, target);
    // An error must name the model's own node.
    if (failed(ShapeAnalysis::run(function)))
      return failure();
    FailureOr<DenseSet<Operation *>> hopeless =
        findHopelessOps(function, target);
    if (failed(hopeless))
      return failure();
    ConversionTarget lenient(*context);
    lenient.markUnknownOpDynamicallyLegal([&](Operation *op) {
      return hopeless->contains(op) || isLegal(target, op);
    });
    Legalizer legalizer(lenient,
                        collectPatterns(context, populateLegalizePatterns));
    return decomposeAll(function, lenient, legalizer, [](Operation *) {});
  });
}

LogicalResult onnx_ir::legalize(Operation *root,
                                const ConversionTarget &target) {
  return legalize(
      root, target,
      collectPatterns(root->getContext(), populateLegalizePatterns));
}

namespace {
struct LegalizePass : onnx_ir::impl::LegalizePassBase<LegalizePass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    addDialectsOfTargets(registry);
  }

  void runOnOperation() override {
    ConversionTarget legal(getContext());
    if (failed(parseTarget(target, legal, getOperation()->getLoc())) ||
        failed(partial ? legalizePartly(getOperation(), legal)
                       : legalize(getOperation(), legal)))
      signalPassFailure();
  }
};
} // namespace
