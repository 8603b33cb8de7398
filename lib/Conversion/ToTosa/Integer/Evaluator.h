//===- Evaluator.h - Constants and functions of one byte --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_INTEGER_EVALUATOR_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_INTEGER_EVALUATOR_H

#include "Conversion/ToTosa/Integer/Scaled.h"
#include "onnx-ir/Conversion/ToTosa/Lowering.h"

#include "mlir/Dialect/Quant/IR/Quant.h"

namespace mlir::onnx_ir::to_tosa {

/// The scale of the signed bytes for a tensor of a quantised type, if that has
/// bytes, and one scale in `f32`.
std::optional<ByteScale> getByteScale(Type quantized);

/// Computes the elementwise ops of a layer ahead of the run, with their own
/// evaluators. It also sees through the casts of the `quant` dialect, where
/// folding stops.
class Evaluator {
public:
  explicit Evaluator(Lowering &l) : l(l) {}

  /// The contents of a value that is computed from constants, unless it is
  /// large.
  std::optional<TensorData> getConstant(Value value);
  /// The number that a constant holds in all its elements.
  std::optional<double> getNumber(Value value);

  /// The earliest value of whose elements those of `value` are one function.
  /// That may be `value` itself.
  Value findSource(Value value);
  /// That function at each of `arguments`.
  std::optional<Reals> tabulate(Value value, ArrayRef<double> arguments);

private:
  using Contents = DenseMap<Value, std::optional<TensorData>>;

  Operation *getElementwiseOp(Value value) const;
  Value computeSource(Value value);
  std::optional<TensorData> computeConstant(Value value);
  std::optional<TensorData> computeTable(Value value, const TensorData &inputs,
                                         Contents &tables);

  Lowering &l;
  Contents constants;
  DenseMap<Value, Value> sources;
  int depth = 0;
};

/// The most ops in a row that a layer is followed through, which keeps the time
/// linear and the stack small.
inline constexpr int kMaxLayerDepth = 64;

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_INTEGER_EVALUATOR_H
