//===- Patterns.h - Patterns, and how to apply them -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TRANSFORMS_PATTERNS_H
#define ONNX_IR_TRANSFORMS_PATTERNS_H

#include "onnx-ir/Transforms/Replacement.h"

#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "mlir/Rewrite/PatternApplicator.h"

namespace mlir::onnx_ir {

//===----------------------------------------------------------------------===//
// The project's patterns
//===----------------------------------------------------------------------===//

/// Those of `--onnx-simplify` that look at one op.
void populateSimplifyPatterns(RewritePatternSet &patterns);
/// Those of `--onnx-recompose`.
void populateRecomposePatterns(RewritePatternSet &patterns);
/// Those of `--onnx-decompose`, which write composite operators as simpler
/// ones. Each has the name of its operator.
void populateDecomposePatterns(RewritePatternSet &patterns);
/// Those, and all others that lead toward the core. They are for `legalize`,
/// which applies them only to what a target refuses.
void populateLegalizePatterns(RewritePatternSet &patterns);

//===----------------------------------------------------------------------===//
// Writing a pattern
//===----------------------------------------------------------------------===//

/// The debug label of a pattern that gives the same results whether or not the
/// formulas in the types are true. Any other marks the function as one that
/// relies on sizes, and its export then checks them.
inline constexpr StringLiteral kBlindToSizes = "blind-to-sizes";

using PatternFunction =
    std::function<LogicalResult(Operation *, Replacement &)>;

/// Adds a function as the pattern `name` for the op `opName`. Several may share
/// a name, which must outlive them. They are tried in the order of adding.
RewritePattern &addPattern(RewritePatternSet &patterns, StringRef name,
                           StringRef opName, PatternFunction function);

/// The same for the op that the function takes.
template <typename OpT>
RewritePattern &addPattern(RewritePatternSet &patterns, StringRef name,
                           LogicalResult (*function)(OpT, Replacement &)) {
  return addPattern(patterns, name, OpT::getOperationName(),
                    [function](Operation *op, Replacement &r) {
                      return function(cast<OpT>(op), r);
                    });
}

/// The same for several ops.
template <typename... OpTs>
void addPattern(RewritePatternSet &patterns, StringRef name,
                LogicalResult (*function)(Operation *, Replacement &)) {
  (addPattern(patterns, name, OpTs::getOperationName(), function), ...);
}

//===----------------------------------------------------------------------===//
// Applying patterns
//===----------------------------------------------------------------------===//

/// Has `--onnx-pipeline` apply more patterns in this context, whenever its own
/// steps find nothing left to do. Call it before any pass runs.
void extendPipeline(MLIRContext *context,
                    std::function<void(RewritePatternSet &)> populate);

/// Infers each function in `root` and applies `patterns`, until none matches.
LogicalResult applyPatterns(Operation *root, RewritePatternSet &&patterns,
                            const InferenceOptions &options = {});

/// Applies patterns through a `GraphRewriter`, as one step of a pass.
///
/// Upstream's drivers run these patterns too. But there a pattern knows only
/// what the types say, and constants lose their names.
class PatternDriver {
public:
  /// Leaves out the patterns whose names are `disabled`.
  explicit PatternDriver(RewritePatternSet &&patterns,
                         ArrayRef<std::string> disabled = {});

  bool hasPatternFor(OperationName name) const;

  /// Applies the first pattern that matches `op`.
  LogicalResult apply(GraphRewriter &rewriter, Operation *op);
  /// Sweeps the graph once, and the ops that patterns build, but skips those
  /// that `isWanted` declines. Gives whether any pattern matched.
  bool sweep(GraphRewriter &rewriter,
             function_ref<bool(Operation *)> isWanted = {});

private:
  FrozenRewritePatternSet patterns;
  PatternApplicator applicator;
};

/// Marks the function around `op` as one whose results rest on its formulas.
void noteRelianceOnSizes(Operation *op);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TRANSFORMS_PATTERNS_H
