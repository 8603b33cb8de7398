//===- Prepare.cpp - The steps before any lowering ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/Common/Prepare.h"

#include "Conversion/Common/InnerValues.h"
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

LogicalResult
onnx_ir::prepareLowering(Operation *root, const Disabled &kept,
                         function_ref<void(GraphRewriter &)> alsoDo) {
  Patterns toRankedTensors;
  addSequenceRemovals(toRankedTensors);
  addBranchSinking(toRankedTensors);
  auto round = [&](GraphRewriter &rewriter) {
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
