//===- Recompose.cpp - Finds composite ops in their spellings -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Recompose/Recompose.h"

#include "Transforms/Steps.h"
#include "onnx-ir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_RECOMPOSEPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

void onnx_ir::populateRecomposePatterns(RewritePatternSet &patterns) {
  size_t first = patterns.getNativePatterns().size();
  populateAttentionRecompositions(patterns);
  populateAttentionInputRecompositions(patterns);
  populateGateRecompositions(patterns);
  populateGeluRecompositions(patterns);
  populateGroupNormRecompositions(patterns);
  populateNormalizationRecompositions(patterns);
  populateRotaryRecompositions(patterns);
  // Each op stands for its spelling, at whichever sizes that ran.
  for (auto &pattern : llvm::drop_begin(patterns.getNativePatterns(), first))
    pattern->addDebugLabels(kBlindToSizes);
  // But only the formulas show what a mask holds.
  populateMaskRecompositions(patterns);
}

namespace {
struct RecomposePass : onnx_ir::impl::RecomposePassBase<RecomposePass> {
  using Base::Base;

  void runOnOperation() override {
    auto patterns = collectPatterns(&getContext(), populateRecomposePatterns);
    if (failed(verifyDisabled(getOperation()->getLoc(), disable, &patterns)))
      return signalPassFailure();

    PatternDriver driver(std::move(patterns), disable);
    auto round = [&](GraphRewriter &rewriter) {
      removeIdentities(rewriter);
      removeDeadCode(rewriter);
      driver.sweep(rewriter);
    };
    if (failed(rewriteFunctions(getOperation(),
                                {/*trustDeclaredTypes=*/false, keepWeights},
                                /*untilStable=*/true, round)))
      signalPassFailure();
  }
};
} // namespace
