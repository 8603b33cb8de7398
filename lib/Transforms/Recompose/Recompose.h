//===- Recompose.h - The parts of --onnx-recompose --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_RECOMPOSE_RECOMPOSE_H
#define ONNX_IR_LIB_TRANSFORMS_RECOMPOSE_RECOMPOSE_H

#include "onnx-ir/Transforms/Patterns.h"

namespace mlir::onnx_ir {

void populateAttentionRecompositions(RewritePatternSet &patterns);
void populateAttentionInputRecompositions(RewritePatternSet &patterns);
void populateGateRecompositions(RewritePatternSet &patterns);
void populateGeluRecompositions(RewritePatternSet &patterns);
void populateGroupNormRecompositions(RewritePatternSet &patterns);
void populateMaskRecompositions(RewritePatternSet &patterns);
void populateNormalizationRecompositions(RewritePatternSet &patterns);
void populateRotaryRecompositions(RewritePatternSet &patterns);

/// Gives the op that makes `value` one of the flags in `Hints.h`.
inline void hintIf(bool holds, Value value, StringRef flag) {
  if (holds)
    value.getDefiningOp()->setDiscardableAttr(
        flag, UnitAttr::get(value.getContext()));
}

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_RECOMPOSE_RECOMPOSE_H
