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

static const Patterns &getPatterns() {
  static const Patterns patterns = [] {
    Patterns all;
    addAttentionRecompositions(all);
    addGeluRecompositions(all);
    addNormalizationRecompositions(all);
    // Each op stands for its spelling, at whichever sizes that ran.
    all.markBlindToSizes(all.getNames());
    return all;
  }();
  return patterns;
}

SmallVector<StringRef> onnx_ir::getRecompositionNames() {
  return getPatterns().getNames();
}

bool onnx_ir::recompose(GraphRewriter &rewriter, const Disabled &disabled) {
  return getPatterns().applyToAll(rewriter, disabled);
}

namespace {
struct RecomposePass : onnx_ir::impl::RecomposePassBase<RecomposePass> {
  using Base::Base;

  void runOnOperation() override {
    FailureOr<Disabled> disabled = parseDisabled(
        getOperation()->getLoc(), disable, getRecompositionNames());
    if (failed(disabled))
      return signalPassFailure();

    auto round = [&](GraphRewriter &rewriter) {
      removeIdentities(rewriter);
      removeDeadCode(rewriter);
      recompose(rewriter, *disabled);
    };
    if (failed(rewriteFunctions(getOperation(),
                                {/*trustDeclaredTypes=*/false, keepWeights},
                                /*untilStable=*/true, round)))
      signalPassFailure();
  }
};
} // namespace
