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

//===----------------------------------------------------------------------===//
// Elementwise ops
//===----------------------------------------------------------------------===//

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

static bool shouldFuse(OpOperand *use) {
  auto producer = use->get().getDefiningOp<linalg::GenericOp>();
  auto consumer = cast<linalg::LinalgOp>(use->getOwner());
  if (!producer || !producer->hasOneUse() ||
      producer->getBlock() != consumer->getBlock())
    return false;
  std::optional<Product> product = Product::match(consumer);
  if (!product)
    return readsOnce(consumer, use);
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

//===----------------------------------------------------------------------===//
// Order and destinations
//===----------------------------------------------------------------------===//

/// Makes the empty or filled tensor at `use` anew, just before its user. One
/// that is shared would become one buffer that lives through the function.
static void renewDestination(OpOperand &use) {
  Operation *source = use.get().getDefiningOp();
  if (!isa_and_present<tensor::EmptyOp, linalg::FillOp>(source))
    return;
  Operation *own = OpBuilder(use.getOwner()).clone(*source);
  use.set(own->getResult(0));
  if (source->use_empty())
    source->erase();
  if (auto fill = dyn_cast<linalg::FillOp>(own))
    renewDestination(fill.getOutputsMutable()[0]);
}

void codegen::arrangeOps(ModuleOp module) {
  SmallVector<DestinationStyleOpInterface> ops;
  module.walk([&](DestinationStyleOpInterface op) {
    if (!isa<linalg::FillOp>(*op))
      ops.push_back(op);
  });
  for (Operation *op : ops) {
    if (!op->hasOneUse() || !Product::match(op))
      continue;
    OpOperand &use = *op->use_begin();
    if (isEpilogue(use) && use.getOwner()->getBlock() == op->getBlock())
      op->moveBefore(use.getOwner());
  }
  for (DestinationStyleOpInterface op : ops)
    for (OpOperand &destination : op.getDpsInitsMutable())
      renewDestination(destination);
}
