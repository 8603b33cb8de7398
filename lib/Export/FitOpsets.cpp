//===- FitOpsets.cpp - Rewrites ops that an opset cannot say --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/FitOpsets.h"

#include "Export/DowngradeBuilder.h"
#include "Export/Draft.h"
#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Steps.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Shape.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;

/// Stops a downgrade and a decomposition that undo each other.
static constexpr int kMaxDepth = 16;

namespace {
class OpsetFitter {
public:
  OpsetFitter(const TargetOpsets &opsets, ShapeAnalysis &analysis)
      : opsets(opsets), analysis(analysis) {}

  Error fit(Block &block, int depth, Operation *done = nullptr) {
    if (Error error = fitBetween(done, block.getTerminator(), depth))
      return error;
    removeScaffolding(done, block.getTerminator());
    return Error::success();
  }

private:
  Error fitBetween(Operation *before, Operation *after, int depth);
  Error fit(Operation *op, int depth);
  void removeScaffolding(Operation *before, Operation *after);
  bool undoesScaffolding(Operation *op) const;
  bool isConstant(Operation *op) const;
  void replaceByConstants(Operation *op);
  void replace(Operation *op, const Verdict::Downgrade &rewrite);
  LogicalResult decomposeAfter(Operation *&before, Operation *op);
  void erase(Operation *op);

  const TargetOpsets &opsets;
  ShapeAnalysis &analysis;
  /// Made on demand, as most exports decompose nothing.
  std::optional<PatternDriver> decomposer;
};
} // namespace

void OpsetFitter::erase(Operation *op) {
  analysis.forget(op);
  op->erase();
}

void OpsetFitter::replace(Operation *op, const Verdict::Downgrade &rewrite) {
  Operation *before = op->getPrevNode();
  OpBuilder builder(op);
  DowngradeBuilder rewriter(builder, op, analysis);
  SmallVector<Value> values = rewrite(rewriter);

  SmallPtrSet<Operation *, 8> built;
  for (Operation *at = op->getPrevNode(); at != before; at = at->getPrevNode())
    built.insert(at);
  for (auto [result, value] : llvm::zip_equal(op->getResults(), values)) {
    if (!value)
      continue;
    result.replaceAllUsesWith(value);
    Operation *source = value.getDefiningOp();
    if (!built.contains(source))
      continue;
    setValueName(value, getValueName(result));
    // The users' types are stated in terms of the original's.
    if (isa<RankedTensorType>(result.getType()) && !isa<ConstantOp>(source) &&
        value.getType() != result.getType()) {
      value.setType(result.getType());
      analysis.forget(source);
    }
  }
  erase(op);
}

/// A decomposition erases what only `op` used, which `before` may be. So that
/// is found again, by a marker.
LogicalResult OpsetFitter::decomposeAfter(Operation *&before, Operation *op) {
  OpBuilder builder(op);
  Operation *marker =
      GraphBuilder(builder, op->getLoc()).integer(0).getDefiningOp();
  if (!decomposer)
    decomposer.emplace(
        collectPatterns(op->getContext(), populateExportPatterns));
  GraphRewriter rewriter(op->getParentOp(), analysis);
  LogicalResult result = decomposer->apply(rewriter, op);
  before = marker->getPrevNode();
  erase(marker);
  return result;
}

bool OpsetFitter::isConstant(Operation *op) const {
  return !isa<ConstantOp>(op) && isMemoryEffectFree(op) &&
         llvm::all_of(op->getResults(), [&](Value result) {
           return analysis.lookup(result).constant.has_value();
         });
}

void OpsetFitter::replaceByConstants(Operation *op) {
  replace(op, [&](DowngradeBuilder &g) {
    return llvm::map_to_vector(op->getResults(), [&](Value result) {
      return g.constant(*analysis.lookup(result).constant);
    });
  });
}

/// Whether `op` splits the heads that the spelling of another op has joined.
bool OpsetFitter::undoesScaffolding(Operation *op) const {
  auto outer = dyn_cast<ReshapeOp>(op);
  auto inner = outer ? outer.getData().getDefiningOp<ReshapeOp>() : ReshapeOp();
  return inner && getValueName(inner).empty() && inner.getStaticShape() &&
         outer.getStaticShape() && inner.getData().getDefiningOp() &&
         getValueName(inner.getData()).empty() &&
         isa<RankedTensorType>(outer.getType()) &&
         getShape(analysis.lookup(inner.getData()).type) ==
             getShape(outer.getType());
}

/// Upgrades and rewrites compute much that is constant once ranks are known,
/// with ops that the opset may lack. The model has no name for any of it.
void OpsetFitter::removeScaffolding(Operation *before, Operation *after) {
  for (Operation *op = after->getPrevNode(); op != before;) {
    Operation *previous = op->getPrevNode();
    if (undoesScaffolding(op)) {
      Value source = op->getOperand(0).getDefiningOp()->getOperand(0);
      setValueName(source, getValueName(op->getResult(0)));
      op->getResult(0).replaceAllUsesWith(source);
      erase(op);
    } else if (llvm::all_of(op->getResults(), [](Value result) {
                 return getValueName(result).empty();
               })) {
      if (op->use_empty() && isMemoryEffectFree(op))
        erase(op);
      else if (isConstant(op))
        replaceByConstants(op);
    }
    op = previous;
  }
}

/// `before` is null for the start of the block.
Error OpsetFitter::fitBetween(Operation *before, Operation *after, int depth) {
  removeScaffolding(before, after);
  Operation *op = before ? before->getNextNode() : &after->getBlock()->front();
  while (op != after) {
    Operation *next = op->getNextNode();
    if (Error error = fit(op, depth))
      return error;
    op = next;
  }
  return Error::success();
}

Error OpsetFitter::fit(Operation *op, int depth) {
  if (isa<ConstantOp>(op))
    return Error::success();
  NodePlan node;
  Verdict verdict = planNode(op, opsets, analysis, node);
  if (verdict.isFit()) {
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (Error error = fit(block, depth))
          return error;
    return Error::success();
  }
  if (isConstant(op)) {
    replaceByConstants(op);
    return Error::success();
  }
  if (depth == kMaxDepth)
    return makeObstacle(op, verdict);

  Location loc = op->getLoc();
  std::string subject = describeNode(op);
  Operation *before = op->getPrevNode();
  Operation *after = op->getNextNode();
  if (verdict.rewrite)
    replace(op, verdict.rewrite);
  else if (failed(decomposeAfter(before, op)))
    return makeObstacle(op, verdict);

  // The user knows only the node that the model has.
  return handleErrors(
      fitBetween(before, after, depth + 1), [&](const Obstacle &inner) {
        std::string reason = verdict.refusal.empty()
                                 ? "it has to be rewritten, but " + inner.reason
                                 : verdict.refusal;
        return llvm::make_error<Obstacle>(loc, subject, inner.domain, reason);
      });
}

Error onnx_ir::fitOpsets(Block &block, const TargetOpsets &opsets,
                         ShapeAnalysis &analysis, Operation *done) {
  return OpsetFitter(opsets, analysis).fit(block, 0, done);
}
