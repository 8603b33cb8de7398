//===- TosaTarget.h - The lowering as a target ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOTOSA_TOSATARGET_H
#define ONNX_IR_LIB_CONVERSION_TOTOSA_TOSATARGET_H

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace mlir::onnx_ir {

/// Makes "tosa" name the ops that the lowering takes, in a target's text, and
/// "tosa-integer" those that it takes with `integer-only`.
void registerTosaTargets(MLIRContext *context);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_CONVERSION_TOTOSA_TOSATARGET_H
