//===- Parts.h - The marks of a partition -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_PARTS_H
#define ONNX_IR_LIB_DIALECT_PARTS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::onnx_ir::attr {

/// On a function: the group of a part. Its symbols are those of its host.
inline constexpr StringLiteral kPart = "onnx_ir.part";
/// On a function that has been partitioned: the groups of its parts.
inline constexpr StringLiteral kHost = "onnx_ir.host";
/// On a part that is inferred apart from its host, and on its call. It gets no
/// premises, since a check of those might fail a run that the whole model
/// takes.
inline constexpr StringLiteral kDetached = "onnx_ir.detached";
/// On such a part: the host goes on computing with its results.
inline constexpr StringLiteral kInnerResults = "onnx_ir.inner_results";

} // namespace mlir::onnx_ir::attr

#endif // ONNX_IR_LIB_DIALECT_PARTS_H
