//===- Linear.cpp - Products of matrices, and determinants ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Linear.h"

#include "Conversion/ToLinalg/Products.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"

#include "mlir/Dialect/Math/IR/Math.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace {
/// The operands of an op that multiplies as MatMul does, as matrices.
struct Factors {
  Factors(Lowering &l, Value a, Value b, Value result)
      : lhs(l.getUnrounded(a)), rhs(l.getUnrounded(b)),
        sizes(l.sizesOf(result)), batch(sizes) {
    batch.pop_back_n((lhs.rank() > 1) + (rhs.rank() > 1));
    if (lhs.rank() == 1)
      lhs = l.reshape(lhs, {1, lhs.sizes[0]});
    if (rhs.rank() == 1)
      rhs = l.reshape(rhs, {rhs.sizes[0], 1});
  }

  Tensor lhs, rhs;
  /// The sizes of the result, and of its leading axes.
  Scalars sizes, batch;
};
} // namespace

static LogicalResult lowerMatMul(MatMulOp op, Lowering &l) {
  Factors factors(l, op.getA(), op.getB(), op.getY());
  Tensor sums = multiply(l, {factors.lhs}, {factors.rhs}, factors.batch);
  return l.set(op.getY(), l.reshape(sums, factors.sizes));
}

static bool isWhole(float number) {
  return number == std::trunc(number) && std::abs(number) < 0x1p63;
}

static Scalar scale(Scalar x, float factor) {
  if (factor == 1)
    return x;
  return x.isFloat() ? x * factor : x * static_cast<int64_t>(factor);
}

static LogicalResult lowerGemm(GemmOp op, Lowering &l) {
  float alpha = op.getAlpha(), beta = op.getC() ? op.getBeta() : 0;
  Factors factors(l, op.getA(), op.getB(), op.getY());
  if (factors.lhs.elementType.isInteger() && !(isWhole(alpha) && isWhole(beta)))
    return l.refuse(
        "ONNX does not say how a fraction of an integer is rounded");

  bool transposesA = op.getTransA() && factors.sizes.size() > 1;
  Tensor sums = multiply(l, {factors.lhs, transposesA},
                         {factors.rhs, op.getTransB()}, factors.batch);
  Tensors terms = {l.reshape(sums, factors.sizes)};
  // Not even a NaN in C counts with a beta of 0.
  if (beta != 0)
    terms.push_back(l.get(op.getC()));
  else if (alpha == 1)
    return l.set(op.getY(), terms[0]);
  return l.set(op.getY(), l.map(terms, factors.sizes, [&](ArrayRef<Scalar> x) {
    Scalar y = scale(x[0], alpha);
    return beta == 0 ? y : y + scale(l.widen(x[1]), beta);
  }));
}

//===----------------------------------------------------------------------===//
// Quantised products
//===----------------------------------------------------------------------===//

/// Makes a zero point of the columns broadcast to `matrices`.
static Tensor getPerColumn(Lowering &l, Value operand, const Tensor &matrices) {
  Tensor tensor = l.get(operand);
  if (!tensor || tensor.rank() <= matrices.rank())
    return tensor;
  return l.fromElements({}, tensor.elementType,
                        l.element(operand, tensor.elementType));
}

static Tensor getPerRow(Lowering &l, Value operand, const Tensor &matrices) {
  Tensor tensor = getPerColumn(l, operand, matrices);
  return tensor.rank() == 1 ? l.reshape(tensor, {tensor.sizes[0], 1}) : tensor;
}

static LogicalResult lowerMatMulInteger(MatMulIntegerOp op, Lowering &l) {
  Factors factors(l, op.getA(), op.getB(), op.getY());
  Tensor lhs = subtractZeroPoint(l, factors.lhs,
                                 getPerRow(l, op.getAZeroPoint(), factors.lhs));
  Tensor rhs = subtractZeroPoint(
      l, factors.rhs, getPerColumn(l, op.getBZeroPoint(), factors.rhs));
  Tensor sums = multiply(l, {lhs}, {rhs}, factors.batch);
  return l.set(op.getY(), l.reshape(sums, factors.sizes));
}

//===----------------------------------------------------------------------===//
// Det
//===----------------------------------------------------------------------===//

/// For each matrix, the row from `step` on whose element in that column is the
/// largest in magnitude.
static Tensor findPivots(Emitter &e, const Tensor &matrices, Scalar step) {
  Scalar count = matrices.sizes[0], size = matrices.sizes[1];
  Tensor candidates = e.slice(matrices, {0, 0, step}, {count, size, 1});
  Access column = {e.reshape(candidates, {count, size}), e.getLoops(2)};
  Access largest = {e.fill(count, matrices.elementType, 0), e.getLoops(1)};
  Access rows = {e.fill(count, e.getI64Type(), step), e.getLoops(1)};
  auto choose = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalar magnitude = x[0].apply<math::AbsFOp>();
    Scalar wins = (at[1] >= step) & (magnitude > x[1]);
    return Scalars{select(wins, magnitude, x[1]),
                   select(wins, e.convert(at[1], e.getI64Type()), x[2])};
  };
  return e.generic({count, size}, column, {largest, rows}, choose).back();
}

/// One step of Gaussian elimination, on the matrices and the products of their
/// pivots so far. No later step reads the rows up to this one.
static State eliminate(Emitter &e, Scalar step, const State &state) {
  const Tensor &matrices = state.tensors[0], &products = state.tensors[1];
  Tensor pivots = findPivots(e, matrices, step);
  Tensor reduced = e.generate(matrices.sizes, [&](ArrayRef<Scalar> at) {
    auto get = [&](Scalar row, Scalar column) {
      return e.extract(matrices, {at[0], row, column});
    };
    Scalar pivotRow = e.toIndex(e.extract(pivots, at[0]));
    Scalar row = select(at[1] == pivotRow, step, at[1]);
    Scalar pivot = get(pivotRow, step);
    Scalar ratio = get(row, step) / select(pivot == 0, 1, pivot);
    return get(row, at[2]) - ratio * get(pivotRow, at[2]);
  });
  auto accumulate = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalar pivotRow = e.toIndex(x[1]);
    Scalar pivot = e.extract(matrices, {at[0], pivotRow, step});
    return x[0] * select(pivotRow == step, pivot, -pivot);
  };
  return {{}, {reduced, e.map({products, pivots}, products.sizes, accumulate)}};
}

static LogicalResult lowerDet(DetOp op, Lowering &l) {
  Tensor x = l.get(op.getX());
  Type type = getComputeType(x.elementType);
  Scalars batch(ArrayRef(x.sizes).drop_back(2));
  Scalar count = product(batch), size = x.sizes.back();
  x = requireSizes(l, x, joinSizes(batch, {size, size}), "X");
  State state = {{},
                 {l.convert(l.reshape(x, {count, size, size}), type),
                  l.fill(count, type, 1)}};
  state = l.forLoop(0, size, state, [&](Scalar step, const State &current) {
    return eliminate(l, step, current);
  });
  return l.set(op.getY(), l.reshape(state.tensors[1], batch));
}

namespace mlir::onnx_ir::to_linalg {
void populateLinearRules(Rules &rules) {
  rules.add(lowerDet);
  rules.add(lowerGemm);
  rules.add(lowerMatMul);
  rules.add(lowerMatMulInteger);
}
} // namespace mlir::onnx_ir::to_linalg
