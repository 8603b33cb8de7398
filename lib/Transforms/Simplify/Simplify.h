//===- Simplify.h - The parts of --onnx-simplify ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_SIMPLIFY_SIMPLIFY_H
#define ONNX_IR_LIB_TRANSFORMS_SIMPLIFY_SIMPLIFY_H

#include "Transforms/Patterns.h"

namespace mlir::onnx_ir {

void addControlFlowSimplifications(Patterns &patterns);
void addElementwiseSimplifications(Patterns &patterns);
void addFusions(Patterns &patterns);
void addLayoutSimplifications(Patterns &patterns);
void addReshapeSimplifications(Patterns &patterns);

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

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_SIMPLIFY_SIMPLIFY_H
