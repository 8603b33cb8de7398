//===- Indexing.cpp - Gathers, scatters and sorts -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "Conversion/ToStablehlo/Lowering.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_stablehlo;

static Tensor countFromFront(Lowering &l, const Tensor &given,
                             const Tensor &size) {
  Tensor index = l.convert(given, l.getI64Type());
  return select(index < 0, index + size, index);
}

static LogicalResult lowerGather(GatherOp op, Lowering &l) {
  Tensor data = l.get(op.getData()), indices = l.get(op.getIndices());
  int64_t axis = op.getAxis();
  if (!l.isPadded(op.getData(), axis))
    l.allowPadding();
  Tensor size = l.valueOf(data.sizes[axis]);
  // One index is a slice, which refinement can fold.
  if (product(indices.sizes) == 1) {
    Tensor index = l.getInteger(op.getIndices());
    index = select(index < 0, index + size, index);
    l.require((index >= 0) & (index < size), "an index is out of range");
    Shape sizes = data.sizes;
    sizes.insert(sizes.erase(sizes.begin() + axis), indices.rank(), 1);
    return l.set(op.getOutput(),
                 l.reshape(l.slice(data, axis, index, 1), sizes));
  }
  return l.set(op.getOutput(),
               l.take(data, axis, countFromFront(l, indices, size)));
}

/// The whole position in `data` of each of `indices`, along a new last axis.
static Tensor completeTuples(Lowering &l, const Tensor &data, int64_t axis,
                             const Tensor &indices) {
  Shape sizes = indices.sizes;
  sizes.push_back(1);
  Tensors parts;
  for (int64_t own : data.axes()) {
    Tensor size = l.valueOf(data.sizes[own]);
    if (own != axis && !l.areSame(sizes[own], data.sizes[own]))
      l.require(l.valueOf(sizes[own]) <= size,
                "the indices are larger than the data on axis " + Twine(own));
    parts.push_back(own == axis
                        ? l.reshape(countFromFront(l, indices, size), sizes)
                        : l.iota(sizes, own));
  }
  return l.concat(parts, data.rank());
}

/// Gives a null unless the tuples have a static length.
static Tensor resolveTuples(Lowering &l, const Tensor &data,
                            const Tensor &tuples) {
  int64_t length = tuples.sizes.back().getConstant().value_or(0);
  if (length == 0 || length > data.rank())
    return {};
  Tensors sizes;
  for (Dim size : ArrayRef(data.sizes).take_front(length))
    sizes.push_back(l.valueOf(size));
  return countFromFront(l, tuples, l.vector(sizes));
}

static LogicalResult lowerGatherElements(GatherElementsOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  Tensor tuples = completeTuples(l, data, op.getAxis(), l.get(op.getIndices()));
  return l.set(op.getOutput(), l.gather(data, 0, tuples));
}

static LogicalResult lowerGatherND(GatherNDOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  Tensor tuples = resolveTuples(l, data, l.get(op.getIndices()));
  if (tuples.isNull() || op.getBatchDims() != 0)
    return l.refuse("it has batch axes, or tuples of no static length");
  if (!l.isPadded(op.getData()))
    l.allowPadding();
  return l.set(op.getOutput(), l.gather(data, 0, tuples));
}

static Tensor scatter(Lowering &l, const Tensor &data, const Tensor &tuples,
                      const Tensor &updates, ScatterReduction reduction) {
  int64_t batchRank = tuples.rank() - 1;
  std::string indexed =
      l.spell(llvm::to_vector(llvm::seq(*tuples.sizes.back().getConstant())));
  NamedAttribute numbers = {
      "scatter_dimension_numbers",
      l.parse("#stablehlo.scatter<update_window_dims = " +
              l.spell(Axes(updates.axes()).drop_front(batchRank)) +
              ", inserted_window_dims = " + indexed +
              ", scatter_dims_to_operand_dims = " + indexed +
              ", index_vector_dim = " + Twine(batchRank) + ">")};
  auto combine = [&](ArrayRef<Tensor> x) -> Tensors {
    bool isBoolean = data.type().isInteger(1);
    switch (reduction) {
    case ScatterReduction::None:
      return {x[1]};
    case ScatterReduction::Mul:
      return {isBoolean ? x[0] & x[1] : x[0] * x[1]};
    case ScatterReduction::Max:
      return {max(x[0], x[1])};
    case ScatterReduction::Min:
      return {min(x[0], x[1])};
    default:
      return {isBoolean ? x[0] | x[1] : x[0] + x[1]};
    }
  };
  if (reduction == ScatterReduction::Mean)
    l.object("StableHLO has no mean of updates");
  return l.emitWithBody("scatter", {data, tuples, updates}, 1, data.sizes,
                        numbers, combine)[0];
}

static LogicalResult lowerScatterElements(ScatterElementsOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  Tensor tuples = completeTuples(l, data, op.getAxis(), l.get(op.getIndices()));
  return l.set(op.getOutput(), scatter(l, data, tuples, l.get(op.getUpdates()),
                                       op.getReduction()));
}

static LogicalResult lowerScatterND(ScatterNDOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  Tensor tuples = resolveTuples(l, data, l.get(op.getIndices()));
  if (tuples.isNull())
    return l.refuse("its tuples have no static length");
  return l.set(op.getOutput(), scatter(l, data, tuples, l.get(op.getUpdates()),
                                       op.getReduction()));
}

/// Gives the sorted keys and their positions. Equal keys keep their order, and
/// all NaNs are equal and above all numbers.
static Tensors sort(Lowering &l, const Tensor &keys, int64_t axis, bool falls) {
  auto precedes = [&](ArrayRef<Tensor> x) -> Tensors {
    const Tensor &low = x[falls ? 1 : 0], &high = x[falls ? 0 : 1];
    Tensor isBelow = low < high;
    if (!keys.isFloat())
      return {isBelow};
    // NOLINTNEXTLINE(misc-redundant-expression): it tells a NaN.
    auto isNumber = [](const Tensor &key) { return key == key; };
    Tensor lowIsNumber = isNumber(low);
    return {select(isNumber(high), isBelow, lowIsNumber)};
  };
  return l.emitWithBody(
      "sort", {keys, l.iota(keys.sizes, axis)}, 2, keys.sizes,
      {l.getInt("dimension", axis), {"is_stable", l.getBoolAttr(true)}},
      precedes);
}

static LogicalResult lowerTopK(TopKOp op, Lowering &l) {
  Tensor x = l.widen(l.get(op.getX())), k = l.getInteger(op.getK());
  int64_t axis = op.getAxis();
  l.require((k >= 0) & (k <= l.valueOf(x.sizes[axis])),
            "'k' must be between 0 and the size of the axis");
  Dim count = l.formulaOf(k);
  Tensors sorted = sort(l, x, axis, op.getLargest());
  (void)l.set(op.getIndices(), l.slice(sorted[1], axis, 0, count));
  return l.set(op.getValues(), l.slice(sorted[0], axis, 0, count));
}

/// Gives a column for each element. Those beyond the true ones hold zeros.
static LogicalResult lowerNonZero(NonZeroOp op, Lowering &l) {
  Tensor x = l.get(op.getX());
  Dim bound = product(x.sizes);
  Tensor flags = l.convert(l.reshape(x, bound), l.getI1Type());
  Tensors sorted = sort(l, flags, 0, /*falls=*/true);
  Tensor rest = l.reshape(select(sorted[0], sorted[1], 0), {1, bound});
  // As in ONNX Runtime, a scalar counts as a vector.
  Tensors rows(std::max<int64_t>(x.rank(), 1), rest);
  for (int64_t axis : llvm::reverse(llvm::seq(x.rank()))) {
    Tensor size = l.valueOf(x.sizes[axis]);
    rows[axis] = axis == 0 ? rest : rest % size;
    rest = rest / size;
  }
  (void)l.set(op.getY(), l.concat(rows, 0));
  return l.notePadding(op.getY(), 1,
                       l.reduce(l.convert(flags, l.getI64Type()), 0, 0, "add"));
}

namespace mlir::onnx_ir::to_stablehlo {
void populateIndexingRules(Rules &rules) {
  rules.add(lowerGather);
  rules.add(lowerGatherElements);
  rules.add(lowerGatherND);
  rules.add(lowerNonZero);
  rules.add(lowerScatterElements);
  rules.add(lowerScatterND);
  rules.add(lowerTopK);
}
} // namespace mlir::onnx_ir::to_stablehlo
