//===- Patterns.cpp - Patterns, and how to apply them ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Transforms/Patterns.h"

#include "Dialect/Records.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Dialect/Ops/Call.h"
#include "onnx-ir/Transforms/Statistics.h"

#include "llvm/Support/Debug.h"
#include "llvm/Support/SaveAndRestore.h"

#define DEBUG_TYPE "onnx-rewrite"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The debug label of a `FunctionPattern`.
static constexpr StringLiteral kInfersItsOps = "infers-its-ops";

/// The rewriter of the `PatternDriver` that is running. Without RTTI, a pattern
/// has no other way to tell it from one of upstream's.
static thread_local GraphRewriter *activeRewriter = nullptr;

static bool hasLabel(const Pattern &pattern, StringRef label) {
  return llvm::is_contained(pattern.getDebugLabels(), label);
}

void onnx_ir::noteRelianceOnSizes(Operation *op) {
  Operation *function =
      isa<func::FuncOp>(op) ? op : op->getParentOfType<func::FuncOp>();
  if (function && !function->hasAttr(attr::kReliesOnSizes))
    function->setAttr(attr::kReliesOnSizes, UnitAttr::get(op->getContext()));
}

//===----------------------------------------------------------------------===//
// Functions as patterns
//===----------------------------------------------------------------------===//

namespace {
class FunctionPattern : public RewritePattern {
public:
  FunctionPattern(StringRef opName, MLIRContext *context,
                  PatternFunction function)
      : RewritePattern(opName, /*benefit=*/1, context),
        function(std::move(function)) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return &rewriter == activeRewriter ? run(op, *activeRewriter)
                                       : runInOtherDriver(op, rewriter);
  }

private:
  LogicalResult run(Operation *op, GraphRewriter &rewriter) const;
  LogicalResult runInOtherDriver(Operation *op, PatternRewriter &outer) const;

  PatternFunction function;
};
} // namespace

LogicalResult FunctionPattern::run(Operation *op,
                                   GraphRewriter &rewriter) const {
  LogicalResult outcome = failure();
  rewriter.getAnalysis().withInference(op, [&](Inference &in) {
    Replacement replacement(rewriter, op, in);
    outcome = function(op, replacement);
  });
  return outcome;
}

LogicalResult FunctionPattern::runInOtherDriver(Operation *op,
                                                PatternRewriter &outer) const {
  if (outer.canRecoverFromRewriteFailure())
    return outer.notifyMatchFailure(
        op, "a dialect conversion cannot run it; call `legalize` first");
  auto graph = op->getParentOfType<func::FuncOp>();
  if (!graph || op->getParentOfType<CallOp>())
    return outer.notifyMatchFailure(op, "it is in no graph that may change");

  // Patterns count on the operands' fitting the op, which inference checks.
  ShapeAnalysis analysis(op->getContext());
  if (llvm::Error objection = analysis.inferOp(op))
    return outer.notifyMatchFailure(op, toString(std::move(objection)));
  GraphRewriter rewriter(graph, analysis, outer.getListener());
  rewriter.beginAttempt();
  if (failed(rewriter.endAttempt(run(op, rewriter))))
    return failure();
  noteRewritten(graph);
  if (!hasLabel(*this, kBlindToSizes))
    noteRelianceOnSizes(graph);
  return success();
}

RewritePattern &onnx_ir::addPattern(RewritePatternSet &patterns, StringRef name,
                                    StringRef opName,
                                    PatternFunction function) {
  auto pattern = std::make_unique<FunctionPattern>(
      opName, patterns.getContext(), std::move(function));
  pattern->setDebugName(name);
  pattern->addDebugLabels(kInfersItsOps);
  return *patterns.getNativePatterns().emplace_back(std::move(pattern));
}

//===----------------------------------------------------------------------===//
// PatternDriver
//===----------------------------------------------------------------------===//

PatternDriver::PatternDriver(RewritePatternSet &&given,
                             ArrayRef<std::string> disabled)
    : patterns(std::move(given), disabled), applicator(patterns) {
  applicator.applyDefaultCostModel();
}

bool PatternDriver::hasPatternFor(OperationName name) const {
  return patterns.getOpSpecificNativePatterns().contains(name) ||
         !patterns.getMatchAnyOpNativePatterns().empty() ||
         patterns.getPDLByteCode();
}

LogicalResult PatternDriver::apply(GraphRewriter &rewriter, Operation *op) {
  if (rewriter.getAnalysis().isContradictory(op))
    return rewriter.notifyMatchFailure(op, "it fails whenever it runs");
  llvm::SaveAndRestore activate(activeRewriter, &rewriter);
  auto begin = [&](const Pattern &pattern) {
    LLVM_DEBUG(llvm::dbgs() << "trying " << pattern.getDebugName() << " on "
                            << describeNode(op) << "\n");
    // Each op meets many patterns, so this compares no text.
    ArrayRef<StringRef> labels = pattern.getDebugLabels();
    rewriter.beginAttempt(!labels.empty() &&
                          labels.front().data() == kInfersItsOps.data());
    return true;
  };
  auto rollBack = [&](const Pattern &) {
    (void)rewriter.endAttempt(failure());
  };
  auto commit = [&](const Pattern &pattern) {
    LLVM_DEBUG(llvm::dbgs() << "  applied\n");
    addToStatistic("pattern " + pattern.getDebugName());
    if (!hasLabel(pattern, kBlindToSizes))
      noteRelianceOnSizes(rewriter.getRoot());
    return rewriter.endAttempt(success());
  };
  return applicator.matchAndRewrite(op, rewriter, begin, rollBack, commit);
}

bool PatternDriver::sweep(GraphRewriter &rewriter,
                          function_ref<bool(Operation *)> isWanted) {
  bool matched = false;
  rewriter.visitOps(
      [&](Operation *op) {
        return hasPatternFor(op->getName()) && (!isWanted || isWanted(op));
      },
      [&](Operation *op) {
        bool isUnused = op->getNumResults() != 0 && op->use_empty();
        matched |= !isUnused && succeeded(apply(rewriter, op));
      });
  return matched;
}

LogicalResult onnx_ir::applyPatterns(Operation *root,
                                     RewritePatternSet &&patterns,
                                     const InferenceOptions &options) {
  PatternDriver driver(std::move(patterns));
  return rewriteFunctions(root, options, /*untilStable=*/true,
                          [&](GraphRewriter &rewriter) {
                            removeDeadCode(rewriter);
                            driver.sweep(rewriter);
                          });
}
