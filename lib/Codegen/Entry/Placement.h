//===- Placement.h - Gives each buffer its memory ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_PLACEMENT_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_PLACEMENT_H

#include "Codegen/Entry/Heap.h"
#include "Codegen/Entry/Plan.h"

namespace mlir::onnx_ir::codegen {

/// Decides where each `memref.alloc` of a model lies, and then replaces it. An
/// output lies in the caller's buffer, and any other tensor in the workspace,
/// unless its size depends on data.
class Placement {
public:
  /// `plan` has followed the model, and is given the blocks of the workspace.
  Placement(EntryBuilder &b, func::FuncOp model, Plan &plan, Heap &heap);

  bool isAllocated(unsigned output) const {
    return outputSlots[output].has_value();
  }

  /// What the model's code has at hand.
  struct Frame {
    const Signature &signature;
    Place outputs, context, table;
    Value slots;
    /// Aligned.
    Value workspace;
  };
  /// Needs the finished plan. Has the model describe its outputs at its end.
  void apply(const Frame &frame);

private:
  enum class Home : uint8_t { Caller, Workspace, Heap, Nowhere };
  struct Allocation {
    memref::AllocOp op;
    Home home;
    /// The output, or the first of its blocks or slots.
    unsigned number;
    /// Empty for an output.
    Lifetime lifetime = {};
  };

  Extent checkSizes(memref::AllocOp op, const Frame &frame);
  Value chooseFree(const Allocation &allocation,
                   function_ref<Value(unsigned)> getCandidate,
                   function_ref<Value(Value)> getAddress);
  Value placeInOutput(const Allocation &allocation, const Frame &frame);
  Value placeInWorkspace(const Allocation &allocation, const Frame &frame);
  Value placeInHeap(const Allocation &allocation, const Frame &frame);
  Value place(const Allocation &allocation, const Frame &frame);
  void describeOutputs(const Frame &frame);

  EntryBuilder &b;
  func::FuncOp model;
  Plan &plan;
  Heap &heap;
  std::vector<Allocation> allocations;
  SmallVector<std::optional<unsigned>> outputSlots;
  Value workspaceMemory;
};

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_PLACEMENT_H
