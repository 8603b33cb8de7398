//===- Layout.cpp - Ops that place elements by sizes alone ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Layout.h"

#include "Conversion/ToLinalg/Movement.h"
#include "onnx-ir/Conversion/Formulas.h"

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

//===----------------------------------------------------------------------===//
// Expand
//===----------------------------------------------------------------------===//

static LogicalResult lowerExpand(ExpandOp op, Lowering &l) {
  Tensor input = l.get(op.getInput());
  auto expandTo = [&](ArrayRef<Scalar> sizes) {
    Type type = input.elementType;
    bool isFill = input.rank() == 0 && l.getConstant(op.getInput());
    return l.set(op.getOutput(),
                 isFill ? l.fill(sizes, type, l.element(op.getInput(), type))
                        : l.broadcastTo(input, sizes));
  };
  if (std::optional<Scalars> sizes = findStatedSizes(l, op.getOutput());
      sizes && sizes->size() >= input.sizes.size())
    return expandTo(*sizes);

  FailureOr<Scalars> sizes = l.indices(op.getShape());
  if (failed(sizes))
    return failure();
  if (sizes->size() < input.sizes.size())
    sizes->insert(sizes->begin(), input.sizes.size() - sizes->size(), 1);
  for (auto [size, own] :
       llvm::zip(llvm::reverse(*sizes), llvm::reverse(input.sizes)))
    size = select(size == 1, own, size);
  requireValidSizes(l, *sizes);
  return expandTo(*sizes);
}

//===----------------------------------------------------------------------===//
// Concat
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
  auto [first, count] = locateSlice(start, end, step, size);
  starts.push_back(first);
  sizes.push_back(count);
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
  rules.add(lowerSlice);
  rules.add(lowerTranspose);
}
} // namespace mlir::onnx_ir::to_linalg
