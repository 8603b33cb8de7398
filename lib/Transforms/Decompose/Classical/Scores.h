//===- Scores.h - What the classical predictors share -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_CLASSICAL_SCORES_H
#define ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_CLASSICAL_SCORES_H

#include "onnx-ir/Dialect/Ops/Predictors.h"
#include "onnx-ir/Transforms/Decomposition.h"

namespace mlir::onnx_ir::classical {

/// The features as a matrix of `f32`, or of `f64` if they are. A vector is one
/// row.
Expr getSamples(Expr features);

/// Makes one score for the second of two classes a score for each. The two add
/// up to `total`.
Expr addFirstClass(Expr scores, double total = 0);

/// The outputs of the classifier `op`: the label of each row's first largest
/// vote, and the transformed scores. Refuses scores of another width than the
/// op's.
Outputs classify(Operation *op, Expr votes, ArrayRef<int64_t> labels,
                 Expr scores, PostTransform transform);

/// The output of a regressor. As in ONNX Runtime, only `PROBIT` applies to a
/// single target.
Expr transformTargets(Expr targets, PostTransform transform);

} // namespace mlir::onnx_ir::classical

#endif // ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_CLASSICAL_SCORES_H
