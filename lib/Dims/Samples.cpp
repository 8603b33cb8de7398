//===- Samples.cpp - Values that a formula can take -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dims/Samples.h"

#include "Dims/Prover.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/xxhash.h"

namespace mlir::onnx_ir::detail {

using Value = std::optional<int64_t>;

static Value narrow(const Integer &value) {
  return fitsInt64(value) ? Value(static_cast<int64_t>(value)) : std::nullopt;
}

/// The value of `leaf` at a point: near its least value at the first points,
/// and far from it at the last.
static Value choose(const Atom *leaf, const Range &range, unsigned point) {
  constexpr uint64_t spans[] = {1, 3, 8, 1 << 8, 1 << 16, 1 << 20};
  const Atom *symbol =
      leaf->kind == AtomKind::Quotient ? getAtom(leaf->operands[0]) : leaf;
  uint64_t bits = llvm::xxh3_64bits(symbol->name) >> (8 * point);
  auto distance = static_cast<int64_t>(bits % spans[point]);
  Integer value = range.lower ? *range.lower + distance
                              : Integer(point % 2 == 0 ? distance : -distance);
  return narrow(std::min(value, range.upper.value_or(value)));
}

static Value combine(AtomKind kind, Value lhs, Value rhs) {
  if (!lhs || !rhs)
    return std::nullopt;
  if (kind == AtomKind::Min)
    return std::min(lhs, rhs);
  if (kind == AtomKind::FloorDiv)
    return floorDiv(Dim(*lhs), Dim(*rhs)).getConstant();
  // A prover knows only that a broadcast is one of its operands.
  return lhs == 1 ? rhs : lhs;
}

Samples::Values Samples::evaluateOperation(const Atom *atom) {
  Values values = evaluate(Polynomial(atom->operands.front()));
  for (Dim operand : llvm::drop_begin(atom->operands)) {
    Values others = evaluate(Polynomial(operand));
    for (auto [value, other] : llvm::zip_equal(values, others))
      value = combine(atom->kind, value, other);
  }
  return values;
}

Samples::Values Samples::evaluate(const Atom *atom) {
  if (auto known = atoms.find(atom); known != atoms.end())
    return known->second;
  // Assumptions may link all symbols of a model.
  constexpr unsigned maxDepth = 2;
  if (depth > maxDepth)
    return {};

  llvm::SmallVector<Dim> facts;
  if (assumptions)
    facts = assumptions->getInequalities(atom);
  Values values;
  if (atom->isLeaf()) {
    Range range = applyLimits(atom->range, facts);
    for (auto [point, value] : llvm::enumerate(values))
      value = choose(atom, range, point);
  } else {
    values = evaluateOperation(atom);
  }

  // The early entry ends a cycle through the assumptions.
  atoms[atom] = values;
  ++depth;
  for (Dim fact : facts) {
    Values slacks = evaluate(Polynomial(fact));
    for (auto [value, slack] : llvm::zip_equal(values, slacks))
      if (slack.value_or(-1) < 0)
        value.reset();
  }
  --depth;
  return atoms[atom] = values;
}

Samples::Values Samples::evaluate(const Polynomial &value) {
  Values sums;
  sums.fill(0);
  for (const Term &term : value.getTerms()) {
    Values products;
    products.fill(narrow(term.coefficient));
    for (const Atom *atom : term.factors) {
      Values factors = evaluate(atom);
      for (auto [product, factor] : llvm::zip_equal(products, factors))
        product = product && factor ? llvm::checkedMul(*product, *factor)
                                    : std::nullopt;
    }
    for (auto [sum, product] : llvm::zip_equal(sums, products))
      sum = sum && product ? llvm::checkedAdd(*sum, *product) : std::nullopt;
  }
  return sums;
}

Range Samples::getSpread(const Polynomial &value) {
  Range spread;
  for (Value sample : evaluate(value)) {
    if (!sample)
      continue;
    Integer number(*sample);
    spread.lower = std::min(number, spread.lower.value_or(number));
    spread.upper = std::max(number, spread.upper.value_or(number));
  }
  return spread;
}

} // namespace mlir::onnx_ir::detail
