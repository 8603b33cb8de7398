//===- Simplify.cpp - Removes the exporters' clutter ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Simplify/Simplify.h"

#include "Transforms/Steps.h"
#include "onnx-ir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_SIMPLIFYPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

static constexpr StringLiteral kBlindSimplifications[] = {
    "clamp-slice",       "fuse-conv-batch-norm",
    "fuse-conv-bias",    "fuse-conv-scale",
    "fuse-gemm",         "fuse-gemm-transpose",
    "merge-casts",       "merge-concats",
    "merge-slices",      "merge-transposes",
    "no-op-cast",        "no-op-dropout",
    "no-op-resize",      "no-op-transpose",
    "resolve-cast-like", "sink-expand",
    "skip-squeeze",      "slice-by-split",
    "swap-where",        "tile-by-expand",
    "unused-if-results", "unused-loop-values"};

void onnx_ir::populateSimplifyPatterns(RewritePatternSet &patterns) {
  size_t first = patterns.getNativePatterns().size();
  populateControlFlowSimplifications(patterns);
  populateElementwiseSimplifications(patterns);
  populateFusions(patterns);
  populateGatherSimplifications(patterns);
  populateLayoutSimplifications(patterns);
  populateReshapeSimplifications(patterns);
  populateBroadcastSimplifications(patterns);
  for (auto &pattern : llvm::drop_begin(patterns.getNativePatterns(), first))
    if (llvm::is_contained(kBlindSimplifications, pattern->getDebugName()))
      pattern->addDebugLabels(kBlindToSizes);
}

/// The names of the rewrites that look at a whole graph.
static constexpr StringLiteral kRebuildSizes = "rebuild-sizes";
static constexpr StringLiteral kMergeConstants = "merge-constants";
static constexpr StringLiteral kMergeOps = "cse";

ArrayRef<StringLiteral> Simplifier::getStepNames() {
  static constexpr StringLiteral kAll[] = {kRebuildSizes, kMergeConstants,
                                           kMergeOps};
  return kAll;
}

void Simplifier::mergeDuplicates(GraphRewriter &rewriter) {
  if (!llvm::is_contained(disabled, kMergeConstants))
    mergeEqualConstants(rewriter);
  if (!llvm::is_contained(disabled, kMergeOps))
    mergeEqualOps(rewriter);
}

void Simplifier::run(GraphRewriter &rewriter) {
  // A dead use would keep a value from counting as used once.
  removeDeadCode(rewriter);
  driver.sweep(rewriter);
  if (!llvm::is_contained(disabled, kRebuildSizes))
    rebuildSizes(rewriter);
  mergeDuplicates(rewriter);
  removeDeadCode(rewriter);
}

namespace {
struct SimplifyPass : onnx_ir::impl::SimplifyPassBase<SimplifyPass> {
  using Base::Base;

  void runOnOperation() override {
    auto patterns = collectPatterns(&getContext(), populateSimplifyPatterns);
    if (failed(verifyDisabled(getOperation()->getLoc(), disable, &patterns,
                              Simplifier::getStepNames())))
      return signalPassFailure();

    Simplifier simplifier(std::move(patterns), disable);
    InferenceOptions options;
    options.opaqueWeights = keepWeights;
    auto round = [&](GraphRewriter &rewriter) {
      removeIdentities(rewriter);
      simplifier.run(rewriter);
    };
    if (failed(rewriteFunctions(getOperation(), options, /*untilStable=*/true,
                                round)))
      signalPassFailure();
  }
};
} // namespace
