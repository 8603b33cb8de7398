//===- CleanUp.cpp - Removes Identity ops and dead code -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Partition/OpenParts.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/Passes.h"

#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_CLEANUPPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

void onnx_ir::removeIdentities(GraphRewriter &rewriter) {
  rewriter.getRoot()->walk([&](Operation *op) {
    auto check = dyn_cast<CheckOp>(op);
    if (check ? CheckOp::alwaysHolds(
                    rewriter.getAnalysis().lookup(check.getCondition()))
              : isa<IdentityOp>(op))
      rewriter.replaceOp(op, op->getOperand(0));
  });
}

void onnx_ir::removeDeadCode(GraphRewriter &rewriter) {
  // Users go before what they use, so one sweep finds all.
  rewriter.getRoot()->walk<WalkOrder::PostOrder, ReverseIterator>(
      [&](Operation *op) {
        if (op != rewriter.getRoot() && rewriter.isDead(op))
          rewriter.eraseOp(op);
      });
}

namespace {
struct CleanUpPass : onnx_ir::impl::CleanUpPassBase<CleanUpPass> {
  void runOnOperation() override {
    OpenParts open(getOperation());
    ShapeAnalysis analysis(&getContext());
    getOperation()->walk([&](func::FuncOp function) {
      if (!mayRewrite(function))
        return;
      GraphRewriter rewriter(function, analysis);
      removeIdentities(rewriter);
      removeDeadCode(rewriter);
    });
  }
};
} // namespace
