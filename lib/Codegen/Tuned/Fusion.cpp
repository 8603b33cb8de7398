//===- Fusion.cpp - Fusion on tensors -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tuned/Product.h"
#include "Codegen/Tuned/Tuned.h"

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

/// Whether the op reads no element at `use` more than once.
static bool readsOnce(linalg::LinalgOp op, OpOperand *use) {
  AffineMap map = op.getMatchingIndexingMap(use);
  return map.isProjectedPermutation(/*allowZeroInResults=*/true) &&
         llvm::all_of(
             llvm::enumerate(op.getStaticLoopRanges()), [&](auto loop) {
               return loop.value() == 1 || map.isFunctionOfDim(loop.index());
             });
}

static bool isTranspose(linalg::GenericOp op) {
  return op.isSingleInputOutput() && op.isSingleYieldOp() &&
         llvm::all_of(op.getIndexingMapsArray(),
                      std::mem_fn(&AffineMap::isPermutation));
}

/// Each fusion copies both bodies, so a chain without a limit would take
/// quadratic time, and more addresses than there are registers.
static bool isSmall(linalg::LinalgOp op) {
  constexpr size_t kMaxOperands = 12, kMaxOps = 200;
  return op->getNumOperands() <= kMaxOperands &&
         llvm::hasNItemsOrLess(*op.getBlock(), kMaxOps);
}

static bool shouldFuse(OpOperand *use) {
  auto producer = use->get().getDefiningOp<linalg::GenericOp>();
  auto consumer = cast<linalg::LinalgOp>(use->getOwner());
  if (!producer || !producer->hasOneUse() ||
      producer->getBlock() != consumer->getBlock())
    return false;
  std::optional<Product> product = Product::match(consumer);
  if (!product)
    return readsOnce(consumer, use) && isSmall(producer) && isSmall(consumer);
  if (!isTranspose(producer) ||
      !consumer.getMatchingIndexingMap(use).isProjectedPermutation())
    return false;
  // Packing transposes anyway, but a tile wants its rows in one piece.
  SmallVector<AffineMap> maps = producer.getIndexingMapsArray();
  return use == product->rhs.operand ||
         maps.front().getResults().take_back() ==
             maps.back().getResults().take_back();
}

void codegen::fuseElementwiseOps(ModuleOp module) {
  IRRewriter rewriter(module.getContext());
  module.walk([&](linalg::LinalgOp op) {
    rewriter.setInsertionPoint(op);
    // A copy names the tensor that a loop carries, which fusion would replace.
    if (!isa<linalg::FillOp, linalg::CopyOp>(*op))
      (void)linalg::generalizeNamedOp(rewriter, op);
  });
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, module);

  RewritePatternSet patterns(module.getContext());
  linalg::populateElementwiseOpsFusionPatterns(patterns, shouldFuse);
  memref::populateResolveRankedShapedTypeResultDimsPatterns(patterns);
  (void)applyPatternsGreedily(
      module, std::move(patterns),
      GreedyRewriteConfig()
          .setUseTopDownTraversal()
          .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled));
}
