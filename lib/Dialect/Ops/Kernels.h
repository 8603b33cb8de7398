//===- Kernels.h - Evaluation of elementwise ops ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_KERNELS_H
#define ONNX_IR_LIB_DIALECT_OPS_KERNELS_H

#include "onnx-ir/Dialect/Inference.h"

namespace mlir::onnx_ir {

using MaybeSigned = std::optional<int64_t>;
using MaybeUnsigned = std::optional<uint64_t>;

/// Refers to a function on doubles, as a `function_ref` does, and applies it to
/// arrays. Each function has a loop of its own, which can be vectorised.
template <typename... Others>
class FloatLoop {
public:
  FloatLoop(std::nullptr_t) {}
  template <typename Function>
  FloatLoop(const Function &function)
      : function(reinterpret_cast<intptr_t>(&function)), loop(run<Function>) {}

  explicit operator bool() const { return loop; }

  /// Replaces each of `values`, the first operands, by its result.
  void apply(MutableArrayRef<double> values, const Others *...others) const {
    loop(function, values, others...);
  }

private:
  template <typename Function>
  static void run(intptr_t address, MutableArrayRef<double> values,
                  const Others *...others) {
    const Function &function = *reinterpret_cast<const Function *>(address);
    for (double &value : values)
      value = function(value, *others++...);
  }

  intptr_t function = 0;
  void (*loop)(intptr_t, MutableArrayRef<double>, const Others *...) = nullptr;
};

/// What an op does at one place. Floats are computed as doubles and rounded
/// once. Integers are computed in 64 bits and wrapped, and one that is absent
/// leaves the whole op to run.
///
/// Signed integers go to `onUnsigned` where there is no `onSigned`. Integers
/// with no function of their own go to `onFloats`, whose result is truncated.
struct UnaryKernel {
  FloatLoop<> onFloats = nullptr;
  function_ref<uint64_t(uint64_t)> onUnsigned = nullptr;
  function_ref<int64_t(int64_t)> onSigned = nullptr;
};
struct BinaryKernel {
  FloatLoop<double> onFloats = nullptr;
  function_ref<MaybeUnsigned(uint64_t, uint64_t)> onUnsigned = nullptr;
  function_ref<MaybeSigned(int64_t, int64_t)> onSigned = nullptr;
};

/// Each computes a tensor of `type`, to which the operands broadcast.
FailureOr<TensorData> applyKernel(const UnaryKernel &kernel,
                                  const TensorData &operand,
                                  RankedTensorType type);
FailureOr<TensorData> applyKernel(const BinaryKernel &kernel,
                                  ArrayRef<TensorData> operands,
                                  RankedTensorType type);

/// Each is the whole evaluator of an op. A binary kernel combines any number of
/// operands, from the left.
LogicalResult evaluateUnary(Inference &in, Operation *op,
                            const UnaryKernel &kernel);
LogicalResult evaluateBinary(Inference &in, Operation *op,
                             const BinaryKernel &kernel);

/// Makes `data` the result of `op`, if there is any.
LogicalResult setEvaluated(Inference &in, Operation *op,
                           FailureOr<TensorData> data);
SmallVector<TensorData, 3> getOperandData(Inference &in, Operation *op);

/// Maps vectors of one length to a vector of that length and the given type.
using ChunkFunction =
    function_ref<FailureOr<TensorData>(ArrayRef<TensorData>, RankedTensorType)>;

/// Broadcasts `operands` to the shape of `type` and maps them piece by piece,
/// so that a large tensor is never widened as a whole.
FailureOr<TensorData> mapChunks(ArrayRef<TensorData> operands,
                                RankedTensorType type, ChunkFunction map);

/// As `TensorData::fromFloats`, but truncates for an integer type, and fails on
/// a value that is out of its range.
FailureOr<TensorData> fromReals(RankedTensorType type, ArrayRef<double> values);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_KERNELS_H
