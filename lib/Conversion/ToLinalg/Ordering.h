//===- Ordering.h - Extremes and sorting ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_ORDERING_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_ORDERING_H

#include "Conversion/ToLinalg/Axis.h"

namespace mlir::onnx_ir::to_linalg {

/// The value of `type` that loses to all others in a search for the largest, or
/// for the smallest.
Scalar getWorst(Emitter &e, Type type, bool wantsLargest);

/// `lhs < rhs` in an order where all NaNs are equal, and above all numbers.
Scalar isBelow(Scalar lhs, Scalar rhs);

/// Whether the item at the first indices belongs strictly before the second.
using Precedes = function_ref<Scalar(ArrayRef<Scalar>, ArrayRef<Scalar>)>;

/// Sorts each lane of items along `axis`, and keeps equal ones in their order.
/// Gives, as `i64`, where the first `count` of each lane come from.
///
/// It is a merge sort whose passes are parallel: each place finds its item by
/// bisection. That takes O(n log n + n log^2 count) steps.
Tensor sortPositions(Emitter &e, ArrayRef<Scalar> sizes, Axis axis,
                     Scalar count, Precedes precedes);

/// The first position in `[begin, end)` where `holds`, and else `end`. Once it
/// holds, it must hold to the end.
Scalar bisect(Emitter &e, Scalar begin, Scalar end,
              function_ref<Scalar(Scalar)> holds);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_ORDERING_H
