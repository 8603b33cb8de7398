//===- SizeTable.cpp - The values of size formulas ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToLinalg/SizeTable.h"

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

void SizeTable::bind(Dim formula, Scalar value) {
  if (!formula.isUnknown() && values.try_emplace(formula, value).second)
    order.push_back(formula);
}

void SizeTable::rewind(size_t mark) {
  while (order.size() > mark)
    values.erase(order.pop_back_val());
}

std::optional<Dim> SizeTable::findUnbound(Dim formula) const {
  std::optional<Dim> unbound;
  if (!values.contains(formula))
    formula.walkSymbols([&](Dim symbol) {
      if (!values.contains(symbol))
        unbound = symbol;
    });
  return unbound;
}

Scalar SizeTable::compute(Dim formula) {
  if (std::optional<int64_t> constant = formula.getConstant())
    return *constant;
  if (auto known = values.find(formula); known != values.end())
    return known->second;
  Scalar value = compute(DimTree(formula));
  bind(formula, value);
  return value;
}

Scalar SizeTable::compute(const DimTree &tree) {
  if (tree.kind == DimTree::Kind::Leaf)
    return compute(tree.leaf);
  Scalar value = compute(tree.operands.front());
  if (tree.kind == DimTree::Kind::Negate)
    return -value;
  for (const DimTree &operand : llvm::drop_begin(tree.operands))
    value = combine(tree.kind, value, compute(operand));
  return value;
}

Scalar SizeTable::combine(DimTree::Kind kind, Scalar lhs, Scalar rhs) {
  switch (kind) {
  case DimTree::Kind::Add:
    return lhs + rhs;
  case DimTree::Kind::Subtract:
    return lhs - rhs;
  case DimTree::Kind::Multiply:
    return lhs * rhs;
  case DimTree::Kind::FloorDiv:
  case DimTree::Kind::Mod:
    emitter.require(rhs != 0, "a size is divided by 0");
    return kind == DimTree::Kind::Mod ? floorMod(lhs, rhs) : floorDiv(lhs, rhs);
  case DimTree::Kind::Min:
    return min(lhs, rhs);
  case DimTree::Kind::Max:
    return max(lhs, rhs);
  case DimTree::Kind::Broadcast: {
    Scalar isOne = lhs == 1;
    Scalar isEither = isOne | (rhs == 1);
    emitter.require(isEither | (lhs == rhs), "the sizes do not broadcast");
    return select(isOne, rhs, lhs);
  }
  case DimTree::Kind::Leaf:
  case DimTree::Kind::Negate:
    break;
  }
  llvm_unreachable("no binary operator");
}
