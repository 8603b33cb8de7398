//===- Sampler.cpp - Sizes at a few points --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Memory/Sampler.h"

#include "Dims/Storage.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::detail;

Sample Sampler::choose(Dim symbol) {
  // A row for each of four symbols. Further symbols take the rows again.
  static constexpr double kValues[][Sample::kNumPoints] = {
      {256, 1, 8, 40, 0, 12, 12, 12, 1, 1, 1, 2, 4, 32, 1, 2},
      {256, 1, 8, 40, 12, 0, 12, 12, 1024, 1, 128, 24, 3, 4, 16, 64},
      {256, 1, 8, 40, 12, 12, 0, 12, 1024, 512, 2, 64, 24, 2, 16, 8},
      {256, 1, 8, 40, 12, 12, 12, 0, 64, 64, 512, 4, 64, 16, 2, 1}};
  const double *row = kValues[numSymbols++ % std::size(kValues)];
  DimBounds bounds = facts.getBounds(symbol);
  auto lower = static_cast<double>(bounds.lower.value_or(0));
  auto upper = static_cast<double>(bounds.upper.value_or(INT64_MAX));
  Sample sample;
  for (unsigned point = 0; point < Sample::kNumPoints; ++point)
    sample[point] = std::min(std::max(row[point], lower), upper);
  return sample;
}

static double applyAtom(AtomKind kind, double lhs, double rhs) {
  if (kind == AtomKind::FloorDiv)
    return rhs == 0 ? 0 : std::floor(lhs / rhs);
  if (kind == AtomKind::Min)
    return std::min(lhs, rhs);
  return lhs == 1 ? rhs : lhs;
}

Sample Sampler::evaluate(const Atom *atom) {
  if (auto known = atoms.find(atom); known != atoms.end())
    return known->second;
  if (atom->isLeaf())
    return atoms[atom] = choose(intern(atom));
  Sample sample = evaluate(atom->operands.front());
  for (Dim operand : llvm::drop_begin(atom->operands))
    sample = sample.combine(evaluate(operand), [&](double lhs, double rhs) {
      return applyAtom(atom->kind, lhs, rhs);
    });
  return atoms[atom] = sample;
}

Sample Sampler::evaluate(Dim dim) {
  const DimStorage *formula = DimStorage::get(dim);
  if (!formula)
    return static_cast<double>(dim.getConstant().value_or(0));
  if (auto known = formulas.find(dim); known != formulas.end())
    return known->second;
  // A high power would reach infinity, and a difference of those is no number.
  auto multiply = [](double lhs, double rhs) {
    constexpr double kLimit = 1e100;
    return std::clamp(lhs * rhs, -kLimit, kLimit);
  };
  Sample total;
  for (const Term &term : formula->polynomial.getTerms()) {
    Sample product(static_cast<double>(static_cast<int64_t>(term.coefficient)));
    for (const Atom *factor : term.factors)
      product = product.combine(evaluate(factor), multiply);
    total = total + product;
  }
  return formulas[dim] = total;
}
