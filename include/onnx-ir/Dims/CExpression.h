//===- CExpression.h - Formulas as C source ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIMS_CEXPRESSION_H
#define ONNX_IR_DIMS_CEXPRESSION_H

#include "onnx-ir/Dims/Dim.h"

namespace mlir::onnx_ir {

/// A formula as an expression of C99 or C++, which needs no brackets round it.
/// `getVariable` gives the `int64_t` that holds a symbol, or an empty string if
/// none does. Such a symbol, or an unknown, gives nothing.
std::optional<std::string>
getCExpression(Dim dim, llvm::function_ref<std::string(Dim)> getVariable);

/// Source that defines the functions that those expressions call. Their names
/// start with `dim_`. A division by 0, or a broadcast that fails, gives -1.
llvm::StringRef getCExpressionPrelude();

} // namespace mlir::onnx_ir

#endif // ONNX_IR_DIMS_CEXPRESSION_H
