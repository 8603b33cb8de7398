//===- Outline.h - Where open parts end -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_PARTITION_OUTLINE_H
#define ONNX_IR_LIB_TRANSFORMS_PARTITION_OUTLINE_H

#include "onnx-ir/Dialect/Ops/Call.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::onnx_ir {

/// Makes a function, right after `host`, of each `onnx_ir.part` in it.
void outlineParts(func::FuncOp host);

/// Puts the ops of `part` in its place.
void inlinePart(PartOp part);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_PARTITION_OUTLINE_H
