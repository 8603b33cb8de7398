//===- GraphRewriter.h - Changes an inferred graph --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_GRAPHREWRITER_H
#define ONNX_IR_LIB_TRANSFORMS_GRAPHREWRITER_H

#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::onnx_ir {

/// Changes IR, and keeps its analysis up to date.
///
/// Upstream's pattern drivers do not serve here: they drop the names of the
/// constants that they move, and want a replacement to have an identical type.
class GraphRewriter : public IRRewriter, RewriterBase::Listener {
public:
  GraphRewriter(Operation *root, ShapeAnalysis &analysis);
  GraphRewriter(const GraphRewriter &) = delete;

  Operation *getRoot() const { return root; }
  ShapeAnalysis &getAnalysis() const { return analysis; }

  /// Whether `op` has no use and no effect, and is no weight that is to stay.
  bool isDead(Operation *op) const;
  /// Erases `op` if it is dead, and then what only it used.
  void eraseIfDead(Operation *op);
  /// Erases `op`, whose results have no uses, and then what only it used.
  void eraseWithInputs(Operation *op);

  /// Calls `attempt`, and erases the ops that it built if it fails. It must
  /// then have changed nothing else.
  LogicalResult attempt(function_ref<LogicalResult()> attempt);
  /// Whether the current attempt built `op`.
  bool isNew(Operation *op) const { return newOps.contains(op); }

  /// The regions of `op` that may be rewritten. The body of a kept function may
  /// not, since all of its calls are to be written as one function again.
  static MutableArrayRef<Region> getOpenRegions(Operation *op);
  /// Visits each op of the open regions in order, after those nested in it. A
  /// visit may erase its op and earlier ones.
  void walkOps(function_ref<void(Operation *)> visit);
  /// Likewise for the ops that are wanted, but a visit may erase any op, and
  /// the ops that it built follow.
  void visitOps(function_ref<bool(Operation *)> isWanted,
                function_ref<void(Operation *)> visit);

  /// Adds the relations of one yield to another's, when `visitOps` ends. An
  /// attribute for each addition would take quadratic memory.
  void passOnRelations(Operation *from, Operation *to);

  bool hasChanged() const { return changed; }
  /// The resources of the constants that were built.
  ArrayRef<DenseResourceElementsHandle> getNewResources() const {
    return newResources;
  }

private:
  void notifyOperationInserted(Operation *op, InsertPoint previous) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationErased(Operation *op) override;

  Operation *root;
  ShapeAnalysis &analysis;
  bool changed = false;
  llvm::SmallSetVector<Operation *, 8> newOps;
  DenseSet<Operation *> pending;
  SmallVector<DenseResourceElementsHandle> newResources;
  DenseMap<Operation *, SmallVector<DimRelation, 0>> passedRelations;
};

/// A Gradient op refers to values by name, and differentiates the ops between
/// them. So a function that holds one must stay as it is. So must one with ops
/// that inference does not reach: in a second block, or inside a foreign op.
bool mayRewrite(func::FuncOp function);

/// Calls `visit` for each function in `root` that has a body, until one fails.
LogicalResult visitFunctions(Operation *root,
                             function_ref<LogicalResult(func::FuncOp)> visit);

/// Infers each function in `root`, and lets `step` rewrite it if it may. With
/// `untilStable` both are repeated while the step changes something.
LogicalResult rewriteFunctions(Operation *root, const InferenceOptions &options,
                               bool untilStable,
                               function_ref<void(GraphRewriter &)> step);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_GRAPHREWRITER_H
