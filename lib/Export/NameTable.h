//===- NameTable.h - Makes names unique where they must be ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_NAMETABLE_H
#define ONNX_IR_LIB_EXPORT_NAMETABLE_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

namespace mlir::onnx_ir {

/// Hands out names that differ from all others in the scopes that are open.
class NameTable {
public:
  /// Keeps `name` from being made up, since something will ask for it.
  void reserve(StringRef name) { names.try_emplace(name); }

  /// Gives `wanted` if it is free, and otherwise a name made up from it, or
  /// from `fallback` if it is empty. Names live as long as the table.
  StringRef claim(StringRef wanted, StringRef fallback = "");

  /// Frees the names that are claimed while it exists.
  class Scope {
  public:
    explicit Scope(NameTable &table)
        : table(table), outerSize(table.claimed.size()) {}
    Scope(const Scope &) = delete;
    ~Scope();

  private:
    NameTable &table;
    size_t outerSize;
  };

private:
  struct State {
    bool isTaken = false;
    /// The number of names that were made up from this one.
    unsigned numDerived = 0;
  };

  llvm::StringMap<State, llvm::BumpPtrAllocator> names;
  SmallVector<State *, 0> claimed;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_NAMETABLE_H
