//===- RunHooks.h - Calls the import hooks ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_RUNHOOKS_H
#define ONNX_IR_LIB_IMPORT_RUNHOOKS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::onnx_ir {

/// Takes a verified module, and leaves one unless it fails.
LogicalResult runImportHooks(ModuleOp module);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_RUNHOOKS_H
