//===- GraphRewriter.h - Changes an inferred graph --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TRANSFORMS_GRAPHREWRITER_H
#define ONNX_IR_TRANSFORMS_GRAPHREWRITER_H

#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"

#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::onnx_ir {

/// The `PatternRewriter` of this project's drivers. It keeps the analysis up to
/// date, gives a replacement the name of what it replaces, and can take back
/// what a failed pattern has built.
class GraphRewriter : public PatternRewriter, RewriterBase::ForwardingListener {
public:
  /// `outer` hears of each change too.
  GraphRewriter(Operation *root, ShapeAnalysis &analysis,
                OpBuilder::Listener *outer = nullptr);
  ~GraphRewriter() override;

  using PatternRewriter::notifyMatchFailure;

  Operation *getRoot() const { return root; }
  ShapeAnalysis &getAnalysis() const { return analysis; }

  /// Whether `op` has no use and no effect, and is no weight that is to stay.
  bool isDead(Operation *op) const;
  /// Erases `op` if it is dead, and then what only it used.
  void eraseIfDead(Operation *op);
  /// Erases `op`, whose results have no uses, and then what only it used.
  void eraseWithInputs(Operation *op);

  /// Brackets an attempt at a change. If it fails, the ops that it built are
  /// erased, and it must have changed nothing else. One that does not infer its
  /// own ops has them inferred once it succeeds.
  void beginAttempt(bool infersItsOps = true);
  LogicalResult endAttempt(LogicalResult outcome);
  /// Whether the current attempt built `op`.
  bool isNew(Operation *op) const { return newOps.contains(op); }
  /// Has the reason of each failed match written to `reason`, until it is null.
  void setReasonSink(std::string *reason) { reasonSink = reason; }

  /// Gives a new value the name of the result that it replaces. The old type
  /// fills what inference leaves open of the new one.
  void inherit(Value result, Value replacement);

  /// The regions of `op` that may be rewritten. The body of a kept function may
  /// not, since all of its calls are to be written as one function again.
  static MutableArrayRef<Region> getOpenRegions(Operation *op);
  /// Visits each op of the open regions in order, after those nested in it. A
  /// visit may erase its op and earlier ones.
  void walkOps(function_ref<void(Operation *)> visit);
  /// Likewise for the ops that are wanted, but a visit may erase any op, and
  /// the ops that it built follow. It warns and stops if that does not end.
  void visitOps(function_ref<bool(Operation *)> isWanted,
                function_ref<void(Operation *)> visit);

  /// Adds the relations of one yield to another's, when `visitOps` ends at the
  /// latest. An attribute for each addition would take quadratic memory.
  void passOnRelations(Operation *from, Operation *to);

  bool hasChanged() const { return changed; }
  /// Whether `visitOps` has had to stop.
  bool hasReachedCap() const { return reachedCap; }
  /// The resources of the constants that were built.
  ArrayRef<DenseResourceElementsHandle> getNewResources() const {
    return newResources;
  }

private:
  void notifyOperationInserted(Operation *op, InsertPoint previous) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationReplaced(Operation *op, Operation *newOp) override;
  void notifyOperationReplaced(Operation *op, ValueRange values) override;
  void notifyOperationErased(Operation *op) override;
  void notifyMatchFailure(Location loc,
                          function_ref<void(Diagnostic &)> explain) override;
  void writePassedRelations();

  Operation *root;
  ShapeAnalysis &analysis;
  bool changed = false, changedBeforeAttempt = false, reachedCap = false;
  bool attemptInfers = true;
  std::string *reasonSink = nullptr;
  llvm::SmallSetVector<Operation *, 8> newOps, modifiedOps;
  DenseSet<Operation *> pending;
  SmallVector<DenseResourceElementsHandle> newResources;
  DenseMap<Operation *, SmallVector<DimRelation, 0>> passedRelations;
};

/// A Gradient op refers to values by name, and differentiates the ops between
/// them. So a function that holds one must stay as it is. So must one with ops
/// that inference does not reach: in a second block, or inside a foreign op.
bool mayRewrite(func::FuncOp function);

/// Records that `function` was rewritten, and brings its signature up to date.
void noteRewritten(func::FuncOp function);

/// Calls `visit` for each function in `root` that has a body, until one fails.
LogicalResult visitFunctions(Operation *root,
                             function_ref<LogicalResult(func::FuncOp)> visit);

/// Infers each function in `root`, and lets `step` rewrite it if it may. With
/// `untilStable` both are repeated while the step changes something, and a
/// warning says if that does not end.
LogicalResult rewriteFunctions(Operation *root, const InferenceOptions &options,
                               bool untilStable,
                               function_ref<void(GraphRewriter &)> step);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TRANSFORMS_GRAPHREWRITER_H
