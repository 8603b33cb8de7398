//===- Upstream.h - What the tool has of MLIR -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_OPT_UPSTREAM_H
#define ONNX_IR_TOOLS_ONNX_IR_OPT_UPSTREAM_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::onnx_ir {

/// Registers upstream's passes for the dialects that the lowerings emit.
void registerPassesForLoweredIr();
/// Adds the dialects and the interfaces that those passes need.
void registerDialectsForLoweredIr(DialectRegistry &registry);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TOOLS_ONNX_IR_OPT_UPSTREAM_H
