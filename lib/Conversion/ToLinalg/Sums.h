//===- Sums.h - Sums that stay accurate -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_SUMS_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_SUMS_H

#include "Conversion/ToLinalg/Axis.h"

namespace mlir::onnx_ir::to_linalg {

/// Whether one running sum of `count` terms of `type` is accurate enough. Once
/// such a sum is large, it drops most digits of each further term.
bool isShortSum(Scalar count, Type type);

/// Sums `axes` away, in the compute type. The axes are in rising order.
Tensor sum(Emitter &e, const Tensor &tensor, ArrayRef<int64_t> axes);

/// Takes the indices of a sum, and the number of one of its terms.
using Term = function_ref<Scalar(ArrayRef<Scalar>, Scalar)>;

/// A tensor of sums of `count` terms each, which are floats of `type`.
Tensor sumTerms(Emitter &e, ArrayRef<Scalar> sizes, Type type, Scalar count,
                Term term);

/// The sums of all prefixes along `axis`, or of all suffixes.
Tensor sumPrefixes(Emitter &e, const Tensor &terms, Axis axis,
                   bool isReversed = false);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_SUMS_H
