//===- Movement.h - For the rules that move elements ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_MOVEMENT_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_MOVEMENT_H

#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

namespace mlir::onnx_ir::to_linalg {

/// More elements than any machine holds. A sum of a few such cannot overflow.
inline constexpr int64_t kMaxCount = int64_t{1} << 56;

/// The rank of an operand or a result.
int64_t rankOf(Value value);

/// The sizes of `result`, if they follow from those of the model's tensors.
/// Otherwise the rule must compute them from parameters that may hold anything.
std::optional<Scalars> findStatedSizes(Lowering &l, Value result);

/// Checks sizes that come from data: no product of them overflows, and none is
/// negative.
void requireValidSizes(Emitter &e, ArrayRef<Scalar> sizes);

/// Checks that `tensor` has `sizes`, and gives it those.
Tensor requireSizes(Emitter &e, const Tensor &tensor, ArrayRef<Scalar> sizes,
                    const Twine &message);

/// Counts from the front an index that may count from the back, and brings it
/// into range unless `size` is 0.
Scalar confineIndex(Emitter &e, Scalar index, Scalar size);

/// The same, with a check that it was in range.
Scalar resolveIndex(Emitter &e, Scalar index, Scalar size,
                    StringRef what = "an index");

/// The entries of a list that must have `count`. Its type need not say so.
Scalars readList(Lowering &l, Parameter list, int64_t count);

/// `count` distinct axes, counted from the front: by default the first ones.
Scalars readAxes(Lowering &l, Parameter axes, int64_t count, int64_t rank);

/// The one of `values` that is listed for `axis`, or else `otherwise`.
Scalar findForAxis(int64_t axis, ArrayRef<Scalar> axes, ArrayRef<Scalar> values,
                   Scalar otherwise);

/// Keeps `size` positions of one axis.
Tensor sliceAxis(Emitter &e, const Tensor &tensor, int64_t axis, Scalar offset,
                 Scalar size);

/// The slice at `index`, which is in range, without the axis.
Tensor takeSlice(Emitter &e, const Tensor &tensor, int64_t axis, Scalar index);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_MOVEMENT_H
