//===- SizeTable.h - Computes size formulas ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_SIZETABLE_H
#define ONNX_IR_CONVERSION_SIZETABLE_H

#include "onnx-ir/Dims/DimFacts.h"
#include "onnx-ir/Dims/DimTree.h"

#include "mlir/IR/Region.h"

namespace mlir::onnx_ir {

/// What each run must check of the sizes in `region`: the relations that
/// inference has learned there, and a graph's assumptions and premises.
SmallVector<DimRelation> getRelationsToCheck(Region &region);

/// The message of a run in which `relation` does not hold.
std::string explainRelation(const DimRelation &relation);

/// Computes formulas from the values of their symbols, once each. So sizes that
/// are provably equal are one SSA value.
///
/// A `Number` is a backend's integer, whose operators emit ops. An `Emitter`
/// has `require(Number condition, const Twine &message)`.
template <typename Number, typename Emitter>
class SizeTableOf {
public:
  explicit SizeTableOf(Emitter &emitter) : emitter(emitter) {}

  /// Says what a symbol, or any formula, is from here on.
  void bind(Dim formula, const Number &value) {
    if (!formula.isUnknown() && values.try_emplace(formula, value).second)
      order.push_back(formula);
  }

  /// A symbol that `formula` needs and that has no value.
  std::optional<Dim> findUnbound(Dim formula) const {
    std::optional<Dim> unbound;
    if (!values.contains(formula))
      formula.walkSymbols([&](Dim symbol) {
        if (!values.contains(symbol))
          unbound = symbol;
      });
    return unbound;
  }
  bool canCompute(Dim formula) const {
    return !formula.isUnknown() && !findUnbound(formula);
  }

  /// Needs `canCompute`. The run fails where the formula claims nothing: at a
  /// divisor of 0, or at sizes that do not broadcast.
  Number compute(Dim formula) {
    if (std::optional<int64_t> constant = formula.getConstant())
      return *constant;
    if (auto known = values.find(formula); known != values.end())
      return known->second;
    Number value = compute(DimTree(formula));
    bind(formula, value);
    return value;
  }

  /// Makes the run fail unless `relation` holds. Needs `canCompute` of both
  /// sides.
  void check(const DimRelation &relation, const Twine &message) {
    Number lhs = compute(relation.lhs), rhs = compute(relation.rhs);
    bool isEquation = relation.kind == DimRelation::Kind::Equal;
    emitter.require(isEquation ? lhs == rhs : lhs <= rhs, message);
  }

  /// Forgets what was bound or computed since `mark`, when that goes out of
  /// scope.
  size_t mark() const { return order.size(); }
  void rewind(size_t mark) {
    while (order.size() > mark)
      values.erase(order.pop_back_val());
  }

private:
  Number compute(const DimTree &tree) {
    if (tree.kind == DimTree::Kind::Leaf)
      return compute(tree.leaf);
    Number value = compute(tree.operands.front());
    if (tree.kind == DimTree::Kind::Negate)
      return -value;
    for (const DimTree &operand : llvm::drop_begin(tree.operands))
      value = combine(tree.kind, value, compute(operand));
    return value;
  }

  Number combine(DimTree::Kind kind, const Number &lhs, const Number &rhs) {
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
      return kind == DimTree::Kind::Mod ? floorMod(lhs, rhs)
                                        : floorDiv(lhs, rhs);
    case DimTree::Kind::Min:
      return min(lhs, rhs);
    case DimTree::Kind::Max:
      return max(lhs, rhs);
    case DimTree::Kind::Broadcast: {
      Number isOne = lhs == 1;
      Number isEither = isOne | (rhs == 1);
      emitter.require(isEither | (lhs == rhs), "the sizes do not broadcast");
      return select(isOne, rhs, lhs);
    }
    case DimTree::Kind::Leaf:
    case DimTree::Kind::Negate:
      break;
    }
    llvm_unreachable("no binary operator");
  }

  Emitter &emitter;
  DenseMap<Dim, Number> values;
  SmallVector<Dim> order;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_CONVERSION_SIZETABLE_H
