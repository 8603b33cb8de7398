//===- Layout.cpp - Ops that move data in fixed ways ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Layout.h"

#include "Conversion/ToTosa/Moves.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

static LogicalResult lowerTranspose(TransposeOp op, Lowering &l) {
  Tensor x = l.get(op.getData());
  return l.set(op.getTransposed(), x.transpose(op.resolvePerm(x.rank())));
}

/// An axis of size 1 that is tiled is broadcast. For Tile, this is a fast path.
static LogicalResult lowerRepeating(Operation *op, Lowering &l) {
  Value result = op->getResult(0);
  return l.set(result, l.get(op->getOperand(0)).broadcastTo(l.shapeOf(result)));
}

static LogicalResult lowerConcat(ConcatOp op, Lowering &l) {
  Tensors parts = l.getAll(op.getInputs());
  llvm::erase_if(parts, [](Tensor part) { return !part; });
  return l.set(op.getResult(), concat(parts, op.getAxis()));
}

FailureOr<Tensor> to_tosa::emitSlice(SliceOp op, Lowering &l, Tensor x) {
  SmallVector<Dim> startDims, stepDims;
  l.getAnalysis().withInference(op, [&](Inference &in) {
    for (SliceOp::AxisRange range :
         op.resolveRanges(in).value_or(SmallVector<SliceOp::AxisRange>(1))) {
      startDims.push_back(range.start);
      stepDims.push_back(range.step);
    }
  });
  FailureOr<Sizes> steps = l.getInts(stepDims, "steps");
  FailureOr<Sizes> starts = l.getInts(startDims, "starts");
  if (failed(starts) || failed(steps))
    return failure();

  // One op serves all axes without a step.
  ArrayRef<int64_t> sizes = l.shapeOf(op.getOutput());
  for (auto [axis, start, step] : llvm::enumerate(*starts, *steps))
    if (step != 1)
      x = x.slice(axis, std::exchange(start, 0), sizes[axis], step);
  return x.slice(*starts, sizes);
}

static LogicalResult lowerSlice(SliceOp op, Lowering &l) {
  FailureOr<Tensor> y = emitSlice(op, l, l.get(op.getData()));
  return failed(y) ? failure() : l.set(op.getOutput(), *y);
}

Tensor to_tosa::extend(Tensor x, int64_t axis, int64_t before, int64_t after,
                       PadMode mode) {
  int64_t size = x.dim(axis);
  if (before == 0 && after == 0)
    return x;
  if (mode == PadMode::Edge || size == 1) {
    auto repeat = [&](int64_t position, int64_t count) {
      Sizes sizes(x.shape());
      sizes[axis] = count;
      return x.slice(axis, position, 1).broadcastTo(sizes);
    };
    if (before != 0)
      x = concat({repeat(0, before), x}, axis);
    return after ? concat({x, repeat(before + size - 1, after)}, axis) : x;
  }

  // Both other modes are periodic.
  Tensor period = x;
  if (mode == PadMode::Reflect && size > 2)
    period = concat({x, x.slice(axis, size - 2, size - 2, -1)}, axis);
  int64_t length = period.dim(axis);
  auto cycle = [&](int64_t start, int64_t count) {
    Sizes repeats(x.rank(), 1);
    repeats[axis] = llvm::divideCeil(start + count, length);
    return period.tile(repeats).slice(axis, start, count);
  };
  Tensors parts = {x};
  if (before != 0)
    parts.insert(parts.begin(), cycle(llvm::mod(-before, length), before));
  if (after != 0)
    parts.push_back(cycle(size % length, after));
  return concat(parts, axis);
}

FailureOr<Tensor> to_tosa::emitPad(PadOp op, Lowering &l, Tensor x,
                                   Tensor fill) {
  SmallVector<Dim> formulas;
  l.getAnalysis().withInference(op, [&](Inference &in) {
    formulas = op.resolvePads(in).value_or(SmallVector<Dim>(1));
  });
  FailureOr<Sizes> pads = l.getInts(formulas, "pads");
  if (failed(pads))
    return failure();

  // Negative pads crop, and they do so first.
  Sizes starts, sizes, before, after;
  for (auto [axis, size] : llvm::enumerate(x.shape())) {
    int64_t low = (*pads)[axis], high = (*pads)[x.rank() + axis];
    before.push_back(std::max<int64_t>(low, 0));
    after.push_back(std::max<int64_t>(high, 0));
    if (low <= -size || high <= -size - (low - before.back()))
      return l.refuse("it crops all of an axis");
    starts.push_back(before.back() - low);
    sizes.push_back(size - starts.back() - (after.back() - high));
  }
  x = x.slice(starts, sizes);
  if (op.getMode() == PadMode::Constant) {
    if (fill && fill.size() != 1)
      return l.refuse("its constant value is no scalar");
    return x.pad(before, after, fill);
  }
  for (auto [axis, low, high] : llvm::enumerate(before, after))
    x = extend(x, axis, low, high, op.getMode());
  return x;
}

static LogicalResult lowerPad(PadOp op, Lowering &l) {
  Tensor x = l.get(op.getData());
  FailureOr<Tensor> y = emitPad(op, l, x, l.get(op.getConstantValue()));
  return failed(y) ? failure() : l.set(op.getOutput(), *y);
}

namespace mlir::onnx_ir::to_tosa {
void populateLayoutRules(Rules &rules) {
  rules.add<ExpandOp, TileOp>(lowerRepeating);
  rules.add(lowerTranspose);
  rules.add(lowerConcat);
  rules.add(lowerSlice);
  rules.add(lowerPad);
  rules.allowEmptyOperands<ConcatOp>();
}
} // namespace mlir::onnx_ir::to_tosa
