//===- Layout.cpp - Simplifies the movement of data -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Image.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

#include "Transforms/Simplify/Simplify.h"

#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static LogicalResult dropZeroPad(PadOp op, Replacement &r) {
  std::optional<SmallVector<Dim>> pads = r.in.dims(op.getPads());
  if (!pads || !llvm::all_of(*pads, [](Dim pad) { return pad == 0; }))
    return r.refuse("its pads may not all be 0");
  return r.replaceWith({op.getData()});
}

/// Only these coordinates are sure to fall on the elements themselves.
static LogicalResult dropUnitResize(ResizeOp op, Replacement &r) {
  std::optional<SmallVector<double>> scales = r.in.floats(op.getScales());
  if (!scales || scales->empty() || op.getMode() != Interpolation::Nearest ||
      op.getCoordinateTransformationMode() != CoordinateMode::Asymmetric ||
      !llvm::all_of(*scales, [](double scale) { return scale == 1; }))
    return r.refuse("it is no nearest, asymmetric Resize by 1");
  return r.replaceWith({op.getX()});
}

//===----------------------------------------------------------------------===//
// Transpose
//===----------------------------------------------------------------------===//

static LogicalResult dropIdentityTranspose(TransposeOp op, Replacement &r) {
  if (!op.getPerm() || !llvm::is_sorted(*op.getPerm()))
    return r.refuse("it may move an axis");
  return r.replaceWith({op.getData()});
}

static LogicalResult mergeTransposes(TransposeOp op, Replacement &r) {
  auto inner = op.getData().getDefiningOp<TransposeOp>();
  std::optional<Shape> shape = r.in.shape(op.getData());
  if (!inner || !shape || r.rewriter.getAnalysis().isContradictory(inner))
    return r.refuse("its input is no Transpose of known rank");
  SmallVector<int64_t> first = inner.resolvePerm(shape->size()), perm;
  for (int64_t axis : op.resolvePerm(shape->size()))
    perm.push_back(first[axis]);
  return r.replaceWith(r.op<TransposeOp>({inner.getData()}, {{"perm", perm}}));
}

/// Two Transposes cancel around a Reshape that joins only axes which were
/// neighbours before the first.
static LogicalResult cancelAroundReshape(TransposeOp op, Replacement &r) {
  auto reshape = getSoleProducer<ReshapeOp>(r, op.getData());
  auto first =
      reshape ? reshape.getData().getDefiningOp<TransposeOp>() : TransposeOp();
  if (!first || !first.getPerm() || !op.getPerm() ||
      !reshape.getStaticShape() || reshape.getAllowzero() ||
      r.rewriter.getAnalysis().isContradictory(first))
    return r.refuse("its input is no lifted Reshape of a Transpose");
  Shape source = r.in.shape(first.getData()).value_or(Shape());
  Shape joined = r.in.shape(reshape).value_or(Shape());
  ArrayRef<int64_t> rest = *first.getPerm();
  if (source.size() != rest.size() || joined.size() != op.getPerm()->size())
    return r.refuse("a rank is not known");

  // The axes of the source that each axis of the Reshape holds.
  SmallVector<ArrayRef<int64_t>> groups;
  for (Dim size : joined) {
    size_t count = 0;
    for (Dim covered = 1; !(covered == size); ++count) {
      if (count == rest.size())
        return r.refuse("the Reshape splits an axis");
      covered = covered * source[rest[count]];
    }
    groups.push_back(rest.take_front(count));
    rest = rest.drop_front(count);
  }
  SmallVector<int64_t> order, target;
  for (auto [axis, from] : llvm::enumerate(*op.getPerm())) {
    llvm::append_range(order, groups[from]);
    target.push_back((*reshape.getStaticShape())[from]);
    if (target.back() == 0 &&
        !(axis < source.size() && source[axis] == joined[from]))
      return r.refuse("a 0 would copy another size");
  }
  if (!llvm::is_sorted(order))
    return r.refuse("together they move elements");
  return r.replaceWith(r.op<ReshapeOp>(first.getData(), {{"shape", target}}));
}

//===----------------------------------------------------------------------===//
// Expand
//===----------------------------------------------------------------------===//

/// The constant target with which an Expand takes `source` to `result`.
static std::optional<SmallVector<int64_t>>
findConstantTarget(Inference &in, Value source, Value result) {
  std::optional<Shape> from = in.shape(source), to = in.shape(result);
  if (!from || !to || from->size() > to->size())
    return std::nullopt;
  from->insert(from->begin(), to->size() - from->size(), 1);
  SmallVector<int64_t> entries;
  for (auto [before, after] : llvm::zip_equal(*from, *to)) {
    if (!after.isConstant() && !(before == after))
      return std::nullopt;
    entries.push_back(after.getConstant().value_or(1));
  }
  return entries;
}

static LogicalResult liftExpand(ExpandOp op, Replacement &r) {
  if (!op.getDynamicShape())
    return r.refuse("its shape is lifted already");
  auto entries = findConstantTarget(r.in, op.getInput(), op.getResult());
  if (!entries)
    return r.refuse("no constant shape gives its result");
  return r.replaceWith(r.op<ExpandOp>({op.getInput()}, {{"shape", *entries}}));
}

static LogicalResult mergeExpands(ExpandOp op, Replacement &r) {
  auto inner = op.getInput().getDefiningOp<ExpandOp>();
  if (!inner)
    return r.refuse("its input is no Expand");
  if (auto entries = findConstantTarget(r.in, inner.getInput(), op.getResult()))
    return r.replaceWith(
        r.op<ExpandOp>({inner.getInput()}, {{"shape", *entries}}));

  // The outer target may already name every size.
  std::optional<SmallVector<Dim>> target = r.in.dims(op.getShape());
  std::optional<Shape> shape = r.in.shape(op.getResult());
  if (!op.getDynamicShape() || !target || !shape ||
      ArrayRef(*target) != ArrayRef(*shape))
    return r.refuse("its own shape does not name every size");
  return r.replaceOperands({inner.getInput(), op.getDynamicShape()});
}

//===----------------------------------------------------------------------===//
// Slice
//===----------------------------------------------------------------------===//

namespace {
/// The constant parameters of a Slice.
struct Cuts {
  void add(int64_t axis, int64_t start, int64_t end, int64_t step) {
    axes.push_back(axis);
    starts.push_back(start);
    ends.push_back(end);
    steps.push_back(step);
  }
  Value build(Replacement &r, Value data) const {
    if (axes.empty())
      return data;
    return r.op<SliceOp>(
        data,
        {{"starts", starts}, {"ends", ends}, {"axes", axes}, {"steps", steps}});
  }

  SmallVector<int64_t> axes, starts, ends, steps;
};
} // namespace

/// The cuts of a Slice that is lifted and complete.
static std::optional<Cuts> getCuts(Replacement &r, SliceOp op) {
  if (!op || op->getNumOperands() > 1 || !op.getStaticAxes() ||
      !op.getStaticSteps() || r.rewriter.getAnalysis().isContradictory(op) ||
      llvm::any_of(*op.getStaticAxes(), [](int64_t axis) { return axis < 0; }))
    return std::nullopt;
  return Cuts{llvm::to_vector(*op.getStaticAxes()),
              llvm::to_vector(*op.getStaticStarts()),
              llvm::to_vector(*op.getStaticEnds()),
              llvm::to_vector(*op.getStaticSteps())};
}

static LogicalResult dropWholeSlice(SliceOp op, Replacement &r) {
  std::optional<SmallVector<int64_t>> steps = r.in.ints(op.getSteps());
  if (op.getSteps() &&
      (!steps || llvm::any_of(*steps, [](int64_t step) { return step < 0; })))
    return r.refuse("it may step backwards");
  return dropIfSameShape(op, r);
}

static LogicalResult mergeSlices(SliceOp op, Replacement &r) {
  auto inner = op.getData().getDefiningOp<SliceOp>();
  std::optional<Cuts> merged = getCuts(r, inner), outer = getCuts(r, op);
  if (!merged || !outer)
    return r.refuse("it is not the second of two Slices with constant bounds");
  for (auto [axis, start, end, step] :
       llvm::zip_equal(outer->axes, outer->starts, outer->ends, outer->steps)) {
    size_t i = llvm::find(merged->axes, axis) - merged->axes.begin();
    if (i == merged->axes.size()) {
      merged->add(axis, start, end, step);
      continue;
    }
    // A bound that counts from the end would need the size.
    int64_t offset = merged->starts[i];
    if (merged->steps[i] != 1 ||
        std::min({offset, merged->ends[i], start, end, step}) < 0)
      return r.refuse("a bound counts from the end, or the first Slice skips");
    merged->starts[i] = llvm::checkedAdd(offset, start).value_or(INT64_MAX);
    merged->ends[i] = std::min(
        merged->ends[i], llvm::checkedAdd(offset, end).value_or(INT64_MAX));
    merged->steps[i] = step;
  }
  return r.replaceWith(merged->build(r, inner.getData()));
}

/// Exporters write the end of an axis as the largest integer.
static LogicalResult clampSlice(SliceOp op, Replacement &r) {
  std::optional<Cuts> cuts = getCuts(r, op);
  std::optional<Shape> shape = r.in.shape(op.getData());
  if (!cuts || !shape)
    return r.refuse("its bounds or its rank are not known");
  for (auto [axis, end, step] :
       llvm::zip_equal(cuts->axes, cuts->ends, cuts->steps))
    if (step > 0 && axis < llvm::size(*shape))
      end = std::min(end, (*shape)[axis].getConstant().value_or(end));
  if (op.getStaticEnds() == ArrayRef(cuts->ends))
    return r.refuse("no end lies beyond a static axis");
  r.rewriter.modifyOpInPlace(op, [&] { op.setStaticEnds(cuts->ends); });
  return success();
}

/// PyTorch writes `chunk` of the channels as two Slices.
static LogicalResult sliceBySplit(SliceOp op, Replacement &r) {
  auto cutsChannels = [&](SliceOp slice, int64_t start, int64_t end) {
    std::optional<Cuts> cuts = getCuts(r, slice);
    return cuts && cuts->axes.size() == 1 && cuts->axes[0] == 1 &&
           cuts->steps[0] == 1 && cuts->starts[0] == start &&
           cuts->ends[0] == end;
  };
  if (op.getStaticAxes() != ArrayRef<int64_t>(1) || !op.getStaticStarts())
    return r.refuse("it does not cut the channels alone");
  Shape shape = r.in.shape(op.getData()).value_or(Shape());
  int64_t size = shape.size() > 2 ? shape[1].getConstant().value_or(0) : 0;
  int64_t middle = op.getStaticStarts()->front();
  auto first = dyn_cast_if_present<SliceOp>(op->getPrevNode());
  if (middle <= 0 || middle >= size || !cutsChannels(op, middle, size) ||
      !cutsChannels(first, 0, middle) || first.getData() != op.getData())
    return r.refuse("it does not take the channels that the last op left");
  auto split = r.opWithOutputs<SplitOp>(
      2, op.getData(), {{"split", {middle, size - middle}}, {"axis", 1}});
  r.rewriter.inherit(first, split.getResult(0));
  r.rewriter.replaceOp(first, split.getResult(0));
  return r.replaceWith(Value(split.getResult(1)));
}

/// A computed bound is often a constant distance from one end of its axis.
static LogicalResult liftSlice(SliceOp op, Replacement &r) {
  if (op->getNumOperands() == 1)
    return r.refuse("its bounds are lifted already");
  FailureOr<SmallVector<SliceOp::AxisRange>> ranges = op.resolveRanges(r.in);
  if (failed(ranges))
    return r.refuse("its bounds are not known");
  Shape shape = *r.in.shape(op.getData());
  Cuts cuts;
  for (auto [axis, range, extent] : llvm::enumerate(*ranges, shape)) {
    auto findBound = [&,
                      extent = extent](Dim position) -> std::optional<int64_t> {
      if (position.isConstant())
        return position.getConstant();
      std::optional<int64_t> fromEnd =
          r.in.facts().simplify(position - extent).getConstant();
      return fromEnd == 0 ? INT64_MAX : fromEnd;
    };
    std::optional<int64_t> start = findBound(range.start);
    std::optional<int64_t> end = findBound(range.start + range.size);
    if (!(range.step == 1) || !start || !end ||
        r.in.facts().isLessOrEqual(0, range.start) != true)
      return r.refuse(
          "it skips, or a bound is at no constant distance from an end");
    if (!(range.size == extent))
      cuts.add(axis, *start, *end, 1);
  }
  return r.replaceWith(cuts.build(r, op.getData()));
}

//===----------------------------------------------------------------------===//
// Concat
//===----------------------------------------------------------------------===//

static LogicalResult dropEmptyParts(ConcatOp op, Replacement &r) {
  SmallVector<Value> parts;
  for (Value part : op.getInputs()) {
    std::optional<Shape> shape = r.in.shape(part);
    if (!shape || !((*shape)[*r.in.axis(op.getAxis(), shape->size())] == 0))
      parts.push_back(part);
  }
  if (parts.size() <= 1)
    return r.replaceWith(parts.empty() ? op.getInputs().front()
                                       : parts.front());
  return parts.size() < op.getNumOperands()
             ? r.replaceOperands(parts)
             : r.refuse("no part is known to be empty");
}

static LogicalResult mergeConcats(ConcatOp op, Replacement &r) {
  // Without a limit, each link of a chain would copy the parts of all before.
  constexpr size_t kMaxMergedParts = 64;
  SmallVector<Value> parts;
  for (Value part : op.getInputs()) {
    auto inner = getSoleProducer<ConcatOp>(r, part);
    if (inner && inner.getAxis() == op.getAxis() &&
        inner.getNumOperands() < kMaxMergedParts)
      llvm::append_range(parts, inner.getInputs());
    else
      parts.push_back(part);
  }
  return llvm::equal(parts, op.getInputs())
             ? r.refuse("no part is a short Concat of its own on the same axis")
             : r.replaceOperands(parts);
}

static LogicalResult undoSplit(ConcatOp op, Replacement &r) {
  auto split = op.getInputs().front().getDefiningOp<SplitOp>();
  if (!split || split.getAxis() != op.getAxis() ||
      !llvm::equal(split.getOutputs(), op.getInputs()))
    return r.refuse("it does not join just the parts of one Split");
  return r.replaceWith({split.getInput()});
}

void onnx_ir::populateLayoutSimplifications(RewritePatternSet &patterns) {
  addPattern(patterns, "no-op-concat", dropEmptyParts);
  addPattern(patterns, "no-op-concat", undoSplit);
  addPattern<ExpandOp, TileOp>(patterns, "no-op-expand", dropIfSameShape);
  addPattern(patterns, "no-op-pad", dropZeroPad);
  addPattern(patterns, "no-op-resize", dropUnitResize);
  addPattern(patterns, "no-op-slice", dropWholeSlice);
  addPattern<SplitOp>(patterns, "no-op-slice", dropIfSameShape);
  addPattern(patterns, "no-op-transpose", dropIdentityTranspose);
  addPattern(patterns, "lift-expand", liftExpand);
  addPattern(patterns, "lift-slice", liftSlice);
  addPattern(patterns, "merge-concats", mergeConcats);
  addPattern(patterns, "merge-expands", mergeExpands);
  addPattern(patterns, "merge-slices", mergeSlices);
  addPattern(patterns, "merge-transposes", mergeTransposes);
  addPattern(patterns, "cancel-transposes", cancelAroundReshape);
  addPattern(patterns, "clamp-slice", clampSlice);
  addPattern(patterns, "slice-by-split", sliceBySplit);
}
