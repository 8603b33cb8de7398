//===- Indexing.cpp - Gathers, scatters and masks -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Indexing.h"

#include "Conversion/ToLinalg/Movement.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

//===----------------------------------------------------------------------===//
// Gathering
//===----------------------------------------------------------------------===//

static Tensor gather(Emitter &e, const Tensor &data, int64_t axis,
                     const Tensor &indices) {
  Scalars sizes = data.sizes;
  sizes.insert(sizes.erase(sizes.begin() + axis), indices.sizes.begin(),
               indices.sizes.end());
  SmallVector<AffineExpr> loops = e.getLoops(sizes.size());
  Access input = {indices,
                  llvm::to_vector(ArrayRef(loops).slice(axis, indices.rank()))};
  Access output = {e.empty(sizes, data.elementType), loops};
  auto pick = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalars source(at.take_front(axis));
    source.push_back(resolveIndex(e, x[0], data.sizes[axis]));
    llvm::append_range(source, at.drop_front(axis + indices.rank()));
    return Scalars{e.extract(data, source)};
  };
  return e.generic(sizes, input, output, pick).front();
}

static LogicalResult lowerGather(GatherOp op, Lowering &l) {
  Tensor data = l.get(op.getData()), indices = l.get(op.getIndices());
  int64_t axis = op.getAxis();
  if (indices.rank() != 0)
    return l.set(op.getOutput(), gather(l, data, axis, indices));
  Scalar index = resolveIndex(l, l.index(op.getIndices()), data.sizes[axis]);
  return l.set(op.getOutput(), takeSlice(l, data, axis, index));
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
    return l.extract(data, source);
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
                 return l.extract(data, tuples->locate(l, at));
               }));
}

//===----------------------------------------------------------------------===//
// Scattering
//===----------------------------------------------------------------------===//

/// Gives the position in the data of the update at a position.
using Locate = function_ref<Scalars(ArrayRef<Scalar>)>;

static Scalar combine(Emitter &e, ScatterReduction reduction, Scalar old,
                      Scalar update) {
  if (reduction == ScatterReduction::None)
    return update;
  Type type = old.getType();
  Scalar lhs = e.widen(old), rhs = e.widen(update);
  if (reduction == ScatterReduction::Mul)
    return e.convert(lhs * rhs, type);
  if (reduction == ScatterReduction::Min)
    return e.convert(min(lhs, rhs), type);
  if (reduction == ScatterReduction::Max || type.isInteger(1))
    return e.convert(max(lhs, rhs), type);
  return e.convert(lhs + rhs, type);
}

static Tensor flatten(Emitter &e, const Tensor &tensor) {
  return e.reshape(tensor, product(tensor.sizes));
}

/// Applies the updates one by one. The data is a vector meanwhile, where an
/// insertion is cheapest.
static Tensor applyElements(Emitter &e, const Tensor &data,
                            const Tensor &updates, ScatterReduction reduction,
                            Locate locate) {
  auto step = [&](Scalar position, const State &state) -> State {
    const Tensor &into = state.tensors.front();
    Scalars at = delinearize(position, updates.sizes);
    Scalar target = linearize(locate(at), data.sizes);
    Scalar old = e.extract(into, target), update = e.extract(updates, at);
    return {{}, {e.insert(combine(e, reduction, old, update), into, target)}};
  };
  State last =
      e.forLoop(0, product(updates.sizes), {{}, {flatten(e, data)}}, step);
  return e.reshape(last.tensors.front(), data.sizes);
}

/// Applies the updates in order, since two may have one target. Each step takes
/// the last `innerRank` axes whole.
static Tensor applyUpdates(Emitter &e, const Tensor &data,
                           const Tensor &updates, int64_t innerRank,
                           ScatterReduction reduction, Locate locate) {
  if (innerRank == 0)
    return applyElements(e, data, updates, reduction, locate);
  ArrayRef<Scalar> outer = ArrayRef(updates.sizes).drop_back(innerRank);
  auto step = [&](Scalar position, const State &state) -> State {
    const Tensor &into = state.tensors.front();
    Scalars at = delinearize(position, outer);
    at.append(innerRank, 0);
    Scalars target = locate(at);

    auto keepInner = [&](Scalars sizes) {
      std::fill(sizes.begin(), sizes.end() - innerRank, 1);
      return sizes;
    };
    Scalars sizes = keepInner(data.sizes);
    Tensor part =
        e.reshape(e.slice(updates, at, keepInner(updates.sizes)), sizes);
    if (reduction != ScatterReduction::None)
      part = e.map({e.slice(into, target, sizes), part}, sizes,
                   [&](ArrayRef<Scalar> x) {
                     return combine(e, reduction, x[0], x[1]);
                   });
    return {{}, {e.insertSlice(part, into, target)}};
  };
  return e.forLoop(0, product(outer), {{}, {data}}, step).tensors.front();
}

/// A type in which no sum of elements of `type` overflows.
static Type getSumType(Builder &builder, Type type) {
  if (isa<FloatType>(type))
    return builder.getF64Type();
  return builder.getIntegerType(type.getIntOrFloatBitWidth() < 64 ? 64 : 128);
}

static LogicalResult scatter(Lowering &l, Value result, const Tensor &data,
                             const Tensor &updates, int64_t innerRank,
                             ScatterReduction reduction, Locate locate) {
  if (reduction != ScatterReduction::None && isa<ComplexType>(data.elementType))
    return l.refuse("it reduces complex numbers");
  if (reduction != ScatterReduction::Mean)
    return l.set(result,
                 applyUpdates(l, data, updates, innerRank, reduction, locate));

  auto add = [&](const Tensor &into, const Tensor &terms) {
    return applyUpdates(l, into, terms, innerRank, reduction, locate);
  };
  Type wide = getSumType(l, data.elementType), i64 = l.getI64Type();
  Tensor sums = add(l.convert(data, wide), l.convert(updates, wide));
  Tensor counts =
      add(l.fill(data.sizes, i64, 1), l.fill(updates.sizes, i64, 1));
  return l.set(result,
               l.map({sums, counts}, data.sizes, [&](ArrayRef<Scalar> x) {
                 Scalar count = l.convert(x[1], wide);
                 return x[0].isFloat() ? x[0] / count : floorDiv(x[0], count);
               }));
}

static LogicalResult lowerScatterElements(ScatterElementsOp op, Lowering &l) {
  Tensor data = l.get(op.getData()), indices = l.get(op.getIndices());
  int64_t axis = op.getAxis();
  requireInside(l, indices, data, axis);
  Tensor updates = requireSizes(l, l.get(op.getUpdates()), indices.sizes,
                                "each index must have one update");
  auto locate = [&](ArrayRef<Scalar> at) {
    Scalars target(at);
    target[axis] = resolveIndex(l, l.extract(indices, at), data.sizes[axis]);
    return target;
  };
  return scatter(l, op.getOutput(), data, updates, /*innerRank=*/0,
                 op.getReduction(), locate);
}

static LogicalResult lowerScatterND(ScatterNDOp op, Lowering &l) {
  Tensor data = l.get(op.getData()), updates = l.get(op.getUpdates());
  FailureOr<Tuples> tuples = Tuples::get(l, data, l.get(op.getIndices()),
                                         /*batchRank=*/0, updates.rank());
  if (failed(tuples))
    return failure();
  updates = requireSizes(l, updates, tuples->getSizes(),
                         "each tuple must have one slice of updates");
  return scatter(l, op.getOutput(), data, updates,
                 tuples->getInnerSizes().size(), op.getReduction(),
                 [&](ArrayRef<Scalar> at) { return tuples->locate(l, at); });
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

/// The positions below `count` where the vector `mask` is true.
static Tensor findTrue(Emitter &e, const Tensor &mask, Scalar count) {
  Type i64 = e.getI64Type();
  State initial = {{0}, {e.empty(count, i64)}};
  // Each position is written, and stays only if the next goes after it.
  State last = e.forLoop(0, count, initial, [&](Scalar i, const State &state) {
    Scalar found = state.scalars.front();
    Tensor positions = e.insert(e.convert(i, i64), state.tensors[0], found);
    return State{{found + e.toIndex(e.extract(mask, i))}, {positions}};
  });
  return sliceAxis(e, last.tensors.front(), 0, 0, last.scalars.front());
}

static LogicalResult lowerCompress(CompressOp op, Lowering &l) {
  Tensor input = l.get(op.getInput()), condition = l.get(op.getCondition());
  if (!op.getAxis())
    input = flatten(l, input);
  int64_t axis = op.getAxis().value_or(0);
  // As in ONNX Runtime, conditions past the end of the axis do not count.
  Scalar count = min(condition.sizes.front(), input.sizes[axis]);
  return l.set(op.getOutput(),
               gather(l, input, axis, findTrue(l, condition, count)));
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
void addIndexingRules(Rules &rules) {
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
