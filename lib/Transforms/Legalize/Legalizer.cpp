//===- Legalizer.cpp - Decomposes what a target refuses -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Legalize/Legalizer.h"

#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Dialect/Ops/Call.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Sequence.h"
#include "onnx-ir/Transforms/Refusals.h"
#include "onnx-ir/Transforms/Statistics.h"

using namespace mlir;
using namespace mlir::onnx_ir;

bool onnx_ir::isLegal(const ConversionTarget &target, Operation *op) {
  if (!isa_and_present<OnnxIRDialect>(op->getDialect()))
    return !target.isIllegal(op);
  return isa<ConstantOp, PartOp, YieldOp>(op) || target.isLegal(op);
}

void onnx_ir::inlineCalls(Operation *root, const ConversionTarget &target) {
  IRRewriter rewriter(root->getContext());
  root->walk([&](CallOp call) {
    if (isLegal(target, call))
      return;
    Operation *yield = call.getBody().front().getTerminator();
    rewriter.inlineBlockBefore(yield->getBlock(), call, call.getInputs());
    rewriter.replaceOp(call, yield->getOperands());
    rewriter.eraseOp(yield);
  });
}

//===----------------------------------------------------------------------===//
// Legalizer
//===----------------------------------------------------------------------===//

static RewritePatternSet getControlFlowPatterns(MLIRContext *context) {
  RewritePatternSet patterns(context);
  populateBranchSinking(patterns);
  populateSequenceStacking(patterns);
  return patterns;
}

Legalizer::Legalizer(const ConversionTarget &target,
                     RewritePatternSet &&patterns)
    : target(target),
      controlFlow(getControlFlowPatterns(patterns.getContext())),
      driver(std::move(patterns)) {}

void onnx_ir::nameAfterResult(Operation *op) {
  if (!getNodeName(op->getLoc()).empty() || op->getNumResults() == 0)
    return;
  auto names = llvm::map_to_vector(
      op->getResults(), [](Value result) { return getValueName(result); });
  if (!names.front().empty())
    op->setLoc(getNodeLoc(op->getContext(), names.front(), names));
}

LogicalResult Legalizer::decompose(GraphRewriter &rewriter, Operation *op) {
  // The parts would compute something, though the operator has no meaning.
  if (std::optional<std::string> obstacle = findUnlistedKind(op)) {
    obstacles[op] = std::move(*obstacle);
    return failure();
  }
  std::string reason = "this form of it has no decomposition";
  Location original = op->getLoc();
  nameAfterResult(op);
  StringRef node = getNodeName(op->getLoc()),
            kind = op->getName().stripDialect();
  rewriter.setReasonSink(&reason);
  LogicalResult outcome = driver.apply(rewriter, op);
  rewriter.setReasonSink(nullptr);
  if (failed(outcome)) {
    op->setLoc(original);
    obstacles[op] = std::move(reason);
    return failure();
  }
  addToStatistic("ops decomposed");
  if (!node.empty())
    origins.try_emplace(node, kind);
  return success();
}

void Legalizer::run(GraphRewriter &rewriter) {
  removeIdentities(rewriter);
  removeDeadCode(rewriter);
  liftConstants(rewriter);
  controlFlow.sweep(rewriter, [&](Operation *op) {
    return isa<IfOp>(op) ||
           llvm::any_of(
               op->getRegion(0).getOps<SequenceInsertOp>(),
               [&](Operation *append) { return !isLegal(target, append); });
  });
  rewriter.visitOps(
      [&](Operation *op) { return hasPatternFor(op) && !isLegal(target, op); },
      [&](Operation *op) {
        if (!op->use_empty())
          (void)decompose(rewriter, op);
      });
}

StringRef Legalizer::getObstacle(Operation *op) const {
  auto found = obstacles.find(op);
  return found == obstacles.end() || !hasPatternFor(op) ? StringRef()
                                                        : found->second;
}
