//===- Fills.h - Tensors of one number --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_FILLS_H
#define ONNX_IR_LIB_TRANSFORMS_FILLS_H

#include "onnx-ir/Dialect/Inference.h"

namespace mlir::onnx_ir {

/// The scalar that `value` holds everywhere, if it is a ConstantOfShape or a
/// constant that stores one element, or an Expand of either.
std::optional<TensorData> findFill(Inference &in, Value value);

/// The same, where that is a real number or a boolean.
std::optional<double> findFillNumber(Inference &in, Value value);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_FILLS_H
