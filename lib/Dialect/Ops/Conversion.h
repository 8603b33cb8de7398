//===- Conversion.h - Casts of constants ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_CONVERSION_H
#define ONNX_IR_LIB_DIALECT_OPS_CONVERSION_H

#include "onnx-ir/Dialect/OpSupport.h"

namespace mlir::onnx_ir {

/// Converts as ONNX's Cast does. Fails where that leaves the result for some
/// element undefined, or up to the runtime.
FailureOr<TensorData> convertElements(const TensorData &data, Type elementType,
                                      bool saturate = true,
                                      RoundMode roundMode = RoundMode::Up);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_CONVERSION_H
