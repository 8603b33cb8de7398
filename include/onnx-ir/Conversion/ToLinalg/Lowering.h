//===- Lowering.h - What a rule works with ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_TOLINALG_LOWERING_H
#define ONNX_IR_CONVERSION_TOLINALG_LOWERING_H

#include "onnx-ir/Conversion/DynamicLowering.h"
#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

namespace mlir::onnx_ir::to_linalg {

class Lowering;

using SizeTable = SizeTableOf<Scalar, Emitter>;

/// A rule meets only ops whose operands and results are ranked tensors of
/// numbers, whose sizes do not contradict each other, and whose configs are
/// complete.
using Rules = RuleSet<Lowering>;

/// What a rule works with: a builder that knows the lowered form of each value.
class Lowering : public DynamicLowering<Emitter, Tensor, Scalar> {
public:
  Lowering(LoweringJob &job, const DenseSet<Location> &statedCasts);

  /// Gives a new function, which is in no module.
  OwningOpRef<func::FuncOp> lowerFunction();

  //===--------------------------------------------------------------------===//
  // Operands. Read parameters and ask for sizes outside of any body.
  //===--------------------------------------------------------------------===//

  /// Gives a null tensor for an omitted operand.
  Tensor get(Value operand) const { return tensors.lookup(operand); }
  Tensors get(ValueRange operands) const;
  /// The same, but an `f16` that was computed in `f32` is given as that. ONNX
  /// Runtime does not round between two such ops either.
  Tensor getUnrounded(Value operand) const {
    return unrounded.lookup_or(operand, get(operand));
  }
  /// Whether the model has this Cast, which a decomposition might have made.
  bool isStated(Operation *cast) const {
    return statedCasts.contains(cast->getLoc());
  }

  /// The elements of a parameter, lifted or not. `indices` gives integers as
  /// indices, which are literals where they are constant. Each gives none for
  /// an omitted parameter, and fails where their number is not static.
  FailureOr<Scalars> indices(Parameter parameter);
  FailureOr<Scalars> elements(Parameter parameter, Type type);
  /// The only element, or a null for an omitted parameter.
  Scalar index(Parameter parameter);
  Scalar element(Parameter parameter, Type type);

  /// The integers of a parameter or an operand that is constant.
  std::optional<SmallVector<int64_t>> getInts(Parameter parameter) const;

  //===--------------------------------------------------------------------===//
  // Results
  //===--------------------------------------------------------------------===//

  /// The sizes that inference gives, also from the values of
  /// run-time parameters. One that it does not give is null, which can be only
  /// where they depend on data or on such a parameter.
  Scalars sizesOf(Value result);

  /// Lowers the ops of a subgraph at the insertion point, and gives what it
  /// yields. All are null if it fails whenever it runs, which it then does.
  /// `trip` counts the runs of a loop's body.
  FailureOr<Tensors> lowerRegion(Region &region, ArrayRef<Tensor> arguments,
                                 Scalar trip = 0);

private:
  Value raise(Value value) override;
  void adopt(Value value, Value copy) override;
  void define(Value value, Tensor tensor, bool isInput) override;
  void defineResult(Value result, const Tensor &tensor) override;
  void unifySizes(Value input) override;
  Tensor fromContents(Value result, ArrayRef<Scalar> contents) override;

  Scalar computeSize(Dim formula);
  Scalars inferLocally(OpResult result);

  const DenseSet<Location> &statedCasts;
  DenseMap<Value, Tensor> unrounded;
  SizeTable table;
};

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_CONVERSION_TOLINALG_LOWERING_H
