//===- Quantized.h - Computing with quantised integers ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_QUANTIZED_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_QUANTIZED_H

#include "Conversion/ToTosa/Signs.h"
#include "Conversion/ToTosa/StoredType.h"
#include "Conversion/ToTosa/Windows.h"

#include "mlir/Dialect/Quant/IR/Quant.h"

namespace mlir::onnx_ir::to_tosa {

using Product = function_ref<Tensor(Factor, Factor)>;

/// The product of two tensors of bytes, less their zero points. Those broadcast
/// to them, and may be null.
Tensor multiplyCentred(Tensor lhs, Tensor lhsZero, Tensor rhs, Tensor rhsZero,
                       Product product);

/// ONNX's MatMul of signed bytes, in `i32`.
Tensor multiplyMatrices(Factor lhs, Factor rhs);

/// Reshapes a list so that it broadcasts along one axis of a tensor.
Tensor alongAxis(Tensor list, int64_t axis, int64_t rank);

/// The scales and the zero points of a type, so that they broadcast.
std::pair<Tensor, Tensor> emitParameters(Emitter &e, Value quantized);

/// Computes the result of `op` from the integers that its operand comes from.
/// Gives null where that takes floats.
Tensor computeInIntegers(quant::QuantizeCastOp op, Lowering &l);

/// The signed bytes that `real` is dequantised from with one scale, or null.
Tensor findBytesInOrder(Value real, Lowering &l);

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_QUANTIZED_H
