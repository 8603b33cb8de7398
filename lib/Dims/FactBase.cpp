//===- FactBase.cpp - Applies assumptions to formulas ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dims/FactBase.h"

#include "Dims/NormalForm.h"

#include "llvm/ADT/Sequence.h"

namespace mlir::onnx_ir::detail {

void FactBase::declare(const Atom *symbol) {
  if (!isDeclared(symbol))
    ranks.edit(symbol) = numDeclared++;
}

void FactBase::add(const Fact &fact) {
  if (fact.pattern.isUnknown() || fact.value.isUnknown())
    return;
  unsigned position = facts.size();
  facts.append(fact);
  auto enter = [&](Index &index, const Atom *atom) {
    Positions &positions = index.edit(atom);
    if (positions.size() == 0 || positions[positions.size() - 1] != position)
      positions.append(position);
  };

  for (Dim side : {fact.pattern, fact.value})
    walkAtoms(side, [&](const Atom *atom) { enter(mentions, atom); });
  if (fact.key)
    return enter(getAtom(fact.pattern) ? atomRewrites : productRewrites,
                 fact.key);
  Polynomial value(fact.value);
  for (const Term &term : value.getTerms())
    for (const Atom *factor : term.factors)
      enter(isAffineInOneAtom(value) ? limits : relations, factor);
}

llvm::SmallVector<const FactBase::Fact *>
FactBase::lookup(const Index &index, const Atom *atom) const {
  // A limit keeps the cost of a question apart from the size of the model.
  constexpr size_t maxFacts = 16;
  llvm::SmallVector<const Fact *> found;
  const Positions *positions = index.find(atom);
  if (!positions)
    return found;
  for (unsigned i : llvm::reverse(llvm::seq(positions->size()))) {
    if (const Fact &fact = facts[(*positions)[i]]; !fact.isRetired)
      found.push_back(&fact);
    if (found.size() == maxFacts)
      break;
  }
  return found;
}

llvm::SmallVector<Dim> FactBase::getInequalities(const Atom *atom) const {
  llvm::SmallVector<Dim> inequalities;
  for (const Index *index : {&limits, &relations})
    for (const Fact *fact : lookup(*index, atom))
      inequalities.push_back(fact->value);
  return inequalities;
}

unsigned FactBase::getRank(const Atom *atom) const {
  if (atom->operands.empty()) {
    const unsigned *declared = ranks.find(atom);
    return declared ? *declared : UINT_MAX;
  }
  unsigned rank = 0;
  for (Dim operand : atom->operands)
    walkAtoms(operand, [&](const Atom *nested) {
      if (nested->isLeaf())
        rank = std::max(rank, getRank(nested));
    });
  return rank;
}

/// What `atom` is rewritten to, or else an unknown.
Dim FactBase::getRewrite(const Atom *atom) const {
  llvm::SmallVector<const Fact *> found = lookup(atomRewrites, atom);
  return found.empty() ? Dim() : found.front()->value;
}

Polynomial FactBase::rewriteProduct(const Term &term) const {
  for (const Atom *factor : term.factors)
    for (const Fact *fact : lookup(productRewrites, factor))
      if (std::optional<Term> cofactor =
              divideTerm(term, Polynomial(fact->pattern).getTerms().front()))
        return Polynomial(*cofactor) * Polynomial(fact->value);
  return Polynomial(term);
}

/// Rebuilds a compound atom without the operands that `prover` shows to be
/// idle.
static Dim rebuildWith(Prover &prover, const Atom *atom,
                       llvm::SmallVectorImpl<Dim> &operands) {
  if (atom->kind == AtomKind::FloorDiv) {
    if (!operands[1].isConstant() &&
        isQuotientZero(operands[0], operands[1], prover))
      return 0;
    return rebuild(atom, operands);
  }
  dropRedundant(operands, [&](Dim kept, Dim other) {
    return atom->kind == AtomKind::Min
               ? prover.isAtMost(kept, other)
               : absorbsInBroadcast(kept, other, prover);
  });
  return rebuild(atom, operands);
}

Dim FactBase::resolve(const Atom *atom, Prover &prover,
                      bool shouldRewrite) const {
  // A rewrite's value is free of rewritten atoms, but later bounds may apply.
  auto rewrite = [&](const Atom *candidate) {
    Dim value = shouldRewrite ? getRewrite(candidate) : Dim();
    return resolve(value, prover, /*shouldRewrite=*/false);
  };
  if (Dim value = rewrite(atom); !value.isUnknown())
    return value;
  if (atom->isLeaf())
    return intern(atom);

  llvm::SmallVector<Dim> operands;
  for (Dim operand : atom->operands) {
    operands.push_back(resolve(operand, prover, shouldRewrite));
    if (operands.back().isUnknown())
      return {};
  }
  // The normal form of a changed atom takes proofs of its own.
  constexpr unsigned stepsPerRebuild = 8;
  if (!llvm::ArrayRef(operands).equals(atom->operands)) {
    if (prover.getBudget().isSpent())
      return {};
    prover.getBudget().spend(stepsPerRebuild);
  }
  return mapFactors(rebuildWith(prover, atom, operands), [&](const Atom *made) {
    Dim value = rewrite(made);
    if (value.isUnknown() && !made->isLeaf())
      value = prover.getSingleValue(Polynomial(made));
    return value.isUnknown() ? intern(made) : value;
  });
}

Dim FactBase::resolve(Dim dim, Prover &prover, bool shouldRewrite) const {
  dim = mapFactors(dim, [&](const Atom *atom) {
    return resolve(atom, prover, shouldRewrite);
  });
  if (!DimStorage::get(dim) || productRewrites.empty())
    return dim;
  Polynomial rewritten;
  for (const Term &term : DimStorage::get(dim)->polynomial.getTerms())
    rewritten = rewritten + rewriteProduct(term);
  return intern(rewritten);
}

Dim FactBase::resolve(Dim dim, Budget &budget) const {
  Prover prover(this, &budget);
  Dim resolved = resolve(dim, prover, /*shouldRewrite=*/true);
  return resolved.isUnknown() ? dim : resolved;
}

static bool hasQuotient(const Polynomial &polynomial) {
  bool found = false;
  walkAtoms(polynomial, [&](const Atom *atom) {
    found |= atom->kind == AtomKind::Quotient;
  });
  return found;
}

/// Presents `atom` times as much of `coefficient` as makes it simpler, and
/// leaves the rest in `coefficient`.
static Dim presentFactor(const Atom *atom, Integer &coefficient) {
  if (!hasQuotient(Polynomial(atom)))
    return intern(atom);
  if (atom->kind == AtomKind::Quotient) {
    // For `h == 32 * q`, `8 * q` is `h // 4`.
    Integer step = Polynomial(atom->operands[1]).getConstantTerm();
    Integer common = gcd(abs(coefficient), step);
    coefficient /= common;
    Dim divisor = intern(step / common);
    return floorDiv(atom->operands[0], divisor) -
           floorDiv(atom->operands[2], divisor);
  }
  // A minimum takes back the integer factor that its normal form gave up.
  Integer scale = atom->kind == AtomKind::Min ? abs(coefficient) : Integer(1);
  coefficient /= scale;
  return mapOperands(atom, [&](Dim operand) {
    return FactBase::present(operand * intern(scale));
  });
}

Dim FactBase::present(Dim dim) {
  const DimStorage *storage = DimStorage::get(dim);
  if (!storage || !hasQuotient(storage->polynomial))
    return dim;
  Dim total = 0;
  for (const Term &term : storage->polynomial.getTerms()) {
    Integer coefficient = term.coefficient;
    Dim factors = 1;
    for (const Atom *factor : term.factors)
      factors = factors * presentFactor(factor, coefficient);
    total = total + factors * intern(coefficient);
  }
  return total;
}

} // namespace mlir::onnx_ir::detail
