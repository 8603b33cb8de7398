//===- Slice.cpp - Ranges of positions ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Movement.h"
#include "Dialect/Ops/Operands.h"
#include "onnx-ir/Dialect/Ops/Layout.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::movement;

using AxisRange = SliceOp::AxisRange;

/// 1 if `value` is negative, and otherwise 0. No step of it can overflow.
static Dim isNegative(Dim value) { return -max(min(value, 0), -1); }

/// Whether `bound` is a way to write "past the end" of an axis, at either side:
/// near the limit of a 64-bit integer, or that of a 32-bit one.
static bool isEndless(Inference &in, int64_t bound, Dim size) {
  constexpr int64_t kHuge = int64_t{1} << 62;
  if (bound >= kHuge || bound <= -kHuge)
    return true;
  return (bound == INT32_MAX || bound == -INT32_MAX || bound == INT32_MIN) &&
         in.presumeAtMost(size, INT32_MAX - 1);
}

/// The position that `bound` names on an axis of `size`. It may lie outside,
/// and then any other position on that side would do.
static Dim locate(Inference &in, Dim bound, Dim size) {
  const DimFacts &facts = in.facts();
  std::optional<int64_t> constant = bound.getConstant();
  if (constant && size.isConstant())
    return *constant < 0 ? max(bound + size, -1) : min(bound, size);
  if (constant && isEndless(in, *constant, size))
    return *constant < 0 ? Dim(-1) : size;
  if (bound.isUnknown())
    return {};
  if (std::optional<bool> fromEnd = facts.isLess(bound, 0))
    return *fromEnd ? bound + size : bound;

  // Often a bound such as `n - 1` is negative only where the axis is empty.
  DimFacts ifNegative = facts;
  if (failed(ifNegative.assume({bound, DimRelation::Kind::LessOrEqual, -1})) ||
      ifNegative.isLess(bound + size, 0) == true)
    return bound;
  return max(min(bound + size * isNegative(bound), size), -1);
}

static AxisRange sliceForward(const DimFacts &facts, Dim start, Dim end,
                              Dim step, Dim size) {
  Dim last = facts.simplify(min(end, size));
  // `min(n, 4)` reads better than `n - max(n - 4, 0)`.
  Dim span =
      facts.isLess(start, 0) == false ? last - start : min(last - start, last);
  return {max(start, 0), step, max(ceilDiv(span, step), 0)};
}

static AxisRange sliceBackward(const DimFacts &facts, Dim start, Dim end,
                               Dim step, Dim size) {
  Dim first = facts.isLessOrEqual(size - 1, start) == true
                  ? size - 1
                  : min(max(start, 0), size - 1);
  return {first, step, max(-floorDiv(first - max(end, -1), step), 0)};
}

static AxisRange sliceAxis(Inference &in, Dim start, Dim end, Dim step,
                           Dim size) {
  if (size == 0)
    return {0, 1, 0};
  const DimFacts &facts = in.facts();
  // ONNX Runtime goes to the end for these, in whichever direction it steps.
  bool goesToEnd = end == INT32_MAX || end == INT64_MAX;
  start = locate(in, start, size);
  end = goesToEnd ? size : locate(in, end, size);
  Dim backwardEnd = goesToEnd ? Dim(-1) : end;
  if (facts.isLess(step, 0) == false)
    return sliceForward(facts, start, end, step, size);
  if (facts.isLess(0, step) == false)
    return sliceBackward(facts, start, backwardEnd, step, size);

  AxisRange up = sliceForward(facts, start, end, max(step, 1), size);
  AxisRange down =
      sliceBackward(facts, start, backwardEnd, min(step, -1), size);
  auto choose = [&](Dim ifUp, Dim ifDown) {
    return ifUp + isNegative(step) * (ifDown - ifUp);
  };
  return {choose(up.start, down.start), step, choose(up.size, down.size)};
}

/// The length of the parameters, if any of them tells it.
static FailureOr<std::optional<int64_t>> countAxes(SliceOp op, Inference &in) {
  std::optional<int64_t> count;
  StringRef counted;
  for (Parameter list :
       {op.getStarts(), op.getEnds(), op.getAxes(), op.getSteps()}) {
    std::optional<SmallVector<Dim>> entries = in.dims(list);
    if (!entries)
      continue;
    int64_t length = entries->size();
    if (count && *count != length)
      return in.error() << "'" << counted << "' has " << *count
                        << " entries, but '" << list.getName() << "' has "
                        << length;
    count = length;
    counted = list.getName();
  }
  return count;
}

/// The axes that the bounds are for, as they are written or by default.
static std::optional<SmallVector<int64_t>>
getListedAxes(SliceOp op, Inference &in, std::optional<int64_t> count) {
  if (op.getAxes())
    return in.ints(op.getAxes());
  if (!count)
    return std::nullopt;
  return llvm::to_vector(llvm::seq(*count));
}

FailureOr<SmallVector<AxisRange>> SliceOp::resolveRanges(Inference &in) {
  std::optional<Shape> shape = in.shape(getData());
  FailureOr<std::optional<int64_t>> count = countAxes(*this, in);
  if (!shape || failed(count))
    return failure();
  std::optional<SmallVector<int64_t>> listed = getListedAxes(*this, in, *count);
  if (!listed)
    return SmallVector<AxisRange>(shape->size());
  FailureOr<SmallVector<int64_t>> axes = in.axes(*listed, shape->size());
  if (failed(axes))
    return failure();

  auto read = [&](Parameter list) {
    return in.dims(list).value_or(
        SmallVector<Dim>(axes->size(), list ? Dim() : Dim(1)));
  };
  SmallVector<AxisRange> ranges = llvm::map_to_vector(
      *shape, [](Dim size) { return AxisRange{0, 1, size}; });
  for (auto [axis, start, end, step] : llvm::zip_equal(
           *axes, read(getStarts()), read(getEnds()), read(getSteps()))) {
    if (step == 0)
      return in.error() << "the step along axis " << axis << " must not be 0";
    const DimFacts &facts = in.facts();
    AxisRange range = sliceAxis(in, start, end, step, (*shape)[axis]);
    ranges[axis] = {facts.simplify(range.start), range.step,
                    facts.simplify(range.size)};
  }
  return ranges;
}

LogicalResult SliceOp::infer(Inference &in) {
  if (!in.shape(getData()))
    return countAxes(*this, in);
  FailureOr<SmallVector<AxisRange>> ranges = resolveRanges(in);
  if (failed(ranges))
    return failure();
  auto shape = llvm::map_to_vector(
      *ranges, [](const AxisRange &range) { return range.size; });
  if (failed(in.setShape(getOutput(), shape)))
    return failure();

  // A bound that is no constant may still lie past the end in every run.
  std::optional<TensorData> data = in.constant(getData());
  if (data && data->size() <= kMaxElements &&
      in.staticType(getOutput()).hasStaticShape())
    (void)evaluate(in);
  return success();
}

LogicalResult SliceOp::evaluate(Inference &in) {
  FailureOr<SmallVector<AxisRange>> ranges = resolveRanges(in);
  if (failed(ranges))
    return failure();
  const TensorData &data = in.data(getData());
  ArrayRef<int64_t> shape = in.staticType(getOutput()).getShape();
  SmallVector<int64_t> strides = getStrides(data.getShape());
  int64_t offset = 0;
  for (auto [range, size, stride] : llvm::zip_equal(*ranges, shape, strides)) {
    std::optional<int64_t> start = range.start.getConstant();
    std::optional<int64_t> step = range.step.getConstant();
    if (!start || !step)
      return failure();
    offset += size > 0 ? *start * stride : 0;
    // A step that is never taken may be of any size.
    stride *= size > 1 ? *step : 0;
  }
  return in.setConstant(getOutput(), data.takeStrided(shape, offset, strides));
}

void SliceOp::complete(Inference &in) {
  std::optional<int64_t> count = countAxes(*this, in).value_or(std::nullopt);
  if (count && !getSteps())
    setStaticSteps(SmallVector<int64_t>(*count, 1));

  std::optional<SmallVector<int64_t>> axes = getListedAxes(*this, in, count);
  if (!axes || getDynamicAxes())
    return;
  for (int64_t &axis : *axes)
    axis = countFromFront(in, getData(), axis);
  setStaticAxes(*axes);
}
