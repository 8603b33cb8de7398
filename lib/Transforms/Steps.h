//===- Steps.h - The steps that passes are made of --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_STEPS_H
#define ONNX_IR_LIB_TRANSFORMS_STEPS_H

#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::onnx_ir {

/// Changes a function, and keeps its analysis up to date.
class GraphRewriter : public IRRewriter, RewriterBase::Listener {
public:
  GraphRewriter(func::FuncOp function, ShapeAnalysis &analysis);
  GraphRewriter(const GraphRewriter &) = delete;
  /// Brings the function's signature up to date.
  ~GraphRewriter() override;

  func::FuncOp getFunction() const { return function; }
  ShapeAnalysis &getAnalysis() const { return analysis; }

  /// Erases `op` if it is dead, and then what only it used.
  void eraseIfDead(Operation *op);

  /// Whether anything was changed since the last call.
  bool takeChanged() { return std::exchange(changed, false); }

private:
  void notifyOperationInserted(Operation *op, InsertPoint previous) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationErased(Operation *op) override;

  func::FuncOp function;
  ShapeAnalysis &analysis;
  bool changed = false;
};

/// A Gradient op refers to values by name, and differentiates the ops between
/// them. So a function that holds one must stay as it is.
bool mayRewrite(func::FuncOp function);

/// Infers each function in `root`, and lets `step` rewrite it, if it may.
LogicalResult rewriteFunctions(Operation *root, const InferenceOptions &options,
                               function_ref<void(GraphRewriter &)> step);

void foldConstants(GraphRewriter &rewriter, uint64_t cap);
void liftConstants(GraphRewriter &rewriter);
void removeIdentities(GraphRewriter &rewriter);
void removeDeadCode(GraphRewriter &rewriter);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_STEPS_H
