//===- RuleTable.h - A lowering's rule for each operator --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_COMMON_RULETABLE_H
#define ONNX_IR_LIB_CONVERSION_COMMON_RULETABLE_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringSet.h"

#include <functional>

namespace mlir::onnx_ir {

template <typename Lowering>
class RuleTable {
public:
  using Rule = std::function<LogicalResult(Operation *, Lowering &)>;

  template <typename OpT>
  void add(LogicalResult (*rule)(OpT, Lowering &)) {
    add<OpT>(
        [rule](Operation *op, Lowering &l) { return rule(cast<OpT>(op), l); });
  }
  template <typename... OpTs>
  void add(const Rule &rule) {
    (table.try_emplace(OpTs::getOperationName(), rule), ...);
  }

  /// Gives null where there is none.
  const Rule *find(StringRef opName) const {
    auto found = table.find(opName);
    return found == table.end() ? nullptr : &found->second;
  }

  /// Without the dialect's prefix.
  llvm::StringSet<> getOperators() const {
    llvm::StringSet<> names;
    for (StringRef name : table.keys())
      names.insert(name.split('.').second);
    return names;
  }

private:
  llvm::StringMap<Rule> table;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_CONVERSION_COMMON_RULETABLE_H
