//===- ValueSizes.h - The bytes of values -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_MEMORY_VALUESIZES_H
#define ONNX_IR_LIB_TRANSFORMS_MEMORY_VALUESIZES_H

#include "onnx-ir/Dialect/ShapeAnalysis.h"

namespace mlir::onnx_ir {

/// The sizes of one function's values, in the symbols of the function that is
/// planned.
class ValueSizes {
public:
  /// For the function that is planned.
  explicit ValueSizes(const ShapeAnalysis &analysis) : analysis(analysis) {}
  /// For `callee`, as `call` runs it. A size that depends on a symbol of the
  /// callee's own is unknown. A part has the symbols of its host.
  ValueSizes(const ShapeAnalysis &analysis, func::FuncOp callee,
             func::CallOp call, const ValueSizes &caller);

  Type getType(Value value) const;

private:
  const ShapeAnalysis &analysis;
  /// What the symbols of a callee stand for.
  std::optional<DenseMap<Dim, Dim>> bindings;
  /// Each layer of a model asks the same.
  mutable DenseMap<std::pair<Type, Region *>, Type> types;
};

/// The bits of an element of a tensor of numbers or booleans, and else 0.
int64_t getElementBits(Type type);

/// Unknown unless `type` is such a tensor, and its sizes are known.
Dim getBytes(Type type);

/// A formula that is `dim` wherever that has a value, and that has a value at
/// all sizes: no broadcast in it can fail, and no divisor be 0.
Dim makeTotal(Dim dim);

/// A number that `getBytes` never passes under `facts`, or an unknown.
Dim getMostBytes(Type type, const DimFacts &facts);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_MEMORY_VALUESIZES_H
