//===- Reshapes.cpp - Moves a Transpose past a Reshape --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Layout/Permute.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Shape.h"
#include "onnx-ir/Transforms/Expr.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
/// Axes of a Reshape's input that hold the same elements as some of its result.
struct Group {
  SmallVector<int64_t, 2> from, to;
};
} // namespace

/// Gives nothing unless each group only joins axes, or only splits one.
static std::optional<SmallVector<Group>> groupAxes(ArrayRef<Dim> from,
                                                   ArrayRef<Dim> to) {
  SmallVector<Group> groups;
  size_t i = 0, j = 0;
  auto countFactors = [](ArrayRef<Dim> sizes, Dim whole) -> size_t {
    for (size_t count = 1; count <= sizes.size(); ++count)
      if (product(sizes.take_front(count)) == whole)
        return count;
    return 0;
  };
  while (i < from.size() && j < to.size()) {
    size_t joined = countFactors(from.drop_front(i), to[j]);
    size_t split = joined ? 1 : countFactors(to.drop_front(j), from[i]);
    if (split == 0)
      return std::nullopt;
    joined = std::max<size_t>(joined, 1);
    groups.push_back({llvm::to_vector<2>(llvm::seq<int64_t>(i, i + joined)),
                      llvm::to_vector<2>(llvm::seq<int64_t>(j, j + split))});
    i += joined;
    j += split;
  }
  return i == from.size() && j == to.size() ? std::optional(groups)
                                            : std::nullopt;
}

/// The size of an axis of the result, or null if only the op could tell it.
static Expr buildSize(ReshapeOp op, Expr source, ArrayRef<int64_t> perm,
                      const Group &group, int64_t axis) {
  Replacement &r = source.getReplacement();
  Dim size = source.wrap(op.getReshaped()).dim(axis);
  if (size.isConstant())
    return source.wrap(r.integers(*size.getConstant()));
  if (group.to.size() == 1) {
    Expr joined = source.size(perm[group.from.front()]);
    for (int64_t part : llvm::drop_begin(group.from))
      joined = joined * source.size(perm[part]);
    return joined;
  }
  std::optional<SmallVector<Dim>> entries = r.in.dims(op.getShape());
  return op.getDynamicShape() && entries && (*entries)[axis] == size
             ? source.wrap(op.getDynamicShape()).gather(r.integers(axis))
             : Expr();
}

LogicalResult onnx_ir::reshapeBeforeTranspose(ReshapeOp op, Replacement &r) {
  auto before = op.getData().getDefiningOp<TransposeOp>();
  if (!before || !before.getPerm() || !before->hasOneUse() ||
      !llvm::all_of(op->getUsers(), llvm::IsaPred<TransposeOp>))
    return r.refuse("it does not stand between Transposes of its own");
  std::optional<Shape> from = r.in.shape(before), to = r.in.shape(op);
  auto groups = from && to ? groupAxes(*from, *to) : std::nullopt;
  if (!groups)
    return r.refuse("it does more than join and split axes");
  ArrayRef<int64_t> perm = *before.getPerm();
  for (const Group &group : *groups)
    for (int64_t axis : llvm::drop_begin(group.from))
      if (perm[axis] != perm[axis - 1] + 1)
        return r.refuse("it joins axes that lie apart before the Transpose");

  llvm::sort(*groups, [&](const Group &lhs, const Group &rhs) {
    return perm[lhs.from.front()] < perm[rhs.from.front()];
  });
  Expr source(r, before.getData());
  SmallVector<Value> sizes;
  SmallVector<int64_t> after(to->size());
  for (const Group &group : *groups) {
    for (int64_t axis : group.to) {
      after[axis] = static_cast<int64_t>(sizes.size());
      sizes.push_back(buildSize(op, source, perm, group, axis));
    }
  }
  if (sizes.empty() || llvm::is_contained(sizes, Value()))
    return r.refuse("a size of its result has no value of its own");
  return r.replaceWith(source.reshape(sizes).transpose(after));
}
