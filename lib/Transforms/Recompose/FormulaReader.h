//===- FormulaReader.h - Reads ops as a formula -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_RECOMPOSE_FORMULAREADER_H
#define ONNX_IR_LIB_TRANSFORMS_RECOMPOSE_FORMULAREADER_H

#include "onnx-ir/Dialect/Inference.h"

namespace mlir::onnx_ir {

/// A number times some tensors, over some others.
struct ScaledProduct {
  /// Whether this is a number times `count` tensors.
  bool hasFactors(size_t count) const {
    return factors.size() == count && divisors.empty();
  }

  double coefficient = 1;
  SmallVector<Value, 4> factors, divisors;
};

/// Reads the ops that lead to `root`, in whichever order an exporter wrote
/// their operands. It looks only into ops that would die with the root.
class FormulaReader {
public:
  FormulaReader(Inference &in, Operation *root) : in(in), root(root) {}

  /// Whether the root computes in float32 or a 16-bit float. The configs of
  /// composite ops hold float32 numbers, which are too coarse for float64.
  bool hasFusableType() const;
  /// Of those, whether it is a 16-bit one.
  bool isNarrow() const { return !in.elementType(root->getResult(0)).isF32(); }

  /// The op that gives `value`, if it is beside the root and has `numUses`
  /// uses, or is the root.
  template <typename OpT>
  OpT inner(Value value, unsigned numUses = 1) const {
    return dyn_cast_if_present<OpT>(getInnerOp(value, numUses));
  }

  /// The value of a constant with one element.
  std::optional<double> number(Value value);
  /// Whether `value` is `exact`, up to rounding to the root's type.
  bool isNear(double value, double exact) const;
  /// Whether no number that was read broadcasts `x` to a higher rank.
  bool keepsRankOf(Value x) const;

  /// Reads `value` as a tensor plus a number.
  std::optional<std::pair<Value, double>> plusNumber(Value value);
  /// Reads `value` as a tensor to the power of a number. Sqrt is such a power.
  std::optional<std::pair<Value, double>> power(Value value);
  /// Flattens products, quotients, squares and cubes. Any other value is its
  /// own only factor.
  ScaledProduct product(Value value);

  Inference &in;

private:
  Operation *getInnerOp(Value value, unsigned numUses) const;
  void multiply(ScaledProduct &product, Value value, bool divides, int depth);

  Operation *root;
  int64_t highestRank = 0;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_RECOMPOSE_FORMULAREADER_H
