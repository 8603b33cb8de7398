//===- Layout.cpp - Ops that place elements by sizes alone ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Layout.h"

#include "Conversion/ToLinalg/Movement.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static bool isEmpty(const Tensor &tensor) {
  return llvm::is_contained(tensor.type().getShape(), 0);
}

static LogicalResult lowerTranspose(TransposeOp op, Lowering &l) {
  Tensor data = l.getUnrounded(op.getData());
  return l.set(op.getResult(), l.transpose(data, op.resolvePerm(data.rank())));
}

static LogicalResult lowerReverseSequence(ReverseSequenceOp op, Lowering &l) {
  Tensor input = l.get(op.getInput());
  int64_t batch = op.getBatchAxis(), time = op.getTimeAxis();
  Tensor lengths =
      requireSizes(l, l.get(op.getSequenceLens()), input.sizes[batch],
                   "each sequence must have a length");
  return l.set(op.getY(), l.generate(input.sizes, [&](ArrayRef<Scalar> at) {
    Scalar given = l.toIndex(l.extract(lengths, at[batch]));
    Scalar length = clamp(given, 0, input.sizes[time]);
    l.require(length == given, "a length is out of range");
    Scalars source(at);
    source[time] = select(at[time] < length, length - 1 - at[time], at[time]);
    return l.extract(input, source);
  }));
}

//===----------------------------------------------------------------------===//
// Expand and Tile
//===----------------------------------------------------------------------===//

static LogicalResult lowerExpand(ExpandOp op, Lowering &l) {
  Tensor input = l.get(op.getInput());
  if (std::optional<Scalars> sizes = findStatedSizes(l, op.getOutput());
      sizes && sizes->size() >= input.sizes.size())
    return l.set(op.getOutput(), l.broadcastTo(input, *sizes));

  FailureOr<Scalars> sizes = l.indices(op.getShape());
  if (failed(sizes))
    return failure();
  if (sizes->size() < input.sizes.size())
    sizes->insert(sizes->begin(), input.sizes.size() - sizes->size(), 1);
  for (auto [size, own] :
       llvm::zip(llvm::reverse(*sizes), llvm::reverse(input.sizes)))
    size = select(size == 1, own, size);
  requireValidSizes(l, *sizes);
  return l.set(op.getOutput(), l.broadcastTo(input, *sizes));
}

static LogicalResult lowerTile(TileOp op, Lowering &l) {
  Tensor input = l.get(op.getInput());
  std::optional<Scalars> sizes = findStatedSizes(l, op.getOutput());
  if (!sizes) {
    Scalars factors = readList(l, op.getRepeats(), input.rank());
    sizes.emplace();
    for (auto [size, repeats] : llvm::zip_equal(input.sizes, factors))
      sizes->push_back(size * repeats);
    factors.append(input.sizes);
    requireValidSizes(l, factors);
  }
  return l.set(op.getOutput(), l.generate(*sizes, [&](ArrayRef<Scalar> at) {
    Scalars source;
    for (auto [index, size, tiled] : llvm::zip_equal(at, input.sizes, *sizes))
      source.push_back(size.isSameAs(tiled) ? index : index % size);
    return l.extract(input, source);
  }));
}

//===----------------------------------------------------------------------===//
// Concat and Split
//===----------------------------------------------------------------------===//

/// Bufferization takes more than quadratic time in the parts of one concat.
static constexpr size_t kMaxParts = 32;

static Value join(Emitter &e, ArrayRef<Value> parts, int64_t axis) {
  if (parts.size() <= kMaxParts)
    return e.createOrFold<tensor::ConcatOp>(axis, parts);
  SmallVector<Value> groups;
  ArrayRef<Value> last;
  while (!parts.empty()) {
    ArrayRef<Value> group = parts.take_front(kMaxParts);
    groups.push_back(group == last ? groups.back() : join(e, group, axis));
    parts = parts.drop_front(group.size());
    last = group;
  }
  return join(e, groups, axis);
}

static LogicalResult lowerConcat(ConcatOp op, Lowering &l) {
  Tensors inputs = l.get(op.getInputs());
  int64_t axis = op.getAxis();
  std::optional<Scalars> stated = findStatedSizes(l, op.getResult());
  Scalars sizes = stated.value_or(inputs.front().sizes);
  SmallVector<Value> parts;
  Scalar length = 0;
  for (const Tensor &input : inputs) {
    sizes[axis] = input.sizes[axis];
    length = length + sizes[axis];
    Tensor part = requireSizes(l, input, sizes, "the inputs' sizes differ");
    if (!isEmpty(part))
      parts.push_back(part.value);
  }
  sizes[axis] = stated ? (*stated)[axis] : length;
  Type type = inputs.front().elementType;
  if (parts.empty())
    return l.set(op.getResult(), l.empty(sizes, type));
  return l.set(op.getResult(), l.wrap(join(l, parts, axis), type, sizes));
}

static Scalars computeLengths(SplitOp op, Lowering &l, Scalar total) {
  int64_t count = op->getNumResults();
  FailureOr<Scalars> listed = l.indices(op.getSplit());
  if (failed(listed) || !listed->empty())
    return readList(l, op.getSplit(), count);
  Scalar part = op.getNumOutputs() ? ceilDiv(total, count) : total / count;
  Scalars lengths(count, part);
  if (op.getNumOutputs())
    lengths.back() = total - (count - 1) * part;
  return lengths;
}

static LogicalResult lowerSplit(SplitOp op, Lowering &l) {
  Tensor input = l.get(op.getInput());
  Scalar total = input.sizes[op.getAxis()], offset = 0;
  Scalars lengths = computeLengths(op, l, total);
  for (auto [output, length] : llvm::zip_equal(op.getOutputs(), lengths)) {
    l.require(length == clamp(length, 0, total - offset),
              "a part does not fit the axis");
    if (!length.isLiteral() && !findStatedSizes(l, output))
      length = clamp(length, 0, total - offset);
    (void)l.set(output, sliceAxis(l, input, op.getAxis(), offset, length));
    offset = offset + length;
  }
  l.require(offset == total, "the parts must add up to the axis");
  return success();
}

//===----------------------------------------------------------------------===//
// Slice
//===----------------------------------------------------------------------===//

namespace {
/// The positions `start + i * step` of each axis, for each `i` below its size.
struct Ranges {
  void add(Scalar start, Scalar end, Scalar step, Scalar size);

  Scalars starts, steps, sizes;
};
} // namespace

void Ranges::add(Scalar start, Scalar end, Scalar step, Scalar size) {
  steps.push_back(step);
  if (start.isSameAs(0) && end.isSameAs(INT64_MAX) && step.isSameAs(1)) {
    starts.push_back(0);
    sizes.push_back(size);
    return;
  }
  Scalar rises = step > 0, last = select(rises, size, size - 1);
  auto locate = [&](Scalar bound, Scalar first) {
    return clamp(select(bound < 0, bound + size, bound), first, last);
  };
  starts.push_back(start.isSameAs(0) && rises.isSameAs(1) ? start
                                                          : locate(start, 0));
  // ONNX Runtime goes to the end for these, in whichever direction it steps.
  Scalar goesToEnd = (end == INT32_MAX) | (end == INT64_MAX);
  Scalar stop = select(goesToEnd, select(rises, size, -1),
                       locate(end, select(rises, 0, -1)));
  Scalar span = stop - starts.back();
  sizes.push_back(max(ceilDiv(span, step), 0));
}

static LogicalResult lowerSlice(SliceOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  FailureOr<Scalars> starts = l.indices(op.getStarts());
  if (failed(starts))
    return failure();
  int64_t count = starts->size();
  if (count > data.rank())
    return l.refuse("it has more bounds than axes");
  Scalars axes = readAxes(l, op.getAxes(), count, data.rank());
  Scalars ends = readList(l, op.getEnds(), count);
  Scalars steps =
      op.getSteps() ? readList(l, op.getSteps(), count) : Scalars(count, 1);
  for (Scalar &step : steps) {
    l.require(step != 0, "a step must not be 0");
    step = clamp(step, -kMaxCount, kMaxCount);
  }

  Ranges ranges;
  for (auto [axis, size] : llvm::enumerate(data.sizes))
    ranges.add(findForAxis(axis, axes, *starts, 0),
               findForAxis(axis, axes, ends, INT64_MAX),
               findForAxis(axis, axes, steps, 1), size);
  Scalars sizes = findStatedSizes(l, op.getOutput()).value_or(ranges.sizes);
  // Backends take only small, positive strides.
  if (llvm::all_of(steps, [](Scalar step) {
        return llvm::isUInt<31>(step.getConstant().value_or(-1));
      }))
    return l.set(op.getOutput(),
                 l.slice(data, ranges.starts, sizes, ranges.steps));
  return l.set(op.getOutput(), l.generate(sizes, [&](ArrayRef<Scalar> at) {
    Scalars source;
    for (auto [i, start, step] : llvm::zip(at, ranges.starts, ranges.steps))
      source.push_back(start + i * step);
    return l.extract(data, source);
  }));
}

//===----------------------------------------------------------------------===//
// Pad
//===----------------------------------------------------------------------===//

namespace {
/// For each axis: the part of the data that stays, what is added before and
/// after it, and the sum of the three.
struct Padding {
  void add(Emitter &e, Scalar before, Scalar after, Scalar size);

  Scalars offsets, kept, low, high, sizes;
};
} // namespace

void Padding::add(Emitter &e, Scalar before, Scalar after, Scalar size) {
  for (Scalar pad : {before, after})
    e.require(pad == clamp(pad, -kMaxCount, kMaxCount), "a pad is too large");
  Scalar total = size + (before + after), offset = 0;
  if (!min(before, after).isLiteral() || (min(before, after) < 0).isSameAs(1)) {
    e.require(total >= 0, "the pads remove more than an axis has");
    // One end may crop what the other has added.
    offset = clamp(-before, 0, size);
    size = max(size - offset + min(after, 0), 0);
    before = clamp(before, 0, total - size);
    after = total - size - before;
  }
  offsets.push_back(offset);
  kept.push_back(size);
  low.push_back(before);
  high.push_back(after);
  sizes.push_back(total);
}

/// The position that `position` copies on an axis of `size`.
static Scalar foldIntoAxis(Scalar position, Scalar size, PadMode mode) {
  if (mode == PadMode::Edge)
    return clamp(position, 0, size - 1);
  if (mode == PadMode::Wrap)
    return floorMod(position, max(size, 1));
  Scalar period = max(2 * (size - 1), 1), phase = floorMod(position, period);
  return min(phase, period - phase);
}

static Tensor padWithCopies(Emitter &e, const Tensor &data,
                            const Padding &padding, PadMode mode) {
  Scalar hasSource = product(data.sizes) != 0;
  e.require(hasSource | (product(padding.sizes) == 0),
            "there is no element to copy");
  return e.generate(padding.sizes, [&](ArrayRef<Scalar> at) {
    Scalars source;
    for (auto [i, size, low, high] :
         llvm::zip_equal(at, data.sizes, padding.low, padding.high))
      source.push_back(low.isSameAs(0) && high.isSameAs(0)
                           ? i
                           : foldIntoAxis(i - low, size, mode));
    return e.extract(data, source);
  });
}

static Tensor padWithValue(Emitter &e, const Tensor &data,
                           const Padding &padding, Scalar value) {
  if (isEmpty(data))
    return e.fill(padding.sizes, data.elementType, value);
  SmallVector<OpFoldResult> low = e.getMixed(padding.low);
  SmallVector<OpFoldResult> high = e.getMixed(padding.high);
  Value padded = tensor::PadOp::create(e, Type(), data.value, low, high,
                                       value.materialize(e, data.elementType));
  return e.wrap(padded, data.elementType, padding.sizes);
}

static LogicalResult lowerPad(PadOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  FailureOr<Scalars> listed = l.indices(op.getAxes());
  if (failed(listed))
    return failure();
  int64_t count = op.getAxes() ? listed->size() : data.sizes.size();
  if (count > data.rank())
    return l.refuse("it lists more axes than its input has");
  if (count == 0)
    return l.set(op.getOutput(), data);
  Scalars axes = readAxes(l, op.getAxes(), count, data.rank());
  Scalars pads = readList(l, op.getPads(), 2 * count);

  Padding padding;
  for (auto [axis, size] : llvm::enumerate(data.sizes))
    padding.add(l, findForAxis(axis, axes, ArrayRef(pads).take_front(count), 0),
                findForAxis(axis, axes, ArrayRef(pads).take_back(count), 0),
                size);
  if (std::optional<Scalars> sizes = findStatedSizes(l, op.getOutput()))
    padding.sizes = *sizes;
  else
    requireValidSizes(l, padding.sizes);

  data = l.slice(data, padding.offsets, padding.kept);
  if (op.getMode() != PadMode::Constant)
    return l.set(op.getOutput(), padWithCopies(l, data, padding, op.getMode()));
  Scalar value = l.element(op.getConstantValue(), data.elementType);
  return l.set(op.getOutput(),
               padWithValue(l, data, padding, value.isNull() ? 0 : value));
}

namespace mlir::onnx_ir::to_linalg {
void populateLayoutRules(Rules &rules) {
  rules.add(lowerConcat);
  rules.add(lowerExpand);
  rules.add(lowerPad);
  rules.add(lowerReverseSequence);
  rules.add(lowerSlice);
  rules.add(lowerSplit);
  rules.add(lowerTile);
  rules.add(lowerTranspose);
}
} // namespace mlir::onnx_ir::to_linalg
