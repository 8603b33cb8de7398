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

/// Real models settle in three rounds. The IR is right after any of them.
static constexpr int kMaxRounds = 16;

namespace {
struct PipelinePass : onnx_ir::impl::PipelinePassBase<PipelinePass> {
  using Base::Base;

  void runOnOperation() override {
    bool changed = true;
    auto runRound = [&](GraphRewriter &rewriter) {
      removeIdentities(rewriter);
      foldConstants(rewriter, foldCap);
      liftConstants(rewriter);
      removeDeadCode(rewriter);
      changed |= rewriter.takeChanged();
    };
    for (int round = 0; round < kMaxRounds && std::exchange(changed, false);
         ++round)
      if (failed(
              rewriteFunctions(getOperation(), {trustDeclaredTypes}, runRound)))
        return signalPassFailure();
  }
};
} // namespace
