//===- Movement.h - Helpers of ops that move data ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_MOVEMENT_H
#define ONNX_IR_LIB_DIALECT_OPS_MOVEMENT_H

#include "onnx-ir/Dialect/Inference.h"

#include "mlir/IR/ValueRange.h"

namespace mlir::onnx_ir::movement {

/// Flat, row-major positions in a tensor.
using Positions = SmallVector<int64_t>;

//===----------------------------------------------------------------------===//
// Rules
//===----------------------------------------------------------------------===//

/// The sizes of `shape`, if all are constants and their product fits.
std::optional<SmallVector<int64_t>> getStaticSizes(ArrayRef<Dim> shape);

/// Objects to an entry of `sizes` that is always negative.
LogicalResult requireNotNegative(Inference &in, ArrayRef<Dim> sizes,
                                 StringRef what);

/// Teaches that two operands have one rank, and the same sizes except along
/// `freeAxis`. `shape`, which is that of `first`, becomes the better known.
LogicalResult unifyShapes(Inference &in, Shape &shape, Value first, Value other,
                          std::optional<int64_t> freeAxis = std::nullopt);

/// The rule of Concat.
LogicalResult inferConcatenation(Inference &in, ValueRange inputs,
                                 int64_t signedAxis, Value result);

//===----------------------------------------------------------------------===//
// Evaluators
//===----------------------------------------------------------------------===//

/// Row-major strides. Those of an empty tensor, which might overflow, are 0.
SmallVector<int64_t> getStrides(ArrayRef<int64_t> shape);

int64_t linearize(ArrayRef<int64_t> index, ArrayRef<int64_t> strides);

/// Asks `locate` for a position for each index of `shape`, in row-major order.
/// Gives nothing if it ever does.
std::optional<Positions>
mapIndices(ArrayRef<int64_t> shape,
           function_ref<std::optional<int64_t>(ArrayRef<int64_t>)> locate);

/// Counts a negative `index` from the end. Gives nothing if it is out of range.
std::optional<int64_t> wrapIndex(int64_t index, int64_t size);

/// The elements of a constant integer operand, if they may be listed.
std::optional<SmallVector<int64_t>> listInts(Inference &in, Value operand);

/// Makes `result` the elements of `data` in their order.
LogicalResult setReshaped(Inference &in, Value result, const TensorData &data);

/// Makes `result` the elements at `positions` among those of all `sources`.
LogicalResult setTaken(Inference &in, Value result,
                       ArrayRef<TensorData> sources,
                       const std::optional<Positions> &positions);

/// As `setTaken`, for formulas, of which two operands have some.
LogicalResult setTakenElements(Inference &in, Value result,
                               ArrayRef<Element> first,
                               ArrayRef<Element> second,
                               const std::optional<Positions> &positions);

} // namespace mlir::onnx_ir::movement

#endif // ONNX_IR_LIB_DIALECT_OPS_MOVEMENT_H
