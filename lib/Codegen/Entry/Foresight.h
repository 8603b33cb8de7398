//===- Foresight.h - Sizes that are known before a run ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_FORESIGHT_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_FORESIGHT_H

#include "Codegen/Entry/EntryBuilder.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::onnx_ir::codegen {

/// Finds the numbers of a bufferized function that follow from the sizes of its
/// inputs, and computes them in another function, which has no control flow.
/// There, equal computations are one value.
class Foresight {
public:
  /// The sizes of a memref, or the value of a scalar. Each is a value of the
  /// other function, or null where it depends on data.
  using Numbers = SmallVector<Value, 4>;

  /// `b` shares values, and appends to the other function.
  explicit Foresight(EntryBuilder &b) : b(b) {}

  void set(Value value, Numbers numbers);
  Numbers get(Value value);
  Value getScalar(Value value) { return get(value).front(); }
  /// Unlike `get`, this holds before any check that follows the allocation.
  Numbers getAllocated(memref::AllocOp op) const { return allocated.at(op); }

  /// Takes the ops of the function's block in their order.
  void visit(Operation *op);

private:
  Numbers getIndices(ArrayRef<OpFoldResult> indices);
  Value getElement(Value memref, int64_t position, Operation *reader);
  Numbers findSizes(Operation *op);
  Value getOriginal(Value number) const;
  void repeatScalarOp(Operation *op);
  void learnFrom(cf::AssertOp check);

  void visitBlock(Block &block);
  void choose(Value result, Value condition, Value ifTrue, Value ifFalse);
  bool carry(ValueRange arguments, ValueRange values);
  void visitLoop(LoopLikeOpInterface loop);

  EntryBuilder &b;
  DenseMap<Value, Numbers> known;
  DenseMap<Operation *, Numbers> allocated;
  /// What has held of a loop's argument in all trips so far.
  DenseMap<Value, Numbers> carried;
  /// Numbers that a check has shown to be equal to others.
  DenseMap<Value, Value> originals;
};

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_FORESIGHT_H
