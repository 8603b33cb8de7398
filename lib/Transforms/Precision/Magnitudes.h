//===- Magnitudes.h - How large floats typically are ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_PRECISION_MAGNITUDES_H
#define ONNX_IR_LIB_TRANSFORMS_PRECISION_MAGNITUDES_H

#include "onnx-ir/Dialect/ShapeAnalysis.h"

namespace mlir::onnx_ir {

/// Whether `op` sums products of its first two operands, as MatMul does.
bool isProduct(Operation *op);
/// Whether `op` scales its input to a root mean square of about 1.
bool isNormalization(Operation *op);

/// Estimates the root mean square of each float tensor from the weights, for
/// inputs of about 1. It is a guess, and no bound. It is infinite for what may
/// have any size or must stay exact, such as a position or a quantised value.
class Magnitudes {
public:
  explicit Magnitudes(const ShapeAnalysis &analysis) : analysis(analysis) {}

  /// Estimates the results. Each op must come after those that it reads.
  void visit(Operation *op);

  double getTypical(Value value) const { return typical.lookup_or(value, 1); }
  /// The greatest finite magnitude in a constant, and 0 for other values.
  double getPeak(Value value) const { return peaks.lookup(value); }

private:
  void measure(Value value, const TensorData &data);
  double estimate(Operation *op) const;
  double estimateSum(ValueRange terms) const;

  const ShapeAnalysis &analysis;
  DenseMap<Value, double> typical, peaks;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_PRECISION_MAGNITUDES_H
