//===- Upstream.h - What the tool has of MLIR -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_OPT_UPSTREAM_H
#define ONNX_IR_TOOLS_ONNX_IR_OPT_UPSTREAM_H

namespace mlir::onnx_ir {

/// Registers upstream's passes for the dialects that the lowerings emit.
void registerPassesForLoweredIr();

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TOOLS_ONNX_IR_OPT_UPSTREAM_H
