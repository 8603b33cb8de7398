//===- KernelChecks.h - Takes checks out of kernels -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CONVERSION_TOLINALG_KERNELCHECKS_H
#define ONNX_IR_LIB_CONVERSION_TOLINALG_KERNELCHECKS_H

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

namespace mlir::onnx_ir::to_linalg {

/// Replaces the asserts of `body`, which is to become a `linalg.generic`, with
/// asserts at the insertion point. A kernel on a device cannot fail, and IREE
/// drops the asserts in one without a word.
///
/// A condition may depend on the loops and on `inputs`, but not on an output.
void hoistChecks(Emitter &e, Block &body, ArrayRef<Scalar> loopSizes,
                 ArrayRef<Access> inputs);

} // namespace mlir::onnx_ir::to_linalg

#endif // ONNX_IR_LIB_CONVERSION_TOLINALG_KERNELCHECKS_H
