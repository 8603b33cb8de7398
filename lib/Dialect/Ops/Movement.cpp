//===- Movement.cpp - Helpers of ops that move data -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Movement.h"

#include "Dialect/Ops/Operands.h"

#include "llvm/ADT/Sequence.h"

#include <numeric>

using namespace mlir;
using namespace mlir::onnx_ir;

std::optional<SmallVector<int64_t>>
movement::getStaticSizes(ArrayRef<Dim> shape) {
  SmallVector<int64_t> sizes;
  int64_t count = 1;
  for (Dim dim : shape) {
    std::optional<int64_t> size = dim.getConstant();
    if (!size || llvm::MulOverflow(count, *size, count))
      return std::nullopt;
    sizes.push_back(*size);
  }
  return sizes;
}

LogicalResult movement::requireNotNegative(Inference &in, ArrayRef<Dim> sizes,
                                           StringRef what) {
  for (Dim size : sizes)
    if (in.facts().isLess(size, 0) == true)
      return in.error() << "expected no negative entry in " << what
                        << ", but found " << size;
  return success();
}

LogicalResult movement::unifyShapes(Inference &in, Shape &shape, Value first,
                                    Value other,
                                    std::optional<int64_t> freeAxis) {
  int64_t rank = shape.size();
  FailureOr<Shape> otherShape = in.shapeOfRank(other, rank);
  if (failed(otherShape))
    return failure();
  for (int64_t axis : llvm::seq(rank))
    if (axis != freeAxis && !in.unify(shape[axis], (*otherShape)[axis]))
      return in.error() << first << " and " << other << " must agree on axis "
                        << axis << ", but have " << shape[axis] << " and "
                        << (*otherShape)[axis];
  return success();
}

SmallVector<int64_t> movement::getStrides(ArrayRef<int64_t> shape) {
  SmallVector<int64_t> strides(shape.size());
  int64_t stride = llvm::is_contained(shape, 0) ? 0 : 1;
  for (size_t axis : llvm::reverse(llvm::seq(shape.size()))) {
    strides[axis] = stride;
    stride *= shape[axis];
  }
  return strides;
}

int64_t movement::linearize(ArrayRef<int64_t> index,
                            ArrayRef<int64_t> strides) {
  return std::inner_product(index.begin(), index.end(), strides.begin(),
                            int64_t{0});
}

std::optional<movement::Positions> movement::mapIndices(
    ArrayRef<int64_t> shape,
    function_ref<std::optional<int64_t>(ArrayRef<int64_t>)> locate) {
  Positions positions;
  SmallVector<int64_t> index(shape.size());
  auto advance = [&] {
    for (size_t axis = shape.size(); axis-- > 0; index[axis] = 0)
      if (++index[axis] < shape[axis])
        return true;
    return false;
  };
  for (bool more = !llvm::is_contained(shape, 0); more; more = advance()) {
    std::optional<int64_t> position = locate(index);
    if (!position)
      return std::nullopt;
    positions.push_back(*position);
  }
  return positions;
}

std::optional<int64_t> movement::wrapIndex(int64_t index, int64_t size) {
  if (index < -size || index >= size)
    return std::nullopt;
  return index < 0 ? index + size : index;
}

std::optional<SmallVector<int64_t>> movement::listInts(Inference &in,
                                                       Value operand) {
  std::optional<TensorData> data = in.constant(operand);
  if (!data || !isa<IntegerType>(data->getElementType()) || !canList(*data))
    return std::nullopt;
  return data->getInts();
}

LogicalResult movement::setReshaped(Inference &in, Value result,
                                    const TensorData &data) {
  return in.setConstant(result, data.reshape(in.staticType(result).getShape()));
}

LogicalResult movement::setTaken(Inference &in, Value result,
                                 ArrayRef<TensorData> sources,
                                 const std::optional<Positions> &positions) {
  if (!positions)
    return failure();
  ArrayRef<int64_t> shape = in.staticType(result).getShape();
  if (sources.size() == 1)
    return in.setConstant(result, sources[0].take(shape, *positions));

  if (!llvm::all_of(sources, canList))
    return failure();
  SmallVector<TensorData, 2> vectors;
  for (const TensorData &source : sources)
    vectors.push_back(source.reshape({source.size()}));
  return in.setConstant(
      result, TensorData::concatenate(vectors, 0).take(shape, *positions));
}

LogicalResult
movement::setTakenElements(Inference &in, Value result, ArrayRef<Element> first,
                           ArrayRef<Element> second,
                           const std::optional<Positions> &positions) {
  if (!positions)
    return success();
  Elements taken;
  for (size_t position : *positions)
    taken.push_back(position < first.size() ? first[position]
                                            : second[position - first.size()]);
  return in.setElements(result, taken);
}
