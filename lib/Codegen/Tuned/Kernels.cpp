//===- Kernels.cpp - From a kernel to its loops ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tuned/Nest.h"
#include "Codegen/Tuned/Tuned.h"

#include "onnx-ir/Conversion/Backend.h"

#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using namespace mlir::onnx_ir::to_linalg;

/// LLVM unrolls a reduction of so few trips, such as a window of 3 x 3, and
/// then vectorizes the loop around it.
static constexpr int64_t kMaxUnrolledTrips = 9;

/// The parallel loops and then the reductions, but for a parallel loop along
/// which the main input lies in memory: that is the one to vectorize.
static SmallVector<unsigned> orderLoops(linalg::LinalgOp op, const Nest &nest) {
  SmallVector<unsigned> order, reductions;
  op.getParallelDims(order);
  op.getReductionDims(reductions);
  llvm::append_range(order, reductions);
  if (op.getNumDpsInputs() == 0 ||
      nest.count(reductions).getConstant().value_or(INT64_MAX) <=
          kMaxUnrolledTrips)
    return order;
  for (AffineExpr index :
       llvm::reverse(op.getIndexingMapsArray().front().getResults())) {
    auto loop = dyn_cast<AffineDimExpr>(index);
    if (!loop || llvm::is_contained(reductions, loop.getPosition()))
      break;
    if (nest.sizes[loop.getPosition()].isSameAs(1))
      continue;
    unsigned *place = llvm::find(order, loop.getPosition());
    std::rotate(place, place + 1, order.end());
    break;
  }
  return order;
}

/// Lets each lane of a vector keep a part of a sum.
static void allowPartialSums(linalg::LinalgOp op) {
  for (auto [total, result] :
       llvm::zip(op.getRegionOutputArgs(),
                 op.getBlock()->getTerminator()->getOperands()))
    if (auto sum = result.getDefiningOp<arith::AddFOp>();
        sum && total.hasOneUse() && *total.user_begin() == sum)
      sum.setFastmath(sum.getFastmath() | arith::FastMathFlags::reassoc);
}

/// How many of the outer loops become one loop of tasks for the threads.
static size_t countTaskLoops(linalg::LinalgOp op, const Nest &nest,
                             ArrayRef<unsigned> order) {
  constexpr int64_t kEnoughTasks = 64;
  SmallVector<utils::IteratorType> kinds = op.getIteratorTypesArray();
  size_t count = 0;
  for (int64_t tasks = 1; count < order.size() && tasks < kEnoughTasks;
       ++count) {
    if (kinds[order[count]] != utils::IteratorType::parallel ||
        (count > 0 && count + 1 == order.size()))
      break;
    tasks *= nest.sizes[order[count]].getConstant().value_or(1);
  }
  return count;
}

static void emitLoops(Emitter &e, linalg::LinalgOp op, bool makesTasks) {
  if (op.getNumReductionLoops() != 0)
    allowPartialSums(op);
  Nest nest(e, op);
  SmallVector<unsigned> order = orderLoops(op, nest);
  auto emitBody = [&] { nest.emitBody(); };
  if (!makesTasks)
    return nest.forEach(order, emitBody);
  auto outer = ArrayRef(order).take_front(countTaskLoops(op, nest, order));
  repeat(e, nest.count(outer), [&](Scalar task) {
    nest.seek(outer, task);
    nest.forEach(ArrayRef(order).drop_front(outer.size()), emitBody);
  });
}

/// LLVM vectorizes no loop that calls the C library.
static void approximateFunctions(func::FuncOp kernel) {
  // Upstream would compute the approximation of a 16-bit float in 16 bits.
  SmallVector<Operation *> ops;
  kernel.walk([&](Operation *op) {
    if (isa<math::ErfOp, math::ExpOp, math::TanhOp>(op) &&
        op->getResult(0).getType().isF32())
      ops.push_back(op);
  });
  if (ops.empty())
    return;
  RewritePatternSet patterns(kernel.getContext());
  populateMathPolynomialApproximationPatterns(patterns,
                                              [](StringRef) { return true; });
  (void)applyOpPatternsGreedily(ops, std::move(patterns),
                                GreedyRewriteConfig().setStrictness(
                                    GreedyRewriteStrictness::ExistingOps));
}

void codegen::lowerKernel(func::FuncOp kernel, const CodegenOptions &options) {
  auto ops = llvm::to_vector(kernel.getOps<linalg::LinalgOp>());
  Emitter e(kernel.getLoc(), kernel.front().getTerminator());
  auto fill = dyn_cast<linalg::FillOp>(*ops.front());
  size_t position = fill && ops.size() > 1;
  std::optional<Product> product = Product::match(ops[position]);
  if (product && product->hasPanels(product->chooseTile(options.cpu)))
    emitTiles(e, *product, product->chooseTile(options.cpu), fill,
              ops.size() > 2 ? ops.back() : nullptr);
  else
    emitLoops(e, ops.front(), options.threads > 1);
  for (linalg::LinalgOp op : ops)
    op.erase();
  removeUnused(kernel);

  if (options.cpu.hasVectorFma)
    approximateFunctions(kernel);
  if (options.threads > 1)
    shareAmongThreads(kernel, options.threads);
}
