//===- Rules.h - How a decomposition is declared ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_RULES_H
#define ONNX_IR_RULES_H

#include "Transforms/Decompose/Expr.h"

namespace mlir::onnx_ir {

/// What must be known of every operand before a rule is tried. `Types` asks for
/// real numbers or booleans.
enum class Needs { Nothing, Ranks, Types, TypesAndRanks };

bool isKnown(Operation *op, const Inference &in, Needs needs);

/// A value for each of an operator's outputs, omitted or not. They are cast to
/// the results' element types. A rule that does not apply gives none.
using Outputs = SmallVector<Value, 4>;

/// Replaces `op`, and drops what was built for nothing. Fails if a new op
/// cannot run.
LogicalResult replaceOutputs(Operation *op, Rewrite &r, const Outputs &outputs);

/// Adds a rule under its operator's name. It is a function of the op and its
/// first input, and gives `Outputs` or one `Expr`, which is null for a failure.
template <auto rule, Needs needs = Needs::Types>
void addRule(Patterns &patterns) {
  using OpT = typename llvm::function_traits<decltype(rule)>::template arg_t<0>;
  StringRef name = OpT::getOperationName().split('.').second;
  patterns.add<OpT>(name, [](OpT op, Rewrite &r) {
    if (!isKnown(op, r.in, needs))
      return failure();
    Value first = op->getNumOperands() ? op->getOperand(0) : Value();
    return replaceOutputs(op, r, Outputs{rule(op, Expr(r, first))});
  });
}

/// The entries of the config of `op` that the operator `OpT` has too.
template <typename OpT>
SmallVector<Setting> getSharedConfig(Operation *op) {
  const OpSignature &target = *OpSignature::get(
      OperationName(OpT::getOperationName(), op->getContext()));
  SmallVector<Setting> config;
  for (const Field &field : OpSignature::get(op)->config)
    if (target.findStored(field.name))
      config.emplace_back(field.name, getStored(op, field));
  return config;
}

/// Builds a Loop or a Scan. `body` gives what it yields; the types in there are
/// not known until it is done.
using BodyBuilder = function_ref<Outputs(GraphBuilder &, ValueRange)>;
ValueRange buildWithBody(Rewrite &r, StringRef opName, ArrayRef<Value> inputs,
                         ArrayRef<Setting> config, unsigned numOutputs,
                         BodyBuilder body);

/// Copies the ops of a region to the insertion point, and gives what it yields.
Outputs inlineRegion(Rewrite &r, Region &region, ArrayRef<Value> arguments);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_RULES_H
