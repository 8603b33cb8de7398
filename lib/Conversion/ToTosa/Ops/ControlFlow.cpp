//===- ControlFlow.cpp - Branches and loops -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/ControlFlow.h"

#include "Conversion/ToTosa/Loops.h"
#include "onnx-ir/Conversion/ToTosa/Lowering.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

static LogicalResult setAll(ValueRange results, ArrayRef<Tensor> tensors,
                            Lowering &l) {
  for (auto [result, tensor] : llvm::zip_equal(results, tensors)) {
    if (tensor.shape() != l.shapeOf(result))
      return l.refuse("a value has no fixed shape");
    (void)l.set(result, tensor);
  }
  return success();
}

static LogicalResult lowerIf(IfOp op, Lowering &l) {
  Tensor condition = l.get(op.getCond());
  if (condition.size() != 1)
    return l.refuse("its condition is no scalar");
  SmallVector<Type> types;
  for (Value result : op.getOutputs())
    types.push_back(
        l.getTensorType(l.shapeOf(result), l.elementTypeOf(result)));
  auto branch = tosa::IfOp::create(l, TypeRange(types), condition.reshape({}),
                                   ValueRange());
  for (unsigned index : {0, 1}) {
    OpBuilder::InsertionGuard guard(l);
    l.createBlock(&branch->getRegion(index));
    FailureOr<Tensors> yielded = l.lowerRegion(op->getRegion(index), {});
    if (failed(yielded))
      return failure();
    auto values = llvm::to_vector_of<Value>(*yielded);
    if (!llvm::equal(ValueRange(values).getTypes(), types))
      return l.refuse("its branches give different shapes");
    tosa::YieldOp::create(l, values);
  }
  for (auto [result, value] : llvm::zip(op.getOutputs(), branch.getResults()))
    (void)l.set(result, {l, value, l.elementTypeOf(result)});
  return success();
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

/// Room for what the trips yield to `result`, with the trips first.
static FailureOr<Tensor> makeStack(Value result, int64_t axis, Lowering &l) {
  if (l.isEmpty(result))
    return l.refuse("an output is empty, and TOSA has no empty tensors");
  return l.splat(l.shapeOf(result), l.elementTypeOf(result), 0)
      .moveAxis(axis, 0);
}

/// The state after a trip: the carried values that it yields, and then the
/// stacks with the other ones at `position`.
static FailureOr<Tensors> advance(ArrayRef<Tensor> state,
                                  ArrayRef<Tensor> yielded, size_t numCarried,
                                  Tensor position, Lowering &l) {
  Tensors next;
  for (auto [old, value] : llvm::zip_equal(state, yielded)) {
    bool isCarried = next.size() < numCarried;
    if (value.shape() != old.shape().drop_front(isCarried ? 0 : 1))
      return l.refuse("a value changes its shape from trip to trip");
    next.push_back(isCarried ? value : scatter(old, position, value));
  }
  return next;
}

static LogicalResult lowerLoop(LoopOp op, Lowering &l) {
  Tensor limit = l.get(op.getM()), condition = l.get(op.getCond());
  if ((limit && limit.size() != 1) || (condition && condition.size() != 1))
    return l.refuse("its count or its condition is no scalar");
  Tensors state = {l.splat({}, l.getI64Type(), 0),
                   condition ? condition.reshape({})
                             : l.splat({}, l.getI1Type(), 1)};
  state.append(l.getAll(op.getVInitial()));
  size_t numCarried = op.getVInitial().size();
  for (Value result : op.getResults().drop_front(numCarried)) {
    FailureOr<Tensor> stack = makeStack(result, 0, l);
    if (failed(stack))
      return failure();
    state.push_back(*stack);
  }

  auto goesOn = [&](ArrayRef<Tensor> now) {
    return limit ? now[1] & (now[0] < limit) : now[1];
  };
  auto runBody = [&](ArrayRef<Tensor> now) -> FailureOr<Tensors> {
    FailureOr<Tensors> yielded =
        l.lowerRegion(op.getBody(), now.take_front(2 + numCarried));
    if (failed(yielded))
      return failure();
    if (yielded->front().size() != 1)
      return l.refuse("its condition is no scalar");
    FailureOr<Tensors> next =
        advance(now.drop_front(2), ArrayRef(*yielded).drop_front(), numCarried,
                now[0].to(l.getI32Type()), l);
    if (succeeded(next))
      next->insert(next->begin(), {now[0] + 1, yielded->front().reshape({})});
    return next;
  };
  bool isLowered = false;
  state = emitWhile(state, goesOn, [&](ArrayRef<Tensor> now) {
    FailureOr<Tensors> next = runBody(now);
    isLowered = succeeded(next);
    return next.value_or(Tensors(now));
  });
  return isLowered ? setAll(op.getResults(), ArrayRef(state).drop_front(2), l)
                   : failure();
}

/// An entry of one of Scan's lists, which default to zeros.
static int64_t entry(std::optional<ArrayRef<int64_t>> list, size_t index) {
  return list ? (*list)[index] : 0;
}

static LogicalResult lowerScan(ScanOp op, Lowering &l) {
  size_t numStates = op.getNumStates();
  Tensors state = l.getAll(op->getOperands().take_front(numStates));
  Tensors inputs = l.getAll(op->getOperands().drop_front(numStates));
  for (auto [index, input] : llvm::enumerate(inputs)) {
    input = input.moveAxis(entry(op.getScanInputAxes(), index), 0);
    if (entry(op.getScanInputDirections(), index))
      input = input.reverse(0);
  }
  for (auto [index, result] :
       llvm::enumerate(op.getResults().drop_front(numStates))) {
    FailureOr<Tensor> stack =
        makeStack(result, entry(op.getScanOutputAxes(), index), l);
    if (failed(stack))
      return failure();
    state.push_back(*stack);
  }

  FailureOr<Tensors> next;
  state =
      emitFor(inputs[0].dim(0), state, [&](Tensor trip, ArrayRef<Tensor> now) {
        Tensors arguments(now.take_front(numStates));
        for (Tensor input : inputs)
          arguments.push_back(input.take(0, trip));
        next = l.lowerRegion(op.getBody(), arguments);
        if (succeeded(next))
          next = advance(now, *next, numStates, trip, l);
        return next.value_or(Tensors(now));
      });
  if (failed(next))
    return failure();

  for (auto [index, stack] :
       llvm::enumerate(MutableArrayRef(state).drop_front(numStates))) {
    if (entry(op.getScanOutputDirections(), index))
      stack = stack.reverse(0);
    stack = stack.moveAxis(0, entry(op.getScanOutputAxes(), index));
  }
  return setAll(op.getResults(), state, l);
}

namespace mlir::onnx_ir::to_tosa {
void populateControlFlowRules(Rules &rules) {
  rules.add(lowerIf);
  rules.add(lowerLoop);
  rules.add(lowerScan);
}
} // namespace mlir::onnx_ir::to_tosa
