//===- Models.h - Upstream's external models --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_UPSTREAM_MODELS_H
#define ONNX_IR_LIB_CONVERSION_UPSTREAM_MODELS_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::onnx_ir {

/// Adds the dialects and the interfaces that upstream's passes need to tile and
/// bufferize what the lowerings emit.
void registerDialectsForLoweredIr(DialectRegistry &registry);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_CONVERSION_UPSTREAM_MODELS_H
