//===- Indexing.cpp - Gathering and scattering ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Indexing.h"

#include "Dialect/Ops/Movement.h"
#include "Dialect/Ops/Operands.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::movement;

//===----------------------------------------------------------------------===//
// What gathering and scattering share
//===----------------------------------------------------------------------===//

/// Objects to an index that is always outside `axis` of `data`.
static LogicalResult checkIndices(Inference &in, Value indices, Value data,
                                  int64_t axis, Dim size) {
  const DimFacts &facts = in.facts();
  for (Dim index : in.dims(indices).value_or(SmallVector<Dim>()))
    if (!index.isUnknown() && (facts.isLess(index, size) == false ||
                               facts.isLess(index, -size) == true))
      return in.error() << "index " << index << " is out of range for axis "
                        << axis << " of " << data;
  return success();
}

/// Checks indices that each name one element along `listedAxis` of `data`.
static LogicalResult checkElementIndices(Inference &in, Value data,
                                         Value indices, int64_t listedAxis) {
  std::optional<Shape> shape = in.shape(data);
  if (!shape)
    return success();
  FailureOr<int64_t> axis = in.axis(listedAxis, shape->size());
  if (failed(axis) || failed(in.shapeOfRank(indices, shape->size())))
    return failure();
  return checkIndices(in, indices, data, *axis, (*shape)[*axis]);
}

/// The position in `data` that each of `indices` names along `axis`.
static std::optional<Positions> locateElements(Inference &in, Value data,
                                               Value indices, int64_t axis) {
  std::optional<SmallVector<int64_t>> values = listInts(in, indices);
  if (!values)
    return std::nullopt;
  axis = countFromFront(in, data, axis);
  ArrayRef<int64_t> shape = in.staticType(data).getShape();
  SmallVector<int64_t> strides = getStrides(shape);
  const int64_t *next = values->begin();
  auto locate = [&](ArrayRef<int64_t> index) -> std::optional<int64_t> {
    int64_t position = 0;
    for (auto [i, at] : llvm::enumerate(index)) {
      std::optional<int64_t> source =
          wrapIndex(static_cast<int64_t>(i) == axis ? *next++ : at, shape[i]);
      if (!source)
        return std::nullopt;
      position += *source * strides[i];
    }
    return position;
  };
  return mapIndices(in.staticType(indices).getShape(), locate);
}

/// The shape of the slices of `data` that the tuples in `indices` name, if its
/// rank is known.
static FailureOr<std::optional<Shape>>
inferSlices(Inference &in, Value data, Value indices, int64_t batchRank) {
  if (failed(in.requireRankAtLeast(data, batchRank + 1)) ||
      failed(in.requireRankAtLeast(indices, batchRank + 1)))
    return failure();
  std::optional<Shape> shape = in.shape(data), slices = in.shape(indices);
  if (!shape || !slices)
    return std::optional<Shape>();
  for (int64_t axis : llvm::seq(batchRank))
    if (in.facts().isEqual((*shape)[axis], (*slices)[axis]) == false)
      return in.error() << data << " and " << indices
                        << " must agree on batch axis " << axis;

  std::optional<int64_t> depth = slices->pop_back_val().getConstant();
  if (!depth)
    return std::optional<Shape>();
  int64_t available = static_cast<int64_t>(shape->size()) - batchRank;
  if (*depth > available)
    return in.error() << "each tuple of " << indices << " indexes " << *depth
                      << " axes, but " << data << " has " << available
                      << " to index";
  slices->append(shape->begin() + batchRank + *depth, shape->end());
  return slices;
}

/// The position in `data` of each element of `slices`, which has the shape that
/// `inferSlices` gives.
static std::optional<Positions> locateSlices(Inference &in, Value data,
                                             Value indices, Value slices,
                                             int64_t batchRank) {
  std::optional<SmallVector<int64_t>> values = listInts(in, indices);
  if (!values)
    return std::nullopt;
  ArrayRef<int64_t> shape = in.staticType(data).getShape();
  ArrayRef<int64_t> tuples = in.staticType(indices).getShape();
  SmallVector<int64_t> strides = getStrides(shape);
  SmallVector<int64_t> tupleStrides = getStrides(tuples);
  size_t outerRank = tuples.size() - 1;
  auto locate = [&](ArrayRef<int64_t> index) -> std::optional<int64_t> {
    ArrayRef<int64_t> inner = index.drop_front(outerRank);
    int64_t position =
        linearize(index.take_front(batchRank), strides) +
        linearize(inner, ArrayRef(strides).take_back(inner.size()));
    int64_t tuple = linearize(index.take_front(outerRank), tupleStrides);
    for (int64_t i : llvm::seq(tuples.back())) {
      std::optional<int64_t> source =
          wrapIndex((*values)[tuple + i], shape[batchRank + i]);
      if (!source)
        return std::nullopt;
      position += *source * strides[batchRank + i];
    }
    return position;
  };
  return mapIndices(in.staticType(slices).getShape(), locate);
}

//===----------------------------------------------------------------------===//
// Gathering
//===----------------------------------------------------------------------===//

LogicalResult GatherOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getData());
  if (!shape)
    return success();
  FailureOr<int64_t> axis = in.axis(getAxis(), shape->size());
  if (failed(axis) ||
      failed(checkIndices(in, getIndices(), getData(), *axis, (*shape)[*axis])))
    return failure();
  std::optional<Shape> indices = in.shape(getIndices());
  if (!indices)
    return success();
  shape->insert(shape->erase(shape->begin() + *axis), indices->begin(),
                indices->end());
  return in.setShape(getOutput(), *shape);
}

LogicalResult GatherOp::evaluate(Inference &in) {
  std::optional<SmallVector<int64_t>> indices = listInts(in, getIndices());
  if (!indices)
    return failure();
  const TensorData &data = in.data(getData());
  int64_t axis = countFromFront(in, getData(), getAxis());
  int64_t size = data.getShape()[axis];
  int64_t run = getStrides(data.getShape())[axis];
  if (run == 0)
    return failure();

  int64_t count = indices->size();
  auto locate = [&](ArrayRef<int64_t> index) -> std::optional<int64_t> {
    if (std::optional<int64_t> source = wrapIndex((*indices)[index[1]], size))
      return (index[0] * size + *source) * run;
    return std::nullopt;
  };
  std::optional<Positions> positions =
      mapIndices({data.size() / size / run, count}, locate);
  if (!positions)
    return failure();
  ArrayRef<int64_t> shape = in.staticType(getOutput()).getShape();
  return in.setConstant(getOutput(), data.take(shape, *positions, run));
}

void GatherOp::complete(Inference &in) {
  setAxis(countFromFront(in, getData(), getAxis()));
}

LogicalResult GatherElementsOp::infer(Inference &in) {
  if (failed(checkElementIndices(in, getData(), getIndices(), getAxis())))
    return failure();
  std::optional<Shape> shape = in.shape(getData());
  if (shape && !in.shape(getIndices()))
    return in.setRank(getOutput(), shape->size());
  return in.setShapeLike(getOutput(), getIndices());
}

LogicalResult GatherElementsOp::evaluate(Inference &in) {
  return setTaken(in, getOutput(), in.data(getData()),
                  locateElements(in, getData(), getIndices(), getAxis()));
}

void GatherElementsOp::complete(Inference &in) {
  setAxis(countFromFront(in, getData(), getAxis()));
}

LogicalResult GatherNDOp::verify() {
  if (getBatchDims() >= 0 && getBatchDims() < kMaxRank)
    return success();
  return emitNodeError(*this)
         << "expected 'batch_dims' from 0 to " << kMaxRank - 1 << ", but found "
         << getBatchDims();
}

LogicalResult GatherNDOp::infer(Inference &in) {
  FailureOr<std::optional<Shape>> slices =
      inferSlices(in, getData(), getIndices(), getBatchDims());
  if (failed(slices))
    return failure();
  const std::optional<Shape> &shape = *slices;
  return shape ? in.setShape(getOutput(), *shape) : success();
}

LogicalResult GatherNDOp::evaluate(Inference &in) {
  return setTaken(
      in, getOutput(), in.data(getData()),
      locateSlices(in, getData(), getIndices(), getOutput(), getBatchDims()));
}

//===----------------------------------------------------------------------===//
// Scattering
//===----------------------------------------------------------------------===//

/// Where each element is among `count` old ones and the updates after them,
/// once the updates have replaced those at `targets`.
static std::optional<Positions>
locateReplaced(int64_t count, const std::optional<Positions> &targets) {
  if (!targets)
    return std::nullopt;
  Positions positions = llvm::to_vector(llvm::seq(count));
  for (auto [update, target] : llvm::enumerate(*targets))
    positions[target] = count + static_cast<int64_t>(update);
  return positions;
}

static double combine(ScatterReduction reduction, double lhs, double rhs) {
  if (reduction == ScatterReduction::Mul)
    return lhs * rhs;
  if (reduction == ScatterReduction::Max)
    return llvm::maximum(APFloat(lhs), APFloat(rhs)).convertToDouble();
  if (reduction == ScatterReduction::Min)
    return llvm::minimum(APFloat(lhs), APFloat(rhs)).convertToDouble();
  return lhs + rhs;
}

static APInt combine(ScatterReduction reduction, const APInt &lhs,
                     const APInt &rhs) {
  if (reduction == ScatterReduction::Mul)
    return lhs * rhs;
  if (reduction == ScatterReduction::Max)
    return llvm::APIntOps::smax(lhs, rhs);
  if (reduction == ScatterReduction::Min)
    return llvm::APIntOps::smin(lhs, rhs);
  return lhs + rhs;
}

static double divide(double total, int64_t count) {
  return total / static_cast<double>(count);
}

static APInt divide(const APInt &total, int64_t count) {
  return llvm::APIntOps::RoundingSDiv(total, APInt(total.getBitWidth(), count),
                                      APInt::Rounding::DOWN);
}

template <typename T>
static SmallVector<T> reduceInto(SmallVector<T> values, ArrayRef<T> updates,
                                 ArrayRef<int64_t> targets,
                                 ScatterReduction reduction) {
  SmallVector<int64_t> counts(values.size(), 1);
  for (auto [update, target] : llvm::zip_equal(updates, targets)) {
    values[target] = combine(reduction, values[target], update);
    ++counts[target];
  }
  if (reduction == ScatterReduction::Mean)
    for (auto [value, count] : llvm::zip_equal(values, counts))
      value = divide(value, count);
  return values;
}

/// The elements, wide enough that the sum for a mean cannot overflow.
static SmallVector<APInt> getWideInts(const TensorData &data) {
  bool isSigned = !data.getElementType().isUnsignedInteger();
  return llvm::map_to_vector(data.getInts(), [&](int64_t value) {
    return APInt(128, value, isSigned);
  });
}

static LogicalResult evaluateScatter(Inference &in, Value result,
                                     const TensorData &data,
                                     const TensorData &updates,
                                     const std::optional<Positions> &targets,
                                     ScatterReduction reduction) {
  if (!targets || !canList(data))
    return failure();
  if (reduction == ScatterReduction::None)
    return setTaken(in, result, {data, updates},
                    locateReplaced(data.size(), targets));

  if (isa<FloatType>(data.getElementType())) {
    SmallVector<double> values = reduceInto<double>(
        data.getFloats(), updates.getFloats(), *targets, reduction);
    return in.setConstant(result,
                          TensorData::fromFloats(data.getType(), values));
  }
  if (!isa<IntegerType>(data.getElementType()))
    return failure();
  SmallVector<int64_t> values = llvm::map_to_vector(
      reduceInto<APInt>(getWideInts(data), getWideInts(updates), *targets,
                        reduction),
      [](const APInt &value) { return value.trunc(64).getSExtValue(); });
  return in.setConstant(result, TensorData::fromInts(data.getType(), values));
}

/// Gives a scattering op's result the shape of its data, and its formulas.
template <typename OpT>
static LogicalResult
inferScattered(OpT op, Inference &in,
               function_ref<std::optional<Positions>()> locateTargets) {
  if (failed(in.setShapeLike(op.getOutput(), op.getData())))
    return failure();
  std::optional<Elements> data = in.elements(op.getData());
  std::optional<Elements> updates = in.elements(op.getUpdates());
  if (!data || !updates || op.getReduction() != ScatterReduction::None)
    return success();
  return setTakenElements(in, op.getOutput(), *data, *updates,
                          locateReplaced(data->size(), locateTargets()));
}

LogicalResult ScatterElementsOp::infer(Inference &in) {
  if (failed(checkElementIndices(in, getData(), getIndices(), getAxis())))
    return failure();
  std::optional<Shape> shape = in.shape(getIndices());
  if (shape && failed(unifyShapes(in, *shape, getIndices(), getUpdates())))
    return failure();
  return inferScattered(*this, in, [&] {
    return locateElements(in, getData(), getIndices(), getAxis());
  });
}

LogicalResult ScatterElementsOp::evaluate(Inference &in) {
  return evaluateScatter(
      in, getOutput(), in.data(getData()), in.data(getUpdates()),
      locateElements(in, getData(), getIndices(), getAxis()), getReduction());
}

void ScatterElementsOp::complete(Inference &in) {
  setAxis(countFromFront(in, getData(), getAxis()));
}

LogicalResult ScatterNDOp::infer(Inference &in) {
  FailureOr<std::optional<Shape>> slices =
      inferSlices(in, getData(), getIndices(), 0);
  if (failed(slices))
    return failure();
  const std::optional<Shape> &expected = *slices;
  std::optional<Shape> found = in.shape(getUpdates());
  if (expected && found && !llvm::equal(*expected, *found, [&](Dim a, Dim b) {
        return in.requireEqual(a, b);
      }))
    return in.error() << "expected updates of shape " << *expected
                      << ", but found " << getUpdates();
  return inferScattered(*this, in, [&] {
    return locateSlices(in, getData(), getIndices(), getUpdates(), 0);
  });
}

LogicalResult ScatterNDOp::evaluate(Inference &in) {
  if (!canList(in.data(getUpdates())))
    return failure();
  return evaluateScatter(
      in, getOutput(), in.data(getData()), in.data(getUpdates()),
      locateSlices(in, getData(), getIndices(), getUpdates(), 0),
      getReduction());
}

LogicalResult TensorScatterOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getPastCache());
  if (!shape)
    return success();
  FailureOr<int64_t> axis = in.axis(getAxis(), shape->size());
  if (failed(axis))
    return failure();
  if (*axis == 0)
    return in.error() << "'axis' must not be the batch axis of "
                      << getPastCache();
  if (failed(unifyShapes(in, *shape, getPastCache(), getUpdate(), *axis)))
    return failure();
  std::optional<Shape> update = in.shape(getUpdate());
  if (update && in.facts().isLess((*shape)[*axis], (*update)[*axis]) == true)
    return in.error() << getUpdate() << " has " << (*update)[*axis]
                      << " steps, but " << getPastCache() << " holds only "
                      << (*shape)[*axis];

  std::optional<Shape> offsets = in.shape(getWriteIndices());
  if (offsets && !in.unify(shape->front(), product(*offsets)))
    return in.error() << "expected a write index for each of " << shape->front()
                      << " samples, but found " << getWriteIndices();
  return in.setShape(getResult(), *shape);
}

LogicalResult TensorScatterOp::evaluate(Inference &in) {
  const TensorData &cache = in.data(getPastCache());
  const TensorData &update = in.data(getUpdate());
  std::optional<SmallVector<int64_t>> offsets;
  if (getWriteIndices())
    offsets = listInts(in, getWriteIndices());
  if (!canList(cache) || (getWriteIndices() && !offsets))
    return failure();

  int64_t axis = countFromFront(in, getPastCache(), getAxis());
  int64_t capacity = cache.getShape()[axis];
  SmallVector<int64_t> strides = getStrides(cache.getShape());
  bool wraps = getMode() == CacheMode::Circular;
  auto locate = [&](ArrayRef<int64_t> index) -> std::optional<int64_t> {
    int64_t offset = offsets ? (*offsets)[index[0]] : 0;
    if (!wraps && (offset < 0 || offset >= capacity - index[axis]))
      return std::nullopt;
    int64_t step = (llvm::mod(offset, capacity) + index[axis]) % capacity;
    return linearize(index, strides) + (step - index[axis]) * strides[axis];
  };
  return evaluateScatter(in, getResult(), cache, update,
                         mapIndices(update.getShape(), locate),
                         ScatterReduction::None);
}

void TensorScatterOp::complete(Inference &in) {
  setAxis(countFromFront(in, getPastCache(), getAxis()));
}
