//===- Gathers.cpp - Simplifies indexing ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Fills.h"
#include "Transforms/Simplify/Simplify.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Shape.h"
#include "onnx-ir/Transforms/Expr.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The Range from 0 in steps of 1 that gives `value`, or null.
static RangeOp findCounting(Inference &in, Value value) {
  auto range = value.getDefiningOp<RangeOp>();
  return range && in.dim(range.getStart()) == 0 && in.dim(range.getDelta()) == 1
             ? range
             : RangeOp();
}

/// Drops a Gather that takes each position of its axis, in order.
static LogicalResult dropWholeGather(GatherOp op, Replacement &r) {
  if (!findCounting(r.in, op.getIndices()))
    return r.refuse("its indices are no Range from 0 in steps of 1");
  return dropIfSameShape(op, r);
}

/// Drops a GatherND whose constant indices list each position, in order.
static LogicalResult dropWholeGatherND(GatherNDOp op, Replacement &r) {
  std::optional<TensorData> indices = r.in.constant(op.getIndices());
  if (!indices || op.getBatchDims() != 0 || indices->size() == 0 ||
      indices->getRank() != indices->getShape().back() + 1 ||
      (indices->isSplat() && indices->size() > kMaxElements) ||
      !haveSameShape(r.in, op.getData(), op))
    return r.refuse("its indices are no constant grid of the data's shape");
  ArrayRef<int64_t> grid = indices->getShape().drop_back();
  SmallVector<int64_t> listed = indices->getInts(), at(grid.size());
  for (ArrayRef<int64_t> rest = listed; !rest.empty();
       rest = rest.drop_front(at.size())) {
    if (rest.take_front(at.size()) != ArrayRef(at))
      return r.refuse("it moves an element");
    for (size_t axis = at.size(); axis-- > 0 && ++at[axis] == grid[axis];)
      at[axis] = 0;
  }
  return r.replaceWith({op.getData()});
}

/// PyTorch shuffles channels by two Reshapes, which need the image's sizes.
static LogicalResult shuffleByGather(ReshapeOp op, Replacement &r) {
  constexpr int64_t kMaxChannels = 4096;
  auto swap = getSoleProducer<TransposeOp>(r, op.getData());
  auto split =
      swap ? getSoleProducer<ReshapeOp>(r, swap.getData()) : ReshapeOp();
  if (!split || !op.getDynamicShape() ||
      !haveSameShape(r.in, split.getData(), op))
    return r.refuse("it restores no shape from sizes after a Transpose");
  Shape shape = *r.in.shape(op), parts = r.in.shape(split).value_or(Shape());
  auto perm = llvm::to_vector(llvm::seq<int64_t>(parts.size()));
  if (shape.size() < 3 || parts.size() != shape.size() + 1)
    return r.refuse("no axis of an image is split in two");
  std::swap(perm[1], perm[2]);
  int64_t groups = parts[1].getConstant().value_or(0);
  int64_t channels = shape[1].getConstant().value_or(0);
  if (swap.getPerm() != ArrayRef(perm) || groups == 0 || channels == 0 ||
      channels > kMaxChannels || !(parts[1] * parts[2] == channels) ||
      !(parts[0] == shape[0]))
    return r.refuse("it does more than shuffle a static number of channels");
  auto order = llvm::map_to_vector(llvm::seq(channels), [&](int64_t channel) {
    return channel % groups * (channels / groups) + channel / groups;
  });
  return r.replaceWith(Expr(r, split.getData()).gather(r.integers(order), 1));
}

/// Positions that count from a size are one Range, however they were spelled.
static LogicalResult shiftRange(AddOp op, Replacement &r) {
  for (unsigned side : {0, 1}) {
    auto range = getSoleProducer<RangeOp>(r, op.getOperand(side));
    Expr offset(r, op.getOperand(1 - side));
    if (!range || !findCounting(r.in, range) || offset.rank() != 0 ||
        !offset.elementType() || !offset.elementType().isSignlessInteger(64) ||
        r.in.dim(offset).isUnknown() || r.in.constant(offset))
      continue;
    Value limit = offset + r.operand(range.getLimit());
    return r.replaceWith(r.op<RangeOp>({offset, limit, r.integer(1)}));
  }
  return r.refuse("it adds no size to a Range of its own");
}

//===----------------------------------------------------------------------===//
// Grids of coordinates
//===----------------------------------------------------------------------===//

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

/// The coordinates that a Concat joins to `indices`, each with a last axis
/// of 1.
static SmallVector<Value> getCoordinates(Replacement &r, Value indices) {
  auto grid = indices.getDefiningOp<ConcatOp>();
  Shape shape = r.in.shape(indices).value_or(Shape());
  if (!grid || grid.getAxis() + 1 != llvm::size(shape) || shape.empty() ||
      r.rewriter.getAnalysis().isContradictory(grid))
    return {};
  shape.back() = 1;
  for (Value coordinates : grid.getInputs())
    if (!(r.in.shape(coordinates) == shape))
      return {};
  return grid.getInputs();
}

/// PyTorch writes `x[rows[:, None], columns]` as a GatherND over a whole grid.
static LogicalResult splitGrid(GatherNDOp op, Replacement &r) {
  Expr picked(r, op.getData()), indices(r, op.getIndices());
  if (op.getBatchDims() != 0 || !indices.rank())
    return r.refuse("it has batch axes, or indices of unknown rank");
  int64_t rank = *indices.rank() - 1;
  if (auto lone = indices.getDefiningOp<UnsqueezeOp>();
      lone && lone.getStaticAxes() == ArrayRef(rank))
    return r.replaceWith(picked.gather(lone.getData()));

  SmallVector<Value> coordinates = getCoordinates(r, indices);
  SmallVector<int64_t> unitAxes;
  size_t next = 0;
  for (int64_t axis : llvm::seq(rank)) {
    Value vector = next < coordinates.size()
                       ? findVectorAlong(r.in, coordinates[next], axis)
                       : Value();
    if (vector)
      picked = picked.gather(vector, next++);
    else if (indices.dim(axis) == 1)
      unitAxes.push_back(axis);
    else
      return r.refuse("an axis of its indices is no repeated vector's");
  }
  if (next == 0 || next < coordinates.size())
    return r.refuse("a coordinate is no repeated vector");
  return r.replaceWith(picked.unsqueeze(unitAxes));
}

namespace {
/// The positions of an axis that an assignment to `x[start:end]` selects.
struct Span {
  /// Counts the positions. It is null where all are selected.
  RangeOp range;
  int64_t start = 0, end = 0;
};
} // namespace

static std::optional<Span> readSpan(Replacement &r, Expr coordinates,
                                    int64_t axis, Dim size) {
  Value zeros = coordinates;
  if (auto unsqueeze = zeros.getDefiningOp<UnsqueezeOp>())
    zeros = unsqueeze.getData();
  if (size == 1 && coordinates.dim(axis) == 1 &&
      findFillNumber(r.in, zeros) == 0.0)
    return Span();
  Value vector = findVectorAlong(r.in, coordinates, axis);
  auto slice = vector ? vector.getDefiningOp<SliceOp>() : SliceOp();
  RangeOp range =
      vector ? findCounting(r.in, slice ? slice.getData() : vector) : RangeOp();
  if (!range || !(r.in.dim(range.getLimit()) == size))
    return std::nullopt;
  if (!slice)
    return Span();
  if (slice->getNumOperands() > 1 ||
      slice.getStaticSteps() != ArrayRef<int64_t>(1) ||
      slice.getStaticStarts()->front() == INT64_MIN)
    return std::nullopt;
  return Span{range, slice.getStaticStarts()->front(),
              slice.getStaticEnds()->front()};
}

/// Adds the bounds of `span` to `condition`. `numAfter` axes follow its own.
static Expr restrictTo(Expr condition, Replacement &r, Span span,
                       int64_t numAfter) {
  Expr positions =
      Expr(r, span.range)
          .unsqueeze(llvm::to_vector(llvm::seq<int64_t>(1, numAfter + 1)));
  // A negative bound counts from the end.
  auto countFor = [&](int64_t bound) {
    return bound < 0 ? positions - r.operand(span.range.getLimit()) : positions;
  };
  Expr inside;
  if (span.end != INT64_MAX)
    inside = countFor(span.end) < r.integer(span.end);
  if (span.start != 0 || !inside) {
    Expr hasBegun = countFor(span.start) > r.integer(span.start - 1);
    inside = inside ? inside.apply<AndOp>(hasBegun) : hasBegun;
  }
  return condition ? condition.apply<AndOp>(inside) : inside;
}

/// PyTorch writes `x[:, a:b] = y` as a ScatterND over a whole grid.
static LogicalResult assignByWhere(ScatterNDOp op, Replacement &r) {
  Expr data(r, op.getData());
  SmallVector<Value> coordinates = getCoordinates(r, op.getIndices());
  int64_t count = llvm::size(coordinates);
  if (count == 0 || op.getReduction() != ScatterReduction::None ||
      Expr(r, op.getIndices()).rank() != count + 1 || data.rank() < count)
    return r.refuse("it does not assign to a grid of coordinates");
  Expr isAssigned;
  for (int64_t axis : llvm::seq(count)) {
    std::optional<Span> span =
        readSpan(r, {r, coordinates[axis]}, axis, data.dim(axis));
    if (!span)
      return r.refuse("a coordinate is no constant slice of its axis");
    if (span->range)
      isAssigned = restrictTo(isAssigned, r, *span, *data.rank() - axis - 1);
  }
  if (!isAssigned)
    return keepOnly(op, r, op.getUpdates());

  // Runtimes have a Where for few types.
  std::optional<TensorData> fill = findFill(r.in, op.getUpdates());
  Type type = data.elementType();
  if (!fill || !type ||
      !(type.isF32() || type.isSignlessInteger(32) ||
        type.isSignlessInteger(64)))
    return r.refuse("it assigns several numbers, or of a rare type");
  return r.replaceWith(where(isAssigned, r.constant(*fill), data));
}

void onnx_ir::populateGatherSimplifications(RewritePatternSet &patterns) {
  addPattern(patterns, "no-op-gather", dropWholeGather);
  addPattern(patterns, "no-op-gather", dropWholeGatherND);
  addPattern(patterns, "shift-range", shiftRange);
  addPattern(patterns, "shuffle-by-gather", shuffleByGather);
  addPattern(patterns, "split-gather-grid", splitGrid);
  addPattern(patterns, "scatter-by-where", assignByWhere);
}
