//===- Masks.h - Conditions in a decomposition ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_CLASSICAL_MASKS_H
#define ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_CLASSICAL_MASKS_H

#include "onnx-ir/Transforms/Expr.h"

namespace mlir::onnx_ir::classical {

Expr both(Expr lhs, Expr rhs);
Expr either(Expr lhs, Expr rhs);
Expr negation(Expr x);
Expr isNaN(Expr x);

/// The indices of the true elements, with a row for each. Their number takes
/// the place of a size that depends on data, and keeps its symbol `count`.
Expr findTrue(Expr mask, Dim count = {});

/// The only element of a parameter.
Expr readScalar(Replacement &r, Parameter parameter);

} // namespace mlir::onnx_ir::classical

#endif // ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_CLASSICAL_MASKS_H
