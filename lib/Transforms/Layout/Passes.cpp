//===- Passes.cpp - The passes that change the layout ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Transforms/Passes.h"

#include "Transforms/Steps.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"
#include "onnx-ir/Dialect/Ops/OrtFused.h"
#include "onnx-ir/Dialect/Ops/Pool.h"
#include "onnx-ir/Transforms/Expr.h"
#include "onnx-ir/Transforms/Layout.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_CHANNELSLASTPASS
#define GEN_PASS_DEF_SINKTRANSPOSESPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

/// A Transpose that moves only axes of size 1 moves no element.
static LogicalResult reshapeInstead(TransposeOp op, Replacement &r) {
  Expr x(r, op.getData());
  if (!op.getPerm() || !x.rank() || op.getPerm()->empty())
    return r.refuse("its axes are not known");
  SmallVector<int64_t> order(*op.getPerm());
  llvm::erase_if(order, [&](int64_t axis) { return x.dim(axis) == 1; });
  if (!llvm::is_sorted(order))
    return r.refuse("it moves elements");
  return r.replaceWith(x.reshape(x.sizes(*op.getPerm())));
}

/// Applies `populate`'s patterns until none matches, and tidies up between.
static LogicalResult
applyAndTidy(Operation *root,
             function_ref<void(RewritePatternSet &)> populate) {
  MLIRContext *context = root->getContext();
  PatternDriver driver(collectPatterns(context, populate));
  Simplifier simplifier(collectPatterns(context, populateSimplifyPatterns), {});
  FoldLimits limits(FoldConstantsPassOptions().foldCap);
  return rewriteFunctions(root, {}, /*untilStable=*/true,
                          [&](GraphRewriter &rewriter) {
                            foldConstants(rewriter, limits);
                            liftConstants(rewriter);
                            simplifier.run(rewriter);
                            driver.sweep(rewriter);
                          });
}

static LogicalResult sinkTransposes(Operation *root) {
  if (failed(applyAndTidy(root, populateSinkTransposesPatterns)))
    return failure();
  // This comes last, since a Reshape would keep others from cancelling.
  return applyAndTidy(root, [](RewritePatternSet &patterns) {
    addPattern(patterns, "transpose-as-reshape", reshapeInstead)
        .addDebugLabels(kBlindToSizes);
  });
}

/// These know where the channels are, and their parts do not.
static void decomposeChannelOps(GraphRewriter &rewriter,
                                PatternDriver &decomposer) {
  decomposer.sweep(rewriter,
                   llvm::IsaPred<BatchNormalizationOp, GlobalAveragePoolOp,
                                 GlobalMaxPoolOp, OrtFusedConvOp>);
}

namespace {
struct SinkTransposesPass
    : onnx_ir::impl::SinkTransposesPassBase<SinkTransposesPass> {
  void runOnOperation() override {
    if (failed(sinkTransposes(getOperation())))
      signalPassFailure();
  }
};

struct ChannelsLastPass
    : onnx_ir::impl::ChannelsLastPassBase<ChannelsLastPass> {
  void runOnOperation() override {
    PatternDriver decomposer(
        collectPatterns(&getContext(), populateDecomposePatterns));
    PatternDriver converter(
        collectPatterns(&getContext(), populateChannelsLastPatterns));
    auto convert = [&](GraphRewriter &rewriter) {
      liftConstants(rewriter);
      decomposeChannelOps(rewriter, decomposer);
      converter.sweep(rewriter);
    };
    if (failed(rewriteFunctions(getOperation(), {}, /*untilStable=*/false,
                                convert)) ||
        failed(sinkTransposes(getOperation())))
      signalPassFailure();
  }
};
} // namespace
