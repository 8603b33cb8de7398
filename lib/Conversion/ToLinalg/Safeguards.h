//===- Safeguards.h - Against what backends get wrong -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_SAFEGUARDS_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_SAFEGUARDS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::onnx_ir::to_linalg {

/// Makes a lowered function that computes in `f64` fail where a backend has
/// narrowed that type, as IREE does by default.
void requireDoubles(func::FuncOp function);

/// Makes a float whole before it becomes an integer outside of a kernel, where
/// IREE would round it to the nearest.
void truncateBeforeCasts(func::FuncOp function);

/// Hides from a backend's analysis each tensor that enters a loop, goes on to
/// the next trip, or leaves a branch.
///
/// IREE 3.14 packs tensors into one buffer, at aligned offsets. Where a size
/// has no bound, its range analysis leaves the aligned size at whatever it knew
/// before: nothing, or the first trip's value. After a merge of control flow,
/// the code then reads another tensor's data. So each such tensor is made alone
/// in an `scf.if`, where it is at offset 0, and no size or counter of a loop
/// starts as a constant.
void isolateCarriedTensors(func::FuncOp function);

/// Hides in the same way a widened tensor that a kernel reads in an inner loop
/// or through a window. IREE would widen it anew in that kernel, on the stack,
/// where it does not fit.
void materializeWidenedTables(func::FuncOp function);

/// Adds a row that is never read to a transposed image that a named convolution
/// or pool takes. IREE would fuse the transpose into it, and lose the layout.
void separateTransposedImages(func::FuncOp function);

/// Makes one kernel of those that widen a weight and go on to scale it. IREE
/// keeps such a weight narrow only then, and else stores the floats. Nor can it
/// store the elements below a byte that a kernel has unpacked.
void fuseWidenedWeights(func::FuncOp function);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_SAFEGUARDS_H
