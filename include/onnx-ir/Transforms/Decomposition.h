//===- Decomposition.h - Declares a decomposition ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TRANSFORMS_DECOMPOSITION_H
#define ONNX_IR_TRANSFORMS_DECOMPOSITION_H

#include "onnx-ir/Transforms/Expr.h"
#include "onnx-ir/Transforms/Patterns.h"

namespace mlir::onnx_ir {

/// What must be known of every operand before a decomposition is tried. `Types`
/// asks for real numbers or booleans.
enum class Needs { Nothing, Ranks, Types, TypesAndRanks };

/// Refuses unless that much is known.
LogicalResult requireKnown(Operation *op, Replacement &r, Needs needs);

/// A value for each of an operator's outputs, omitted or not. They are cast to
/// the results' element types. A decomposition that does not apply gives none.
using Outputs = SmallVector<Value, 4>;

/// Replaces `op`, and drops what was built for nothing. Fails if a new op
/// cannot run.
LogicalResult replaceOutputs(Operation *op, Replacement &r,
                             const Outputs &outputs);

/// Adds a pattern under its operator's name. `formula` is a function of the op
/// and its first input. It gives `Outputs` or one `Expr`, or else refuses. It
/// may count only on the sizes that the op itself enforces.
template <auto formula, Needs needs = Needs::Types>
void addDecomposition(RewritePatternSet &patterns) {
  using OpT =
      typename llvm::function_traits<decltype(formula)>::template arg_t<0>;
  auto decompose = [](Operation *op, Replacement &r) {
    if (failed(requireKnown(op, r, needs)))
      return failure();
    Value first = op->getNumOperands() ? op->getOperand(0) : Value();
    return replaceOutputs(op, r,
                          Outputs{formula(cast<OpT>(op), Expr(r, first))});
  };
  StringRef opName = OpT::getOperationName();
  addPattern(patterns, opName.split('.').second, opName, decompose)
      .addDebugLabels(kBlindToSizes);
}

/// The entries of the config of `op` that the operator `opName` has too.
SmallVector<Setting> getSharedConfig(Operation *op, StringRef opName);
template <typename OpT>
SmallVector<Setting> getSharedConfig(Operation *op) {
  return getSharedConfig(op, OpT::getOperationName());
}

/// Builds a Loop or a Scan. `body` gives what it yields; the types in there are
/// not known until it is done.
using BodyBuilder = function_ref<Outputs(GraphBuilder &, ValueRange)>;
ValueRange buildWithBody(Replacement &r, StringRef opName,
                         ArrayRef<Value> inputs, ArrayRef<Setting> config,
                         unsigned numOutputs, BodyBuilder body);

/// Copies the ops of a region to the insertion point, and gives what it yields.
Outputs inlineRegion(Replacement &r, Region &region, ArrayRef<Value> arguments);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TRANSFORMS_DECOMPOSITION_H
