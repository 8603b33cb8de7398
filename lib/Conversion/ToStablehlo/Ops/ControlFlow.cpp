//===- ControlFlow.cpp - If, Loop and Scan --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "Conversion/ToStablehlo/Lowering.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_stablehlo;

/// Gives `x` the type of `like`. XLA needs them to have one shape.
static Tensor conform(Lowering &l, const Tensor &x, const Tensor &like,
                      StringRef objection) {
  if (!l.areSame(x.sizes, like.sizes) || x.type() != like.type())
    l.object(objection);
  if (x.value.getType() == like.value.getType())
    return x;
  return l.emit("convert", x, like.type(), like.sizes);
}

static LogicalResult lowerIf(IfOp op, Lowering &l) {
  // Only the results' formulas have values outside of the branches.
  Tensors like;
  for (Value output : op.getOutputs()) {
    Shape sizes = l.sizesOf(output);
    if (llvm::any_of(sizes, std::mem_fn(&Dim::isUnknown)))
      return l.refuse("its branches give different sizes");
    like.push_back(l.fill(sizes, l.elementTypeOf(output), 0));
  }
  auto lowerBranch = [&](Region &region) {
    Tensors values = l.lowerRegion(region, {});
    for (auto [x, result] : llvm::zip_equal(values, like))
      x = conform(l, x, result, "its branches give different sizes");
    return values;
  };
  Tensors results = l.branch(
      l.getScalar(op.getCond()),
      {[&](ArrayRef<Tensor>) { return lowerBranch(op.getElseBranch()); },
       [&](ArrayRef<Tensor>) { return lowerBranch(op.getThenBranch()); }});
  for (auto [output, x, result] :
       llvm::zip_equal(op.getOutputs(), results, like))
    (void)l.set(output, {l, x.value, result.sizes});
  return success();
}

/// A stack of `count` of the values that `body` yields for `result`. Even a
/// body that never runs must have room for one.
static Tensor makeStack(Lowering &l, Region &body, OpResult result, Dim count) {
  unsigned fromEnd =
      result.getOwner()->getNumResults() - result.getResultNumber();
  Value item = body.front().back().getOperands().end()[-int64_t{fromEnd}];
  Shape sizes = getShape(item.getType()) ? l.sizesOf(item) : Shape(1);
  if (llvm::any_of(sizes, std::mem_fn(&Dim::isUnknown)))
    l.object("only its body tells the sizes of what it stacks");
  sizes.insert(sizes.begin(), max(count, 1));
  return l.fill(sizes, l.elementTypeOf(result), 0);
}

/// Builds a loop of at most `limit` trips, which is null for no limit. `body`
/// takes the trip's number, the condition and the carried values. It gives the
/// next condition, the next carried values, and an item for each stack.
static Tensors repeat(Lowering &l, const Tensor &limit, const Tensor &starts,
                      ArrayRef<Tensor> carried, ArrayRef<Tensor> stacks,
                      Emitter::Body body) {
  Tensors state = {l.materialize(0), l.convert(starts, l.getI1Type())};
  llvm::append_range(state, carried);
  size_t firstStack = state.size();
  llvm::append_range(state, stacks);
  auto goesOn = [&](ArrayRef<Tensor> now) {
    return Tensors{limit.isNull() ? now[1] : now[1] & (now[0] < limit)};
  };
  auto runTrip = [&](ArrayRef<Tensor> now) {
    Tensors next = body(now.take_front(firstStack));
    next.insert(next.begin(), now[0] + 1);
    for (size_t i : llvm::seq<size_t>(1, firstStack))
      next[i] = conform(l, next[i], now[i], "a size changes from trip to trip");
    for (size_t i : llvm::seq(firstStack, now.size())) {
      Shape sizes = now[i].sizes;
      sizes.front() = 1;
      if (!l.areSame(next[i].sizes, ArrayRef(sizes).drop_front()))
        l.object("a size changes from trip to trip");
      Tensors operands = {now[i], l.reshape(next[i], sizes), now[0]};
      operands.append(sizes.size() - 1, 0);
      next[i] =
          l.emit("dynamic_update_slice", operands, now[i].type(), now[i].sizes);
    }
    return next;
  };
  state = l.whileLoop(state, goesOn, runTrip);
  return Tensors(ArrayRef(state).drop_front(2));
}

/// Whether a trip that runs never ends the loop.
static bool onlyCounts(LoopOp op, Lowering &l) {
  Block &body = op.getBody().front();
  Value next = body.back().getOperand(0);
  std::optional<TensorData> data = l.getConstant(next);
  return op.getM() &&
         (next == body.getArgument(1) ||
          (data && data->size() == 1 && data->getFloats()[0] != 0));
}

static LogicalResult lowerLoop(LoopOp op, Lowering &l) {
  Tensor limit = l.getInteger(op.getM());
  Tensor starts = op.getCond() ? l.getInteger(op.getCond()) != 0 : true;
  Tensors carried = l.getAll(op.getVInitial()), stacks;
  Dim count;
  if (onlyCounts(op, l))
    count = l.formulaOf(select(starts, max(limit, 0), 0));
  else if (op->getNumResults() > carried.size())
    return l.refuse("the length of what it stacks depends on data");
  for (OpResult result : op->getResults().drop_front(carried.size()))
    stacks.push_back(makeStack(l, op.getBody(), result, count));
  auto body = [&](ArrayRef<Tensor> given) {
    Tensors arguments(given);
    for (unsigned i : {0, 1})
      if (auto shape = getShape(op.getBody().getArgument(i).getType()))
        arguments[i] = l.reshape(given[i], Shape(shape->size(), 1));
    Tensors next = l.lowerRegion(op.getBody(), arguments, given[0]);
    next[0] = l.reshape(next[0], {});
    return next;
  };
  Tensors results = repeat(l, limit, starts, carried, stacks, body);
  for (auto [i, x] : llvm::enumerate(results))
    (void)l.set(op->getResult(i),
                i < carried.size() ? x : l.slice(x, 0, 0, count));
  return success();
}

static int64_t getEntry(std::optional<Axes> list, size_t index) {
  return list ? (*list)[index] : 0;
}

static LogicalResult lowerScan(ScanOp op, Lowering &l) {
  size_t numStates = op.getNumStates();
  Tensors inputs = l.getAll(op.getOperands().drop_front(numStates)), stacks;
  Dim length = inputs[0].sizes[getEntry(op.getScanInputAxes(), 0)];
  for (auto [i, x] : llvm::enumerate(inputs)) {
    // Even a body that never runs cannot read from an empty axis.
    Shape low(x.rank(), 0), high = low;
    high[getEntry(op.getScanInputAxes(), i)] = max(1 - length, 0);
    x = l.pad(x, 0, low, high);
  }
  for (OpResult result : op->getResults().drop_front(numStates))
    stacks.push_back(makeStack(l, op.getBody(), result, length));

  auto body = [&](ArrayRef<Tensor> given) {
    Tensors arguments(given.drop_front(2));
    for (auto [i, x] : llvm::enumerate(inputs)) {
      int64_t axis = getEntry(op.getScanInputAxes(), i);
      bool isReversed = getEntry(op.getScanInputDirections(), i) == 1;
      Tensor position =
          isReversed ? l.valueOf(length - 1) - given[0] : given[0];
      Shape sizes = x.sizes;
      sizes.erase(sizes.begin() + axis);
      arguments.push_back(l.reshape(l.slice(x, axis, position, 1), sizes));
    }
    Tensors next = l.lowerRegion(op.getBody(), arguments, given[0]);
    next.insert(next.begin(), given[1]);
    return next;
  };
  Tensors results =
      repeat(l, l.valueOf(length), true,
             l.getAll(op.getOperands().take_front(numStates)), stacks, body);
  for (auto [i, stack] :
       llvm::enumerate(llvm::drop_begin(results, numStates))) {
    stack = l.slice(stack, 0, 0, length);
    if (getEntry(op.getScanOutputDirections(), i) == 1)
      stack = l.reverse(stack, 0);
    SmallVector<int64_t> order = stack.axes();
    int64_t axis = std::clamp<int64_t>(getEntry(op.getScanOutputAxes(), i), 0,
                                       stack.rank() - 1);
    std::rotate(order.begin(), order.begin() + 1, order.begin() + axis + 1);
    stack = l.transpose(stack, order);
  }
  for (auto [result, x] : llvm::zip_equal(op->getResults(), results))
    (void)l.set(result, x);
  return success();
}

namespace mlir::onnx_ir::to_stablehlo {
void populateControlFlowRules(Rules &rules) {
  rules.add(lowerIf);
  rules.add(lowerLoop);
  rules.add(lowerScan);
}
} // namespace mlir::onnx_ir::to_stablehlo
