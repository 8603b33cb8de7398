//===- LoweringBase.h - Lowers a function, op by op -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_LOWERINGBASE_H
#define ONNX_IR_CONVERSION_LOWERINGBASE_H

#include "onnx-ir/Conversion/Rules.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"
#include "onnx-ir/Transforms/Refusals.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::onnx_ir {

/// One go at lowering a function.
struct LoweringJob {
  func::FuncOp graph;
  ShapeAnalysis &analysis;
  const RuleTable &rules;
  /// Why an op that has no rule was not decomposed.
  function_ref<std::string(Operation *)> explainMissingRule;

  Refusals refusals = {};
  /// The ops whose rules have all refused, though their types would do.
  SetVector<Operation *> declined = {};
};

/// Builds the lowered form of one function, op by op. A backend derives from it
/// what its rules work with, and says how its values stand for the graph's.
///
/// Upstream's dialect conversion does not serve here: it cannot keep one value
/// per size formula, nor collect the reason of each refusal.
class LoweringBase {
public:
  virtual ~LoweringBase() = default;

  /// Fails. The reason follows the node's name in the error.
  LogicalResult refuse(const Twine &reason);

  /// The contents of a parameter or an operand that is constant.
  std::optional<TensorData> getConstant(Parameter parameter) const;

  ShapeAnalysis &getAnalysis() const { return analysis; }

protected:
  LoweringBase(LoweringJob &job, ImplicitLocOpBuilder &builder)
      : graph(job.graph), analysis(job.analysis), job(job), builder(builder) {}

  /// Lowers all but the terminator at the insertion point. An op that is kept
  /// or refused is copied there, with its formulas.
  void lowerOps(Block &block);

  /// Is called before anything is built for `op`.
  virtual void enter(Operation *op) {}
  /// Lowers an op whose results are known, and so needs no rule.
  virtual bool lowerKnownContents(Operation *op) = 0;
  /// Refuses an op with a value that no rule can take. An empty reason says
  /// that the cause is reported already.
  virtual LogicalResult checkValues(Operation *op) = 0;
  /// Calls `rule` on `op`, and notes the results, or else forgets all that it
  /// did. The ops that a failed rule has built are then erased.
  virtual LogicalResult runRule(Operation *op,
                                function_ref<LogicalResult()> rule) = 0;
  /// Whether a value of the graph has a lowered form.
  virtual bool isLowered(Value value) const = 0;
  /// Gives that form the value's own type, for an op that is copied.
  virtual Value raise(Value value) = 0;
  /// Takes the result of a copied op as the lowered form of `value`, if that
  /// can have one.
  virtual void adopt(Value value, Value copy) = 0;

  /// What stands for `value` in the new function, in its own type.
  Value getOriginalForm(Value value);

  func::FuncOp graph;
  ShapeAnalysis &analysis;
  LoweringJob &job;
  /// The results of the copied ops, and the inputs without a lowered form.
  IRMapping copies;

private:
  LogicalResult lowerOp(Operation *op);
  LogicalResult tryRule(Operation *op, const RuleTable::AnyRule &rule);
  void copyOp(Operation *op);

  ImplicitLocOpBuilder &builder;
  std::string reason;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_CONVERSION_LOWERINGBASE_H
