//===- ShapeAnalysis.h - Types and contents of all values -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_SHAPEANALYSIS_H
#define ONNX_IR_DIALECT_SHAPEANALYSIS_H

#include "onnx-ir/Dialect/Inference.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::onnx_ir {

/// Why less is known of a value than of the operands that it comes from.
enum class KnowledgeLoss { None, DataDependent, NoRule, Contradiction, Limit };

struct InferenceOptions {
  /// Takes the types that the model declares wherever they say more than
  /// inference does, and not only where it says nothing.
  bool trustDeclaredTypes = false;
  /// Knows nothing of the contents of weights, since training will change them.
  /// A weight is an initializer of another type than a size or a boolean has,
  /// unless it serves only as a parameter.
  bool opaqueWeights = false;
};

/// The type of every value of a function, and the contents of those that are
/// computed from sizes and small constants. Those are the values that a backend
/// keeps on the host. The analysis changes no IR until `updateTypes`.
class ShapeAnalysis {
public:
  /// Fails, with an error at the node, if the main graph contradicts itself.
  static FailureOr<ShapeAnalysis> run(func::FuncOp function,
                                      const InferenceOptions &options = {});

  /// Knows only what the types and the constant ops in the IR say.
  explicit ShapeAnalysis(MLIRContext *context);
  ShapeAnalysis(ShapeAnalysis &&) noexcept;
  ~ShapeAnalysis();

  /// A value that the analysis has not seen is read from the IR.
  const ValueInfo &lookup(Value value) const;

  /// What holds of the sizes inside `region`.
  const DimFacts &getFacts(Region *region) const;

  /// Whether `op` fails whenever it runs, as one inside a region may.
  bool isContradictory(Operation *op) const;

  /// Why `value` has less than a formula of its operands' sizes.
  KnowledgeLoss getLoss(Value value) const;

  /// Writes the types, the signature and the learned relations into the IR.
  /// Returns whether anything changed.
  bool updateTypes();

  /// Infers an op that was built or changed since, and sets its results' types.
  /// Gives the objection of an op that cannot run.
  llvm::Error inferOp(Operation *op);

  /// Must be called before `op` is erased, if the analysis is used again.
  void forget(Operation *op);

  /// Calls `use` with the view that the `infer` method of `op` has.
  void withInference(Operation *op, function_ref<void(Inference &)> use);

  /// Computes the results of an op whose operands are all constant, at any
  /// size.
  FailureOr<SmallVector<TensorData, 1>> evaluate(Operation *op);

private:
  std::unique_ptr<Inferrer> inferrer;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_DIALECT_SHAPEANALYSIS_H
