//===- Prepare.cpp - The steps before any lowering ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/Common/Prepare.h"

#include "Conversion/Common/InnerValues.h"
#include "Dialect/Records.h"
#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Dialect/Ops/Call.h"

using namespace mlir;
using namespace mlir::onnx_ir;

void onnx_ir::inlineCalls(Operation *root) {
  IRRewriter rewriter(root->getContext());
  root->walk([&](CallOp call) {
    Operation *yield = call.getBody().front().getTerminator();
    rewriter.inlineBlockBefore(yield->getBlock(), call, call.getInputs());
    rewriter.replaceOp(call, yield->getOperands());
    rewriter.eraseOp(yield);
  });
}

/// A lowering needs every rank, and holds each run to those that it was given.
static void adoptDeclaredRanks(GraphRewriter &rewriter) {
  Operation *function = rewriter.getRoot();
  if (!function->hasAttr(attr::kUnprovenTypes))
    return;
  for (Operation &op : function->getRegion(0).front()) {
    for (Value result : op.getResults()) {
      auto declared = dyn_cast<RankedTensorType>(getTypeOnTrust(result));
      if (!declared || declared == result.getType())
        continue;
      Type ranked =
          getTensorType(Shape(declared.getRank()), declared.getElementType());
      rewriter.modifyOpInPlace(&op, [&] { result.setType(ranked); });
      llvm::consumeError(rewriter.getAnalysis().inferOp(&op));
    }
  }
  function->removeAttr(attr::kUnprovenTypes);
}

LogicalResult
onnx_ir::prepareLowering(Operation *root, const Disabled &kept,
                         function_ref<void(GraphRewriter &)> alsoDo) {
  Patterns toRankedTensors;
  addSequenceRemovals(toRankedTensors);
  addBranchSinking(toRankedTensors);
  auto round = [&](GraphRewriter &rewriter) {
    adoptDeclaredRanks(rewriter);
    // The other ops are yet to be inferred with those ranks.
    if (rewriter.hasChanged())
      return;
    removeIdentities(rewriter);
    removeDeadCode(rewriter);
    liftConstants(rewriter);
    toRankedTensors.applyToAll(rewriter, kept);
    decomposeAll(rewriter, kept);
    if (alsoDo)
      alsoDo(rewriter);
  };
  return rewriteFunctions(root, {}, /*untilStable=*/true, round);
}
