//===- Repetition.h - Loops in a decomposition ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_CLASSICAL_REPETITION_H
#define ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_CLASSICAL_REPETITION_H

#include "onnx-ir/Transforms/Expr.h"

namespace mlir::onnx_ir::classical {

using Exprs = SmallVector<Expr, 2>;

/// Builds a Loop that applies `step` to `state` while an element of `goesOn` is
/// true, and at most `limit` times. A trip's number is a scalar.
Exprs repeatWhile(Expr limit, ArrayRef<Expr> state,
                  function_ref<Expr(ArrayRef<Expr>)> goesOn,
                  function_ref<Exprs(Expr trip, ArrayRef<Expr>)> step);

/// Applies `step` to `state`, `count` times. A few trips are unrolled.
Expr repeat(Expr count, Expr state, function_ref<Expr(Expr trip, Expr)> step);
Exprs repeat(Expr count, Exprs state,
             function_ref<Exprs(Expr trip, ArrayRef<Expr>)> step);

/// Joins `count` matrices of one shape side by side. Only one of them is
/// computed at a time, which bounds the memory of what they are made from.
Expr joinColumns(Replacement &r, int64_t count,
                 function_ref<Expr(Expr trip)> makeColumns);

} // namespace mlir::onnx_ir::classical

#endif // ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_CLASSICAL_REPETITION_H
