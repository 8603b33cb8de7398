//===- Linear.cpp - Products of matrices ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Linear.h"

#include "Conversion/ToLinalg/Products.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"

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

static bool swapsLastTwoAxes(TransposeOp op, int64_t rank) {
  auto order = llvm::to_vector(llvm::seq(rank));
  std::swap(order[rank - 2], order[rank - 1]);
  return op.getPerm() == ArrayRef(order);
}

/// The Transpose of matrices becomes an indexing map of the product.
static Matrices skipTranspose(Lowering &l, Value operand, const Tensor &given) {
  auto op = operand.getDefiningOp<TransposeOp>();
  if (!op || !swapsLastTwoAxes(op, given.rank()) || l.getConstant(operand))
    return {given};
  return {l.getUnrounded(op.getData()), /*isTransposed=*/true};
}

static LogicalResult lowerMatMul(MatMulOp op, Lowering &l) {
  Factors factors(l, op.getA(), op.getB(), op.getY());
  Tensor sums =
      multiply(l, skipTranspose(l, op.getA(), factors.lhs),
               skipTranspose(l, op.getB(), factors.rhs), factors.batch);
  return l.set(op.getY(), l.reshape(sums, factors.sizes));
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

namespace mlir::onnx_ir::to_linalg {
void populateLinearRules(Rules &rules) {
  rules.add(lowerMatMul);
  rules.add(lowerMatMulInteger);
}
} // namespace mlir::onnx_ir::to_linalg
