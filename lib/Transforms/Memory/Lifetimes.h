//===- Lifetimes.h - When values are needed ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_MEMORY_LIFETIMES_H
#define ONNX_IR_LIB_TRANSFORMS_MEMORY_LIFETIMES_H

#include "onnx-ir/Transforms/MemoryPlan.h"

namespace mlir::onnx_ir {

/// The values of a function along its steps, before any but views share bytes.
/// A value is named by its position in `needs.placements`.
struct Lifetimes {
  static FailureOr<Lifetimes> get(func::FuncOp function,
                                  const ShapeAnalysis &analysis);

  struct Life {
    /// The value that this is a view of, or else itself. Only such a root has
    /// a `block`, which covers the steps of its views too.
    unsigned root;
    ArenaBlock block;
  };

  /// Two values of one size that may share bytes, if their steps allow it.
  struct Offer {
    Placement::Sharing sharing;
    unsigned value, source;
    /// That of the elementwise op, or the one before the region.
    unsigned step;
  };

  /// It has no blocks yet.
  MemoryNeeds needs;
  std::vector<Life> lives;
  /// In the order of the ops.
  std::vector<Offer> offers;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_MEMORY_LIFETIMES_H
