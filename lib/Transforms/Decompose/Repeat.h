//===- Repeat.h - Loops in decompositions -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_REPEAT_H
#define ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_REPEAT_H

#include "onnx-ir/Transforms/Decomposition.h"

namespace mlir::onnx_ir {

/// Gives the next state from the trip's number, an `i64` scalar, and the state.
using Step = function_ref<Outputs(Expr trip, ValueRange state)>;

/// The state after `count` steps, none of which may change its types. A few
/// steps are written out, and any others become a Loop.
Outputs repeat(Expr count, Outputs state, Step step);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_REPEAT_H
