//===- Loops.cpp - Builds scf ops -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static Type getCarriedType(Emitter &e, Scalar scalar) {
  return scalar.isLiteral() ? e.getIndexType() : scalar.getType();
}

/// The values of `state`, with the types that `model` has. The tensors come
/// first: IREE crashes where one has another position among the results of an
/// `scf.while` than among its operands, and canonicalization may drop a scalar
/// from the results alone.
static SmallVector<Value> flatten(Emitter &e, const State &state,
                                  const State &model) {
  SmallVector<Value> values;
  for (auto [tensor, like] : llvm::zip_equal(state.tensors, model.tensors))
    values.push_back(e.castTo(tensor.value, like.type()));
  for (auto [scalar, like] : llvm::zip_equal(state.scalars, model.scalars))
    values.push_back(scalar.materialize(e, getCarriedType(e, like)));
  return values;
}

static State unflatten(Emitter &e, ValueRange values, State model) {
  auto value = values.begin();
  for (Tensor &tensor : model.tensors)
    tensor.value = *value++;
  for (Scalar &scalar : model.scalars)
    scalar = {e, *value++, getCarriedType(e, scalar)};
  return model;
}

/// Whether `value` is `carried`, or that with some elements replaced.
static bool isUpdateOf(Value value, Value carried) {
  if (value == carried)
    return true;
  Operation *op = value.getDefiningOp();
  if (isa_and_present<tensor::InsertOp, tensor::InsertSliceOp>(op))
    return isUpdateOf(op->getOperand(1), carried);
  auto branch = dyn_cast_if_present<scf::IfOp>(op);
  if (!branch)
    return false;
  unsigned position = cast<OpResult>(value).getResultNumber();
  return isUpdateOf(branch.thenYield().getOperand(position), carried) &&
         isUpdateOf(branch.elseYield().getOperand(position), carried);
}

/// Whether `value` shares no buffer with what the loop of `body` carries.
static bool isFresh(Value value, Block *body) {
  while (isa_and_present<tensor::CastOp, tensor::CollapseShapeOp,
                         tensor::ExpandShapeOp, tensor::ExtractSliceOp>(
      value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  return value.getParentBlock() != body ||
         isa_and_present<linalg::LinalgOp, tensor::FromElementsOp>(
             value.getDefiningOp());
}

/// Ends a trip. One-shot bufferization wants a loop to keep its buffers, so
/// each tensor of unchanged sizes is copied into the one that it follows.
static void yield(Emitter &e, State next, const State &before) {
  auto copy = [&](const Tensor &source, const Tensor &into) {
    return linalg::CopyOp::create(e, e.castTo(source.value, into.type()),
                                  into.value)
        .getResult(0);
  };
  SmallVector<std::pair<Tensor *, const Tensor *>> copies;
  for (auto [tensor, carried] : llvm::zip_equal(next.tensors, before.tensors)) {
    if (isUpdateOf(tensor.value, carried.value) ||
        !llvm::equal(tensor.sizes, carried.sizes,
                     std::mem_fn(&Scalar::isSameAs)))
      continue;
    // Another of the copies might overwrite it.
    if (!isFresh(tensor.value, e.getInsertionBlock()))
      tensor.value = copy(tensor, e.empty(tensor.sizes, tensor.elementType));
    copies.emplace_back(&tensor, &carried);
  }
  for (auto [tensor, carried] : copies)
    tensor->value = copy(*tensor, *carried);
  scf::YieldOp::create(e, flatten(e, next, before));
}

/// Keeps scf's builders from adding a terminator.
static void leaveEmpty(OpBuilder &, Location, Value, ValueRange) {}

State Emitter::forLoop(Scalar begin, Scalar end, const State &initial,
                       function_ref<State(Scalar, const State &)> body) {
  SmallVector<Value> bounds = getIndexValues({begin, end, 1});
  auto loop = scf::ForOp::create(*this, bounds[0], bounds[1], bounds[2],
                                 flatten(*this, initial, initial), leaveEmpty);
  InsertionGuard guard(*this);
  setInsertionPointToEnd(loop.getBody());
  State before = unflatten(*this, loop.getRegionIterArgs(), initial);
  yield(*this, body({*this, loop.getInductionVar()}, before), before);
  return unflatten(*this, loop.getResults(), initial);
}

State Emitter::whileLoop(const State &initial,
                         function_ref<Scalar(const State &)> condition,
                         function_ref<State(const State &)> body) {
  SmallVector<Value> values = flatten(*this, initial, initial);
  auto loop = scf::WhileOp::create(*this, TypeRange(ValueRange(values)), values,
                                   nullptr, nullptr);
  InsertionGuard guard(*this);
  setInsertionPointToEnd(loop.getBeforeBody());
  Scalar goesOn =
      condition(unflatten(*this, loop.getBeforeArguments(), initial));
  scf::ConditionOp::create(*this, goesOn.materialize(*this, getI1Type()),
                           loop.getBeforeArguments());
  setInsertionPointToEnd(loop.getAfterBody());
  State before = unflatten(*this, loop.getAfterArguments(), initial);
  yield(*this, body(before), before);
  return unflatten(*this, loop.getResults(), initial);
}

State Emitter::ifThen(Scalar condition, function_ref<State()> body,
                      const State &otherwise) {
  SmallVector<Value> values = flatten(*this, otherwise, otherwise);
  auto branch = scf::IfOp::create(*this, TypeRange(ValueRange(values)),
                                  condition.materialize(*this, getI1Type()),
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  InsertionGuard guard(*this);
  setInsertionPointToEnd(branch.thenBlock());
  scf::YieldOp::create(*this, flatten(*this, body(), otherwise));
  setInsertionPointToEnd(branch.elseBlock());
  scf::YieldOp::create(*this, values);
  return unflatten(*this, branch.getResults(), otherwise);
}
