//===- Movement.cpp - Data movement by simpler means ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Matrix.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static Expr trilu(TriluOp op, Expr x) {
  Replacement &r = x.getReplacement();
  Expr column = x.size(-1).iota();
  Expr diagonal = column - x.size(-2).iota().unsqueeze(1);
  Value k = op.getK() ? r.operand(op.getK()) : r.integer(0);
  Expr isCleared = op.getUpper() ? diagonal < k : diagonal > k;
  // Runtimes have no Where for booleans.
  if (x.elementType().isInteger(1))
    return x.apply<AndOp>(isCleared.apply<NotOp>());
  return where(isCleared, 0, x);
}

static Expr eyeLike(EyeLikeOp op, Expr x) {
  Expr column = x.size(1).iota();
  Expr diagonal = column - x.size(0).iota().unsqueeze(1);
  return equal(diagonal, x.getReplacement().integer(op.getK()));
}

static Expr oneHot(OneHotOp op, Expr indices) {
  Replacement &r = indices.getReplacement();
  Type i64 = r.getBuilder().getI64Type();
  int64_t rank = *indices.rank() + 1;
  int64_t axis = op.getAxis() + (op.getAxis() < 0 ? rank : 0);
  Expr depth = indices.wrap(r.operand(op.getDepth())).to(i64);
  Expr classes = depth.iota();
  // A Range would take a negative depth for 0.
  if (r.in.facts().isLessOrEqual(0, r.in.dim(depth)) != true)
    classes = classes.apply<ExpandOp>(depth.reshape(r.integers(1)));
  if (axis + 1 < rank)
    classes =
        classes.unsqueeze(llvm::to_vector(llvm::seq<int64_t>(1, rank - axis)));
  Expr chosen = indices.to(i64).unsqueeze(axis);
  Expr isOn = equal(where(chosen < 0, chosen + depth, chosen), classes);
  Expr values = indices.wrap(op.getValues());
  if (values.rank() != 1)
    values = values.reshape(r.integers(2));
  // A Where checks no index, but runtimes have it for few types.
  Type type = values.elementType();
  if (!type.isF32() && !type.isF16() && !type.isSignlessInteger(32) &&
      !type.isSignlessInteger(64))
    return values.gather(isOn.to(i64));
  return where(isOn, values.gather(r.integer(1)), values.gather(r.integer(0)));
}

/// Lays a vector along the axis `kept` of `x`, to be broadcast against it.
static Expr along(Expr x, Expr vector, int64_t kept) {
  SmallVector<int64_t> others = x.axesFrom(0);
  llvm::erase(others, kept);
  return vector.unsqueeze(others);
}

static Expr reverseSequence(ReverseSequenceOp op, Expr x) {
  Expr steps = x.size(op.getTimeAxis());
  Expr time = along(x, steps.iota(), op.getTimeAxis());
  // A negative length must fail the run, as one that is too large does.
  Expr length = x.wrap(op.getSequenceLens());
  length = along(x, where(length < 0, steps + 1, length), op.getBatchAxis());
  Expr source = where(time < length, length - time - 1, time);
  return x.apply<GatherElementsOp>(source.apply<ExpandOp>(x.sizes()),
                                   {{"axis", op.getTimeAxis()}});
}

static Expr centerCropPad(CenterCropPadOp op, Expr x) {
  Replacement &r = x.getReplacement();
  SmallVector<int64_t> axes = x.axesFrom(0);
  int64_t rank = axes.size();
  if (op.getAxes())
    axes = llvm::map_to_vector(*op.getAxes(), [&](int64_t axis) {
      return axis < 0 ? axis + rank : axis;
    });
  if (axes.empty())
    return x;

  Expr wanted =
      x.wrap(r.operand(op.getShape())).to(r.getBuilder().getI64Type());
  Expr start = maximum(x.sizes(axes) - wanted, 0) / 2;
  Expr cropped = x.apply<SliceOp>({start, start + wanted, r.integers(axes)});

  Expr none = x.wrap(r.integers(SmallVector<int64_t>(rank)));
  Expr missing = none.apply<ScatterElementsOp>(
      {r.integers(axes), wanted - cropped.sizes(axes)});
  Expr before = missing / 2;
  return cropped.apply<PadOp>(before.concat(missing - before, 0));
}

static Expr depthToSpace(DepthToSpaceOp op, Expr x) {
  Expr block = x.wrap(x.getReplacement().integers(op.getBlocksize()));
  Expr batch = x.size(0);
  Expr depth = x.size(1) / block / block;
  Expr image = x.sizes({2, 3});
  Expr blocks = op.getMode() == DepthOrder::Dcr
                    ? x.reshape({batch, block, block, depth, image})
                          .transpose({0, 3, 4, 1, 5, 2})
                    : x.reshape({batch, depth, block, block, image})
                          .transpose({0, 1, 4, 2, 5, 3});
  return blocks.reshape({batch, depth, image * block});
}

static Expr spaceToDepth(SpaceToDepthOp op, Expr x) {
  Expr block = x.wrap(x.getReplacement().integers(op.getBlocksize()));
  Expr height = x.size(2) / block;
  Expr width = x.size(3) / block;
  Expr blocks = x.reshape({x.sizes({0, 1}), height, block, width, block});
  blocks = op.getMode() == DepthOrder::Dcr
               ? blocks.transpose({0, 3, 5, 1, 2, 4})
               : blocks.transpose({0, 1, 3, 5, 2, 4});
  return blocks.reshape({x.size(0), x.size(1) * block * block, height, width});
}

static Expr tensorScatter(TensorScatterOp op, Expr cache) {
  int64_t axis = op.getAxis() + (op.getAxis() < 0 ? *cache.rank() : 0);
  Expr update = cache.wrap(op.getUpdate());
  Expr positions = along(cache, update.size(axis).iota(), axis);
  if (op.getWriteIndices())
    positions = positions + along(cache, cache.wrap(op.getWriteIndices()), 0);
  if (op.getMode() == CacheMode::Circular)
    positions = positions % maximum(cache.size(axis), 1);
  return cache.apply<ScatterElementsOp>(
      {positions.apply<ExpandOp>(update.sizes()), update}, {{"axis", axis}});
}

void composite::populateMovementPatterns(RewritePatternSet &patterns) {
  addDecomposition<centerCropPad, Needs::Ranks>(patterns);
  addDecomposition<depthToSpace, Needs::Nothing>(patterns);
  addDecomposition<eyeLike>(patterns);
  addDecomposition<oneHot, Needs::TypesAndRanks>(patterns);
  addDecomposition<reverseSequence, Needs::Ranks>(patterns);
  addDecomposition<spaceToDepth, Needs::Nothing>(patterns);
  addDecomposition<tensorScatter, Needs::Ranks>(patterns);
  addDecomposition<trilu>(patterns);
}
