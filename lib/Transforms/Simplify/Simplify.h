//===- Simplify.h - The parts of --onnx-simplify ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_SIMPLIFY_SIMPLIFY_H
#define ONNX_IR_LIB_TRANSFORMS_SIMPLIFY_SIMPLIFY_H

#include "onnx-ir/Transforms/Patterns.h"

namespace mlir::onnx_ir {

void populateBroadcastSimplifications(RewritePatternSet &patterns);
void populateControlFlowSimplifications(RewritePatternSet &patterns);
void populateElementwiseSimplifications(RewritePatternSet &patterns);
void populateFusions(RewritePatternSet &patterns);
void populateGatherSimplifications(RewritePatternSet &patterns);
void populateLayoutSimplifications(RewritePatternSet &patterns);
void populateReshapeSimplifications(RewritePatternSet &patterns);

/// Computes each size once, from the inputs' sizes.
void rebuildSizes(GraphRewriter &rewriter);

/// Merges equal ops that are no constants, and equal constants.
void mergeEqualOps(GraphRewriter &rewriter);
void mergeEqualConstants(GraphRewriter &rewriter);

/// Whether two tensors have the same sizes in every run.
inline bool haveSameShape(Inference &in, Value lhs, Value rhs) {
  std::optional<Shape> shape = in.shape(lhs);
  return shape && shape == in.shape(rhs);
}

/// The op that makes `value`, if it may be merged into the matched op: it has
/// no other use, and would not move into a loop.
template <typename OpT>
OpT getSoleProducer(Replacement &r, Value value) {
  auto op = value.getDefiningOp<OpT>();
  bool isSole = op && value.hasOneUse() &&
                op->getBlock() == value.user_begin()->getBlock();
  return isSole && !r.rewriter.getAnalysis().isContradictory(op) ? op : OpT();
}

/// Replaces an op of one result by `kept`, unless their shapes may differ.
inline LogicalResult keepOnly(Operation *op, Replacement &r, Value kept) {
  return haveSameShape(r.in, kept, op->getResult(0))
             ? r.replaceWith(kept)
             : r.refuse("the result may have another shape");
}

/// For an op that can only reshape, repeat or cut, and so does nothing where
/// the shape stays.
inline LogicalResult dropIfSameShape(Operation *op, Replacement &r) {
  return op->getNumResults() == 1 ? keepOnly(op, r, op->getOperand(0))
                                  : r.refuse("it has several results");
}

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_SIMPLIFY_SIMPLIFY_H
