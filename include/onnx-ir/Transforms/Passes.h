//===- Passes.h - The passes over the dialect -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TRANSFORMS_PASSES_H
#define ONNX_IR_TRANSFORMS_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::onnx_ir {

#define GEN_PASS_DECL
#include "onnx-ir/Transforms/Passes.h.inc"

#define GEN_PASS_REGISTRATION
#include "onnx-ir/Transforms/Passes.h.inc"

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TRANSFORMS_PASSES_H
