//===- Flattening.cpp - The Softmax of old opsets -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/Flattening.h"

#include "Export/Downgrades/Downgrades.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The axis of `whole` from which on its sizes make up a row of `flat`.
static std::optional<int64_t> findRowStart(ArrayRef<Dim> whole,
                                           ArrayRef<Dim> flat) {
  for (size_t axis : llvm::seq(whole.size()))
    if (product(whole.drop_front(axis)) == flat.back())
      return axis;
  return std::nullopt;
}

static void restore(ReshapeOp last, ShapeAnalysis &analysis) {
  Operation *op = last.getData().getDefiningOp();
  if (!isa_and_present<HardmaxOp, LogSoftmaxOp, SoftmaxOp>(op) ||
      !op->hasOneUse() || analysis.isContradictory(op))
    return;
  auto first = op->getOperand(0).getDefiningOp<ReshapeOp>();
  if (!first)
    return;
  std::optional<Shape> whole = getShape(first.getData().getType());
  Shape flat = getShape(first.getType()).value_or(Shape());
  int64_t axis = op->getAttrOfType<IntegerAttr>("axis").getInt();
  if (!whole || whole != getShape(last.getType()) || flat.empty() ||
      (axis != -1 && axis + 1 != llvm::size(flat)))
    return;
  std::optional<int64_t> start = findRowStart(*whole, flat);
  if (!start)
    return;

  OpBuilder builder(last);
  Operation *single =
      DowngradeBuilder(builder, op, analysis)
          .rebuild({{"input", first.getData()}}, {{"axis", *start}});
  single->setDiscardableAttr(kOperandsAdapted, builder.getUnitAttr());
  single->setLoc(last.getLoc());
  last.getResult().replaceAllUsesWith(single->getResult(0));
  for (Operation *dead : {last.getOperation(), op}) {
    analysis.forget(dead);
    dead->erase();
  }
}

void onnx_ir::restoreFlatteningOps(func::FuncOp function,
                                   ShapeAnalysis &analysis) {
  function.walk([&](ReshapeOp op) { restore(op, analysis); });
}
