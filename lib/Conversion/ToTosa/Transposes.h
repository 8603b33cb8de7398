//===- Transposes.h - Cancelling transposes ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_TRANSPOSES_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_TRANSPOSES_H

#include "onnx-ir/Conversion/ToTosa/Tensor.h"

namespace mlir::onnx_ir::to_tosa {

/// Moves transposes past the ops that work in any layout, so that those between
/// layers meet and cancel. `e` must have built the ops. The old ones stay,
/// unused.
void cancelTransposes(Operation *root, Emitter &e);

/// The entries of a constant `!tosa.shape`.
Sizes readShape(Value shape);

/// The sweep of such a step. It visits each op that has one result, and uses
/// what `replace` builds before it instead, unless that is null.
void replaceResults(Operation *root, Emitter &e,
                    function_ref<Value(Emitter &, Operation *)> replace);

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_TRANSPOSES_H
