//===- Forest.h - Decision trees in one form --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_CLASSICAL_FOREST_H
#define ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_CLASSICAL_FOREST_H

#include "onnx-ir/Dialect/Ops/Predictors.h"

#include "llvm/Support/Error.h"

namespace mlir::onnx_ir::classical {

/// The trees of any of ONNX's three ensembles. A link is the position of a
/// branch, or the complement of a leaf's number. All links are in range, and
/// they make no cycle.
struct Forest {
  struct Branch {
    int64_t feature;
    NodeMode mode;
    double split;
    int64_t whenTrue, whenFalse;
    bool sendsNaNToTrue;
  };
  /// What a leaf gives to one target.
  struct Vote {
    int64_t leaf, target;
    double weight;
  };

  /// Each gives an error that says what is wrong with the op's tables.
  static llvm::Expected<Forest> read(TreeEnsembleOp op);
  static llvm::Expected<Forest> read(TreeEnsembleClassifierOp op);
  static llvm::Expected<Forest> read(TreeEnsembleRegressorOp op);

  SmallVector<int64_t> roots;
  int64_t numLeaves = 0;
  /// The most branches on a way to a leaf.
  int64_t depth = 0;
  SmallVector<Branch, 0> branches;
  SmallVector<Vote, 0> votes;
  /// The sets of the branches that test membership, each ended by a NaN.
  SmallVector<double> members;
  SmallVector<double> baseValues;
  /// Whether the splits are doubles.
  bool isPrecise = false;
};

} // namespace mlir::onnx_ir::classical

#endif // ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_CLASSICAL_FOREST_H
