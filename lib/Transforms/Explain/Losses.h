//===- Losses.h - Where knowledge of sizes is lost --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_EXPLAIN_LOSSES_H
#define ONNX_IR_LIB_TRANSFORMS_EXPLAIN_LOSSES_H

#include "onnx-ir/Dialect/ShapeAnalysis.h"

namespace mlir::onnx_ir {

/// Traces each value whose sizes do not follow from the inputs' sizes to the
/// places at which that began.
class Losses {
public:
  struct Origin {
    /// The first value of which less is known.
    Value value;
    KnowledgeLoss reason;
    /// For a size that depends on data, the operand that holds those.
    Value data;
    /// How many values are not determined because of it.
    size_t cost = 0;
  };
  /// Positions in `getOrigins()`, in order.
  using Causes = SmallVector<unsigned, 2>;

  Losses(func::FuncOp function, const ShapeAnalysis &analysis);

  ArrayRef<Origin> getOrigins() const { return origins; }
  /// Empty for a value that is determined.
  Causes getCauses(Value value) const { return causes.lookup(value); }
  /// Of the values that ops compute.
  size_t getNumValues() const { return numValues; }
  size_t getNumDetermined() const { return numDetermined; }

private:
  void visit(Operation *op);
  void blame(Value value, Operation *op, Causes &ofOp);
  Causes findOwnCauses(Value value, Operation *op);
  SmallVector<Value> getDecidingValues(Value value, Operation *op) const;
  void traceContents(Operation *op);
  bool hasKnownContents(Value value) const;

  const ShapeAnalysis &analysis;
  SmallVector<Origin> origins;
  DenseMap<Value, Causes> causes;
  /// A symbol of an input has none.
  DenseMap<Dim, Causes> symbolCauses;
  /// The values whose contents follow from an input's contents or from chance,
  /// and those that hold sizes of which not even the number is known.
  DenseSet<Value> data;
  DenseMap<Value, Causes> vagueSizes;
  size_t numValues = 0, numDetermined = 0;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_EXPLAIN_LOSSES_H
