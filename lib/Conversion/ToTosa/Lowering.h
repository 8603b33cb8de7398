//===- Lowering.h - The rules and what they see -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_LOWERING_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_LOWERING_H

#include "Conversion/Common/Refusals.h"
#include "Conversion/Common/RuleTable.h"
#include "Conversion/ToTosa/Tensor.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"

#include "llvm/ADT/StringSet.h"

namespace mlir::onnx_ir::to_tosa {

class Lowering;

/// The rule of each operator. It meets only ops with complete configs, whose
/// operands and results have static shapes, fewer than 2^31 elements, and
/// types that TOSA has. An operator without one is decomposed.
class Rules : public RuleTable<Lowering> {
public:
  /// All families' rules.
  static const Rules &get();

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

/// Builds the lowered form of one function, op by op.
class Lowering : public Emitter {
public:
  Lowering(func::FuncOp graph, ShapeAnalysis &analysis, Refusals &refusals,
           bool narrowIntegers);

  /// Gives a new function, which is in no module, or null after a refusal.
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

  /// The contents of a parameter or an operand that is constant.
  std::optional<TensorData> getConstant(Parameter parameter) const;
  /// The same for integers. It refuses what is not constant, and gives none
  /// for an omitted parameter.
  FailureOr<Sizes> getInts(Parameter parameter);
  /// The same for what a `resolve` method of the op gives.
  FailureOr<Sizes> getInts(ArrayRef<Dim> formulas, StringRef name);

  ShapeAnalysis &getAnalysis() const { return analysis; }

  /// For values of the graph.
  static ArrayRef<int64_t> shapeOf(Value value);
  static bool isEmpty(Value value);
  Type elementTypeOf(Value value) const;

  /// Converts and reshapes `tensor` to the result's type. Does nothing for an
  /// omitted or empty result, and always succeeds.
  LogicalResult set(Value result, Tensor tensor);

  /// Fails. The reason follows the node's name in the error.
  LogicalResult refuse(const Twine &reason);
  LogicalResult refuseVariable(StringRef parameterName);

  /// Lowers the ops of a subgraph at the insertion point, and gives what it
  /// yields. The ops may use outer values.
  FailureOr<Tensors> lowerRegion(Region &region, ArrayRef<Tensor> arguments);

private:
  std::optional<std::string> findObstacle(Value value) const;
  LogicalResult checkTypes(Operation *op);
  LogicalResult lowerOp(Operation *op);
  void lowerOps(Block &block);
  void lowerArguments(func::FuncOp function);
  Tensor placeholder(Value value);

  func::FuncOp graph;
  ShapeAnalysis &analysis;
  Refusals &refusals;

  DenseSet<Operation *> exactOps;
  DenseMap<Value, Tensor> tensors, unrounded;
  /// The values whose obstacle is reported already, where they are defined.
  DenseSet<Value> lost;
  /// Why the rule that is running has failed.
  std::string reason;
};

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_LOWERING_H
