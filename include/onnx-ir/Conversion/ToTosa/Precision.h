//===- Precision.h - Where the last bit shows -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_TOTOSA_PRECISION_H
#define ONNX_IR_CONVERSION_TOTOSA_PRECISION_H

#include "mlir/IR/Operation.h"

namespace mlir::onnx_ir::to_tosa {

/// TOSA has neither quotients nor roots, but only their reciprocals.
enum class Precision {
  /// The last bits may be off, as in 6.9999995 for 7.
  Close,
  /// Further ops round the result as IEEE 754 does.
  Exact,
};

/// The ops from whose results something is computed that is then rounded or
/// compared, however far away.
DenseSet<Operation *> findOpsThatMustBeExact(Operation *root);

} // namespace mlir::onnx_ir::to_tosa

#endif // ONNX_IR_CONVERSION_TOTOSA_PRECISION_H
