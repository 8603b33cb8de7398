//===- DimTree.h - How to compute a formula ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIMS_DIMTREE_H
#define ONNX_IR_DIMS_DIMTREE_H

#include "onnx-ir/Dims/Dim.h"

#include <vector>

namespace mlir::onnx_ir {

/// A formula as the operations that compute it, in the form in which it prints.
struct DimTree {
  enum class Kind {
    /// A constant, a symbol or an unknown.
    Leaf,
    Negate,
    /// These five have two operands. The last two are Python's `//` and `%`.
    Add,
    Subtract,
    Multiply,
    FloorDiv,
    Mod,
    /// These have two or more.
    Min,
    Max,
    Broadcast,
  };

  explicit DimTree(Dim dim);
  DimTree(Kind kind, std::vector<DimTree> operands)
      : kind(kind), operands(std::move(operands)) {}

  /// The formula that this tree computes.
  Dim getValue() const;

  Kind kind = Kind::Leaf;
  Dim leaf;
  std::vector<DimTree> operands;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_DIMS_DIMTREE_H
