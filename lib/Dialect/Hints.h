//===- Hints.h - Attributes that may be dropped -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_HINTS_H
#define ONNX_IR_LIB_DIALECT_HINTS_H

#include "llvm/ADT/StringRef.h"

namespace mlir::onnx_ir::attr {

/// Lets an Attention give NaN, and not zeros, for a query whose mask is all
/// minus infinity, as a plain Softmax does.
inline constexpr llvm::StringLiteral kUnguarded = "onnx_ir.unguarded";

} // namespace mlir::onnx_ir::attr

#endif // ONNX_IR_LIB_DIALECT_HINTS_H
