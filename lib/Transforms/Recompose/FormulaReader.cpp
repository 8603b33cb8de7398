//===- FormulaReader.cpp - Reads ops as a formula -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Recompose/FormulaReader.h"

#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Math.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

bool FormulaReader::hasFusableType() const {
  return isa_and_present<Float32Type, Float16Type, BFloat16Type>(
      in.elementType(root->getResult(0)));
}

Operation *FormulaReader::getInnerOp(Value value, unsigned numUses) const {
  Operation *op = value.getDefiningOp();
  bool isInner = op == root || (op && op->getBlock() == root->getBlock() &&
                                value.hasNUses(numUses));
  return isInner ? op : nullptr;
}

std::optional<double> FormulaReader::number(Value value) {
  std::optional<TensorData> data = in.constant(value);
  if (!data || data->size() != 1)
    return std::nullopt;
  highestRank = std::max(highestRank, data->getRank());
  return llvm::expectedToOptional(data->getScalar<double>());
}

bool FormulaReader::isNear(double value, double exact) const {
  // Two roundings, or the six digits to which people copy a constant.
  auto type = cast<FloatType>(in.elementType(root->getResult(0)));
  int precision = static_cast<int>(type.getFPMantissaWidth());
  double tolerance = std::max(std::ldexp(2.0, -precision), 5e-6);
  return std::abs(value - exact) <= tolerance * std::abs(exact);
}

bool FormulaReader::keepsRankOf(Value x) const {
  return highestRank <=
         static_cast<int64_t>(in.shape(x).value_or(Shape()).size());
}

std::optional<std::pair<Value, double>> FormulaReader::plusNumber(Value value) {
  if (auto sum = inner<AddOp>(value))
    for (unsigned side : {1, 0})
      if (std::optional<double> term = number(sum->getOperand(side)))
        return std::pair(sum->getOperand(1 - side), *term);
  return std::nullopt;
}

std::optional<std::pair<Value, double>> FormulaReader::power(Value value) {
  if (auto sqrt = inner<SqrtOp>(value))
    return std::pair(sqrt->getOperand(0), 0.5);
  if (auto pow = inner<PowOp>(value))
    if (std::optional<double> exponent = number(pow->getOperand(1)))
      return std::pair(pow->getOperand(0), *exponent);
  return std::nullopt;
}

void FormulaReader::multiply(ScaledProduct &product, Value value, bool divides,
                             int depth) {
  if (std::optional<double> factor = number(value)) {
    product.coefficient *= divides ? 1 / *factor : *factor;
    return;
  }
  // Reading all of a long chain at each of its ops would take quadratic time.
  constexpr int kMaxDepth = 4;
  Operation *op = depth < kMaxDepth ? getInnerOp(value, 1) : nullptr;
  if (isa_and_present<MulOp, DivOp>(op)) {
    multiply(product, op->getOperand(0), divides, depth + 1);
    multiply(product, op->getOperand(1), divides != isa<DivOp>(op), depth + 1);
    return;
  }
  if (isa_and_present<ReciprocalOp>(op)) {
    multiply(product, op->getOperand(0), !divides, depth + 1);
    return;
  }
  SmallVector<Value, 4> &side = divides ? product.divisors : product.factors;
  auto raised = power(value);
  if (raised && (raised->second == 2 || raised->second == 3))
    side.append(static_cast<size_t>(raised->second), raised->first);
  else
    side.push_back(value);
}

ScaledProduct FormulaReader::product(Value value) {
  ScaledProduct product;
  multiply(product, value, /*divides=*/false, /*depth=*/0);
  return product;
}
