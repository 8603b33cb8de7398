//===- Heap.h - Memory from the caller's allocator --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_HEAP_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_HEAP_H

#include "Codegen/Entry/EntryBuilder.h"

namespace mlir::onnx_ir::codegen {

/// Keeps each piece of memory that a run has from the allocator in a slot, a
/// pointer on the stack. So a run releases all of them, however it ends.
class Heap {
public:
  Heap(EntryBuilder &b, ModuleOp module) : b(b), module(module) {}

  /// Gives the number of the first of `count` new slots.
  unsigned addSlots(unsigned count) {
    return std::exchange(numSlots, numSlots + count);
  }
  bool isUsed() const { return numSlots != 0; }

  /// Makes all slots, which are empty. None may be added later.
  Value makeSlots();
  Place getSlot(Value slots, unsigned number);

  /// Releases what `slot` holds, and fills it anew.
  Value allocate(Place context, Place slot, Value bytes);
  void release(Place context, Place slot);
  void releaseAll(Place context, Value slots);

private:
  func::FuncOp getReleaseFunction();

  EntryBuilder &b;
  ModuleOp module;
  func::FuncOp releaseFunction;
  unsigned numSlots = 0;
};

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_HEAP_H
