//===- Indexing.cpp - Gathers, scatters and masks -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Indexing.h"

#include "Conversion/ToLinalg/Movement.h"
#include "Conversion/ToLinalg/Ordering.h"
#include "Conversion/ToLinalg/Scatter.h"
#include "Conversion/ToLinalg/Sums.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

//===----------------------------------------------------------------------===//
// Gathering
//===----------------------------------------------------------------------===//

/// Reads at an index that was confined to an axis of `size`. Where that is
/// empty, a check has failed, and nothing is read.
static Scalar readConfined(Emitter &e, const Tensor &data, ArrayRef<Scalar> at,
                           Scalar size) {
  auto read = [&] { return State{{e.extract(data, at)}}; };
  if (size.isLiteral())
    return read().scalars[0];
  Scalar zero = e.convert(0, data.elementType);
  return e.ifThen(size > 0, read, {{zero}}).scalars[0];
}

static Tensor gather(Emitter &e, const Tensor &data, int64_t axis,
                     const Tensor &indices, bool checksIndices) {
  Scalar length = data.sizes[axis];
  Scalars sizes = data.sizes;
  sizes.insert(sizes.erase(sizes.begin() + axis), indices.sizes.begin(),
               indices.sizes.end());
  SmallVector<AffineExpr> loops = e.getLoops(sizes.size());
  Access input = {indices,
                  llvm::to_vector(ArrayRef(loops).slice(axis, indices.rank()))};
  Access output = {e.empty(sizes, data.elementType), loops};
  auto pick = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalars source(at.take_front(axis));
    source.push_back(checksIndices ? resolveIndex(e, x[0], length)
                                   : confineIndex(e, x[0], length));
    llvm::append_range(source, at.drop_front(axis + indices.rank()));
    return Scalars{readConfined(e, data, source, length)};
  };
  return e.generic(sizes, input, output, pick).front();
}

static LogicalResult lowerGather(GatherOp op, Lowering &l) {
  Tensor data = l.get(op.getData()), indices = l.get(op.getIndices());
  int64_t axis = op.getAxis();
  Scalar length = data.sizes[axis];
  if (indices.rank() == 0) {
    Scalar index = l.index(op.getIndices());
    if (index.isLiteral() || length.isLiteral())
      return l.set(op.getOutput(),
                   takeSlice(l, data, axis, resolveIndex(l, index, length)));
  }
  // The extremes of constant indices stand for all.
  std::optional<SmallVector<int64_t>> constants = l.getInts(op.getIndices());
  if (constants && !constants->empty())
    for (int64_t extreme :
         {*llvm::min_element(*constants), *llvm::max_element(*constants)})
      resolveIndex(l, extreme, length);
  return l.set(op.getOutput(),
               gather(l, data, axis, indices, /*checksIndices=*/!constants));
}

/// Checks the axes along which an element's own position indexes `data`.
static void requireInside(Emitter &e, const Tensor &indices, const Tensor &data,
                          int64_t axis) {
  for (int64_t other : llvm::seq(data.rank()))
    if (other != axis)
      e.require(indices.sizes[other] <= data.sizes[other],
                "the indices are larger than the data on axis " + Twine(other));
}

static LogicalResult lowerGatherElements(GatherElementsOp op, Lowering &l) {
  Tensor data = l.get(op.getData()), indices = l.get(op.getIndices());
  int64_t axis = op.getAxis();
  requireInside(l, indices, data, axis);
  auto pick = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalars source(at);
    source[axis] = resolveIndex(l, x[0], data.sizes[axis]);
    return readConfined(l, data, source, data.sizes[axis]);
  };
  return l.set(op.getOutput(), l.map(indices, indices.sizes, pick));
}

//===----------------------------------------------------------------------===//
// Scattering
//===----------------------------------------------------------------------===//

static LogicalResult checkReduction(Lowering &l, const Tensor &data,
                                    ScatterReduction reduction) {
  if (reduction != ScatterReduction::None && isa<ComplexType>(data.elementType))
    return l.refuse("it reduces complex numbers");
  return success();
}

static Tensor resolveTargets(Emitter &e, const Tensor &indices, Scalar size) {
  return e.map(indices, indices.sizes, [&](ArrayRef<Scalar> x) {
    return e.convert(resolveIndex(e, x[0], size), e.getI64Type());
  });
}

static LogicalResult lowerScatterElements(ScatterElementsOp op, Lowering &l) {
  Tensor data = l.get(op.getData()), indices = l.get(op.getIndices());
  if (failed(checkReduction(l, data, op.getReduction())))
    return failure();
  int64_t axis = op.getAxis();
  requireInside(l, indices, data, axis);
  Tensor updates = requireSizes(l, l.get(op.getUpdates()), indices.sizes,
                                "each index must have one update");
  Tensor targets = resolveTargets(l, indices, data.sizes[axis]);
  return l.set(op.getOutput(),
               scatter(l, data, axis, targets, updates, op.getReduction()));
}

/// A fast path, which sorts the updates once and not for each column.
static LogicalResult lowerScatterND(ScatterNDOp op, Lowering &l) {
  Tensor data = l.get(op.getData()), indices = l.get(op.getIndices());
  if (!indices.sizes.back().isSameAs(1))
    return l.refuse("its tuples have several indices");
  if (failed(checkReduction(l, data, op.getReduction())))
    return failure();
  Scalars sizes(ArrayRef(indices.sizes).drop_back());
  llvm::append_range(sizes, llvm::drop_begin(data.sizes));
  Tensor updates = requireSizes(l, l.get(op.getUpdates()), sizes,
                                "each tuple must have one slice of updates");
  sizes = data.sizes;
  sizes.front() = product(indices.sizes);
  Tensor rows = l.reshape(updates, sizes);
  Tensor targets =
      resolveTargets(l, l.reshape(indices, sizes.front()), data.sizes.front());
  return l.set(op.getOutput(),
               scatter(l, data, /*axis=*/0, targets, rows, op.getReduction()));
}

//===----------------------------------------------------------------------===//
// NonZero
//===----------------------------------------------------------------------===//

/// The positions where the vector `mask` is true.
static Tensor findTrue(Emitter &e, const Tensor &mask) {
  Type i64 = e.getI64Type();
  Tensor ones = e.convert(mask, i64);
  Tensor ranks = sumPrefixes(e, ones, Axis(0));
  Scalar numFound = e.toIndex(e.extract(sum(e, ones, 0), {}));
  return e.generate(numFound, [&](ArrayRef<Scalar> at) {
    Scalar position = bisect(e, 0, mask.sizes[0], [&](Scalar place) {
      return e.toIndex(e.extract(ranks, place)) > at[0];
    });
    return e.convert(position, i64);
  });
}

static LogicalResult lowerNonZero(NonZeroOp op, Lowering &l) {
  Tensor x = l.get(op.getX());
  if (isa<ComplexType>(x.elementType))
    return l.refuse("its input holds complex numbers");
  Tensor mask = l.reshape(l.convert(x, l.getI1Type()), product(x.sizes));
  Tensor found = findTrue(l, mask);
  // As in ONNX Runtime, a scalar counts as a vector.
  Scalars sizes = x.rank() == 0 ? mask.sizes : x.sizes;
  auto locate = [&](ArrayRef<Scalar> position, ArrayRef<Scalar> at) {
    Scalars indices = delinearize(l.toIndex(position[0]), sizes);
    Scalar index = indices.front();
    for (size_t axis : llvm::seq<size_t>(1, indices.size()))
      index = select(at[0] == axis, indices[axis], index);
    return l.convert(index, l.getI64Type());
  };
  return l.set(op.getY(), l.map(found, {sizes.size(), found.sizes[0]}, locate));
}

namespace mlir::onnx_ir::to_linalg {
void populateIndexingRules(Rules &rules) {
  rules.add(lowerGather);
  rules.add(lowerGatherElements);
  rules.add(lowerNonZero);
  rules.add(lowerScatterElements);
  rules.add(lowerScatterND);
}
} // namespace mlir::onnx_ir::to_linalg
