//===- Scores.h - What classical models share -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_SCORES_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_SCORES_H

#include "onnx-ir/Conversion/ToLinalg/Lowering.h"
#include "onnx-ir/Dialect/Ops/Predictors.h"

namespace mlir::onnx_ir::to_linalg {

/// The features as a matrix of `f32`, or of `f64` if they are. A vector is one
/// row.
Tensor getSamples(Lowering &l, Value features);

/// Makes one score for the second of two classes a score for each. The two add
/// up to `total`.
Tensor addFirstClass(Emitter &e, const Tensor &scores, int64_t total = 0);

Tensor transformScores(Emitter &e, const Tensor &scores,
                       PostTransform transform);

/// The same for a regressor. As in ONNX Runtime, only `PROBIT` applies to a
/// single target.
Tensor transformTargets(Emitter &e, const Tensor &targets,
                        PostTransform transform);

/// The label of each row's first largest score.
Tensor pickLabels(Emitter &e, const Tensor &scores, ArrayRef<int64_t> labels);

/// Refuses a matrix of another width than `result` has.
LogicalResult setScores(Lowering &l, Value result, const Tensor &scores);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_SCORES_H
