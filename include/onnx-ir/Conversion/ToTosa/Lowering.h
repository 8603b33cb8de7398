//===- Lowering.h - The rules and what they see -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_TOTOSA_LOWERING_H
#define ONNX_IR_CONVERSION_TOTOSA_LOWERING_H

#include "onnx-ir/Conversion/LoweringBase.h"
#include "onnx-ir/Conversion/ToTosa/Tensor.h"

#include "llvm/ADT/StringSet.h"

namespace mlir::onnx_ir::to_tosa {

class Lowering;

/// A rule meets only ops with complete configs, whose
/// operands and results have static shapes, fewer than 2^31 elements, and
/// types that TOSA has.
class Rules : public RuleSet<Lowering> {
public:
  /// TOSA has no empty tensors. These operators' rules get a null in the place
  /// of one; any other op with such an operand is refused.
  template <typename... OpTs>
  void allowEmptyOperands() {
    (takeEmpty.insert(OpTs::getOperationName()), ...);
  }
  bool allowsEmptyOperands(StringRef opName) const {
    return takeEmpty.contains(opName);
  }

private:
  llvm::StringSet<> takeEmpty;
};

/// What a rule works with: a builder that knows the lowered form of each value.
class Lowering : public Emitter, public LoweringBase {
public:
  /// The rules of `job` are `Rules`.
  Lowering(LoweringJob &job, bool narrowIntegers, bool integerOnly = false);

  /// Gives a new function, which is in no module.
  OwningOpRef<func::FuncOp> lowerFunction();

  /// The tensor of an operand or a parameter, lifted or not. It is null for
  /// one that is omitted or empty.
  Tensor get(Parameter parameter);
  Tensors getAll(ValueRange operands);
  /// The same, but an `f16` that was computed in `f32` is given as that. ONNX
  /// Runtime does not round between two such ops either.
  Tensor getUnrounded(Value operand) {
    return unrounded.lookup_or(operand, get(operand));
  }

  /// The integers of a parameter or an operand. It refuses what is not
  /// constant, and gives none for an omitted parameter.
  FailureOr<Sizes> getInts(Parameter parameter);
  /// The same for what a `resolve` method of the op gives.
  FailureOr<Sizes> getInts(ArrayRef<Dim> formulas, StringRef name);

  /// For values of the graph.
  static ArrayRef<int64_t> shapeOf(Value value);
  static bool isEmpty(Value value);
  Type elementTypeOf(Value value) const;

  /// The op that makes `value`, if a rule has lowered it.
  Operation *getLoweredOp(Value value) const {
    return tensors.contains(value) && !copies.contains(value)
               ? value.getDefiningOp()
               : nullptr;
  }
  /// Whether floats in the result will be an error.
  bool isIntegerOnly() const { return integerOnly; }

  /// Converts and reshapes `tensor` to the result's type. Does nothing for an
  /// omitted or empty result, and always succeeds.
  LogicalResult set(Value result, Tensor tensor);

  LogicalResult refuseVariable(StringRef parameterName);

  /// Lowers the ops of a subgraph at the insertion point, and gives what it
  /// yields. The ops may use outer values.
  FailureOr<Tensors> lowerRegion(Region &region, ArrayRef<Tensor> arguments);

private:
  void enter(Operation *op) override;
  bool lowerKnownContents(Operation *op) override;
  LogicalResult checkValues(Operation *op) override;
  LogicalResult runRule(Operation *op,
                        function_ref<LogicalResult()> rule) override;
  bool isLowered(Value value) const override;
  Value raise(Value value) override;
  void adopt(Value value, Value copy) override;

  std::optional<std::string> findObstacle(Value value) const;
  /// Whether the obstacle of `value` is reported where it is defined.
  bool isLost(Value value) const {
    return copies.contains(value) && findObstacle(value);
  }
  void lowerArguments(func::FuncOp function);

  bool integerOnly;
  DenseSet<Operation *> exactOps;
  DenseMap<Value, Tensor> tensors, unrounded;
};

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_CONVERSION_TOTOSA_LOWERING_H
