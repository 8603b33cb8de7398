//===- Gathers.cpp - Simplifies indexing ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Simplify/Simplify.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Shape.h"
#include "onnx-ir/Transforms/Expr.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Drops a Gather that takes each position of its axis, in order.
static LogicalResult dropWholeGather(GatherOp op, Replacement &r) {
  auto range = op.getIndices().getDefiningOp<RangeOp>();
  if (!range || !(r.in.dim(range.getStart()) == 0) ||
      !(r.in.dim(range.getDelta()) == 1))
    return r.refuse("its indices are no Range from 0 in steps of 1");
  return dropIfSameShape(op, r);
}

/// The vector that `coordinates` holds along `axis`, and repeats along all
/// other axes, or null.
static Value findVectorAlong(Inference &in, Value coordinates, size_t axis) {
  constexpr int kMaxSteps = 8;
  Shape shape = in.shape(coordinates).value_or(Shape());
  Dim length = shape[axis];
  // The axis is counted from the end, where broadcasting aligns shapes.
  size_t numAfter = shape.size() - axis - 1;
  auto isVector = [&](ArrayRef<Dim> sizes) {
    return sizes.size() > numAfter &&
           llvm::all_of(llvm::enumerate(llvm::reverse(sizes)), [&](auto size) {
             return size.value() == (size.index() == numAfter ? length : 1);
           });
  };

  // The last axis, of size 1, may have been added to the full grid.
  Value value = coordinates;
  if (auto unsqueeze = value.getDefiningOp<UnsqueezeOp>();
      unsqueeze && in.shape(unsqueeze.getData()) ==
                       Shape(shape.begin(), std::prev(shape.end()))) {
    value = unsqueeze.getData();
    --numAfter;
  }
  if (auto expand = value.getDefiningOp<ExpandOp>())
    value = expand.getInput();
  if (!isVector(in.shape(value).value_or(Shape())))
    return {};
  for (int i = 0; i < kMaxSteps; ++i) {
    if (in.shape(value).value_or(Shape()).size() == 1)
      return value;
    Operation *op = value.getDefiningOp();
    if (!isa_and_present<ReshapeOp, UnsqueezeOp>(op))
      break;
    value = op->getOperand(0);
  }
  return {};
}

/// PyTorch writes `x[rows[:, None], columns]` as a GatherND over a whole grid.
static LogicalResult splitGrid(GatherNDOp op, Replacement &r) {
  auto grid = op.getIndices().getDefiningOp<ConcatOp>();
  std::optional<Shape> shape = r.in.shape(op.getIndices());
  if (!grid || !shape || op.getBatchDims() != 0 ||
      r.rewriter.getAnalysis().isContradictory(grid))
    return r.refuse(
        "its indices are no Concat of known rank, or it has batch axes");
  int64_t count = grid.getNumOperands();
  if (llvm::size(*shape) != count + 1 || grid.getAxis() != count ||
      !(shape->back() == count))
    return r.refuse("its indices are no grid with an axis for each coordinate");

  Expr picked(r, op.getData());
  for (auto [axis, coordinates] : llvm::enumerate(grid.getInputs())) {
    std::optional<Shape> sizes = r.in.shape(coordinates);
    Value vector = sizes && sizes->back() == 1
                       ? findVectorAlong(r.in, coordinates, axis)
                       : Value();
    if (!vector)
      return r.refuse("a coordinate is no repeated vector");
    picked = picked.gather(vector, axis);
  }
  return r.replaceWith(picked);
}

void onnx_ir::populateGatherSimplifications(RewritePatternSet &patterns) {
  addPattern(patterns, "no-op-gather", dropWholeGather);
  addPattern(patterns, "split-gather-grid", splitGrid);
}
