//===- Repetition.cpp - Loops in a decomposition --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Classical/Repetition.h"

#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::classical;

static constexpr int64_t kMaxUnrolledTrips = 8;

/// `body` takes and gives what the body of a Loop does. Its arguments have the
/// types of the first trip, so that it can be written as a formula.
static Exprs buildLoop(Expr limit, Value condition, ArrayRef<Expr> state,
                       unsigned numOutputs,
                       function_ref<Exprs(ArrayRef<Expr>)> body) {
  Replacement &r = limit.getReplacement();
  SmallVector<Value> inputs = {limit.squeeze(limit.axesFrom(0)), condition};
  SmallVector<Type> types = {RankedTensorType::get({}, r.rewriter.getI64Type()),
                             RankedTensorType::get({}, r.rewriter.getI1Type())};
  for (Expr value : state) {
    inputs.push_back(value);
    types.push_back(r.in.type(value));
  }
  auto wrap = [&](Value value) { return Expr(r, value); };
  auto loop = r.opWithOutputs<LoopOp>(numOutputs, inputs);
  OpBuilder::InsertionGuard guard(r.rewriter);
  Block *block = r.rewriter.createBlock(
      &loop.getBody(), {}, types,
      SmallVector<Location>(types.size(), r.rewriter.getUnknownLoc()));
  Exprs yielded = body(llvm::map_to_vector(block->getArguments(), wrap));
  YieldOp::create(r.rewriter, r.getLoc(), llvm::to_vector_of<Value>(yielded));
  llvm::consumeError(r.rewriter.getAnalysis().inferOp(loop));
  return llvm::map_to_vector<2>(loop->getResults(), wrap);
}

static Expr isAnyTrue(Expr flags) {
  Expr ones = flags.to(IntegerType::get(flags.getContext(), 64));
  return ones.apply<ReduceSumOp>({}, {{"keepdims", false}}) > 0;
}

Exprs classical::repeatWhile(Expr limit, ArrayRef<Expr> state,
                             function_ref<Expr(ArrayRef<Expr>)> goesOn,
                             function_ref<Exprs(Expr, ArrayRef<Expr>)> step) {
  return buildLoop(limit, isAnyTrue(goesOn(state)), state, state.size(),
                   [&](ArrayRef<Expr> arguments) {
                     Exprs next = step(arguments[0], arguments.drop_front(2));
                     next.insert(next.begin(), isAnyTrue(goesOn(next)));
                     return next;
                   });
}

Exprs classical::repeat(Expr count, Exprs state,
                        function_ref<Exprs(Expr, ArrayRef<Expr>)> step) {
  Replacement &r = count.getReplacement();
  std::optional<int64_t> known = r.in.dim(count).getConstant();
  if (!known || *known > kMaxUnrolledTrips)
    return buildLoop(count, {}, state, state.size(),
                     [&](ArrayRef<Expr> arguments) {
                       Exprs next = step(arguments[0], arguments.drop_front(2));
                       next.insert(next.begin(), arguments[1]);
                       return next;
                     });
  for (int64_t trip = 0; trip < *known; ++trip)
    state = step(Expr(r, r.integer(trip)), state);
  return state;
}

Expr classical::repeat(Expr count, Expr state,
                       function_ref<Expr(Expr, Expr)> step) {
  return repeat(count, Exprs{state}, [&](Expr trip, ArrayRef<Expr> now) {
    return Exprs{step(trip, now[0])};
  })[0];
}

Expr classical::joinColumns(Replacement &r, int64_t count,
                            function_ref<Expr(Expr)> makeColumns) {
  if (count == 1)
    return makeColumns(Expr(r, r.integer(0)));
  Exprs stacks = buildLoop(
      Expr(r, r.integer(count)), {}, {}, 1, [&](ArrayRef<Expr> arguments) {
        return Exprs{arguments[1], makeColumns(arguments[0])};
      });
  return stacks[0].swapAxes(0, 1).joinAxes(1);
}
