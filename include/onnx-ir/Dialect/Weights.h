//===- Weights.h - Weights in the IR or in files ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_WEIGHTS_H
#define ONNX_IR_DIALECT_WEIGHTS_H

#include "mlir/IR/Operation.h"

#include <string>

namespace mlir::onnx_ir {

/// Prepares `root` for being stored at `irPath` without its weights: each
/// resource that lies in a file becomes an `#onnx_ir.file`, whose path is
/// relative to the folder of `irPath`. Other weights stay as they are.
///
/// It fails, with a diagnostic, if `irPath` is one of those files. An empty
/// `irPath` stands for a new file in the current folder.
LogicalResult referenceWeights(Operation *root, StringRef irPath);

/// The reverse, for IR that was read from `irPath`: maps the files, and makes
/// each `#onnx_ir.file` a resource that points into one. Call it before any
/// pass.
///
/// It fails, with a diagnostic, if a file has changed, or lies neither in the
/// folder of `irPath` nor in one of `externalDataDirs`. An empty `irPath` has
/// no folder.
LogicalResult embedWeights(Operation *root, StringRef irPath,
                           ArrayRef<std::string> externalDataDirs = {});

} // namespace mlir::onnx_ir

#endif // ONNX_IR_DIALECT_WEIGHTS_H
