//===- Nesting.h - Limits on the depth of stored IR -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// MLIR parses, walks and prints by recursion, and sets no limit of its own.

#ifndef ONNX_IR_TOOLS_DRIVER_NESTING_H
#define ONNX_IR_TOOLS_DRIVER_NESTING_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::onnx_ir::driver {

/// Refuses text whose brackets nest too deeply to be parsed.
LogicalResult checkBrackets(llvm::MemoryBufferRef text);

/// Refuses what brackets do not show, since bytecode or aliases have built it:
/// IR that nests too deeply, or is far larger than its `file` once written out.
LogicalResult checkNesting(Operation *root, llvm::MemoryBufferRef file);

} // namespace mlir::onnx_ir::driver

#endif // ONNX_IR_TOOLS_DRIVER_NESTING_H
