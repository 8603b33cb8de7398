//===- RandomState.h - What makes runs draw anew ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_RANDOMSTATE_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_RANDOMSTATE_H

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::onnx_ir::to_linalg {

/// A number that differs from run to run. The module holds it as a global.
Scalar readRandomState(Emitter &e);

/// Defines that global if a function reads it, and has each such function
/// advance it as it returns.
void defineRandomState(ModuleOp module);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_RANDOMSTATE_H
