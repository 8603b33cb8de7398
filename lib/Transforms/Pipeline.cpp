//===- Pipeline.cpp - Makes the final IR ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Steps.h"
#include "onnx-ir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_PIPELINEPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

namespace {
struct PipelinePass : onnx_ir::impl::PipelinePassBase<PipelinePass> {
  using Base::Base;

  void runOnOperation() override {
    SmallVector<StringRef> names = getSimplificationNames();
    llvm::append_range(names, getRecompositionNames());
    FailureOr<Disabled> disabled =
        parseDisabled(getOperation()->getLoc(), disable, names);
    if (failed(disabled))
      return signalPassFailure();

    FoldLimits limits(foldCap);
    auto round = [&](GraphRewriter &rewriter) {
      removeIdentities(rewriter);
      foldConstants(rewriter, limits);
      liftConstants(rewriter);
      simplify(rewriter, *disabled);
      // Each layer gets constants of its own, which would cost a whole round.
      if (recompose(rewriter, *disabled))
        mergeDuplicates(rewriter, *disabled);
    };
    if (failed(rewriteFunctions(getOperation(),
                                {trustDeclaredTypes, keepWeights},
                                /*untilStable=*/true, round)))
      signalPassFailure();
  }
};
} // namespace
