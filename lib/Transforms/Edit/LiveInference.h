//===- LiveInference.h - Keeps types true through edits ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_EDIT_LIVEINFERENCE_H
#define ONNX_IR_LIB_TRANSFORMS_EDIT_LIVEINFERENCE_H

#include "Dialect/Inferrer.h"
#include "Transforms/Edit/OpOrder.h"

namespace mlir::onnx_ir {

/// Keeps the types of a function true while edits change what it computes.
///
/// A rewrite keeps the meaning, so the old types and relations stay true. Here
/// they may not. So a changed op is inferred without its old types, and so is
/// each op that it gives news to. Only a change to an op that has taught a
/// relation, or that has subgraphs, has the whole function inferred again.
class LiveInference {
public:
  LiveInference(func::FuncOp function, const OpOrder &order, UndoLog &log);

  /// Starts an edit. The first one infers the function, and lets faults pass,
  /// since an edit may be meant to mend them.
  void begin();

  /// Each fails with the objection of an op that can no longer run.
  llvm::Error inferOp(Operation *op);
  llvm::Error inferChanged(ArrayRef<Operation *> ops);
  /// `users` have had `from` as an operand, and now have `to`.
  llvm::Error inferReplaced(Value from, Value to, ArrayRef<Operation *> users);

  /// Completes the type of a new input of the function.
  void inferInput(BlockArgument input);

  /// Must be called before `op` is erased. Gives whether `inferAll` must
  /// follow.
  bool forget(Operation *op);
  void inferAll();

  /// Null before the first edit.
  const DimFacts *getFacts(Region *region) const {
    return inferrer ? &inferrer->getScope(region).facts : nullptr;
  }

private:
  bool analyze();
  void findTeachers();
  void logAllTypes();
  llvm::Error inferAllAfter(ArrayRef<Operation *> changed);

  func::FuncOp function;
  const OpOrder &order;
  UndoLog &log;
  std::unique_ptr<Inferrer> inferrer;
  /// The relations that rewrites have relied on, which outlive their teachers.
  SmallVector<DimRelation> reliedOn;
  DenseSet<Operation *> teachers;
  /// The ops that cannot run, and whether inference reports one as an error.
  DenseSet<Operation *> faulty;
  bool isBroken = false;
};

/// Fails with the `objection` of an inferred op, if there is one, and where an
/// operand holds a kind of number that means nothing to the operator.
llvm::Error checkCanRun(Operation *op, StringRef objection);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_EDIT_LIVEINFERENCE_H
