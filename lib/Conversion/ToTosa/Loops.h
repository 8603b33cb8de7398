//===- Loops.h - Loops, and updates in place --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_LOOPS_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_LOOPS_H

#include "onnx-ir/Conversion/ToTosa/Tensor.h"

namespace mlir::onnx_ir::to_tosa {

/// Gives the next state, with the types of the last one.
using LoopBody = function_ref<Tensors(ArrayRef<Tensor> state)>;

/// Builds a `tosa.while_loop` that runs while `goesOn` gives true anywhere, and
/// gives the last state. Both functions may use outer values.
Tensors emitWhile(ArrayRef<Tensor> initial,
                  function_ref<Tensor(ArrayRef<Tensor> state)> goesOn,
                  LoopBody body);

/// The same for `count` trips. The trip's number is an `i32` scalar.
Tensors
emitFor(int64_t count, ArrayRef<Tensor> initial,
        function_ref<Tensors(Tensor trip, ArrayRef<Tensor> state)> body);

/// Replaces the slices of `data` along its first axis that the `i32` indices
/// name. No index may repeat.
Tensor scatter(Tensor data, Tensor indices, Tensor updates);

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_LOOPS_H
