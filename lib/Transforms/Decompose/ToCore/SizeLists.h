//===- SizeLists.h - Computing with lists of sizes --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_TOCORE_SIZELISTS_H
#define ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_TOCORE_SIZELISTS_H

#include "onnx-ir/Dialect/Ops/Reduce.h"
#include "onnx-ir/Dialect/Ops/Shape.h"
#include "onnx-ir/Transforms/Expr.h"

namespace mlir::onnx_ir::to_core {

/// The entries of a list that must have `count`. Its type need not say so.
inline Expr readList(Replacement &r, Parameter list, int64_t count) {
  Expr entries(r, r.operand(list));
  if (entries.rank() != 1 || !(entries.dim(0) == count))
    entries = entries.reshape(r.integers(count));
  return entries.to(r.rewriter.getI64Type());
}

/// The product of the sizes from axis `first` up to `end`, as a list of one.
inline Expr multiplySizes(Expr x, int64_t first, int64_t end) {
  Expr sizes = x.apply<ShapeOp>({}, {{"start", first}, {"end", end}});
  return end == first + 1 && first >= 0 && end <= x.rank()
             ? sizes
             : sizes.apply<ReduceProdOp>();
}

/// Lets `shape` fill what inference leaves open of a new value. So a size that
/// depends on data keeps its symbol, and a declared rank stays.
inline Expr claimShape(Expr x, const std::optional<Shape> &shape) {
  Replacement &r = x.getReplacement();
  if (!shape || !x.elementType() || r.in.constant(x))
    return x;
  x.setType(getTensorType(*shape, x.elementType()));
  llvm::consumeError(r.rewriter.getAnalysis().inferOp(x.getDefiningOp()));
  return x;
}

} // namespace mlir::onnx_ir::to_core

#endif // ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_TOCORE_SIZELISTS_H
