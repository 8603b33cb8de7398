//===- ValueBounds.cpp - Formulas as affine constraints -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Records.h"
#include "Interfaces/Models.h"
#include "Interfaces/SizeSources.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/SizeFacts.h"

#include "mlir/Interfaces/ValueBoundsOpInterface.h"

using namespace mlir;
using namespace mlir::onnx_ir;

using Kind = DimTree::Kind;

static bool isAffine(const DimTree &formula) {
  switch (formula.kind) {
  case Kind::Multiply:
    return llvm::any_of(formula.operands, [](const DimTree &factor) {
      return factor.getValue().isConstant();
    });
  case Kind::FloorDiv:
  case Kind::Mod:
    return formula.operands.back().getValue().getConstant() > 0;
  default:
    return llvm::is_contained({Kind::Negate, Kind::Add, Kind::Subtract},
                              formula.kind);
  }
}

/// The relations that the IR records for `region` and for those around it.
static SmallVector<DimRelation> getRelationsAround(Region *region) {
  SmallVector<DimRelation> relations;
  for (; region && region->getParentOp(); region = region->getParentRegion()) {
    if (region->hasOneBlock() && !region->front().empty())
      if (YieldOp yield = getYield(*region))
        llvm::append_range(relations, getRelations(yield.getRelationsAttr()));
    llvm::append_range(relations, getRelations(region->getParentOp()->getAttr(
                                      attr::kAssumptions)));
  }
  return relations;
}

namespace {
/// Writes formulas in terms of the sizes of the tensors before one op.
class AffineWriter {
public:
  AffineWriter(Operation *op, Region &region,
               ValueBoundsConstraintSet &constraints)
      : sources(op, isAffine), facts(getRecordedFacts(region)),
        constraints(constraints) {}

  /// Gives null where that cannot be done.
  AffineExpr write(Dim formula) {
    DimTree tree(formula);
    return sources.find(tree) ? translate(tree) : AffineExpr();
  }
  /// Adds the constant bounds of an axis that has the size `formula`.
  void addRange(TensorAxis where, Dim formula);

private:
  AffineExpr translate(const DimTree &formula);

  SizeSources sources;
  DimFacts facts;
  ValueBoundsConstraintSet &constraints;
};
} // namespace

void AffineWriter::addRange(TensorAxis where, Dim formula) {
  auto [tensor, axis] = where;
  auto [lower, upper] = facts.getBounds(formula);
  constraints.bound(tensor)[axis] >= std::max<int64_t>(lower.value_or(0), 0);
  // Upstream adds 1 to an upper bound.
  if (upper && *upper < INT64_MAX)
    constraints.bound(tensor)[axis] <= *upper;
}

AffineExpr AffineWriter::translate(const DimTree &formula) {
  if (ArrayRef<TensorAxis> axes = sources.getAxes(formula); !axes.empty()) {
    // No op speaks for the arguments: of their ranges, and of shared sizes.
    AffineExpr first = constraints.getExpr(axes[0].tensor, axes[0].axis);
    addRange(axes[0], formula.getValue());
    for (auto [tensor, axis] : axes.drop_front())
      if (isa<BlockArgument>(tensor) &&
          constraints.getExpr(tensor, axis) != first)
        constraints.bound(tensor)[axis] == first;
    return first;
  }
  if (formula.kind == Kind::Leaf)
    return constraints.getExpr(*formula.leaf.getConstant());
  AffineExpr lhs = translate(formula.operands.front());
  if (formula.kind == Kind::Negate)
    return -lhs;
  AffineExpr rhs = translate(formula.operands.back());
  switch (formula.kind) {
  case Kind::Add:
    return lhs + rhs;
  case Kind::Subtract:
    return lhs - rhs;
  case Kind::Multiply:
    return lhs * rhs;
  case Kind::FloorDiv:
    return lhs.floorDiv(rhs);
  default:
    return lhs % rhs;
  }
}

namespace {
struct BoundsModel : ValueBoundsOpInterface::FallbackModel<BoundsModel> {
  /// No op has an index.
  void populateBoundsForIndexValue(Operation *, Value,
                                   ValueBoundsConstraintSet &) const {}

  void
  populateBoundsForShapedValueDim(Operation *op, Value value, int64_t axis,
                                  ValueBoundsConstraintSet &constraints) const;
};
} // namespace

void BoundsModel::populateBoundsForShapedValueDim(
    Operation *op, Value value, int64_t axis,
    ValueBoundsConstraintSet &constraints) const {
  Shape shape = getShape(value.getType()).value_or(Shape());
  if (static_cast<size_t>(axis) >= shape.size())
    return;
  Dim size = shape[axis];
  AffineWriter writer(op, *value.getParentRegion(), constraints);
  writer.addRange({value, axis}, size);

  auto atMost = [&](Dim limit) {
    if (AffineExpr expr = writer.write(limit))
      constraints.bound(value)[axis] <= expr;
  };
  auto atLeast = [&](Dim limit) {
    if (AffineExpr expr = writer.write(limit))
      constraints.bound(value)[axis] >= expr;
  };
  if (AffineExpr expr = writer.write(size))
    constraints.bound(value)[axis] == expr;

  DimTree tree(size);
  for (const DimTree &operand : tree.operands) {
    if (tree.kind == Kind::Min)
      atMost(operand.getValue());
    if (tree.kind == Kind::Max)
      atLeast(operand.getValue());
  }
  for (auto [lhs, kind, rhs] : getRelationsAround(value.getParentRegion())) {
    bool isEquation = kind == DimRelation::Kind::Equal;
    if (lhs == size || (isEquation && rhs == size))
      atMost(lhs == size ? rhs : lhs);
    if (rhs == size || (isEquation && lhs == size))
      atLeast(rhs == size ? lhs : rhs);
  }
}

void onnx_ir::attachValueBounds(RegisteredOperationName name) {
  name.attachInterface<BoundsModel>();
}
