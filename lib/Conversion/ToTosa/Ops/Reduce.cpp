//===- Reduce.cpp - Reductions, running sums and rankings -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Reduce.h"

#include "Conversion/ToTosa/Loops.h"
#include "Conversion/ToTosa/Quantized.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

static Tensor sumAlong(Tensor x, int64_t axis) { return x.sum(axis); }

static Tensor productAlong(Tensor x, int64_t axis) {
  x = x.widened();
  if (x.isFloat()) {
    Sizes shape(x.shape());
    shape[axis] = 1;
    return x.getEmitter().emit<tosa::ReduceProductOp>(
        shape, x.elementType(), x, static_cast<uint32_t>(axis));
  }
  // TOSA has none of integers, so this multiplies the halves.
  while (x.dim(axis) > 1) {
    x = x.padAxis(axis, 0, x.dim(axis) % 2, x.scalar(1));
    int64_t half = x.dim(axis) / 2;
    x = x.slice(axis, 0, half) * x.slice(axis, half, half);
  }
  return x;
}

/// Upstream's lowerings start a maximum at the least finite number, so an axis
/// that holds only -inf needs this.
static Tensor greatest(Tensor x, int64_t axis) {
  if (!x.isFloat())
    return x.max(axis);
  return where(equal(x, -kInfinity).min(axis), -kInfinity, x.max(axis));
}

static Tensor least(Tensor x, int64_t axis) {
  if (!x.isFloat())
    return x.min(axis);
  return where(equal(x, kInfinity).min(axis), kInfinity, x.min(axis));
}

/// What a maximum of no elements is, or a minimum.
static Tensor getExtreme(Emitter &e, Type type, bool isLeast) {
  if (isa<FloatType>(type))
    return e.splat({}, type, isLeast ? -kInfinity : kInfinity);
  unsigned width = type.getIntOrFloatBitWidth();
  APInt bits = type.isUnsignedInteger() || width == 1
                   ? APInt::getMinValue(width)
                   : APInt::getSignedMinValue(width);
  return e.integers((isLeast ? bits : ~bits).getSExtValue(), type).reshape({});
}

/// `ofNothing` is the result for an empty input.
template <typename OpT>
static FailureOr<Tensor> reduce(OpT op, Lowering &l, Tensor ofNothing,
                                function_ref<Tensor(Tensor, int64_t)> along) {
  Tensor x = l.get(op.getData());
  if (!x)
    return ofNothing.broadcastTo(l.shapeOf(op.getReduced()));
  Value list = op.getAxes().getOperand();
  FailureOr<Sizes> axes =
      list && l.isEmpty(list) ? Sizes() : l.getInts(op.getAxes());
  if (failed(axes))
    return failure();
  if (axes->empty() && !op.getNoopWithEmptyAxes())
    return along(x.reshape(x.size()), 0);
  for (int64_t axis : llvm::reverse(*axes))
    x = along(x, axis < 0 ? axis + x.rank() : axis);
  return x;
}

static LogicalResult finish(Operation *op, Lowering &l, FailureOr<Tensor> x) {
  return failed(x) ? failure() : l.set(op->getResult(0), *x);
}

static LogicalResult lowerSum(ReduceSumOp op, Lowering &l) {
  Tensor zero = l.splat({}, l.elementTypeOf(op.getData()), 0);
  return finish(op, l, reduce(op, l, zero, sumAlong));
}

static LogicalResult lowerProd(ReduceProdOp op, Lowering &l) {
  Tensor one = l.splat({}, l.elementTypeOf(op.getData()), 1);
  return finish(op, l, reduce(op, l, one, productAlong));
}

static LogicalResult lowerMax(ReduceMaxOp op, Lowering &l) {
  // A softmax of only -inf has no value, whatever it subtracts.
  bool isShift = llvm::all_of(op->getUsers(), [&](Operation *user) {
    return isa<SubOp>(user) && user->getOperand(0) == op.getData();
  });
  auto along = [&](Tensor x, int64_t axis) {
    return isShift ? x.max(axis) : greatest(x, axis);
  };
  Tensor none = getExtreme(l, l.elementTypeOf(op.getData()), /*isLeast=*/true);
  return finish(op, l, reduce(op, l, none, along));
}

static LogicalResult lowerMin(ReduceMinOp op, Lowering &l) {
  Tensor none = getExtreme(l, l.elementTypeOf(op.getData()), /*isLeast=*/false);
  return finish(op, l, reduce(op, l, none, least));
}

/// Each round adds what lies twice as far back as in the last one.
static LogicalResult lowerCumSum(CumSumOp op, Lowering &l) {
  FailureOr<Sizes> axes = l.getInts(op.getAxis());
  if (failed(axes))
    return failure();
  Tensor x = l.get(op.getX()).widened();
  int64_t axis = axes->front() + (axes->front() < 0 ? x.rank() : 0);
  int64_t size = x.dim(axis);
  auto shift = [&](int64_t by) {
    return op.getReverse() ? x.padAxis(axis, 0, by).slice(axis, by, size)
                           : x.padAxis(axis, by, 0).slice(axis, 0, size);
  };
  if (op.getExclusive())
    x = shift(1);
  for (int64_t distance = 1; distance < size; distance *= 2)
    x = x + shift(distance);
  return l.set(op.getY(), x);
}

//===----------------------------------------------------------------------===//
// Rankings
//===----------------------------------------------------------------------===//

/// Keys that are greatest where `x` is best.
static Tensor getKeys(Tensor x, bool wantsLargest) {
  x = toOrdered(x);
  if (wantsLargest)
    return x;
  return x.isFloat() ? -x : ~x;
}

/// The first position along `axis` where `flags` is true.
static Tensor findFirst(Tensor flags, int64_t axis) {
  Emitter &e = flags.getEmitter();
  return where(~flags, flags.dim(axis), e.iota(flags.shape(), axis)).min(axis);
}

static Tensor argMax(Tensor keys, int64_t axis) {
  // TOSA 1.0 has it for no wide integers.
  if (!keys.isFloat() && keys.width() != 8)
    return findFirst(equal(keys, keys.max(axis)), axis);
  Sizes shape(keys.shape());
  shape.erase(shape.begin() + axis);
  Emitter &e = keys.getEmitter();
  return e.emit<tosa::ArgMaxOp>(shape, e.getI32Type(), keys,
                                static_cast<uint32_t>(axis));
}

static LogicalResult lowerArgMax(ArgMaxOp op, Lowering &l) {
  Tensor keys = findBytesInOrder(op.getData(), l);
  if (Tensor x = l.get(op.getData()); !keys)
    keys = x.width() == 8 ? toSignedBytes(x) : toOrdered(x);
  int64_t axis = op.getAxis();
  if (!op.getSelectLastIndex())
    return l.set(op.getReduced(), argMax(keys, axis));
  Tensor fromBack = argMax(keys.reverse(axis), axis);
  return l.set(op.getReduced(), fromBack.scalar(keys.dim(axis) - 1) - fromBack);
}

/// Takes the best of what is left, `k` times. A NaN is the largest value.
static LogicalResult lowerTopK(TopKOp op, Lowering &l) {
  Tensor x = l.get(op.getX());
  int64_t axis = op.getAxis(), last = x.rank() - 1;
  int64_t k = l.shapeOf(op.getValues())[axis], size = x.dim(axis);
  Tensor moved = x.moveAxis(axis, last);
  Tensor rows = moved.reshape({x.size() / size, size});
  Tensor keys =
      getKeys(x.isFloat() ? where(~equal(rows, rows), kInfinity, rows) : rows,
              op.getLargest());
  Tensor worst = getExtreme(l, keys.elementType(), /*isLeast=*/true);

  Tensors state = {l.splat(rows.shape(), l.getI1Type(), 1),
                   l.splat({k, rows.dim(0)}, l.getI32Type(), 0)};
  state = emitFor(k, state, [&](Tensor trip, ArrayRef<Tensor> now) {
    Tensor isLeft = now[0];
    Tensor best = greatest(where(isLeft, keys, worst), 1);
    Tensor position = findFirst(isLeft & equal(keys, best), 1);
    return Tensors{isLeft & ~equal(position, l.iota(rows.shape(), 1)),
                   scatter(now[1], trip, position)};
  });

  Tensor indices = state[1].transpose({1, 0});
  Sizes shape(moved.shape());
  shape.back() = k;
  (void)l.set(op.getIndices(), indices.reshape(shape).moveAxis(last, axis));
  Tensor values = gather(rows.around(1), indices);
  return l.set(op.getValues(), values.reshape(shape).moveAxis(last, axis));
}

namespace mlir::onnx_ir::to_tosa {
void populateReduceRules(Rules &rules) {
  rules.add(lowerSum);
  rules.add(lowerProd);
  rules.add(lowerMax);
  rules.add(lowerMin);
  rules.allowEmptyOperands<ReduceSumOp, ReduceProdOp, ReduceMaxOp,
                           ReduceMinOp>();
  rules.add(lowerCumSum);
  rules.add(lowerArgMax);
  rules.add(lowerTopK);
}
} // namespace mlir::onnx_ir::to_tosa
