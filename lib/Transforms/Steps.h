//===- Steps.h - The steps that passes are made of --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_STEPS_H
#define ONNX_IR_LIB_TRANSFORMS_STEPS_H

#include "Transforms/Patterns.h"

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

void simplify(GraphRewriter &rewriter, const Disabled &disabled);
/// The part of `simplify` that merges equal constants and ops.
void mergeDuplicates(GraphRewriter &rewriter, const Disabled &disabled);
SmallVector<StringRef> getSimplificationNames();

/// Gives whether it found anything.
bool recompose(GraphRewriter &rewriter, const Disabled &disabled);
SmallVector<StringRef> getRecompositionNames();

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_STEPS_H
