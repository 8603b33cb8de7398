//===- Convert.h - Conversions between element types ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_CONVERT_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_CONVERT_H

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"
#include "onnx-ir/Dialect/OpSupport.h"

namespace mlir::onnx_ir::to_linalg {

/// `Emitter::convert` with Cast's settings for the floats of 8 bits.
Scalar castElement(Emitter &e, Scalar scalar, Type type, bool saturate,
                   RoundMode roundMode = RoundMode::Up);

/// Reads an integer or a float as another one of the same width.
Scalar bitcast(Emitter &e, Scalar scalar, Type type);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_CONVERT_H
