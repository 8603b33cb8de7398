//===- Magnitudes.cpp - How large floats typically are --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Precision/Magnitudes.h"

#include "onnx-ir/Dialect/Ops.h"
#include "onnx-ir/Transforms/Expr.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

static bool isConvolution(Operation *op) {
  return isa<ConvOp, ConvTransposeOp, NhwcConvOp, NhwcConvTransposeOp,
             OrtFusedConvOp>(op);
}

bool onnx_ir::isProduct(Operation *op) {
  return isConvolution(op) ||
         (isa<EinsumOp, GemmOp, MatMulOp, OrtFusedGemmOp, OrtFusedMatMulOp>(
              op) &&
          op->getNumOperands() >= 2);
}

bool onnx_ir::isNormalization(Operation *op) {
  return isa<BatchNormalizationOp, GroupNormalizationOp,
             InstanceNormalizationOp, LayerNormalizationOp, RMSNormalizationOp>(
      op);
}

static bool isFloat(Value value) {
  return isa_and_present<FloatType>(getKnownElementType(value.getType()));
}

/// How many terms each sum of a product has.
static double countTerms(Operation *op) {
  constexpr double kUsual = 64;
  std::optional<Shape> shape =
      getShape(op->getOperand(isConvolution(op) ? 1 : 0).getType());
  if (!shape || shape->empty())
    return kUsual;
  Dim count = isConvolution(op) ? product(ArrayRef(*shape).drop_front())
                                : shape->back();
  return static_cast<double>(count.getConstant().value_or(kUsual));
}

void Magnitudes::measure(Value value, const TensorData &data) {
  // A large weight is never held as doubles all at once.
  constexpr int64_t kPiece = 1 << 16;
  TensorData flat = data.reshape(data.isSplat() ? 1 : data.size());
  double squares = 0, peak = 0;
  for (int64_t start = 0; start < flat.size(); start += kPiece) {
    int64_t length = std::min(kPiece, flat.size() - start);
    for (double element : flat.takeStrided(length, start, 1).getFloats()) {
      // Each float type has these.
      if (!std::isfinite(element))
        continue;
      squares += element * element;
      peak = std::max(peak, std::abs(element));
    }
  }
  typical[value] =
      std::sqrt(squares / std::max(static_cast<double>(flat.size()), 1.0));
  peaks[value] = peak;
}

/// Takes the terms to be independent.
double Magnitudes::estimateSum(ValueRange terms) const {
  double sum = 0;
  for (Value term : llvm::make_filter_range(terms, isFloat))
    sum = std::hypot(sum, getTypical(term));
  return sum;
}

double Magnitudes::estimate(Operation *op) const {
  auto operand = [&](unsigned index) {
    return getTypical(op->getOperand(index));
  };
  // An infinite one stays so, also beside a 0.
  auto multiply = [](double lhs, double rhs) {
    return std::isinf(lhs + rhs) ? kInfinity : lhs * rhs;
  };
  if (isProduct(op))
    return std::hypot(
        multiply(operand(0), operand(1) * std::sqrt(countTerms(op))),
        estimateSum(op->getOperands().drop_front(2)));
  if (isNormalization(op))
    return estimateSum(op->getOperands().drop_front().take_front(2));
  if (isa<AddOp, SubOp, SumOp>(op))
    return estimateSum(op->getOperands());
  if (isa<MulOp>(op))
    return multiply(operand(0), operand(1));
  if (isa<DivOp>(op) && getPeak(op->getOperand(1)) > 0)
    return operand(0) / operand(1);
  // A computed divisor is mostly a norm or a count.
  if (isa<DivOp>(op))
    return std::isinf(operand(0)) ? kInfinity : 1;
  if (isa<ReluOp, LeakyReluOp, GeluOp, SwishOp, HardSwishOp>(op))
    return operand(0) / llvm::numbers::sqrt2;
  if (isa<CosOp, ErfOp, GRUOp, HardSigmoidOp, LSTMOp, SigmoidOp, SinOp,
          SoftmaxOp, TanhOp>(op))
    return 0.5;
  if (auto attention = dyn_cast<AttentionOp>(op))
    return getTypical(attention.getV());
  if (auto cast = dyn_cast<CastOp>(op); cast && !isFloat(cast.getInput())) {
    Type from = getKnownElementType(cast.getInput().getType());
    return from && from.isInteger(1) ? 1 : kInfinity;
  }
  if (isa<CumProdOp, CumSumOp, CustomOp, DequantizeLinearOp, ExpOp,
          OrtDequantizeLinearOp, PowOp, RangeOp, ReciprocalOp, ReduceProdOp,
          ReduceSumSquareOp>(op))
    return kInfinity;

  std::optional<double> greatest;
  for (Value input : llvm::make_filter_range(op->getOperands(), isFloat))
    greatest = std::max(greatest.value_or(0), getTypical(input));
  return greatest.value_or(1);
}

void Magnitudes::visit(Operation *op) {
  for (Value result : llvm::make_filter_range(op->getResults(), isFloat)) {
    const std::optional<TensorData> &data = analysis.lookup(result).constant;
    if (data)
      measure(result, *data);
    else
      typical[result] = estimate(op);
  }
}
