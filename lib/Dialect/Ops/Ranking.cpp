//===- Ranking.cpp - Rules of ops that order elements ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Lanes.h"
#include "Dialect/Ops/Operands.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

#include <map>

using namespace mlir;
using namespace mlir::onnx_ir;

/// Keys by which the wanted elements of `data` come first.
static std::optional<SmallVector<int64_t>>
getRankingKeys(const TensorData &data, bool largestFirst) {
  if (!canList(data))
    return std::nullopt;
  std::optional<SmallVector<int64_t>> keys = getSortKeys(data);
  if (keys && largestFirst)
    for (int64_t &key : *keys)
      key = ~key;
  return keys;
}

//===----------------------------------------------------------------------===//
// ArgMax and ArgMin
//===----------------------------------------------------------------------===//

template <typename Op>
static LogicalResult inferArgExtreme(Inference &in, Op op) {
  std::optional<Shape> shape = in.shape(op.getData());
  if (!shape)
    return success();
  FailureOr<int64_t> axis = in.axis(op.getAxis(), shape->size());
  if (failed(axis))
    return failure();
  if (op.getKeepdims())
    (*shape)[*axis] = 1;
  else
    shape->erase(shape->begin() + *axis);
  return in.setShape(op.getReduced(), *shape);
}

template <typename Op>
static LogicalResult evaluateArgExtreme(Inference &in, Op op, bool isMax) {
  const TensorData &data = in.data(op.getData());
  int64_t axis = countFromFront(in, op.getData(), op.getAxis());
  std::optional<SmallVector<int64_t>> keys = getRankingKeys(data, isMax);
  if (!keys || data.getShape()[axis] == 0)
    return failure();
  bool prefersLast = op.getSelectLastIndex();
  auto beats = [&](int64_t a, int64_t b) {
    return (*keys)[a] == (*keys)[b] ? prefersLast && a > b
                                    : (*keys)[a] < (*keys)[b];
  };
  Lanes lanes(data.getShape(), axis);
  SmallVector<int64_t> indices;
  for (size_t i = 0; i < lanes.size(); ++i)
    indices.push_back(llvm::min_element(lanes[i], beats) - lanes[i].begin());
  Value result = op.getReduced();
  return in.setConstant(result,
                        TensorData::fromInts(in.staticType(result), indices));
}

LogicalResult ArgMaxOp::infer(Inference &in) {
  return inferArgExtreme(in, *this);
}
LogicalResult ArgMaxOp::evaluate(Inference &in) {
  return evaluateArgExtreme(in, *this, /*isMax=*/true);
}
void ArgMaxOp::complete(Inference &in) {
  setAxis(countFromFront(in, getData(), getAxis()));
}

LogicalResult ArgMinOp::infer(Inference &in) {
  return inferArgExtreme(in, *this);
}
LogicalResult ArgMinOp::evaluate(Inference &in) {
  return evaluateArgExtreme(in, *this, /*isMax=*/false);
}
void ArgMinOp::complete(Inference &in) {
  setAxis(countFromFront(in, getData(), getAxis()));
}

//===----------------------------------------------------------------------===//
// TopK
//===----------------------------------------------------------------------===//

LogicalResult TopKOp::infer(Inference &in) {
  Dim k = in.dim(getK());
  if (k.getConstant().value_or(0) < 0)
    return in.error() << "k must be at least 0, but is " << k;
  std::optional<Shape> shape = in.shape(getX());
  if (!shape)
    return success();
  FailureOr<int64_t> axis = in.axis(getAxis(), shape->size());
  if (failed(axis))
    return failure();
  Dim &size = (*shape)[*axis];
  if (in.facts().isLess(size, k).value_or(false))
    return in.error() << "k is " << k << ", but axis " << *axis << " of "
                      << getX() << " has only " << size << " elements";
  size = k.isUnknown() ? in.dataDependentSize(getValues(), *axis) : k;
  if (failed(in.setShape(getValues(), *shape)))
    return failure();
  return in.setShapeLike(getIndices(), getValues());
}

LogicalResult TopKOp::evaluate(Inference &in) {
  const TensorData &data = in.data(getX());
  RankedTensorType type = in.staticType(getIndices());
  int64_t axis = countFromFront(in, getX(), getAxis());
  // Unsorted results come in an order that each runtime picks for itself.
  if (!getSorted() && type.getDimSize(axis) > 1)
    return failure();
  std::optional<SmallVector<int64_t>> keys = getRankingKeys(data, getLargest());
  if (!keys)
    return failure();

  SmallVector<int64_t> indices(type.getNumElements());
  SmallVector<int64_t> positions(indices.size());
  Lanes sources(data.getShape(), axis), targets(type.getShape(), axis);
  for (size_t i = 0; !indices.empty() && i < sources.size(); ++i) {
    ArrayRef<int64_t> lane = sources[i];
    auto order = llvm::to_vector(llvm::seq<int64_t>(lane.size()));
    llvm::sort(order, [&](int64_t a, int64_t b) {
      return std::pair((*keys)[lane[a]], a) < std::pair((*keys)[lane[b]], b);
    });
    for (auto [target, index] : llvm::zip(targets[i], order)) {
      indices[target] = index;
      positions[target] = lane[index];
    }
  }
  if (failed(
          in.setConstant(getValues(), data.take(type.getShape(), positions))))
    return failure();
  return in.setConstant(getIndices(), TensorData::fromInts(type, indices));
}

void TopKOp::complete(Inference &in) {
  setAxis(countFromFront(in, getX(), getAxis()));
}

//===----------------------------------------------------------------------===//
// Unique
//===----------------------------------------------------------------------===//

/// The most elements of a constant that inference sorts to learn a size.
static constexpr int64_t kMaxUniqueInput = 4096;

/// The indices of each group of equal slices. Groups are in the order of their
/// contents if `sorted`, and else of their first index.
static SmallVector<SmallVector<int64_t>>
groupSlices(const Lanes &slices, ArrayRef<int64_t> keys, bool sorted) {
  std::map<SmallVector<int64_t>, SmallVector<int64_t>> byContents;
  for (int64_t i : llvm::seq<int64_t>(slices.size())) {
    SmallVector<int64_t> contents;
    for (int64_t position : slices[i])
      contents.push_back(keys[position]);
    byContents[contents].push_back(i);
  }
  SmallVector<SmallVector<int64_t>> groups(llvm::make_second_range(byContents));
  if (!sorted)
    llvm::sort(groups);
  return groups;
}

static LogicalResult evaluateUnique(Inference &in, UniqueOp op,
                                    const TensorData &data, int64_t axis,
                                    ArrayRef<int64_t> keys) {
  auto otherAxes = llvm::to_vector(llvm::seq(data.getRank()));
  llvm::erase(otherAxes, axis);
  Lanes slices(data.getShape(), otherAxes);
  SmallVector<int64_t> firsts, inverse(slices.size()), counts;
  for (ArrayRef<int64_t> group : groupSlices(slices, keys, op.getSorted())) {
    for (int64_t index : group)
      inverse[index] = firsts.size();
    firsts.push_back(group.front());
    counts.push_back(group.size());
  }

  SmallVector<int64_t> shape(data.getShape());
  shape[axis] = firsts.size();
  Lanes targets(shape, otherAxes);
  SmallVector<int64_t> positions(ShapedType::getNumElements(shape));
  for (auto [i, first] : llvm::enumerate(firsts))
    for (auto [target, source] : llvm::zip_equal(targets[i], slices[first]))
      positions[target] = source;

  auto setVector = [&](Value result, ArrayRef<int64_t> values) {
    auto type = RankedTensorType::get({static_cast<int64_t>(values.size())},
                                      IntegerType::get(op.getContext(), 64));
    return succeeded(
        in.setConstant(result, TensorData::fromInts(type, values)));
  };
  return success(
      succeeded(in.setConstant(op.getY(), data.take(shape, positions))) &&
      setVector(op.getIndices(), firsts) &&
      setVector(op.getInverseIndices(), inverse) &&
      setVector(op.getCounts(), counts));
}

LogicalResult UniqueOp::infer(Inference &in) {
  // Without an axis, the input is taken as a vector.
  std::optional<Shape> shape = in.shape(getX());
  if (!getAxis())
    shape = Shape{shape ? product(*shape) : Dim()};
  FailureOr<int64_t> axis =
      shape ? in.axis(getAxis().value_or(0), shape->size()) : 0;
  if (failed(axis))
    return failure();

  std::optional<TensorData> data = in.constant(getX());
  if (data && data->size() > 0 && data->size() <= kMaxUniqueInput)
    if (std::optional<SmallVector<int64_t>> keys = getSortKeys(*data))
      return evaluateUnique(in, *this,
                            getAxis() ? *data : data->reshape({data->size()}),
                            *axis, *keys);

  Dim slices = shape ? (*shape)[*axis] : Dim();
  Dim distinct = slices;
  if (!(slices == 0 || slices == 1))
    distinct = shape ? in.dataDependentSize(getY(), *axis) : Dim();
  if (shape) {
    (*shape)[*axis] = distinct;
    if (failed(in.setShape(getY(), *shape)))
      return failure();
  }
  return success(succeeded(in.setShape(getIndices(), {distinct})) &&
                 succeeded(in.setShape(getInverseIndices(), {slices})) &&
                 succeeded(in.setShape(getCounts(), {distinct})));
}

void UniqueOp::complete(Inference &in) {
  if (std::optional<int64_t> axis = getAxis())
    setAxis(countFromFront(in, getX(), *axis));
}
