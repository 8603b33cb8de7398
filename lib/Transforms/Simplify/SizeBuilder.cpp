//===- SizeBuilder.cpp - Builds ops that compute formulas -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Simplify/SizeBuilder.h"

#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

Value SizeBuilder::findVector(ArrayRef<Dim> sizes) const {
  int64_t length = sizes.size();
  return sources.findValue(
      RankedTensorType::get(length, builder.getBuilder().getI64Type()), sizes);
}

Value SizeBuilder::divide(const DimTree &tree, Value lhs, Value rhs) {
  auto isAtLeast = [&](size_t operand, int64_t least) {
    return facts.isLessOrEqual(least, tree.operands[operand].getValue()) ==
           true;
  };
  bool isMod = tree.kind == DimTree::Kind::Mod;
  bool isPositive = isAtLeast(1, 1);
  bool isPlain = isPositive && (isMod || isAtLeast(0, 0));
  if (!isPlain && division == Division::GiveUp)
    return {};
  // It must not meet a 0 that the formula's origin never did.
  if (!isPositive)
    rhs = builder.op<WhereOp>({builder.op<EqualOp>({rhs, builder.integers(0)}),
                               builder.integers(1), rhs});
  if (isMod)
    return builder.op<ModOp>({lhs, rhs});
  // Div truncates.
  if (!isPlain)
    lhs = builder.op<SubOp>({lhs, builder.op<ModOp>({lhs, rhs})});
  return builder.op<DivOp>({lhs, rhs});
}

Value SizeBuilder::combine(const DimTree &tree, Value lhs, Value rhs) {
  switch (tree.kind) {
  case DimTree::Kind::Add:
    return builder.op<AddOp>({lhs, rhs});
  case DimTree::Kind::Subtract:
    return builder.op<SubOp>({lhs, rhs});
  case DimTree::Kind::Multiply:
    return builder.op<MulOp>({lhs, rhs});
  case DimTree::Kind::FloorDiv:
  case DimTree::Kind::Mod:
    return divide(tree, lhs, rhs);
  case DimTree::Kind::Min:
    return builder.op<MinOp>({lhs, rhs});
  case DimTree::Kind::Max:
    return builder.op<MaxOp>({lhs, rhs});
  case DimTree::Kind::Broadcast:
    return builder.op<WhereOp>(
        {builder.op<EqualOp>({lhs, builder.integers(1)}), rhs, lhs});
  case DimTree::Kind::Leaf:
  case DimTree::Kind::Negate:
    break;
  }
  llvm_unreachable("not an operation of two operands");
}

/// Visits the products among the terms of a sum.
static void walkProducts(const DimTree &tree,
                         function_ref<void(Dim, Dim)> visit) {
  if (tree.kind == DimTree::Kind::Multiply)
    visit(tree.operands[0].getValue(), tree.operands[1].getValue());
  if (tree.kind == DimTree::Kind::Add || tree.kind == DimTree::Kind::Subtract)
    for (const DimTree &operand : tree.operands)
      walkProducts(operand, visit);
}

/// The normal form spells out a remainder, and multiplies out a product. This
/// finds either again in a sum.
static std::optional<DimTree> findShorterForm(const DimTree &sum, Dim size) {
  std::optional<DimTree> shorter;
  if (sum.kind != DimTree::Kind::Add && sum.kind != DimTree::Kind::Subtract)
    return shorter;
  using Kind = DimTree::Kind;
  auto apply = [](Kind kind, Dim lhs, Dim rhs) {
    return DimTree(kind, {DimTree(lhs), DimTree(rhs)});
  };
  walkProducts(sum, [&](Dim a, Dim b) {
    Dim whole = size + a * b, padded = a * b + (a - 1) - size;
    if (!a.isConstant()) {
      if ((a + 1) * (b + 1) == size)
        shorter = apply(Kind::Multiply, a + 1, b + 1);
    } else if (a * (b + 1) == size) {
      shorter = apply(Kind::Multiply, a, b + 1);
    } else if (floorDiv(whole, a) == b) {
      shorter = apply(Kind::Mod, whole, a);
    } else if (floorDiv(padded, a) == b) {
      shorter = DimTree(Kind::Subtract,
                        {DimTree(a - 1), apply(Kind::Mod, padded, a)});
    }
  });
  return shorter;
}

Value SizeBuilder::buildTree(const DimTree &tree) {
  Dim size = tree.getValue();
  if (size.isUnknown())
    return {};
  if (std::optional<int64_t> constant = size.getConstant())
    return builder.integers(*constant);
  if (Value known = built.lookup(size))
    return known;
  if (Value known = findVector(size))
    return known;

  Value value;
  if (tree.kind == DimTree::Kind::Leaf) {
    ArrayRef<Dim> sizes = size;
    value = buildRunOfAxes(sizes);
  } else if (tree.kind == DimTree::Kind::Negate) {
    if (Value operand = buildTree(tree.operands.front()))
      value = builder.op<SubOp>({builder.integers(0), operand});
  } else {
    std::optional<DimTree> shorter = findShorterForm(tree, size);
    const DimTree &form = shorter ? *shorter : tree;
    value = buildTree(form.operands.front());
    for (const DimTree &operand : llvm::drop_begin(form.operands)) {
      Value rhs = value ? buildTree(operand) : Value();
      value = rhs ? combine(form, value, rhs) : Value();
    }
  }
  return built[size] = value;
}

/// Reads the leading `sizes` that are neighbouring axes of one tensor, and
/// drops them from the list.
Value SizeBuilder::buildRunOfAxes(ArrayRef<Dim> &sizes) {
  auto [tensor, start] = sources.findAxis(sizes.front());
  if (!tensor)
    return {};
  int64_t length = 1;
  while (length < static_cast<int64_t>(sizes.size()) &&
         sources.findAxis(sizes[length]) == std::pair(tensor, start + length))
    ++length;
  ArrayRef<Dim> run = sizes.take_front(length);
  sizes = sizes.drop_front(length);
  if (Value known = findVector(run))
    return known;
  return builder.op<ShapeOp>(tensor,
                             {{"start", start}, {"end", start + length}});
}

Value SizeBuilder::buildVector(ArrayRef<Dim> sizes) {
  if (Value known = findVector(sizes))
    return known;
  SmallVector<Value> parts;
  while (!sizes.empty()) {
    SmallVector<int64_t> constants;
    while (!sizes.empty() && sizes.front().isConstant())
      constants.push_back(*sizes.consume_front().getConstant());
    if (!constants.empty())
      parts.push_back(builder.integers(constants));
    else if (sizes.front().isSymbol() && !findVector(sizes.front()))
      parts.push_back(buildRunOfAxes(sizes));
    else
      parts.push_back(buildTree(DimTree(sizes.consume_front())));
    if (!parts.back())
      return {};
  }
  return parts.size() == 1 ? parts.front()
                           : builder.op<ConcatOp>(parts, {{"axis", 0}});
}

Value SizeBuilder::build(RankedTensorType type, ArrayRef<Dim> sizes) {
  Value value = buildVector(sizes);
  if (!value)
    return {};
  if (type.getRank() == 0)
    value = builder.op<SqueezeOp>(value, {{"axes", {0}}});
  else if (type.getRank() > 1)
    value = builder.op<ReshapeOp>(value, {{"shape", type.getShape()}});
  if (!type.getElementType().isInteger(64))
    value = builder.op<CastOp>(value, {{"to", type.getElementType()}});
  return value;
}
