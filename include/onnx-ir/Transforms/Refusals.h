//===- Refusals.h - What a backend cannot take, and why ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TRANSFORMS_REFUSALS_H
#define ONNX_IR_TRANSFORMS_REFUSALS_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/MapVector.h"

#include <map>

namespace mlir::onnx_ir {

/// Collects the causes, so that a user learns all of them from one run.
class Refusals {
public:
  void add(Operation *op, const Twine &reason);
  /// For an input or an output, such as "the input 'x'".
  void add(const Twine &subject, const Twine &reason);

  bool empty() const { return groups.empty(); }
  /// There must be one.
  std::string getFirstReason() const { return groups.front().first.second; }

  /// Fails unless there is none, with one error that starts with `heading`.
  LogicalResult report(Location loc, const Twine &heading) const;

private:
  /// A model repeats its layers, so a line stands for one kind and reason.
  using Key = std::pair<std::string, std::string>;
  llvm::MapVector<Key, SmallVector<std::string, 1>, std::map<Key, unsigned>>
      groups;
};

/// Why no lowering takes a value of `type`, and nothing for a ranked tensor of
/// numbers or booleans. It reads on from the value's name: "is a sequence".
std::optional<StringRef> findTypeObstacle(Type type);

/// The same of an op's operands and results, as a whole reason.
std::optional<std::string> findTypeObstacle(Operation *op);
/// Only the part of that about an operand with a kind of number that ONNX does
/// not list, such as integers for floats.
std::optional<std::string> findUnlistedKind(Operation *op);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TRANSFORMS_REFUSALS_H
