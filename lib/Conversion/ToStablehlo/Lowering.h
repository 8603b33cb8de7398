//===- Lowering.h - What a rule works with ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOSTABLEHLO_LOWERING_H
#define ONNX_IR_LIB_CONVERSION_TOSTABLEHLO_LOWERING_H

#include "Conversion/ToStablehlo/Emitter.h"
#include "onnx-ir/Conversion/DynamicLowering.h"

namespace mlir::onnx_ir::to_stablehlo {

class Lowering;

/// A rule meets only ops whose operands and results are ranked tensors of
/// numbers, and whose configs are complete.
using Rules = RuleSet<Lowering>;

/// A builder that knows the lowered form of each value.
class Lowering : public DynamicLowering<Emitter, Tensor, Tensor> {
public:
  Lowering(LoweringJob &job, bool padsToBounds)
      : DynamicLowering(job, table), padsToBounds(padsToBounds) {}

  /// Gives a new function, which is in no module.
  OwningOpRef<func::FuncOp> lowerFunction();

  /// Gives a null tensor for an omitted operand or parameter.
  Tensor get(Parameter parameter);
  Tensors getAll(ValueRange operands);
  /// The same as a scalar.
  Tensor getScalar(Parameter parameter);
  /// The integers of a list, as literals where they are constant. There are
  /// none for an omitted list.
  Tensors getIntegers(Parameter list);
  /// The only one, or a null.
  Tensor getInteger(Parameter parameter);
  /// Counts a negative axis from the end, and checks it.
  Tensor resolveAxis(const Tensor &axis, int64_t rank);

  /// The sizes that inference gives, if they follow from those at hand.
  std::optional<Shape> findSizes(Value result);
  /// The same for an op whose sizes always follow.
  Shape sizesOf(Value result);
  bool areSame(ArrayRef<Dim> lhs, ArrayRef<Dim> rhs);

  /// Lowers the ops of a subgraph at the insertion point, and gives what it
  /// yields, or blanks after an objection. `trip` counts a loop's trips.
  Tensors lowerRegion(Region &region, ArrayRef<Tensor> arguments,
                      const Tensor &trip = 0);

  /// Notes that only `length` elements along `axis` of `result` count.
  LogicalResult notePadding(Value result, int64_t axis, const Tensor &length);
  /// Whether `axis` of `value`, or else any axis, holds padding.
  bool isPadded(Value value, std::optional<int64_t> axis = {}) const;
  /// Says that the op keeps the elements along each padded axis apart.
  void allowPadding() { isPaddingAllowed = true; }

private:
  bool lowerKnownContents(Operation *op) override;
  LogicalResult checkValues(Operation *op) override;
  LogicalResult runRule(Operation *op,
                        function_ref<LogicalResult()> rule) override;
  Value raise(Value value) override;
  void adopt(Value value, Value copy) override;
  void define(Value value, Tensor tensor, bool isInput) override;
  void defineResult(Value result, const Tensor &tensor) override {
    define(result, convert(tensor, elementTypeOf(result)), /*isInput=*/false);
  }
  void unifySizes(Value input) override { defineResult(input, get(input)); }
  Tensor fromContents(Value result, ArrayRef<Tensor> contents) override {
    return reshape(vector(contents), sizesOf(result));
  }
  bool canCompute(Dim formula) const override {
    return table.canCompute(formula) && !isPadded(formula);
  }

  bool hasDeclaredRank(Value value, const Tensor &tensor);
  bool isPadded(Dim size) const;
  void checkPadding(Operation *op);
  void returnLengths(func::FuncOp function);

  /// The true value of each symbol that stands for its bound.
  llvm::MapVector<Dim, Tensor> lengths;
  bool padsToBounds, isPaddingAllowed = false;
};

} // namespace mlir::onnx_ir::to_stablehlo

#endif // ONNX_IR_LIB_CONVERSION_TOSTABLEHLO_LOWERING_H
