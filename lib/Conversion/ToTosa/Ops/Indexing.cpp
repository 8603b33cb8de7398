//===- Indexing.cpp - Gathers and scatters --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Indexing.h"

#include "Conversion/ToTosa/Loops.h"
#include "Conversion/ToTosa/Moves.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

/// The nearest indices that lie inside an axis of `size`.
static Tensor clampIndices(Tensor indices, int64_t size) {
  return minimum(maximum(indices, -size), size - 1);
}

/// Gives `i32` indices that count from the front, and that lie inside, since
/// backends do not check them.
static FailureOr<Tensor> getIndices(Value operand, int64_t size, Lowering &l) {
  std::optional<TensorData> data = l.getConstant(operand);
  if (!data || (data->isSplat() && data->size() > kMaxElements)) {
    Tensor indices = clampIndices(l.get(operand), size).to(l.getI32Type());
    return indices + where(indices < 0, size, indices.scalar(0));
  }
  Sizes indices = data->getInts();
  for (int64_t &index : indices) {
    if (index < -size || index >= size)
      return l.refuse("the index " + Twine(index) + " is outside an axis of " +
                      Twine(size));
    index += index < 0 ? size : 0;
  }
  return l.integers(indices).reshape(data->getShape());
}

/// The flat positions in a tensor of `shape` that indices along `axis` name.
static FailureOr<Tensor> locateElements(Value operand, ArrayRef<int64_t> shape,
                                        int64_t axis, Lowering &l) {
  FailureOr<Tensor> indices = getIndices(operand, shape[axis], l);
  if (failed(indices))
    return failure();
  Sizes strides = computeStrides(shape);
  Tensor positions = strides[axis] == 1 ? *indices : *indices * strides[axis];
  for (int64_t other : llvm::seq(indices->rank())) {
    if (other == axis || indices->dim(other) == 1)
      continue;
    if (indices->dim(other) > shape[other])
      return l.refuse("the indices are larger than the data");
    positions = positions + l.iota(indices->shape(), other) * strides[other];
  }
  return positions;
}

//===----------------------------------------------------------------------===//
// Gathers
//===----------------------------------------------------------------------===//

/// TOSA cannot fail a run, so an index out of range gives NaNs where the type
/// has them. The axes of the indices start at `axis` of the result.
template <typename OpT>
static LogicalResult setGathered(OpT op, Lowering &l, Tensor gathered,
                                 int64_t size, int64_t axis) {
  if (!gathered.isFloat() || l.getConstant(op.getIndices()))
    return l.set(op.getOutput(), gathered);
  Tensor indices = l.get(op.getIndices());
  int64_t count = indices.size();
  Tensor isInside =
      equal(indices, clampIndices(indices, size)).reshape({1, count, 1});
  int64_t before =
      ShapedType::getNumElements(l.shapeOf(op.getOutput()).take_front(axis));
  gathered =
      gathered.reshape({before, count, gathered.size() / before / count});
  return l.set(op.getOutput(),
               where(isInside, gathered, gathered.scalar(kNaN)));
}

FailureOr<Tensor> to_tosa::emitGather(GatherOp op, Lowering &l, Tensor x) {
  int64_t axis = op.getAxis();
  FailureOr<Tensor> indices = getIndices(op.getIndices(), x.dim(axis), l);
  if (failed(indices))
    return failure();
  std::optional<TensorData> known = indices->getConstant();
  if (known && known->size() == 1)
    return x.slice(axis, known->getInts().front(), 1);
  return x.take(axis, *indices);
}

static LogicalResult lowerGather(GatherOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  int64_t axis = op.getAxis();
  FailureOr<Tensor> y = emitGather(op, l, data);
  return failed(y) ? failure() : setGathered(op, l, *y, data.dim(axis), axis);
}

static LogicalResult lowerGatherElements(GatherElementsOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  FailureOr<Tensor> positions =
      locateElements(op.getIndices(), data.shape(), op.getAxis(), l);
  if (failed(positions))
    return failure();
  return setGathered(op, l, data.reshape(data.size()).take(0, *positions),
                     data.dim(op.getAxis()), 0);
}

//===----------------------------------------------------------------------===//
// Scatters
//===----------------------------------------------------------------------===//

static Tensor combine(Tensor old, Tensor update, ScatterReduction reduction) {
  switch (reduction) {
  case ScatterReduction::Add:
    return old.isBool() ? old | update : old + update;
  case ScatterReduction::Mul:
    return old * update;
  case ScatterReduction::Max:
    return maximum(old, update);
  case ScatterReduction::Min:
    return minimum(old, update);
  default:
    return update;
  }
}

static bool mustRepeat(Tensor positions, int64_t count) {
  if (positions.size() > count)
    return true;
  std::optional<TensorData> data = positions.getConstant();
  if (!data)
    return false;
  Sizes sorted = data->getInts();
  llvm::sort(sorted);
  return llvm::adjacent_find(sorted) != sorted.end();
}

/// Sees the data as `count` rows, and updates those at `positions`.
template <typename OpT>
static LogicalResult updateRows(OpT op, Lowering &l, int64_t count,
                                FailureOr<Tensor> positions) {
  ScatterReduction reduction = op.getReduction();
  if (failed(positions))
    return failure();
  if (reduction == ScatterReduction::Mean)
    return l.refuse("the reduction 'mean' is not lowered to TOSA");
  Tensor data = l.get(op.getData()), updates = l.get(op.getUpdates());
  int64_t length = data.size() / count;
  if (updates.size() != positions->size() * length)
    return l.refuse("its indices and its updates differ in size");
  Tensor rows = data.reshape({count, length});
  if (reduction == ScatterReduction::None && !mustRepeat(*positions, count))
    return l.set(op.getOutput(), scatter(rows, *positions, updates));

  // `tosa.scatter` takes no index twice, so these go one by one.
  Tensor list = positions->reshape(positions->size());
  updates = updates.reshape({list.size(), length});
  Tensors last =
      emitFor(list.size(), rows, [&](Tensor trip, ArrayRef<Tensor> state) {
        Tensor position = list.take(0, trip);
        Tensor old = state[0].take(0, position);
        Tensor row = combine(old, updates.take(0, trip), reduction);
        return Tensors{scatter(state[0], position, row.to(old.elementType()))};
      });
  return l.set(op.getOutput(), last[0]);
}

static LogicalResult lowerScatterElements(ScatterElementsOp op, Lowering &l) {
  if (l.isEmpty(op.getUpdates()) || l.isEmpty(op.getIndices()))
    return l.set(op.getOutput(), l.get(op.getData()));
  ArrayRef<int64_t> shape = l.shapeOf(op.getData());
  return updateRows(op, l, ShapedType::getNumElements(shape),
                    locateElements(op.getIndices(), shape, op.getAxis(), l));
}

/// A fast path, which moves whole rows.
static LogicalResult lowerScatterND(ScatterNDOp op, Lowering &l) {
  if (l.shapeOf(op.getIndices()).back() != 1)
    return l.refuse("its tuples have several indices");
  int64_t count = l.shapeOf(op.getData()).front();
  return updateRows(op, l, count, getIndices(op.getIndices(), count, l));
}

namespace mlir::onnx_ir::to_tosa {
void populateIndexingRules(Rules &rules) {
  rules.add(lowerGather);
  rules.add(lowerGatherElements);
  rules.add(lowerScatterElements);
  rules.add(lowerScatterND);
  rules.allowEmptyOperands<ScatterElementsOp>();
}
} // namespace mlir::onnx_ir::to_tosa
