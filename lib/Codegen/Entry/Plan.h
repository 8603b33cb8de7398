//===- Plan.h - The function that computes all sizes ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_PLAN_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_PLAN_H

#include "Codegen/Entry/Foresight.h"
#include "Codegen/Entry/Lifetimes.h"

namespace mlir::onnx_ir::codegen {

/// Builds the function `plan(inputs, outputs, table)` for a bufferized model.
/// From the inputs' shapes alone, it makes the model's checks of them, gives
/// the outputs their shapes and bytes, and fills a table with the size of the
/// workspace and the offsets in it.
class Plan {
public:
  /// A number that the plan gives: a constant, or else an entry of the table.
  struct Number {
    bool isConstant;
    int64_t value;
  };
  /// The entry that holds the workspace's size.
  static constexpr int32_t kSizeEntry = 0;

  /// `defaults` has the shape of each input that may be left out.
  Plan(const Abi &abi, const Signature &signature, func::FuncOp model,
       ArrayRef<std::optional<ArrayRef<int64_t>>> defaults);

  /// Takes the ops of the model's block in their order. A check that the plan
  /// makes is erased.
  void follow(Operation *op);

  bool knowsSizes(Value memref);
  bool knowsAllocation(memref::AllocOp allocation) const;

  void addOutput(unsigned position, Value memref);
  /// Needs `knowsAllocation`. Blocks are numbered in the order of these calls.
  void addBlock(memref::AllocOp allocation, const Lifetime &lifetime);
  /// Stacks the blocks, and ends the function.
  void finish();

  func::FuncOp getFunction() const { return function; }
  Type getTableType() const;
  Number getOffset(unsigned block) const { return offsets[block]; }
  /// The workspace's size, if it is the same for all inputs.
  std::optional<int64_t> getConstantSize() const { return constantSize; }

private:
  struct Block {
    memref::AllocOp allocation;
    unsigned first, last;
    /// Whether a run may need it, and its bytes, which are else 0.
    Value isNeeded, bytes;
  };

  void readInput(const Port &port, Place input, Value memref,
                 std::optional<ArrayRef<int64_t>> defaultShape);
  Value stackBlocks(MutableArrayRef<Value> starts);

  EntryBuilder b;
  Foresight foresight;
  func::FuncOp function;
  SmallVector<Value> inputSizes;
  SmallVector<Block> blocks;
  SmallVector<Number> offsets;
  int64_t numEntries = 1;
  std::optional<int64_t> constantSize;
};

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_PLAN_H
