//===- Layer.h - Quantised layers without floats ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_INTEGER_LAYER_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_INTEGER_LAYER_H

#include "Conversion/ToTosa/Integer/Evaluator.h"
#include "Conversion/ToTosa/Windows.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Conv.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Linear.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Pool.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

namespace mlir::onnx_ir::to_tosa {

/// Follows the float ops before a `quant.qcast` back to their `quant.dcast`s,
/// and builds them again in integers. The float form of those ops exists
/// already. It goes if nothing else uses it, as does all that a failure leaves.
class IntegerLayer {
public:
  /// `digits` is the number of bytes for a constant that only bytes can hold:
  /// an entry of a table, or a float weight. The numbers may be off by
  /// `maxError` steps before they are rounded.
  IntegerLayer(Lowering &l, ByteScale result, int digits, double maxError)
      : l(l), evaluator(l), result(result), digits(digits),
        tolerance(maxError * result.step) {}

  /// The signed bytes that `real` is quantised to, or null.
  Tensor quantize(Value real);

  /// Whether more digits might serve where these have not.
  bool hasUsedDigits() const { return usedDigits; }

private:
  // Layer.cpp
  /// `real` in integers, before any rounding to the result.
  Scaled read(Value real);
  Tensor quantizeOp(Operation *op);
  Tensor quantizeClip(ClipOp op);
  std::optional<std::pair<double, double>> getLimits(ClipOp op) const;
  Scaled readMaybeCutOff(Value real);
  Scaled readOp(Operation *op);
  Scaled readCast(quant::DequantizeCastOp op);
  Scaled readConstant(Value real);
  Scaled readArithmetic(Operation *op);
  Scaled readScaling(Operation *op);
  Scaled readRectifier(WhereOp op);

  // Tables.cpp
  struct Function {
    Scaled argument;
    /// One for each byte, from the least on.
    Reals values;
  };
  std::optional<Function> findFunction(Value real);
  Tensor quantizeByTable(Value real);
  Scaled readByTable(Value real);
  Tensor quantizeRising(Operation *op);

  // Selections.cpp: ops whose results are elements of their operands.
  static bool isSelection(Operation *op);
  Tensor select(Operation *op, Tensor x, Tensor fill);
  std::optional<double> getFill(Operation *op);
  Tensor quantizeSelection(Operation *op);
  Scaled readSelection(Operation *op);
  Scaled readConcat(ConcatOp op);

  // Biases.cpp
  Scaled readBias(Value real, ArrayRef<double> scales);
  Scaled addBias(Scaled sums, const Scaled &bias, bool isNegated);
  void halveDeadFilters(Scaled &w, Scaled &bias, Scaled &y);

  // Products.cpp
  struct Convolution {
    SlidingAxes axes;
    int64_t groups = 1;
    bool isTransposed = false;
  };
  Scaled convolveWithBias(const Scaled &x, Scaled w, Value bias,
                          const Convolution &how);
  Scaled readConv(ConvOp op);
  Scaled readConvTranspose(ConvTransposeOp op);
  Scaled readDense(MatMulOp op, Value bias);
  Scaled readMatMul(MatMulOp op);
  Scaled readBiasedSum(Operation *op);

  // Reductions.cpp
  Scaled readTotal(ReduceSumOp op);
  Scaled readBelowMaximum(SubOp op);
  Scaled readShares(DivOp op);
  Scaled readAveragePool(AveragePoolOp op);

  Lowering &l;
  Evaluator evaluator;
  ByteScale result;
  int digits;
  double tolerance;
  bool usedDigits = false;
  int depth = 0;
  DenseMap<Value, Tensor> quantized;
  DenseMap<Value, Scaled> scaled;
};

/// The axes that a reduction with constant axes takes.
template <typename OpT>
FailureOr<Sizes> getReducedAxes(OpT op, Lowering &l) {
  FailureOr<Sizes> axes = l.getInts(op.getAxes());
  if (failed(axes))
    return failure();
  int64_t rank = l.shapeOf(op.getData()).size();
  if (axes->empty() && !op.getNoopWithEmptyAxes())
    return Sizes(llvm::to_vector(llvm::seq(rank)));
  for (int64_t &axis : *axes)
    axis += axis < 0 ? rank : 0;
  return axes;
}

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_INTEGER_LAYER_H
