//===- PinnedCast.h - A Cast that stays as it is ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_TOCORE_PINNEDCAST_H
#define ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_TOCORE_PINNEDCAST_H

#include "Dialect/Hints.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Transforms/Expr.h"

namespace mlir::onnx_ir::to_core {

/// A Cast that is never folded, so that a weight keeps its few bits, and never
/// skipped, so that it rounds.
inline Expr castPinned(Expr x, Type type) {
  Replacement &r = x.getReplacement();
  Operation *cast = r.op<CastOp>(x, {{"to", type}}).getDefiningOp();
  cast->setAttr(attr::kPinned, r.getBuilder().getUnitAttr());
  // Inference has evaluated it if it is small.
  llvm::consumeError(r.rewriter.getAnalysis().inferOp(cast));
  return x.wrap(cast->getResult(0));
}

} // namespace mlir::onnx_ir::to_core

#endif // ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_TOCORE_PINNEDCAST_H
