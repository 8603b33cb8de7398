//===- Loops.cpp - Builds scf ops -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToLinalg/Emitter.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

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

/// Keeps scf's builders from adding a terminator.
static void leaveEmpty(OpBuilder &, Location, Value, ValueRange) {}

State Emitter::forLoop(Scalar begin, Scalar end, const State &initial,
                       function_ref<State(Scalar, const State &)> body) {
  SmallVector<Value> bounds = getIndexValues({begin, end, 1});
  auto loop = scf::ForOp::create(*this, bounds[0], bounds[1], bounds[2],
                                 flatten(*this, initial, initial), leaveEmpty);
  InsertionGuard guard(*this);
  setInsertionPointToEnd(loop.getBody());
  State next = body({*this, loop.getInductionVar()},
                    unflatten(*this, loop.getRegionIterArgs(), initial));
  scf::YieldOp::create(*this, flatten(*this, next, initial));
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
  State next = body(unflatten(*this, loop.getAfterArguments(), initial));
  scf::YieldOp::create(*this, flatten(*this, next, initial));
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
