//===- SizeChecks.h - Fails the runs that sizes mislead ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_SIZECHECKS_H
#define ONNX_IR_LIB_EXPORT_SIZECHECKS_H

#include "onnx-ir/Dialect/ShapeAnalysis.h"

namespace mlir::onnx_ir {

/// Whether rewrites have relied on something that no op of `function` enforces:
/// that axes of one name are equal, an assumption, or a premise.
bool needsSizeChecks(func::FuncOp function);

/// Adds the ops that fail each run in which one of those does not hold. With
/// `trustsOps`, it leaves out what the ops, as they now are, hold to anyway.
void addSizeChecks(func::FuncOp function, ShapeAnalysis &analysis,
                   bool trustsOps = true);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_SIZECHECKS_H
