//===- Dialect.h - The onnx_ir dialect --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_DIALECT_H
#define ONNX_IR_DIALECT_DIALECT_H

#include "mlir/IR/Dialect.h"

#include <memory>

namespace mlir::onnx_ir {
class DimContext;
class WeightFiles;
struct OpSignature;

/// The version of the stored form that this release writes.
inline constexpr int64_t kFormatVersion = 1;

/// The names of the dialect's attributes on builtin ops. See `docs/ir.md`.
namespace attr {
/// On the module: the stored form's version, and the model's metadata.
inline constexpr StringLiteral kVersion = "onnx_ir.version";
inline constexpr StringLiteral kModel = "onnx_ir.model";
/// On a function: what the user assumes of its sizes, and the types that the
/// model declares, by value name, until inference has run.
inline constexpr StringLiteral kAssumptions = "onnx_ir.assumptions";
inline constexpr StringLiteral kDeclaredTypes = "onnx_ir.declared_types";
/// On an argument or a result: its name, and what else the model says of it.
inline constexpr StringLiteral kName = "onnx_ir.name";
inline constexpr StringLiteral kInfo = "onnx_ir.info";
/// On an argument: its value where the caller gives none.
inline constexpr StringLiteral kDefault = "onnx_ir.default";
} // namespace attr
} // namespace mlir::onnx_ir

#include "onnx-ir/Dialect/Dialect.h.inc"

#endif // ONNX_IR_DIALECT_DIALECT_H
