//===- OpOrder.h - The order of ops in a changing graph ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_EDIT_OPORDER_H
#define ONNX_IR_LIB_TRANSFORMS_EDIT_OPORDER_H

#include "Transforms/Edit/UndoLog.h"

#include "mlir/IR/Operation.h"

namespace mlir::onnx_ir {

/// Tells which of two ops comes first, and keeps each value before its uses.
/// `Operation::isBeforeInBlock` would number the whole block again after every
/// few insertions.
class OpOrder {
public:
  OpOrder(Operation *root, UndoLog &log);

  /// Must be called for an op that has been inserted, and before one is erased.
  void insert(Operation *op);
  void erase(Operation *op) { labels.erase(op); }

  /// Both ops are in one block.
  bool isBefore(Operation *first, Operation *second) const {
    return labels.lookup(first) < labels.lookup(second);
  }

  /// Sorts ops of any depth in the order of the text.
  using Position = SmallVector<uint64_t, 2>;
  Position getPosition(Operation *op) const;

  /// Moves what `value` is computed from before `users`, which lie in its
  /// region. Gives those of them that it is computed from, which stay before
  /// it.
  DenseSet<Operation *> hoist(Value value, ArrayRef<Operation *> users);

private:
  void moveBefore(Operation *op, Operation *next);

  UndoLog &log;
  DenseMap<Operation *, uint64_t> labels;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_EDIT_OPORDER_H
