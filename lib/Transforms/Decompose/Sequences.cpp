//===- Sequences.cpp - Writes inner sequences and optionals as tensors ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"
#include "onnx-ir/Dialect/Ops/Sequence.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

#include <deque>

using namespace mlir;
using namespace mlir::onnx_ir;

// Each sequence is brought to one of two forms: a list of values, or the parts
// of one tensor. The ops that read it then read those.

//===----------------------------------------------------------------------===//
// Lists
//===----------------------------------------------------------------------===//

/// A constant position below `end`, counted from the front of `length` items.
static std::optional<int64_t> getPosition(Replacement &r, Parameter position,
                                          int64_t length, int64_t end) {
  std::optional<int64_t> index =
      position ? r.in.dim(position).getConstant() : end - 1;
  if (index && *index < 0)
    *index += length;
  return index >= 0 && index < end ? index : std::nullopt;
}

/// Applies a SequenceInsert or a SequenceErase, if its position is constant.
static LogicalResult change(Replacement &r, Operation *op,
                            std::deque<Value> &list) {
  int64_t length = list.size();
  auto insert = dyn_cast<SequenceInsertOp>(op);
  std::optional<int64_t> index =
      insert ? getPosition(r, insert.getPosition(), length, length + 1)
             : getPosition(r, cast<SequenceEraseOp>(op).getPosition(), length,
                           length);
  if (!index)
    return failure();
  if (insert)
    list.insert(list.begin() + *index, insert.getTensor());
  else
    list.erase(list.begin() + *index);
  return success();
}

/// Replays the changes that lead to `sequence`. They are not rewritten one by
/// one, since each would copy the list.
static std::optional<SmallVector<Value>> getList(Expr sequence) {
  SmallVector<Operation *> changes;
  Operation *op = sequence.getDefiningOp();
  while (isa_and_present<SequenceInsertOp, SequenceEraseOp>(op)) {
    changes.push_back(op);
    op = op->getOperand(0).getDefiningOp();
  }
  if (!isa_and_present<SequenceEmptyOp, SequenceConstructOp>(op))
    return std::nullopt;
  std::deque<Value> list(op->operand_begin(), op->operand_end());
  for (Operation *next : llvm::reverse(changes))
    if (failed(change(sequence.getReplacement(), next, list)))
      return std::nullopt;
  return llvm::to_vector(list);
}

static Value joinList(Replacement &r, SmallVector<Value> list, int64_t axis,
                      bool isNewAxis) {
  if (isNewAxis)
    for (Value &item : list)
      item = r.op<UnsqueezeOp>({item}, {{"axes", {axis}}});
  return r.op<ConcatOp>(list, {{"axis", axis}});
}

//===----------------------------------------------------------------------===//
// Parts of a tensor
//===----------------------------------------------------------------------===//

namespace {
/// A SplitToSequence whose parts have a known rank.
struct Parts {
  static std::optional<Parts> get(Expr sequence);

  /// Where each part ends on the axis, or would if the axis were longer.
  Expr getEnds() const;

  Expr whole;
  int64_t axis;
  /// The size of all parts, or of each. Null for parts of size 1.
  Expr split;
  bool dropsAxis;
};
} // namespace

std::optional<Parts> Parts::get(Expr sequence) {
  auto op = sequence.getDefiningOp<SplitToSequenceOp>();
  if (!op)
    return std::nullopt;
  Replacement &r = sequence.getReplacement();
  Expr whole = sequence.wrap(op.getInput());
  if (!whole.rank() || op.getAxis() < 0 || op.getAxis() >= whole.rank())
    return std::nullopt;
  if (!op.getSplit())
    return Parts{whole, op.getAxis(), {}, !op.getKeepdims()};
  Expr split = whole.wrap(r.operand(op.getSplit()));
  if (split.rank() != 1 && (split.rank() != 0 || !op.getKeepdims()))
    return std::nullopt;
  return Parts{whole, op.getAxis(), split.to(r.rewriter.getI64Type()), false};
}

Expr Parts::getEnds() const {
  if (split.rank() == 1)
    return split.apply<CumSumOp>(split.getReplacement().integer(0));
  return (((whole.size(axis) + split - 1) / split).iota() + 1) * split;
}

static Expr takePart(const Parts &parts, Expr position) {
  if (parts.dropsAxis)
    return parts.whole.gather(position, parts.axis);
  position = position.unsqueeze(0);
  if (!parts.split)
    return parts.whole.gather(position, parts.axis);
  Expr end = parts.getEnds().gather(position);
  Expr size =
      parts.split.rank() == 1 ? parts.split.gather(position) : parts.split;
  return parts.whole.slice(parts.axis, end - size, end);
}

//===----------------------------------------------------------------------===//
// Reading
//===----------------------------------------------------------------------===//

static Outputs sequenceAt(SequenceAtOp op, Expr sequence) {
  Replacement &r = sequence.getReplacement();
  auto getScalarPosition = [&] {
    return sequence.wrap(r.operand(op.getPosition()))
        .apply<ReshapeOp>(r.integers({}));
  };
  if (std::optional<Parts> parts = Parts::get(sequence))
    return {takePart(*parts, getScalarPosition())};

  SmallVector<Value> list = getList(sequence).value_or(SmallVector<Value>());
  int64_t length = list.size();
  if (auto index = getPosition(r, op.getPosition(), length, length))
    return {list[*index]};
  if (list.empty())
    return r.refuse(
        "its sequence is neither a known list nor the parts of a tensor");
  if (!r.in.shape(list[0]) ||
      !llvm::all_equal(
          llvm::map_range(list, [&](Value item) { return r.in.type(item); })))
    return r.refuse(
        "its position is not known, and the tensors may differ in shape");
  return {sequence.wrap(joinList(r, list, 0, /*isNewAxis=*/true))
              .gather(getScalarPosition())};
}

static Outputs sequenceLength(SequenceLengthOp, Expr sequence) {
  Replacement &r = sequence.getReplacement();
  if (std::optional<SmallVector<Value>> list = getList(sequence))
    return {r.integer(static_cast<int64_t>(list->size()))};
  std::optional<Parts> parts = Parts::get(sequence);
  if (!parts)
    return r.refuse(
        "its sequence is neither a known list nor the parts of a tensor");
  Expr count =
      parts->split ? parts->getEnds().size(0) : parts->whole.size(parts->axis);
  return {count.squeeze(0)};
}

static Outputs concatFromSequence(ConcatFromSequenceOp op, Expr sequence) {
  Replacement &r = sequence.getReplacement();
  int64_t axis = op.getAxis();
  if (auto list = getList(sequence); list && !list->empty())
    return {joinList(r, *list, axis, op.getNewAxis())};
  std::optional<Parts> parts = Parts::get(sequence);
  if (!parts)
    return r.refuse(
        "its sequence is neither a known list nor the parts of a tensor");
  if (axis < 0)
    return r.refuse("the rank of its result is not known");
  if (!op.getNewAxis() && !parts->dropsAxis && axis == parts->axis)
    return {parts->whole};
  if (parts->split)
    return r.refuse("it joins parts of given sizes on another axis");

  Expr stack =
      parts->dropsAxis ? parts->whole : parts->whole.unsqueeze(parts->axis + 1);
  SmallVector<int64_t> order = stack.axesFrom(0);
  order.erase(order.begin() + parts->axis);
  if (axis >= static_cast<int64_t>(order.size()) + op.getNewAxis())
    return r.refuse("its axis is out of range");
  order.insert(order.begin() + axis, parts->axis);
  stack = stack.transpose(order);
  return {op.getNewAxis() ? stack : stack.joinAxes(axis)};
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

/// Whether the tensors of `sequence` have one shape in each run that succeeds.
static bool isUniform(Replacement &r, Value sequence) {
  auto type = dyn_cast<SequenceType>(r.in.type(sequence));
  std::optional<Shape> shape =
      type ? getShape(type.getElementType()) : std::nullopt;
  return shape && (llvm::none_of(*shape, std::mem_fn(&Dim::isUnknown)) ||
                   llvm::all_of(sequence.getUsers(), [](Operation *user) {
                     auto concat = dyn_cast<ConcatFromSequenceOp>(user);
                     return concat && concat.getNewAxis();
                   }));
}

/// The op that appends to the sequence that is carried at `index`, if that
/// starts empty and the body does nothing else with it.
static SequenceInsertOp findAppend(LoopOp op, Replacement &r, size_t index) {
  Block &body = op.getBody().front();
  Value before = body.getArgument(2 + index);
  auto append =
      body.back().getOperand(1 + index).getDefiningOp<SequenceInsertOp>();
  if (!append || append.getInputSequence() != before || append.getPosition() ||
      !before.hasOneUse() || !append->hasOneUse() ||
      !(r.in.info(op.getVInitial()[index]).length == 0) ||
      !isUniform(r, op.getResult(index)))
    return {};
  return append;
}

/// A stack has sizes of its own, for a run without trips. But if the sequence
/// is joined, no such run succeeds.
static void keepItemSizes(Value sequence, Value stack, Inference &in) {
  if (llvm::none_of(sequence.getUsers(), [&](Operation *user) {
        return isa<ConcatFromSequenceOp>(user) &&
               user->getBlock() == sequence.getParentBlock();
      }))
    return;
  Type item = cast<SequenceType>(in.type(sequence)).getElementType();
  Shape shape = getShape(item).value_or(Shape());
  shape.insert(shape.begin(), Dim());
  stack.setType(getTensorType(shape, getElementTypeOrSelf(item)));
}

/// Makes a scan output of the sequence that is carried at `index`.
static LogicalResult stackAppended(LoopOp op, Replacement &r, size_t index,
                                   SequenceInsertOp append) {
  SmallVector<Value> inputs = {op.getM(), op.getCond()};
  llvm::append_range(inputs, op.getVInitial());
  inputs.erase(inputs.begin() + 2 + index);
  Operation *loop =
      r.create(LoopOp::getOperationName(), inputs, {}, op->getNumResults());

  keepItemSizes(op.getResult(index), loop->getResults().back(), r.in);
  Block &body = op.getBody().front();
  Operation &yield = body.back();
  yield.eraseOperand(1 + index);
  yield.insertOperands(yield.getNumOperands(), append.getTensor());
  r.rewriter.eraseOp(append);
  r.rewriter.getAnalysis().forget(op);
  body.eraseArgument(2 + index);
  loop->getRegion(0).takeBody(op.getBody());
  llvm::consumeError(r.rewriter.getAnalysis().inferOp(loop));

  SmallVector<Value> values(loop->getResults());
  Value parts =
      r.op<SplitToSequenceOp>({values.pop_back_val()}, {{"keepdims", false}});
  values.insert(values.begin() + index, parts);
  return r.replaceWith(values);
}

static LogicalResult stackSequence(LoopOp op, Replacement &r) {
  for (size_t index : llvm::seq(op.getVInitial().size()))
    if (SequenceInsertOp append = findAppend(op, r, index))
      return stackAppended(op, r, index, append);
  return r.refuse("no sequence that it carries starts empty and only grows by "
                  "tensors of one shape");
}

//===----------------------------------------------------------------------===//
// Optionals
//===----------------------------------------------------------------------===//

static Outputs getElement(OptionalGetElementOp, Expr optional) {
  Replacement &r = optional.getReplacement();
  if (isa<TensorType, SequenceType>(r.in.type(optional)))
    return {optional};
  auto made = optional.getDefiningOp<OptionalOp>();
  if (!made || !made.getInput())
    return r.refuse("what the optional holds is not known");
  return {made.getInput()};
}

static LogicalResult hasElement(OptionalHasElementOp op, Replacement &r) {
  std::optional<int64_t> count = r.in.dim(op.getOutput()).getConstant();
  if (!count)
    return r.refuse("it is not known whether the optional holds a value");
  return r.replaceWith(r.scalar(*count != 0, r.rewriter.getI1Type()));
}

void onnx_ir::populateSequenceRemovals(RewritePatternSet &patterns) {
  addDecomposition<sequenceAt, Needs::Nothing>(patterns);
  addDecomposition<concatFromSequence, Needs::Nothing>(patterns);
  addDecomposition<getElement, Needs::Nothing>(patterns);
  addDecomposition<sequenceLength, Needs::Nothing>(patterns);
  addPattern(patterns, "OptionalHasElement", hasElement);
}

void onnx_ir::populateSequenceStacking(RewritePatternSet &patterns) {
  addPattern(patterns, "stack-sequence", stackSequence);
}
