//===- Steps.h - The steps that passes are made of --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_STEPS_H
#define ONNX_IR_LIB_TRANSFORMS_STEPS_H

#include "onnx-ir/Transforms/Patterns.h"

namespace mlir::onnx_ir {

/// What one run of a pass may fold.
class FoldLimits {
public:
  explicit FoldLimits(uint64_t cap) : cap(cap) {}

  /// The bytes by which folding one op may grow the model.
  uint64_t getCap() const { return cap; }
  /// Renews the allowance, unless the function is that of the last call.
  void enterFunction(GraphRewriter &rewriter);
  /// The bytes of results that may still be computed for that function.
  uint64_t getAllowance() const { return allowance; }
  void spend(uint64_t bytes) { allowance -= bytes; }

private:
  uint64_t cap;
  Operation *function = nullptr;
  uint64_t allowance = 0;
};

void removeIdentities(GraphRewriter &rewriter);
void removeDeadCode(GraphRewriter &rewriter);
void foldConstants(GraphRewriter &rewriter, FoldLimits &limits);
void liftConstants(GraphRewriter &rewriter);

/// Gives the patterns that `populate` adds.
inline RewritePatternSet
collectPatterns(MLIRContext *context,
                function_ref<void(RewritePatternSet &)> populate) {
  RewritePatternSet patterns(context);
  populate(patterns);
  return patterns;
}

/// One sweep of the simplifications, but for those that are `disabled`.
class Simplifier {
public:
  Simplifier(RewritePatternSet &&patterns, ArrayRef<std::string> disabled)
      : driver(std::move(patterns), disabled), disabled(disabled) {}

  /// The names of those that look at the whole graph, and are no patterns.
  static ArrayRef<StringLiteral> getStepNames();

  void run(GraphRewriter &rewriter);
  /// The part of `run` that merges equal constants and ops.
  void mergeDuplicates(GraphRewriter &rewriter);

private:
  PatternDriver driver;
  ArrayRef<std::string> disabled;
};

/// Checks a pass's `disable` option, and reports a name that is neither a
/// pattern's nor a step's.
LogicalResult verifyDisabled(Location loc, ArrayRef<std::string> disabled,
                             ArrayRef<RewritePatternSet *> patterns,
                             ArrayRef<StringLiteral> steps = {});

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_STEPS_H
