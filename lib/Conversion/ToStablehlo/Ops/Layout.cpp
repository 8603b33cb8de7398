//===- Layout.cpp - Shapes and layout -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Layout.h"
#include "Conversion/ToStablehlo/Lowering.h"
#include "onnx-ir/Conversion/Formulas.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_stablehlo;

/// A bound on steps and pads, under which arithmetic on sizes cannot overflow.
static constexpr int64_t kMaxStep = int64_t{1} << 48;

static Shape toSizes(Lowering &l, ArrayRef<Tensor> values) {
  Shape sizes;
  for (const Tensor &size : values) {
    l.require(size >= 0, "a size is negative");
    l.require(size <= INT32_MAX, "the result is too large");
    sizes.push_back(l.formulaOf(size));
  }
  return sizes;
}

static LogicalResult lowerShape(ShapeOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  auto [start, end] = op.resolveAxes(data.rank());
  Tensors sizes;
  for (int64_t axis : llvm::seq(start, end))
    sizes.push_back(l.valueOf(data.sizes[axis]));
  return l.set(op.getResult(), l.vector(sizes));
}

static Shape computeSizes(ReshapeOp op, Lowering &l, const Tensor &data) {
  Tensors sizes = l.getIntegers(op.getShape());
  Tensor stated = 1, numOpen = 0;
  for (auto [axis, size] : llvm::enumerate(sizes)) {
    if (!op.getAllowzero() && axis < data.sizes.size())
      size = select(size == 0, l.valueOf(data.sizes[axis]), size);
    else if (!op.getAllowzero())
      l.require(size != 0, "a 0 in the shape has no axis to copy");
    stated = stated * select(size == -1, 1, size);
    numOpen = numOpen + select(size == -1, 1, 0);
  }
  l.require(numOpen <= min(stated, 1), "a -1 could stand for any size");
  Tensor rest = l.valueOf(product(data.sizes)) / max(stated, 1);
  for (Tensor &size : sizes)
    size = select(size == -1, rest, size);
  return toSizes(l, sizes);
}

static LogicalResult lowerReshape(ReshapeOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  std::optional<Shape> stated = l.findSizes(op.getResult());
  Shape sizes = stated ? *stated : computeSizes(op, l, data);
  if (!l.areSame(product(sizes), product(data.sizes)))
    l.require(l.valueOf(product(sizes)) == l.valueOf(product(data.sizes)),
              "the shape does not fit the number of elements");
  auto dropOnes = [](Value value) {
    Shape shape = *getShape(value.getType());
    llvm::erase(shape, Dim(1));
    return shape;
  };
  if (dropOnes(op.getData()) == dropOnes(op.getResult()))
    l.allowPadding();
  return l.set(op.getResult(), l.reshape(data, sizes));
}

static LogicalResult lowerRange(RangeOp op, Lowering &l) {
  Type type = l.elementTypeOf(op.getOutput()), wide = l.getComputeType(type);
  if (wide != type && op.getStashType().isF64())
    wide = op.getStashType();
  auto read = [&](Parameter bound) {
    return type.isInteger() ? l.getInteger(bound)
                            : l.convert(l.getScalar(bound), wide);
  };
  Tensor start = read(op.getStart()), delta = read(op.getDelta());
  std::optional<Shape> sizes = l.findSizes(op.getOutput());
  if (!sizes) {
    l.require(delta != 0, "'delta' must not be 0");
    Tensor span = read(op.getLimit()) - start;
    // ONNX Runtime divides in `f64`.
    Type f64 = l.getF64Type();
    Tensor count =
        type.isInteger()
            ? ceilDiv(span, delta)
            : l.convert(
                  (l.convert(span, f64) / l.convert(delta, f64)).apply("ceil"),
                  l.getI64Type());
    sizes = Shape{l.formulaOf(max(count, 0))};
  }
  Tensor steps = l.iota(*sizes, 0);
  return l.set(op.getOutput(),
               (type.isInteger() ? steps : l.convert(steps, wide)) * delta +
                   start);
}

static LogicalResult lowerTranspose(TransposeOp op, Lowering &l) {
  l.allowPadding();
  Tensor data = l.get(op.getData());
  return l.set(op.getResult(), l.transpose(data, op.resolvePerm(data.rank())));
}

static LogicalResult lowerExpand(ExpandOp op, Lowering &l) {
  Tensor input = l.get(op.getInput());
  std::optional<Shape> sizes = l.findSizes(op.getOutput());
  if (!sizes)
    sizes =
        broadcastShapes(input.sizes, toSizes(l, l.getIntegers(op.getShape())));
  return l.set(op.getOutput(), l.broadcastTo(input, *sizes));
}

static LogicalResult lowerConcat(ConcatOp op, Lowering &l) {
  return l.set(op.getResult(),
               l.concat(l.getAll(op.getInputs()), op.getAxis()));
}

/// Gives each axis the entry that `axes` has for it, or else `otherwise`.
static Tensors spread(Lowering &l, Parameter axes, ArrayRef<Tensor> entries,
                      int64_t rank, int64_t otherwise) {
  Tensors listed = l.getIntegers(axes), all(rank, otherwise);
  if (!axes)
    llvm::append_range(listed, llvm::seq(entries.size()));
  l.require(entries.empty() || entries.size() == listed.size(),
            "its lists differ in length");
  for (auto [given, entry] : llvm::zip(listed, entries)) {
    Tensor axis = l.resolveAxis(given, rank);
    for (auto [own, slot] : llvm::enumerate(all))
      slot = select(axis == own, entry, slot);
  }
  return all;
}

static LogicalResult lowerSlice(SliceOp op, Lowering &l) {
  Tensor x = l.get(op.getData());
  auto read = [&](Parameter list, int64_t otherwise) {
    return spread(l, op.getAxes(), l.getIntegers(list), x.rank(), otherwise);
  };
  Tensors starts = read(op.getStarts(), 0),
          ends = read(op.getEnds(), INT64_MAX);
  Tensors steps = read(op.getSteps(), 1);
  std::optional<Shape> stated = l.findSizes(op.getOutput());
  bool cutsPadding = false;
  for (int64_t axis : x.axes()) {
    cutsPadding |= l.isPadded(op.getData(), axis) &&
                   !(starts[axis].isSameAs(0) &&
                     ends[axis].isSameAs(INT64_MAX) && steps[axis].isSameAs(1));
    l.require(steps[axis] != 0, "a step must not be 0");
    Tensor size = l.valueOf(x.sizes[axis]);
    Tensor step = clamp(steps[axis], -kMaxStep, kMaxStep);
    auto [first, number] = locateSlice(starts[axis], ends[axis], step, size);
    Dim count = stated                  ? (*stated)[axis]
                : number.isSameAs(size) ? x.sizes[axis]
                                        : l.formulaOf(number);
    int64_t stride = step.getConstant().value_or(0);
    if (stride > 0)
      x = l.slice(x, axis, first, count, stride);
    else if (stride < 0)
      x = l.slice(l.reverse(x, axis), axis, size - 1 - first, count, -stride);
    else
      x = l.take(x, axis, l.iota(count, 0) * step + first);
  }
  if (!cutsPadding)
    l.allowPadding();
  return l.set(op.getOutput(), x);
}

static LogicalResult lowerPad(PadOp op, Lowering &l) {
  Tensor x = l.get(op.getData());
  Tensors pads = l.getIntegers(op.getPads());
  size_t count = pads.size() / 2;
  l.require(pads.size() % 2 == 0 && (op.getAxes() || count == x.sizes.size()),
            "'pads' must have two entries for each axis");
  auto read = [&](ArrayRef<Tensor> half) {
    return llvm::map_to_vector<6>(
        spread(l, op.getAxes(), half, x.rank(), 0),
        [&](const Tensor &pad) { return l.formulaOf(pad); });
  };
  Shape low = read(ArrayRef(pads).take_front(count));
  Shape high = read(ArrayRef(pads).take_back(count));
  for (auto [size, before, after] : llvm::zip(x.sizes, low, high))
    if ((before + size + after).getBounds().lower.value_or(-1) < 0)
      l.require(l.valueOf(before + size + after) >= 0,
                "the pads remove more than an axis has");
  if (op.getMode() == PadMode::Constant) {
    Tensor value = l.getScalar(op.getConstantValue());
    return l.set(op.getOutput(),
                 l.pad(x, value.isNull() ? 0 : value, low, high));
  }
  for (int64_t axis : x.axes()) {
    if (low[axis] == 0 && high[axis] == 0)
      continue;
    // What a negative pad removes is not copied.
    Dim size = x.sizes[axis], total = low[axis] + size + high[axis];
    Tensor kept = l.valueOf(size + min(low[axis], 0) + min(high[axis], 0));
    l.require((kept > 0) | (l.valueOf(total) == 0),
              "there is no element to copy");
    Tensor positions = l.iota(total, 0) - l.valueOf(max(low[axis], 0));
    x = l.take(x, axis,
               foldIntoAxis(positions, kept, op.getMode()) +
                   l.valueOf(max(-low[axis], 0)));
  }
  return l.set(op.getOutput(), x);
}

namespace mlir::onnx_ir::to_stablehlo {
void populateLayoutRules(Rules &rules) {
  rules.add(lowerConcat);
  rules.add(lowerExpand);
  rules.add(lowerPad);
  rules.add(lowerRange);
  rules.add(lowerReshape);
  rules.add(lowerShape);
  rules.add(lowerSlice);
  rules.add(lowerTranspose);
}
} // namespace mlir::onnx_ir::to_stablehlo
