//===- Refusal.h - Ops that the builder has refused -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_REFUSAL_H
#define ONNX_IR_LIB_DIALECT_REFUSAL_H

#include "mlir/IR/Operation.h"

namespace mlir::onnx_ir {

namespace attr {
/// Why the builder has refused an op's inputs or config. The op is invalid.
inline constexpr StringLiteral kRefused = "onnx_ir.refused";
} // namespace attr

/// Fails on such an op, with an error. Whatever a program may call without
/// verifying first has to ask.
LogicalResult checkNotRefused(Operation *op);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_REFUSAL_H
