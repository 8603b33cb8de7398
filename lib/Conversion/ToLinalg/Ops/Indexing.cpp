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

/// Reads at indices that were confined to axes of `sizes`. Where such an axis
/// is empty, a check has failed, and nothing is read.
static Scalar readConfined(Emitter &e, const Tensor &data, ArrayRef<Scalar> at,
                           ArrayRef<Scalar> sizes) {
  auto read = [&] { return State{{e.extract(data, at)}}; };
  Scalar count = product(sizes);
  if (count.isLiteral())
    return read().scalars[0];
  Scalar zero = e.convert(0, data.elementType);
  return e.ifThen(count > 0, read, {{zero}}).scalars[0];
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

namespace {
/// The tuples of indices in a GatherND or a ScatterND.
struct Tuples {
  /// `rank` is that of all the slices together. It tells a tuple's length where
  /// the type of `indices` does not.
  static FailureOr<Tuples> get(Lowering &l, const Tensor &data,
                               const Tensor &indices, int64_t batchRank,
                               int64_t rank);

  ArrayRef<Scalar> getOuterSizes() const {
    return ArrayRef(indices.sizes).drop_back();
  }
  ArrayRef<Scalar> getIndexedSizes() const {
    return ArrayRef(data.sizes).slice(batchRank, length);
  }
  ArrayRef<Scalar> getInnerSizes() const {
    return ArrayRef(data.sizes).drop_front(batchRank + length);
  }
  Scalars getSizes() const {
    Scalars sizes(getOuterSizes());
    llvm::append_range(sizes, getInnerSizes());
    return sizes;
  }
  /// The element of the data that the slices have at `at`.
  Scalars locate(Emitter &e, ArrayRef<Scalar> at) const;

  Tensor data, indices;
  int64_t batchRank, length;
};
} // namespace

FailureOr<Tuples> Tuples::get(Lowering &l, const Tensor &data,
                              const Tensor &indices, int64_t batchRank,
                              int64_t rank) {
  int64_t innerRank = rank - (indices.rank() - 1);
  int64_t length = data.rank() - batchRank - innerRank;
  if (innerRank < 0 || length < 0)
    return l.refuse("the ranks of its tensors do not fit");
  l.require(indices.sizes.back() == length,
            "each tuple must have " + Twine(length) + " indices");
  for (int64_t axis : llvm::seq(batchRank))
    l.require(indices.sizes[axis] == data.sizes[axis],
              "the data and the indices must have the same batch axes");
  return Tuples{data, indices, batchRank, length};
}

Scalars Tuples::locate(Emitter &e, ArrayRef<Scalar> at) const {
  Scalars source(at.take_front(batchRank));
  for (int64_t i : llvm::seq(length)) {
    Scalars entry(at.take_front(indices.rank() - 1));
    entry.push_back(i);
    source.push_back(
        resolveIndex(e, e.extract(indices, entry), data.sizes[batchRank + i]));
  }
  llvm::append_range(source, at.drop_front(indices.rank() - 1));
  return source;
}

static LogicalResult lowerGatherND(GatherNDOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  FailureOr<Tuples> tuples =
      Tuples::get(l, data, l.get(op.getIndices()), op.getBatchDims(),
                  rankOf(op.getOutput()));
  if (failed(tuples))
    return failure();
  return l.set(op.getOutput(),
               l.generate(tuples->getSizes(), [&](ArrayRef<Scalar> at) {
                 return readConfined(l, data, tuples->locate(l, at),
                                     tuples->getIndexedSizes());
               }));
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

static LogicalResult lowerScatterElements(ScatterElementsOp op, Lowering &l) {
  Tensor data = l.get(op.getData()), indices = l.get(op.getIndices());
  if (failed(checkReduction(l, data, op.getReduction())))
    return failure();
  int64_t axis = op.getAxis();
  requireInside(l, indices, data, axis);
  Tensor updates = requireSizes(l, l.get(op.getUpdates()), indices.sizes,
                                "each index must have one update");
  Tensor targets = l.map(indices, indices.sizes, [&](ArrayRef<Scalar> x) {
    return l.convert(resolveIndex(l, x[0], data.sizes[axis]), l.getI64Type());
  });
  return l.set(op.getOutput(),
               scatter(l, data, axis, targets, updates, op.getReduction()));
}

static LogicalResult lowerScatterND(ScatterNDOp op, Lowering &l) {
  Tensor data = l.get(op.getData()), updates = l.get(op.getUpdates());
  FailureOr<Tuples> tuples = Tuples::get(l, data, l.get(op.getIndices()),
                                         /*batchRank=*/0, updates.rank());
  if (failed(tuples) || failed(checkReduction(l, data, op.getReduction())))
    return failure();
  updates = requireSizes(l, updates, tuples->getSizes(),
                         "each tuple must have one slice of updates");

  // The slices of the data, and those of the updates, are numbered.
  ArrayRef<Scalar> outer = tuples->getOuterSizes();
  ArrayRef<Scalar> indexed = tuples->getIndexedSizes();
  auto listSlices = [&](const Tensor &tensor, ArrayRef<Scalar> leading) {
    Scalars sizes = {product(leading)};
    llvm::append_range(sizes, tuples->getInnerSizes());
    return l.reshape(tensor, sizes);
  };
  Tensor targets = l.generate(product(outer), [&](ArrayRef<Scalar> at) {
    Scalars target = tuples->locate(l, delinearize(at[0], outer));
    return l.convert(linearize(target, indexed), l.getI64Type());
  });
  Tensor slices = listSlices(data, indexed);
  slices = scatter(l, slices, /*axis=*/0, targets, listSlices(updates, outer),
                   op.getReduction());
  return l.set(op.getOutput(), l.reshape(slices, data.sizes));
}

//===----------------------------------------------------------------------===//
// Masks
//===----------------------------------------------------------------------===//

static LogicalResult lowerOneHot(OneHotOp op, Lowering &l) {
  Tensor indices = l.get(op.getIndices()), values = l.get(op.getValues());
  int64_t axis = op.getAxis();
  std::optional<Scalars> sizes = findStatedSizes(l, op.getOutput());
  if (!sizes) {
    sizes = indices.sizes;
    sizes->insert(sizes->begin() + axis, l.index(op.getDepth()));
    requireValidSizes(l, *sizes);
  }
  l.require(product(values.sizes) == 2, "'values' must have 2 elements");
  Scalar off = l.extract(values, delinearize(0, values.sizes));
  Scalar on = l.extract(values, delinearize(1, values.sizes));

  SmallVector<AffineExpr> loops = l.getLoops(sizes->size());
  Access input = {indices, loops};
  input.indices.erase(input.indices.begin() + axis);
  Access output = {l.empty(*sizes, values.elementType), loops};
  auto mark = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalar chosen = l.toIndex(x[0]);
    if (!x[0].isUnsigned())
      chosen = select(chosen < 0, chosen + (*sizes)[axis], chosen);
    return Scalars{select(chosen == at[axis], on, off)};
  };
  return l.set(op.getOutput(), l.generic(*sizes, input, output, mark).front());
}

static Tensor flatten(Emitter &e, const Tensor &tensor) {
  return e.reshape(tensor, product(tensor.sizes));
}

/// The positions below `count` where the vector `mask` is true.
static Tensor findTrue(Emitter &e, const Tensor &mask, Scalar count) {
  Type i64 = e.getI64Type();
  Tensor ones = e.convert(sliceAxis(e, mask, 0, 0, count), i64);
  Tensor ranks = sumPrefixes(e, ones, Axis(0));
  Scalar numFound = e.toIndex(e.extract(sum(e, ones, 0), {}));
  return e.generate(numFound, [&](ArrayRef<Scalar> at) {
    Scalar position = bisect(e, 0, count, [&](Scalar place) {
      return e.toIndex(e.extract(ranks, place)) > at[0];
    });
    return e.convert(position, i64);
  });
}

static LogicalResult lowerCompress(CompressOp op, Lowering &l) {
  Tensor input = l.get(op.getInput()), condition = l.get(op.getCondition());
  if (!op.getAxis())
    input = flatten(l, input);
  int64_t axis = op.getAxis().value_or(0);
  // As in ONNX Runtime, conditions past the end of the axis do not count.
  Scalar count = min(condition.sizes.front(), input.sizes[axis]);
  return l.set(op.getOutput(),
               gather(l, input, axis, findTrue(l, condition, count),
                      /*checksIndices=*/false));
}

static LogicalResult lowerNonZero(NonZeroOp op, Lowering &l) {
  Tensor x = l.get(op.getX());
  if (isa<ComplexType>(x.elementType))
    return l.refuse("its input holds complex numbers");
  Tensor mask = flatten(l, l.convert(x, l.getI1Type()));
  Tensor found = findTrue(l, mask, mask.sizes.front());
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
  rules.add(lowerCompress);
  rules.add(lowerGather);
  rules.add(lowerGatherElements);
  rules.add(lowerGatherND);
  rules.add(lowerNonZero);
  rules.add(lowerOneHot);
  rules.add(lowerScatterElements);
  rules.add(lowerScatterND);
}
} // namespace mlir::onnx_ir::to_linalg
