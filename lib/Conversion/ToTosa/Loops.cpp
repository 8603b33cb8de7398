//===- Loops.cpp - Loops, and updates in place ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Loops.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

/// Gives `values` the element types of `models`.
static Tensors wrapLike(ValueRange values, ArrayRef<Tensor> models) {
  Tensors tensors;
  for (auto [value, model] : llvm::zip_equal(values, models))
    tensors.emplace_back(model.getEmitter(), value, model.elementType());
  return tensors;
}

Tensors to_tosa::emitWhile(ArrayRef<Tensor> initial,
                           function_ref<Tensor(ArrayRef<Tensor>)> goesOn,
                           LoopBody body) {
  Emitter &e = initial.front().getEmitter();
  auto operands = llvm::to_vector_of<Value>(initial);
  SmallVector<Type> types(ValueRange(operands).getTypes());
  auto loop = tosa::WhileOp::create(e, TypeRange(types), ValueRange(operands));
  auto fill = [&](Region &region, LoopBody build) {
    OpBuilder::InsertionGuard guard(e);
    Block *block = e.createBlock(
        &region, {}, types, SmallVector<Location>(types.size(), e.getLoc()));
    Tensors yielded = build(wrapLike(block->getArguments(), initial));
    tosa::YieldOp::create(e, llvm::to_vector_of<Value>(yielded));
  };
  fill(loop.getCondGraph(), [&](ArrayRef<Tensor> state) {
    Tensor flags = goesOn(state);
    return Tensors{flags.reshape(flags.size()).max(0).reshape({})};
  });
  fill(loop.getBodyGraph(), body);
  return wrapLike(loop.getResults(), initial);
}

Tensors to_tosa::emitFor(int64_t count, ArrayRef<Tensor> initial,
                         function_ref<Tensors(Tensor, ArrayRef<Tensor>)> body) {
  Emitter &e = initial.front().getEmitter();
  Tensors all(initial);
  all.push_back(e.splat({}, e.getI32Type(), 0));
  all = emitWhile(
      all, [&](ArrayRef<Tensor> state) { return state.back() < count; },
      [&](ArrayRef<Tensor> state) {
        Tensors next = body(state.back(), state.drop_back());
        next.push_back(state.back() + 1);
        return next;
      });
  all.pop_back();
  return all;
}

Tensor to_tosa::scatter(Tensor data, Tensor indices, Tensor updates) {
  Emitter &e = data.getEmitter();
  if (data.isBool())
    return scatter(data.to(e.getI8Type()), indices, updates).to(e.getI1Type());
  Tensor values = data.around(0);
  indices = indices.reshape({1, indices.size()});
  // TOSA scatters 64 bits only with indices of 64 bits.
  if (data.width() == 64)
    indices = indices.to(e.getI64Type());
  updates = updates.to(data.elementType())
                .reshape({1, indices.size(), values.dim(2)});
  return e
      .emit<tosa::ScatterOp>(values.shape(), data.elementType(), values,
                             indices, updates)
      .reshape(data.shape());
}
