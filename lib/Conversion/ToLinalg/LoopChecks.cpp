//===- LoopChecks.cpp - Takes checks out of loops -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/LoopChecks.h"

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

/// Reads the sizes of each tensor that keeps its buffer from its first value.
static void readFirstSizes(LoopLikeOpInterface loop, ValueRange carried) {
  for (auto [first, argument, next] :
       llvm::zip_equal(loop.getInits(), carried, loop.getYieldedValues())) {
    auto copy = next.getDefiningOp<linalg::CopyOp>();
    if ((copy ? copy.getOutputs().front() : next) == argument)
      argument.replaceUsesWithIf(first, [](OpOperand &use) {
        return isa<tensor::DimOp>(use.getOwner());
      });
  }
}

/// Whether `op` gives one number in all trips, and is safe before any check.
static bool isInvariant(Operation &op, LoopLikeOpInterface loop) {
  auto isOutside = [&](Value value) {
    return loop.isDefinedOutsideOfLoop(value);
  };
  return op.getNumResults() == 1 && op.getResult(0).getType().isIntOrIndex() &&
         op.getNumRegions() == 0 && !isa<tensor::ExtractOp>(op) &&
         isPure(&op) && llvm::all_of(op.getOperands(), isOutside);
}

static Scalar runsAtAll(Emitter &e, scf::ForOp loop) {
  return Scalar(e, loop.getLowerBound()) < Scalar(e, loop.getUpperBound());
}

static Scalar runsAtAll(Emitter &e, scf::WhileOp loop) {
  IRMapping first;
  first.map(loop.getBeforeArguments(), loop.getInits());
  for (Operation &op : loop.getBeforeBody()->without_terminator())
    e.clone(op, first);
  return {e, first.lookupOrDefault(loop.getConditionOp().getCondition())};
}

template <typename LoopOpT>
static void hoistFrom(LoopOpT loop, Block &body, ValueRange carried) {
  if (body.getOps<cf::AssertOp>().empty())
    return;
  readFirstSizes(loop, carried);
  Emitter e(loop.getLoc(), loop);
  Scalar isSkipped = !runsAtAll(e, loop);
  for (Operation &op : llvm::make_early_inc_range(body)) {
    auto check = dyn_cast<cf::AssertOp>(op);
    if (check && loop.isDefinedOutsideOfLoop(check.getArg())) {
      e.setLoc(check.getLoc());
      e.require(isSkipped | Scalar(e, check.getArg()), check.getMsg());
      check.erase();
    } else if (isInvariant(op, loop)) {
      op.moveBefore(loop);
    }
  }
}

void to_linalg::hoistLoopChecks(func::FuncOp function) {
  // An inner loop comes first, so that its checks can leave the outer one too.
  function.walk([](Operation *op) {
    if (auto counted = dyn_cast<scf::ForOp>(op))
      hoistFrom(counted, *counted.getBody(), counted.getRegionIterArgs());
    else if (auto loop = dyn_cast<scf::WhileOp>(op))
      hoistFrom(loop, *loop.getAfterBody(), loop.getAfterArguments());
  });
}
