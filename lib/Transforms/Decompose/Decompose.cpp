//===- Decompose.cpp - Composite ops as simpler ones ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"

#include "Transforms/Decompose/Spellings.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Transforms/Passes.h"
#include "onnx-ir/Transforms/Target.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_DECOMPOSEPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

void onnx_ir::populateDecomposePatterns(RewritePatternSet &patterns) {
#define FAMILY(Name) composite::populate##Name##Patterns(patterns);
#include "Transforms/Decompose/Composite.inc"
}

void onnx_ir::populateExportPatterns(RewritePatternSet &patterns) {
  populateExporterSpellings(patterns);
  composite::populateRuntimeActivationPatterns(patterns);
  composite::populateRuntimeNormalizationPatterns(patterns);
  to_core::populateCheckPatterns(patterns);
  populateDecomposePatterns(patterns);
}

void onnx_ir::populateLegalizePatterns(RewritePatternSet &patterns) {
  populateSequenceRemovals(patterns);
  populateDecomposePatterns(patterns);
#define FAMILY(Name) to_core::populate##Name##Patterns(patterns);
#include "Transforms/Decompose/ToCore.inc"
}

namespace {
struct DecomposePass : onnx_ir::impl::DecomposePassBase<DecomposePass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(verifyKept(getOperation()->getLoc(), keep)))
      return signalPassFailure();
    PatternDriver driver(
        collectPatterns(&getContext(), populateDecomposePatterns), keep);
    auto round = [&](GraphRewriter &rewriter) { driver.sweep(rewriter); };
    if (failed(
            rewriteFunctions(getOperation(), {}, /*untilStable=*/true, round)))
      signalPassFailure();
  }
};
} // namespace
