//===- Branching.h - Edits of graphs inside ops -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_BRANCHING_H
#define ONNX_IR_LIB_DIALECT_OPS_BRANCHING_H

#include "onnx-ir/Dialect/Ops/Core.h"

#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/BitVector.h"

namespace mlir::onnx_ir {

/// Builds an If or a Loop anew without its `dropped` results, and without what
/// its regions take and yield for them. The regions move into the new op. Gives
/// a value for each result of `op`, and null for a dropped one.
SmallVector<Value> rebuildWithout(OpBuilder &builder, Operation *op,
                                  const llvm::BitVector &dropped);

/// For a graph that now always runs in the block that `terminator` ends. Passes
/// on what `yield` records, and puts its values in the place of `results`.
void dissolveYield(RewriterBase &rewriter, YieldOp yield, Operation *terminator,
                   ValueRange results);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_OPS_BRANCHING_H
