//===- Lifetimes.h - When each buffer is needed -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_LIFETIMES_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_LIFETIMES_H

#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::onnx_ir::codegen {

struct Lifetime {
  /// The steps of the function that need the buffer, both included. A loop
  /// that needs it from one trip to the next needs it throughout.
  unsigned first = UINT_MAX, last = 0;
  /// The op that ends with the last step, or null if none needs the elements.
  Operation *lastUser = nullptr;
  /// The arguments of the loops around the allocation that may still hold what
  /// it gave in an earlier trip. It needs one buffer more than there are of
  /// them, and takes one that none of them holds.
  SmallVector<Value, 0> holders;
};

/// Needs a function whose regions have one block each.
class Lifetimes {
public:
  explicit Lifetimes(func::FuncOp function);

  Lifetime get(memref::AllocOp allocation) const;

private:
  SetVector<Value> findAliases(Value buffer) const;
  bool needsElements(OpOperand &use) const;

  BufferViewFlowAnalysis flow;
  SymbolTable symbols;
  /// Each op's first step, and the last of the ops in it.
  DenseMap<Operation *, std::pair<unsigned, unsigned>> steps;
};

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_LIFETIMES_H
