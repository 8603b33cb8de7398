//===- Repeat.cpp - Loops in decompositions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Repeat.h"

#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Core.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static constexpr int64_t kMaxUnrolledSteps = 4;

Outputs onnx_ir::repeat(Expr count, Outputs state, Step step) {
  Replacement &r = count.getReplacement();
  std::optional<int64_t> known = r.in.dim(count).getConstant();
  if (known && *known <= kMaxUnrolledSteps) {
    for (int64_t trip = 0; trip < *known; ++trip)
      state = step(count.wrap(r.integer(trip)), state);
    return state;
  }

  Outputs inputs = {count.reshape(r.integers({})), Value()};
  inputs.append(state);
  auto loop = r.opWithOutputs<LoopOp>(state.size(), inputs);
  {
    // With types on the arguments, the body is inferred as it is built.
    OpBuilder::InsertionGuard guard(r.rewriter);
    Block *body = r.rewriter.createBlock(&loop.getBody());
    auto addArgument = [&](Type type) {
      return body->addArgument(type, r.rewriter.getUnknownLoc());
    };
    Value trip = addArgument(r.in.type(inputs.front()));
    Outputs yielded = {
        addArgument(RankedTensorType::get({}, r.rewriter.getI1Type()))};
    for (Value &value : state)
      value = addArgument(r.in.type(value));
    yielded.append(step(count.wrap(trip), state));
    YieldOp::create(r.rewriter, r.getLoc(), yielded);
  }
  llvm::consumeError(r.rewriter.getAnalysis().inferOp(loop));
  return Outputs(loop.getResults());
}
