//===- Layout.cpp - Reordering, repeating, cutting and joining ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Layout.h"

#include "Dialect/Ops/Movement.h"
#include "Dialect/Ops/Operands.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::movement;

template <typename T>
static SmallVector<T> permute(ArrayRef<T> values, ArrayRef<int64_t> perm) {
  return llvm::map_to_vector(perm, [&](int64_t axis) { return values[axis]; });
}

static TensorData transpose(const TensorData &data, ArrayRef<int64_t> perm) {
  return data.takeStrided(permute(data.getShape(), perm), 0,
                          permute<int64_t>(getStrides(data.getShape()), perm));
}

//===----------------------------------------------------------------------===//
// Transpose
//===----------------------------------------------------------------------===//

LogicalResult TransposeOp::verify() {
  SmallVector<int64_t> sorted = resolvePerm(0);
  llvm::sort(sorted);
  if (llvm::equal(sorted, llvm::seq<int64_t>(sorted.size())))
    return success();
  if (static_cast<int64_t>(sorted.size()) > kMaxRank)
    return emitNodeError(*this) << "'perm' has " << sorted.size()
                                << " entries, but the limit is " << kMaxRank;
  return emitNodeError(*this)
         << "'perm' must list each axis from 0 to " << sorted.size() - 1
         << " once, but is [" << getPermAttr().asArrayRef() << "]";
}

SmallVector<int64_t> TransposeOp::resolvePerm(int64_t rank) {
  if (std::optional<ArrayRef<int64_t>> perm = getPerm())
    return SmallVector<int64_t>(*perm);
  return llvm::to_vector(llvm::reverse(llvm::seq(rank)));
}

LogicalResult TransposeOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getData());
  if (!shape)
    return getPerm() ? in.setRank(getResult(), getPermAttr().size())
                     : success();
  SmallVector<int64_t> perm = resolvePerm(shape->size());
  if (perm.size() != shape->size())
    return in.error() << "'perm' lists " << perm.size() << " axes, but "
                      << getData() << " has " << shape->size();
  return in.setShape(getResult(), permute<Dim>(*shape, perm));
}

LogicalResult TransposeOp::evaluate(Inference &in) {
  const TensorData &data = in.data(getData());
  return in.setConstant(getResult(),
                        transpose(data, resolvePerm(data.getRank())));
}

void TransposeOp::complete(Inference &in) {
  if (std::optional<Shape> shape = in.shape(getData()))
    setPerm(resolvePerm(shape->size()));
}

//===----------------------------------------------------------------------===//
// Expand and Tile
//===----------------------------------------------------------------------===//

LogicalResult ExpandOp::infer(Inference &in) {
  std::optional<SmallVector<Dim>> target = in.dims(getShape());
  if (target && failed(requireNotNegative(in, *target, "the shape")))
    return failure();
  std::optional<Shape> shape = in.shape(getInput());
  if (!shape || !target)
    return success();
  FailureOr<Shape> expanded = in.broadcast(*shape, *target);
  return failed(expanded) ? failure() : in.setShape(getOutput(), *expanded);
}

LogicalResult ExpandOp::evaluate(Inference &in) {
  ArrayRef<int64_t> shape = in.staticType(getOutput()).getShape();
  return in.setConstant(getOutput(), in.data(getInput()).broadcastTo(shape));
}

LogicalResult TileOp::infer(Inference &in) {
  std::optional<SmallVector<Dim>> repeats = in.dims(getRepeats());
  std::optional<Shape> shape = in.shape(getInput());
  if (!repeats)
    return shape ? in.setRank(getOutput(), shape->size()) : success();
  if (failed(requireNotNegative(in, *repeats, "the repeats")))
    return failure();
  if (!shape)
    return in.setRank(getOutput(), repeats->size());
  if (repeats->size() != shape->size())
    return in.error() << "expected a repeat for each of the " << shape->size()
                      << " axes of " << getInput() << ", but found "
                      << repeats->size();
  for (auto [size, repeat] : llvm::zip_equal(*shape, *repeats))
    size = size * repeat;
  return in.setShape(getOutput(), *shape);
}

LogicalResult TileOp::evaluate(Inference &in) {
  const TensorData &data = in.data(getInput());
  SmallVector<int64_t> shape, strides;
  for (auto [size, stride, tiled] :
       llvm::zip_equal(data.getShape(), getStrides(data.getShape()),
                       in.staticType(getOutput()).getShape())) {
    shape.append({size == 0 ? 0 : tiled / size, size});
    strides.append({0, stride});
  }
  return setReshaped(in, getOutput(), data.takeStrided(shape, 0, strides));
}

//===----------------------------------------------------------------------===//
// Concat and Split
//===----------------------------------------------------------------------===//

LogicalResult movement::inferConcatenation(Inference &in, ValueRange inputs,
                                           int64_t signedAxis, Value result) {
  auto ranked = llvm::find_if(
      inputs, [&](Value input) { return in.shape(input).has_value(); });
  if (ranked == inputs.end())
    return success();
  Shape shape = in.shape(*ranked).value_or(Shape());
  FailureOr<int64_t> axis = in.axis(signedAxis, shape.size());
  if (failed(axis))
    return failure();

  SmallVector<Dim> lengths;
  for (Value input : inputs) {
    if (failed(unifyShapes(in, shape, *ranked, input, *axis)))
      return failure();
    std::optional<Shape> part = in.shape(input);
    lengths.push_back(part ? (*part)[*axis] : Dim());
  }
  shape[*axis] = sum(lengths);
  return in.setShape(result, shape);
}

LogicalResult ConcatOp::infer(Inference &in) {
  return inferConcatenation(in, getInputs(), getAxis(), getResult());
}

LogicalResult ConcatOp::evaluate(Inference &in) {
  SmallVector<TensorData, 4> parts;
  for (Value input : getInputs())
    parts.push_back(in.data(input));
  return in.setConstant(getResult(),
                        TensorData::concatenate(
                            parts, countFromFront(in, getResult(), getAxis())));
}

void ConcatOp::complete(Inference &in) {
  setAxis(countFromFront(in, getResult(), getAxis()));
}

LogicalResult SplitOp::verify() {
  int64_t count = getNumResults();
  if (count == 0)
    return emitNodeError(*this) << "expected at least one output";
  if (std::optional<int64_t> stated = getNumOutputs();
      stated && stated != count)
    return emitNodeError(*this) << "'num_outputs' is " << *stated
                                << ", but there are " << count << " outputs";
  return success();
}

/// The parts of `total` where no sizes are listed. With `num_outputs` the last
/// may be smaller than the others.
static FailureOr<SmallVector<Dim>> splitEvenly(SplitOp op, Inference &in,
                                               Dim total) {
  int64_t count = op->getNumResults();
  Dim part =
      op.getNumOutputs() ? ceilDiv(total, count) : floorDiv(total, count);
  SmallVector<Dim> sizes(count, part);
  if (op.getNumOutputs())
    sizes.back() = total - (count - 1) * part;
  if (in.facts().isLess(sizes.back(), 0) == true ||
      in.facts().isEqual(sum(sizes), total) == false)
    return in.error() << "an axis of size " << total << " in " << op.getInput()
                      << " cannot be cut into " << count << " even parts";
  return sizes;
}

static FailureOr<SmallVector<Dim>> splitAxis(SplitOp op, Inference &in,
                                             Dim total) {
  size_t count = op->getNumResults();
  SmallVector<Dim> sizes;
  if (std::optional<SmallVector<int64_t>> listed = in.ints(op.getSplit()))
    sizes.assign(listed->begin(), listed->end());
  else if (op.getSplit())
    sizes = in.dims(op.getSplit()).value_or(SmallVector<Dim>(count));
  if (sizes.empty())
    return splitEvenly(op, in, total);

  if (sizes.size() != count)
    return in.error() << "expected a size for each of " << count
                      << " outputs, but found " << sizes.size();
  if (failed(requireNotNegative(in, sizes, "'split'")))
    return failure();
  auto isUnknown = [](Dim size) { return size.isUnknown(); };
  if (llvm::count_if(sizes, isUnknown) == 1) {
    Dim &rest = *llvm::find_if(sizes, isUnknown);
    rest = 0;
    rest = total - sum(sizes);
  }
  if (!in.requireEqual(total, sum(sizes)))
    return in.error() << "the parts add up to " << sum(sizes)
                      << ", but the axis of " << op.getInput() << " has "
                      << total;
  return sizes;
}

LogicalResult SplitOp::infer(Inference &in) {
  std::optional<Shape> shape = in.shape(getInput());
  if (!shape)
    return success();
  FailureOr<int64_t> axis = in.axis(getAxis(), shape->size());
  if (failed(axis))
    return failure();
  FailureOr<SmallVector<Dim>> sizes = splitAxis(*this, in, (*shape)[*axis]);
  if (failed(sizes))
    return failure();
  for (auto [output, size] : llvm::zip_equal(getOutputs(), *sizes)) {
    (*shape)[*axis] = size;
    if (failed(in.setShape(output, *shape)))
      return failure();
  }
  return success();
}

LogicalResult SplitOp::evaluate(Inference &in) {
  TensorData data = in.data(getInput());
  int64_t axis = countFromFront(in, getInput(), getAxis());
  SmallVector<int64_t> strides = getStrides(data.getShape());
  int64_t offset = 0;
  for (Value output : getOutputs()) {
    ArrayRef<int64_t> shape = in.staticType(output).getShape();
    if (failed(
            in.setConstant(output, data.takeStrided(shape, offset, strides))))
      return failure();
    offset += shape[axis] * strides[axis];
  }
  return success();
}

void SplitOp::complete(Inference &in) {
  std::optional<Shape> shape = in.shape(getInput());
  if (!shape)
    return;
  setAxis(countFromFront(in, getInput(), getAxis()));
  if (getDynamicSplit())
    return;
  FailureOr<SmallVector<Dim>> sizes = splitAxis(*this, in, (*shape)[getAxis()]);
  if (failed(sizes) || !llvm::all_of(*sizes, std::mem_fn(&Dim::isConstant)))
    return;
  setStaticSplit(llvm::map_to_vector(
      *sizes, [](Dim size) { return size.getConstant().value_or(0); }));
  removeNumOutputsAttr();
}

//===----------------------------------------------------------------------===//
// DepthToSpace and SpaceToDepth
//===----------------------------------------------------------------------===//

static LogicalResult verifyBlockSize(Operation *op, int64_t size) {
  if (size > 0 && llvm::isInt<32>(size))
    return success();
  return emitNodeError(op) << "expected a 'blocksize' from 1 to " << INT32_MAX
                           << ", but found " << size;
}

LogicalResult DepthToSpaceOp::verify() {
  return verifyBlockSize(*this, getBlocksize());
}

LogicalResult SpaceToDepthOp::verify() {
  return verifyBlockSize(*this, getBlocksize());
}

/// Multiplies each size of the image `input` by one factor, and divides it by
/// another.
static LogicalResult inferRescaled(Inference &in, Value input, Value output,
                                   ArrayRef<int64_t> multipliers,
                                   ArrayRef<int64_t> divisors) {
  FailureOr<Shape> shape = in.shapeOfRank(input, 4);
  if (failed(shape))
    return failure();
  for (auto [axis, size, multiplier, divisor] :
       llvm::enumerate(*shape, multipliers, divisors)) {
    if (in.facts().isEqual(floorMod(size, divisor), 0) == false)
      return in.error() << "axis " << axis << " must be a multiple of "
                        << divisor << ", but in " << input << " it has "
                        << size;
    size = floorDiv(size, divisor) * multiplier;
  }
  return in.setShape(output, *shape);
}

LogicalResult DepthToSpaceOp::infer(Inference &in) {
  int64_t block = getBlocksize();
  return inferRescaled(in, getInput(), getOutput(), {1, 1, block, block},
                       {1, block * block, 1, 1});
}

LogicalResult SpaceToDepthOp::infer(Inference &in) {
  int64_t block = getBlocksize();
  return inferRescaled(in, getInput(), getOutput(), {1, block * block, 1, 1},
                       {1, 1, block, block});
}

LogicalResult DepthToSpaceOp::evaluate(Inference &in) {
  const TensorData &data = in.data(getInput());
  int64_t block = getBlocksize(), batch = data.getShape()[0];
  int64_t depth = data.getShape()[1] / block / block;
  int64_t height = data.getShape()[2], width = data.getShape()[3];
  return setReshaped(
      in, getOutput(),
      getMode() == DepthOrder::Dcr
          ? transpose(data.reshape({batch, block, block, depth, height, width}),
                      {0, 3, 4, 1, 5, 2})
          : transpose(data.reshape({batch, depth, block, block, height, width}),
                      {0, 1, 4, 2, 5, 3}));
}

LogicalResult SpaceToDepthOp::evaluate(Inference &in) {
  const TensorData &data = in.data(getInput());
  ArrayRef<int64_t> shape = data.getShape();
  int64_t block = getBlocksize();
  TensorData blocks = data.reshape(
      {shape[0], shape[1], shape[2] / block, block, shape[3] / block, block});
  return setReshaped(in, getOutput(),
                     getMode() == DepthOrder::Dcr
                         ? transpose(blocks, {0, 3, 5, 1, 2, 4})
                         : transpose(blocks, {0, 1, 3, 5, 2, 4}));
}

//===----------------------------------------------------------------------===//
// ReverseSequence
//===----------------------------------------------------------------------===//

LogicalResult ReverseSequenceOp::verify() {
  int64_t batch = getBatchAxis(), time = getTimeAxis();
  if (std::min(batch, time) == 0 && std::max(batch, time) == 1)
    return success();
  return emitNodeError(*this)
         << "'batch_axis' and 'time_axis' must be 0 and 1 in some order, but "
            "are "
         << batch << " and " << time;
}

LogicalResult ReverseSequenceOp::infer(Inference &in) {
  FailureOr<Shape> lengths = in.shapeOfRank(getSequenceLens(), 1);
  if (failed(lengths) || failed(in.requireRankAtLeast(getInput(), 2)))
    return failure();
  std::optional<Shape> shape = in.shape(getInput());
  if (!shape)
    return success();
  Dim &batch = (*shape)[getBatchAxis()];
  if (!in.unify(batch, lengths->front()))
    return in.error() << "expected a length for each of the " << batch
                      << " sequences of " << getInput() << ", but found "
                      << lengths->front();
  return in.setShape(getY(), *shape);
}

LogicalResult ReverseSequenceOp::evaluate(Inference &in) {
  std::optional<SmallVector<int64_t>> lengths = listInts(in, getSequenceLens());
  if (!lengths)
    return failure();
  const TensorData &data = in.data(getInput());
  SmallVector<int64_t> strides = getStrides(data.getShape());
  int64_t batchAxis = getBatchAxis(), timeAxis = getTimeAxis();
  auto locate = [&](ArrayRef<int64_t> index) -> std::optional<int64_t> {
    int64_t length = (*lengths)[index[batchAxis]], time = index[timeAxis];
    if (length < 0 || length > data.getShape()[timeAxis])
      return std::nullopt;
    int64_t source = time < length ? length - 1 - time : time;
    return linearize(index, strides) + (source - time) * strides[timeAxis];
  };
  return setTaken(in, getY(), data, mapIndices(data.getShape(), locate));
}
