//===- Editor.h - Checked edits of a graph ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_EDIT_EDITOR_H
#define ONNX_IR_LIB_TRANSFORMS_EDIT_EDITOR_H

#include "Transforms/Edit/LiveInference.h"

#include "llvm/ADT/StringMap.h"

namespace mlir::onnx_ir {

/// Changes a model for a user who may make mistakes. After each edit the
/// function is valid and inferred, and one that fails has changed nothing.
/// Nothing else may change the function while this exists.
class Editor : OpBuilder::Listener {
public:
  static llvm::Expected<std::unique_ptr<Editor>> create(func::FuncOp function);

  /// Has `edit` call the methods below, and takes all back if it fails.
  llvm::Error transact(function_ref<llvm::Error()> edit);

  /// Gives a builder for ops in `graph` that take `operands`.
  llvm::Expected<OpBuilder> getBuilder(Block *graph, ValueRange operands);
  /// Verifies and infers an op from such a builder.
  llvm::Error complete(Operation *op);

  /// Gives `op` the operands and the config of `draft`, which is in no block.
  llvm::Error change(Operation *op, Operation *draft);

  /// Has the users of `from` take `to`, but for those that `to` depends on.
  llvm::Error replace(Value from, Value to);

  // The edits below cannot be taken back, so each must end its transaction.

  /// Erases ops that only they themselves use. `onErase` hears of each, and of
  /// those inside them.
  llvm::Error erase(ArrayRef<Operation *> ops,
                    function_ref<void(Operation *)> onErase);

  /// An output of the graph is renamed with its value.
  llvm::Error rename(Value value, StringRef name);
  void rename(Operation *op, StringRef name);

  /// The new input or output is the last.
  llvm::Error addInput(StringRef name, Type type);
  llvm::Error addOutput(Value value, StringRef name);
  llvm::Error removeInput(Value value);
  void removeOutput(unsigned index);

  const DimFacts *getFacts(Region *region) const {
    return inference.getFacts(region);
  }

private:
  explicit Editor(func::FuncOp function);

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  llvm::Error makeAvailable(Value value, Operation *user);
  llvm::Error checkIsFree(StringRef name) const;
  void countName(StringRef name, int change) { nameCounts[name] += change; }
  void countNames(Operation *op, int change);
  void setName(Value value, StringRef name);

  func::FuncOp function;
  UndoLog log;
  OpOrder order;
  LiveInference inference;
  /// How many values and outputs have each name.
  llvm::StringMap<int> nameCounts;
};

/// Runs the verifier on `op` alone.
llvm::Error verifyOp(Operation *op);

/// "'y'", or "an output of Relu" for a value without a name.
std::string describeValue(Value value);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_EDIT_EDITOR_H
