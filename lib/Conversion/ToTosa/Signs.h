//===- Signs.h - Unsigned bytes ---------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_SIGNS_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_SIGNS_H

#include "onnx-ir/Conversion/ToTosa/Tensor.h"

namespace mlir::onnx_ir::to_tosa {

/// Maps unsigned bytes to the signed ones that are 128 less, since TOSA
/// computes only with those. Other types stay.
Tensor toSignedBytes(Tensor x);
/// The way back, if `type` is unsigned.
Tensor fromSignedBytes(Tensor x, Type type);

/// Moves the way back past the ops that move bytes, until it cancels with the
/// next `toSignedBytes`. It leaves dead ops behind.
void cancelSignChanges(Operation *root, Emitter &e);

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_SIGNS_H
