//===- Rules.h - The rules of a lowering ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_RULES_H
#define ONNX_IR_CONVERSION_RULES_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringMap.h"

#include <functional>

namespace mlir::onnx_ir {

class LoweringBase;

/// What the driver sees of a `RuleSet`.
class RuleTable {
public:
  using AnyRule = std::function<LogicalResult(Operation *, LoweringBase &)>;

  /// Leaves the ops in place and whole for which `condition` holds, with their
  /// formulas, for a backend that has kernels of its own.
  void keepIf(std::function<bool(Operation *)> condition) {
    keepers.push_back(std::move(condition));
  }
  template <typename... OpTs>
  void keep() {
    keepIf(llvm::IsaPred<OpTs...>);
  }
  bool keeps(Operation *op) const {
    return llvm::any_of(keepers, [&](const auto &holds) { return holds(op); });
  }

  /// In the order of adding.
  ArrayRef<AnyRule> find(StringRef opName) const {
    auto found = table.find(opName);
    return found == table.end() ? ArrayRef<AnyRule>() : found->second;
  }

protected:
  llvm::StringMap<SmallVector<AnyRule, 1>> table;

private:
  SmallVector<std::function<bool(Operation *)>, 0> keepers;
};

/// A rule is a function that lowers one op with a `LoweringT`. The rule that
/// was added last is tried first. If it refuses, what it has built is dropped,
/// and the one before it is tried. An op that all refuse is decomposed.
template <typename LoweringT>
class RuleSet : public RuleTable {
public:
  using Rule = std::function<LogicalResult(Operation *, LoweringT &)>;

  /// Adds a rule for the op that it takes.
  template <typename OpT>
  void add(LogicalResult (*rule)(OpT, LoweringT &)) {
    add<OpT>(
        [rule](Operation *op, LoweringT &l) { return rule(cast<OpT>(op), l); });
  }
  /// Adds one rule for several ops.
  template <typename... OpTs>
  void add(const Rule &rule) {
    AnyRule any = [rule](Operation *op, LoweringBase &l) {
      return rule(op, static_cast<LoweringT &>(l));
    };
    (table[OpTs::getOperationName()].push_back(any), ...);
  }
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_CONVERSION_RULES_H
