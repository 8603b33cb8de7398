//===- Passes.h - The lowerings ---------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_PASSES_H
#define ONNX_IR_CONVERSION_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::onnx_ir {

#define GEN_PASS_DECL
#include "onnx-ir/Conversion/Passes.h.inc"

#define GEN_PASS_REGISTRATION
#include "onnx-ir/Conversion/Passes.h.inc"

/// Adds the dialects that the lowerings make, for a tool that reads such IR.
void registerLoweredDialects(DialectRegistry &registry);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_CONVERSION_PASSES_H
