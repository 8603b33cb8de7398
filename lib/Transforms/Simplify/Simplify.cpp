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

static const Patterns &getPatterns() {
  static const Patterns patterns = [] {
    Patterns all;
    addControlFlowSimplifications(all);
    addElementwiseSimplifications(all);
    addFusions(all);
    addGatherSimplifications(all);
    addLayoutSimplifications(all);
    addReshapeSimplifications(all);
    all.markBlindToSizes(
        {"fuse-conv-batch-norm", "fuse-conv-bias", "fuse-conv-scale",
         "fuse-gemm", "fuse-gemm-transpose", "merge-casts", "merge-concats",
         "merge-slices", "merge-transposes", "no-op-cast", "no-op-dropout",
         "no-op-resize", "no-op-transpose", "resolve-cast-like", "skip-squeeze",
         "unused-if-results", "unused-loop-values"});
    return all;
  }();
  return patterns;
}

/// The names of the rewrites that look at a whole graph.
static constexpr StringLiteral kRebuildSizes = "rebuild-sizes";
static constexpr StringLiteral kMergeConstants = "merge-constants";
static constexpr StringLiteral kMergeOps = "cse";

SmallVector<StringRef> onnx_ir::getSimplificationNames() {
  SmallVector<StringRef> names = getPatterns().getNames();
  names.append({kRebuildSizes, kMergeConstants, kMergeOps});
  return names;
}

void onnx_ir::mergeDuplicates(GraphRewriter &rewriter,
                              const Disabled &disabled) {
  if (!disabled.contains(kMergeConstants))
    mergeEqualConstants(rewriter);
  if (!disabled.contains(kMergeOps))
    mergeEqualOps(rewriter);
}

void onnx_ir::simplify(GraphRewriter &rewriter, const Disabled &disabled) {
  // A dead use would keep a value from counting as used once.
  removeDeadCode(rewriter);
  getPatterns().applyToAll(rewriter, disabled);
  if (!disabled.contains(kRebuildSizes))
    rebuildSizes(rewriter);
  mergeDuplicates(rewriter, disabled);
  removeDeadCode(rewriter);
}

namespace {
struct SimplifyPass : onnx_ir::impl::SimplifyPassBase<SimplifyPass> {
  using Base::Base;

  void runOnOperation() override {
    FailureOr<Disabled> disabled = parseDisabled(
        getOperation()->getLoc(), disable, getSimplificationNames());
    if (failed(disabled))
      return signalPassFailure();

    InferenceOptions options;
    options.opaqueWeights = keepWeights;
    auto round = [&](GraphRewriter &rewriter) {
      removeIdentities(rewriter);
      simplify(rewriter, *disabled);
    };
    if (failed(rewriteFunctions(getOperation(), options, /*untilStable=*/true,
                                round)))
      signalPassFailure();
  }
};
} // namespace
