//===- Gelu.cpp - Recomposes Gelu -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Hints.h"
#include "Transforms/Recompose/FormulaReader.h"
#include "Transforms/Recompose/Recompose.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Math.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The coefficients of 1, x, x^2 and x^3.
using Cubic = std::array<double, 4>;

/// Adds `weight * x^degree * value` to `cubic`, if that is a cubic in `x`.
static bool addTerms(FormulaReader &read, Value value, Value x, double weight,
                     size_t degree, Cubic &cubic, int depth = 0) {
  ScaledProduct term = read.product(value);
  weight *= term.coefficient;
  degree += llvm::count(term.factors, x);
  llvm::erase(term.factors, x);
  if (term.hasFactors(0) && degree < cubic.size()) {
    cubic[degree] += weight;
    return true;
  }
  // One sum is all that the formula has.
  auto sum = term.hasFactors(1) && depth == 0
                 ? read.inner<AddOp>(term.factors.front())
                 : AddOp();
  return sum && llvm::all_of(sum->getOperands(), [&](Value operand) {
           return addTerms(read, operand, x, weight, degree, cubic, depth + 1);
         });
}

static bool isCubic(FormulaReader &read, Value value, Value x,
                    const Cubic &expected) {
  Cubic found = {};
  return addTerms(read, value, x, 1, 0, found) &&
         llvm::equal(found, expected, [&](double actual, double exact) {
           return read.isNear(actual, exact);
         });
}

/// Which Gelu `weight * x * gate` is, if any.
static std::optional<GeluApproximation>
readGate(FormulaReader &read, double weight, Value x, Value gate) {
  auto sum = read.plusNumber(gate);
  if (!sum || !read.isNear(weight * sum->second, 0.5))
    return std::nullopt;
  ScaledProduct curve = read.product(sum->first);
  if (!curve.hasFactors(1) || !read.isNear(weight * curve.coefficient, 0.5))
    return std::nullopt;

  using namespace llvm::numbers;
  auto erf = read.inner<ErfOp>(curve.factors.front());
  if (erf && isCubic(read, erf->getOperand(0), x, {0, inv_sqrt2, 0, 0}))
    return GeluApproximation::None;
  constexpr double kSlope = sqrt2 * inv_sqrtpi;
  auto tanh = read.inner<TanhOp>(curve.factors.front());
  if (tanh &&
      isCubic(read, tanh->getOperand(0), x, {0, kSlope, 0, kSlope * 0.044715}))
    return GeluApproximation::Tanh;
  return std::nullopt;
}

/// x / 2 * (1 + erf(x / sqrt(2))), or
/// x / 2 * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x^3))).
static LogicalResult recomposeGelu(Operation *op, Replacement &r) {
  FormulaReader read(r.in, op);
  if (!read.hasFusableType())
    return r.refuse("it computes in neither float32 nor a 16-bit float");
  ScaledProduct y = read.product(op->getResult(0));
  if (!y.hasFactors(2))
    return r.refuse("it is no product of two tensors");
  for (unsigned side : {0, 1}) {
    Value x = y.factors[side];
    std::optional<GeluApproximation> form =
        readGate(read, y.coefficient, x, y.factors[1 - side]);
    if (!form || !read.keepsRankOf(x))
      continue;
    Value gelu = r.op<GeluOp>(x, {{"approximate", *form}});
    hintIf(read.isNarrow(), gelu, attr::kNarrow);
    return r.replaceWith(gelu);
  }
  return r.refuse("neither factor is the gate of a Gelu on the other");
}

void onnx_ir::populateGeluRecompositions(RewritePatternSet &patterns) {
  addPattern<DivOp, MulOp>(patterns, "recompose-gelu", recomposeGelu);
}
