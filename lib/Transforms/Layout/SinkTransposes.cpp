//===- SinkTransposes.cpp - Moves Transposes down -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Layout/Permute.h"
#include "onnx-ir/Dialect/Ops/Image.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Shape.h"
#include "onnx-ir/Transforms/Layout.h"
#include "onnx-ir/Transforms/Patterns.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
/// The ops after a Transpose that can all come before it. They move together,
/// since a step by one op may add a Transpose that the next takes away again.
class Passage {
public:
  Passage(TransposeOp start, const ShapeAnalysis &analysis);

  /// Each comes after those that it reads.
  ArrayRef<Operation *> getOps() const { return ops.getArrayRef(); }
  bool addsTransposes() const;

private:
  bool isTransposed(Value value) const;
  bool canPass(Operation *op) const;
  bool isNeededAsItIs(Value value) const;

  ArrayRef<int64_t> perm;
  const ShapeAnalysis &analysis;
  SetVector<Operation *> ops;
  /// The results of `ops` that keep the rank.
  DenseSet<Value> results;
};
} // namespace

Passage::Passage(TransposeOp start, const ShapeAnalysis &analysis)
    : perm(*start.getPerm()), analysis(analysis) {
  SmallVector<Value> worklist = {start};
  while (!worklist.empty()) {
    for (Operation *user : worklist.pop_back_val().getUsers()) {
      if (user->getBlock() != start->getBlock() || ops.contains(user) ||
          !canPass(user))
        continue;
      ops.insert(user);
      if (getResultPermutation(user, perm).size() != perm.size())
        continue;
      results.insert_range(user->getResults());
      llvm::append_range(worklist, user->getResults());
    }
  }
}

bool Passage::isTransposed(Value value) const {
  auto transpose = value.getDefiningOp<TransposeOp>();
  return results.contains(value) || (transpose && transpose.getPerm() == perm);
}

bool Passage::canPass(Operation *op) const {
  OperandRange laidOut = getLaidOutOperands(op);
  // Runtimes resize in few layouts.
  if (laidOut.empty() || op->use_empty() || isa<ResizeOp>(op) ||
      analysis.isContradictory(op))
    return false;
  auto isFree = [&](Value operand) {
    ArrayRef<int64_t> shape =
        cast<RankedTensorType>(operand.getType()).getShape();
    bool isVector =
        llvm::count_if(shape, [](int64_t size) { return size != 1; }) <= 1;
    return shape.size() <= perm.size() && (isTransposed(operand) || isVector ||
                                           analysis.lookup(operand).constant);
  };
  auto comesTransposed = [&](Value operand) { return isTransposed(operand); };
  return llvm::all_of(laidOut, isFree) &&
         llvm::any_of(laidOut, comesTransposed) &&
         llvm::none_of(op->getOperands().drop_front(laidOut.size()),
                       comesTransposed);
}

/// Whether a Transpose would have to stay for it. Another Transpose merges.
bool Passage::isNeededAsItIs(Value value) const {
  return llvm::any_of(value.getUsers(), [&](Operation *user) {
    return !ops.contains(user) && !isa<TransposeOp>(user);
  });
}

bool Passage::addsTransposes() const {
  DenseSet<Value> freed;
  size_t added = 0;
  for (Operation *op : ops) {
    for (Value operand : getLaidOutOperands(op))
      if (isTransposed(operand) && !results.contains(operand) &&
          !isNeededAsItIs(operand))
        freed.insert(operand);
    if (!llvm::is_sorted(getResultPermutation(op, perm)))
      added += llvm::count_if(op->getResults(), [&](Value result) {
        return isNeededAsItIs(result);
      });
  }
  return added > freed.size();
}

static LogicalResult sinkTranspose(TransposeOp op, Replacement &r) {
  if (!op.getPerm() || llvm::is_sorted(*op.getPerm()))
    return r.refuse("it is not known to move an axis");
  ArrayRef<int64_t> perm = *op.getPerm();
  ShapeAnalysis &analysis = r.rewriter.getAnalysis();
  Passage passage(op, analysis);
  if (passage.getOps().empty())
    return r.refuse("each op that reads it needs this layout");
  if (passage.addsTransposes())
    return r.refuse("more Transposes would be needed further on");
  for (Operation *next : passage.getOps()) {
    analysis.withInference(next, [&](Inference &in) {
      Replacement step(r.rewriter, next, in);
      (void)computeBeforeTranspose(next, perm, step);
    });
  }
  return success();
}

void onnx_ir::populateSinkTransposesPatterns(RewritePatternSet &patterns) {
  addPattern(patterns, "sink-transpose", sinkTranspose)
      .addDebugLabels(kBlindToSizes);
  addPattern(patterns, "sink-transpose", reshapeBeforeTranspose);
}
