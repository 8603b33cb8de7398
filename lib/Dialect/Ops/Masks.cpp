//===- Masks.cpp - Between masks and indices ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Movement.h"
#include "Dialect/Ops/Operands.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::movement;

/// The positions of the elements of `data` that are not zero.
static std::optional<Positions>
findNonZero(const std::optional<TensorData> &data) {
  if (!data || !data->getElementType().isIntOrFloat() || !canList(*data))
    return std::nullopt;
  Positions positions;
  for (auto [position, value] : llvm::enumerate(data->getFloats()))
    if (value != 0)
      positions.push_back(position);
  return positions;
}

//===----------------------------------------------------------------------===//
// OneHot
//===----------------------------------------------------------------------===//

/// The number of classes, which may be written as a float.
static Dim getClassCount(OneHotOp op, Inference &in) {
  std::optional<SmallVector<double>> depth = in.floats(op.getDepth());
  if (depth && depth->size() == 1 && std::abs(depth->front()) < 0x1p53)
    return static_cast<int64_t>(depth->front());
  return in.dim(op.getDepth());
}

LogicalResult OneHotOp::infer(Inference &in) {
  std::optional<Shape> values = in.shape(getValues());
  if (values && !in.requireEqual(product(*values), 2))
    return in.error() << "expected an off value and an on value, but found "
                      << getValues();
  Dim depth = getClassCount(*this, in);
  if (failed(requireNotNegative(in, depth, "'depth'")))
    return failure();

  std::optional<Shape> shape = in.shape(getIndices());
  if (!shape)
    return success();
  FailureOr<int64_t> axis = in.axis(getAxis(), shape->size() + 1);
  if (failed(axis))
    return failure();
  shape->insert(shape->begin() + *axis, depth);
  return in.setShape(getOutput(), *shape);
}

LogicalResult OneHotOp::evaluate(Inference &in) {
  const TensorData &indices = in.data(getIndices());
  if (!indices.getElementType().isIntOrFloat() || !canList(indices))
    return failure();
  SmallVector<double> classes = indices.getFloats();
  ArrayRef<int64_t> shape = in.staticType(getOutput()).getShape();
  int64_t axis = countFromFront(in, getOutput(), getAxis());
  SmallVector<int64_t> strides = getStrides(indices.getShape());
  strides.insert(strides.begin() + axis, 0);
  auto isOn = [&](ArrayRef<int64_t> index) -> std::optional<int64_t> {
    double chosen = std::trunc(classes[linearize(index, strides)]);
    return chosen == static_cast<double>(index[axis]) ||
           chosen == static_cast<double>(index[axis] - shape[axis]);
  };
  return setTaken(in, getOutput(), in.data(getValues()),
                  mapIndices(shape, isOn));
}

void OneHotOp::complete(Inference &in) {
  setAxis(countFromFront(in, getOutput(), getAxis()));
}

//===----------------------------------------------------------------------===//
// Compress
//===----------------------------------------------------------------------===//

/// How many slices `op` keeps of an axis of `size`. A runtime may ignore the
/// conditions past its end, so this is unknown if one of those may be true.
static Dim countKept(CompressOp op, Inference &in, Dim size) {
  std::optional<Positions> kept = findNonZero(in.constant(op.getCondition()));
  if (kept && (kept->empty() || in.facts().isLess(kept->back(), size) == true))
    return static_cast<int64_t>(kept->size());
  return {};
}

LogicalResult CompressOp::infer(Inference &in) {
  if (failed(in.shapeOfRank(getCondition(), 1)))
    return failure();
  std::optional<Shape> shape = in.shape(getInput());
  if (!getAxis())
    shape = Shape{shape ? product(*shape) : Dim()};
  if (!shape)
    return success();
  FailureOr<int64_t> axis = in.axis(getAxis().value_or(0), shape->size());
  if (failed(axis))
    return failure();
  Dim count = countKept(*this, in, (*shape)[*axis]);
  (*shape)[*axis] =
      count.isUnknown() ? in.dataDependentSize(getOutput(), *axis) : count;
  return in.setShape(getOutput(), *shape);
}

LogicalResult CompressOp::evaluate(Inference &in) {
  TensorData data = in.data(getInput());
  if (!getAxis())
    data = data.reshape({data.size()});
  int64_t axis = countFromFront(in, getOutput(), getAxis().value_or(0));
  ArrayRef<int64_t> shape = in.staticType(getOutput()).getShape();
  std::optional<Positions> kept = findNonZero(in.data(getCondition()));
  if (!kept || static_cast<int64_t>(kept->size()) != shape[axis])
    return failure();

  SmallVector<int64_t> strides = getStrides(data.getShape());
  auto locate = [&](ArrayRef<int64_t> index) -> std::optional<int64_t> {
    return linearize(index, strides) +
           ((*kept)[index[axis]] - index[axis]) * strides[axis];
  };
  return setTaken(in, getOutput(), data, mapIndices(shape, locate));
}

void CompressOp::complete(Inference &in) {
  if (std::optional<int64_t> axis = getAxis())
    setAxis(countFromFront(in, getInput(), *axis));
}

//===----------------------------------------------------------------------===//
// NonZero
//===----------------------------------------------------------------------===//

/// How many elements of `value` are not zero, where that follows from `shape`.
static Dim countNonZero(Inference &in, Value value, ArrayRef<Dim> shape) {
  if (std::optional<Positions> found = findNonZero(in.constant(value)))
    return static_cast<int64_t>(found->size());
  // Before Range existed, exporters counted through a tensor of ones.
  if (auto filled = value.getDefiningOp<ConstantOfShapeOp>())
    if (std::optional<Positions> found =
            findNonZero(llvm::expectedToOptional(filled.getFill())))
      return found->empty() ? Dim(0) : product(shape);
  return llvm::is_contained(shape, Dim(0)) ? Dim(0) : Dim();
}

LogicalResult NonZeroOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getX());
  Dim count = shape ? countNonZero(in, getX(), *shape) : Dim();
  if (count.isUnknown())
    count = in.dataDependentSize(getY(), 1);
  // For a scalar the specification has no row, and ONNX Runtime has one.
  bool hasAxes = shape && !shape->empty();
  return in.setShape(
      getY(), {hasAxes ? static_cast<int64_t>(shape->size()) : Dim(), count});
}

LogicalResult NonZeroOp::evaluate(Inference &in) {
  const TensorData &data = in.data(getX());
  std::optional<Positions> found = findNonZero(data);
  if (!found)
    return failure();
  SmallVector<int64_t> indices;
  for (auto [size, stride] :
       llvm::zip_equal(data.getShape(), getStrides(data.getShape())))
    for (int64_t position : *found)
      indices.push_back(position / stride % size);
  return in.setConstant(getY(),
                        TensorData::fromInts(in.staticType(getY()), indices));
}
