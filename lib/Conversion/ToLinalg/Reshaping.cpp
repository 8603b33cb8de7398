//===- Reshaping.cpp - Reshapes as collapses and expansions ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace {
/// The axes of two shapes, in groups that have equally many elements.
struct Grouping {
  SmallVector<ReassociationIndices> from, to;
};
} // namespace

/// Gives a group of its own to each axis at the front and at the back that both
/// shapes have, since backends fuse across a reshape that touches few axes.
static Grouping groupAxes(ArrayRef<Scalar> from, ArrayRef<Scalar> to) {
  int64_t fromRank = from.size(), toRank = to.size();
  int64_t most = std::min(fromRank, toRank) - 1, front = 0, back = 0;
  while (front < most && from[front].isSameAs(to[front]))
    ++front;
  while (front + back < most &&
         from[fromRank - 1 - back].isSameAs(to[toRank - 1 - back]))
    ++back;

  auto group = [&](int64_t rank) {
    SmallVector<ReassociationIndices> groups;
    for (int64_t axis = 0; axis < rank; ++axis) {
      if (axis <= front || axis >= rank - back)
        groups.emplace_back();
      groups.back().push_back(axis);
    }
    return groups;
  };
  return {group(fromRank), group(toRank)};
}

/// Groups shapes that differ only in axes of size 1, each with a neighbour.
static std::optional<Grouping> groupUnitAxes(ArrayRef<Scalar> from,
                                             ArrayRef<Scalar> to) {
  auto group = [](ArrayRef<Scalar> sizes, Scalars &others) {
    SmallVector<ReassociationIndices> groups(1);
    for (auto [axis, size] : llvm::enumerate(sizes)) {
      if (!size.isSameAs(1) && !others.empty())
        groups.emplace_back();
      if (!size.isSameAs(1))
        others.push_back(size);
      groups.back().push_back(axis);
    }
    return groups;
  };
  Scalars before, after;
  Grouping groups = {group(from, before), group(to, after)};
  if (!llvm::equal(before, after, std::mem_fn(&Scalar::isSameAs)))
    return std::nullopt;
  return groups;
}

/// The type that upstream infers for a collapse of `type`.
static RankedTensorType collapse(RankedTensorType type,
                                 ArrayRef<ReassociationIndices> groups) {
  return tensor::CollapseShapeOp::inferCollapsedType(type, groups);
}

/// Upstream cannot lower an expansion of one axis into several dynamic ones.
static bool canExpand(RankedTensorType type,
                      ArrayRef<ReassociationIndices> groups) {
  return llvm::all_of(groups, [&](const ReassociationIndices &group) {
    return llvm::count_if(group, [&](int64_t axis) {
             return type.isDynamicDim(axis);
           }) <= 1;
  });
}

Tensor Emitter::reshape(const Tensor &tensor, ArrayRef<Scalar> sizes) {
  if (llvm::equal(tensor.sizes, sizes, std::mem_fn(&Scalar::isSameAs)))
    return tensor;
  RankedTensorType type = getTensorType(sizes, tensor.elementType);
  if (llvm::is_contained(type.getShape(), 0) ||
      llvm::is_contained(tensor.type().getShape(), 0))
    return empty(sizes, tensor.elementType);

  Value value = tensor.value;
  if (sizes.empty() || tensor.rank() == 0) {
    Scalars ones(std::max<size_t>(sizes.size(), tensor.rank()), 1);
    Type unit = getTensorType(ones, tensor.elementType);
    ArrayRef<ReassociationIndices> none;
    if (sizes.empty())
      value = tensor::CollapseShapeOp::create(*this, type, castTo(value, unit),
                                              none);
    else
      value = tensor::ExpandShapeOp::create(*this, unit, value, none,
                                            getMixed(ones));
    return wrap(value, tensor.elementType, sizes);
  }

  Grouping groups = groupUnitAxes(tensor.sizes, sizes)
                        .value_or(groupAxes(tensor.sizes, sizes));
  if (!canExpand(type, groups.to)) {
    Value shape = tensor::FromElementsOp::create(*this, getIndexValues(sizes));
    return {tensor::ReshapeOp::create(*this, type, value, shape),
            tensor.elementType, Scalars(sizes)};
  }
  if (groups.from.size() < tensor.sizes.size())
    value = tensor::CollapseShapeOp::create(*this, value, groups.from);
  value = castTo(value, collapse(type, groups.to));
  if (groups.to.size() < sizes.size())
    value = tensor::ExpandShapeOp::create(*this, type, value, groups.to,
                                          getMixed(sizes));
  return {value, tensor.elementType, Scalars(sizes)};
}
