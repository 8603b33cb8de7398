//===- Learner.cpp - Brings a relation into solved form -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dims/FactBase.h"

#include "llvm/ADT/STLExtras.h"

namespace mlir::onnx_ir::detail {

/// Adds one relation, and what follows from it, to a fact base. To forget a
/// fact is always sound, so one that grows past a limit is dropped.
class Learner {
public:
  explicit Learner(FactBase &base) : base(base) {}

  llvm::LogicalResult run(const DimRelation &relation);

private:
  using Fact = FactBase::Fact;

  llvm::LogicalResult learn(const DimRelation &relation);
  llvm::LogicalResult learnNonNegative(const Polynomial &value);
  llvm::LogicalResult learnZero(const Polynomial &value);

  bool solveForSymbol(const Polynomial &zero);
  bool solveCongruence(const Polynomial &zero);
  void solveForTerm(const Polynomial &zero);
  void rewriteAtom(const Atom *atom, const Polynomial &value);
  void deduceFromValue(const Atom *atom, const Polynomial &value);

  void addInequality(const Polynomial &value) {
    base.add({nullptr, 0, intern(value)});
  }
  void enqueue(DimRelation::Kind kind, const Polynomial &value) {
    pending.push_back({0, kind, intern(value)});
  }

  FactBase &base;
  Budget budget;
  llvm::SmallVector<DimRelation, 4> pending;
  llvm::SmallVector<unsigned> retired;
};

using Kind = DimRelation::Kind;

/// Notes what it takes for `atom` to equal `value`.
void Learner::deduceFromValue(const Atom *atom, const Polynomial &value) {
  for (const Polynomial &inequality : Prover().getDefiningInequalities(atom)) {
    auto [cofactor, rest] = inequality.split(atom);
    enqueue(Kind::LessOrEqual, cofactor * value + rest);
  }

  if (atom->kind == AtomKind::Broadcast && intern(value) == 1)
    for (Dim operand : atom->operands)
      pending.push_back({operand, Kind::Equal, 1});

  if (atom->kind == AtomKind::Min || atom->kind == AtomKind::Broadcast) {
    Prover prover(&base, &budget);
    llvm::SmallVector<Dim> candidates(atom->operands.begin(),
                                      atom->operands.end());
    llvm::erase_if(candidates, [&](Dim operand) {
      return prover.isNonZero(Polynomial(operand) - value);
    });
    if (candidates.size() == 1)
      enqueue(Kind::Equal, Polynomial(candidates.front()) - value);
  }
}

void Learner::rewriteAtom(const Atom *atom, const Polynomial &value) {
  Dim replacement = intern(value);
  if (replacement.isUnknown())
    return;
  deduceFromValue(atom, value);

  // No fact may go on mentioning the atom. A symbol stays solved, and any other
  // fact is learned anew.
  llvm::SmallVector<Fact, 2> solved;
  const FactBase::Positions *mentions = base.mentions.find(atom);
  for (unsigned i = 0; mentions && i < mentions->size(); ++i) {
    unsigned position = (*mentions)[i];
    Fact &fact = base.facts.edit(position);
    if (fact.isRetired)
      continue;
    if (fact.pattern.isSymbol())
      solved.push_back(fact);
    else
      pending.push_back({fact.pattern,
                         fact.key ? Kind::Equal : Kind::LessOrEqual,
                         fact.value});
    fact.isRetired = true;
    retired.push_back(position);
  }
  base.add({atom, intern(atom), replacement});
  for (const Fact &fact : solved) {
    Budget own;
    base.add({fact.key, fact.pattern, base.resolve(fact.value, own)});
  }
}

bool Learner::solveForSymbol(const Polynomial &zero) {
  const Term *best = nullptr;
  for (const Term &term : zero.getTerms()) {
    const Atom *atom = term.getLinearAtom();
    if (!atom || !atom->isLeaf() || abs(term.coefficient) != 1 ||
        (zero - Polynomial(term)).mentions(atom))
      continue;
    if (!best || base.getRank(atom) >= base.getRank(best->getLinearAtom()))
      best = &term;
  }
  if (best)
    rewriteAtom(best->getLinearAtom(),
                (Polynomial(*best) - zero) * best->coefficient);
  return best != nullptr;
}

/// Solves `m * x + k * (y // c) + r == 0`, which fixes `x` modulo `k`.
bool Learner::solveCongruence(const Polynomial &zero) {
  Integer constant = zero.getConstantTerm();
  llvm::ArrayRef<Term> terms = zero.getTerms().drop_back(constant != 0 ? 1 : 0);
  if (terms.size() != 2)
    return false;
  const Atom *leaf = terms[0].getLinearAtom();
  const Atom *division = terms[1].getLinearAtom();
  Integer modulus = abs(terms[1].coefficient);
  if (!leaf || !leaf->isLeaf() || !division ||
      !division->isDivisionByConstant() || modulus == 1 ||
      (constant != 0 && abs(terms[0].coefficient) != 1))
    return false;

  Integer residue = mod(-constant * terms[0].coefficient, modulus);
  llvm::SmallVector<Dim> operands = {intern(leaf), 1, 0};
  if (leaf->kind == AtomKind::Quotient)
    operands.assign(leaf->operands);
  Dim step = operands[1];
  Dim quotient =
      internAtom(AtomKind::Quotient, {operands[0], step * intern(modulus),
                                      operands[2] + step * intern(residue)});
  if (quotient.isUnknown())
    return false;
  rewriteAtom(leaf, Polynomial(quotient) * modulus + residue);
  enqueue(Kind::Equal, zero);
  return true;
}

/// Rewrites the term with the outermost and latest atom that no other has.
void Learner::solveForTerm(const Polynomial &zero) {
  auto getPriority = [&](const Atom *atom) {
    return std::pair(atom->depth, base.getRank(atom));
  };
  const Term *best = nullptr;
  const Atom *key = nullptr;
  for (const Term &term : zero.getTerms()) {
    for (const Atom *factor : term.factors) {
      if ((key && getPriority(factor) < getPriority(key)) ||
          (zero - Polynomial(term)).mentions(factor))
        continue;
      best = &term;
      key = factor;
    }
  }

  if (best) {
    int sign = best->coefficient < 0 ? -1 : 1;
    Polynomial pattern = Polynomial(*best) * sign;
    Polynomial value = pattern - zero * sign;
    if (pattern.getAtom())
      return rewriteAtom(key, value);
    base.add({key, intern(pattern), intern(value)});
  }
  // The atoms stay in use, so the prover has to know how they relate.
  addInequality(zero);
  addInequality(-zero);
}

llvm::LogicalResult Learner::learnZero(const Polynomial &value) {
  if (value.isZero())
    return llvm::success();
  if (Prover(&base, &budget).isNonZero(value))
    return llvm::failure();
  Polynomial zero = tighten(value);
  if (!solveForSymbol(zero) && !solveCongruence(zero))
    solveForTerm(zero);
  return llvm::success();
}

llvm::LogicalResult Learner::learnNonNegative(const Polynomial &value) {
  Prover prover(&base, &budget);
  if (prover.isNonNegative(value))
    return llvm::success();
  if (prover.isPositive(-value))
    return llvm::failure();
  if (prover.isNonNegative(-value))
    return learnZero(value);

  // A bound on `h // 2` or on `min(h, w)` is also one on `h`.
  for (const Term &term : value.getTerms()) {
    const Atom *atom = term.getLinearAtom();
    if (!atom || atom->isLeaf())
      continue;
    for (const Polynomial &inequality : prover.getDefiningInequalities(atom)) {
      Polynomial weight = inequality.split(atom).first;
      Integer scale = weight.getConstantTerm();
      if (weight.isConstant() && scale * term.coefficient < 0 &&
          !isAffineInOneAtom(inequality))
        enqueue(Kind::LessOrEqual,
                value * abs(scale) + inequality * abs(term.coefficient));
    }
  }
  addInequality(value);
  return llvm::success();
}

llvm::LogicalResult Learner::learn(const DimRelation &relation) {
  if (relation.lhs.isUnknown() || relation.rhs.isUnknown())
    return llvm::success();
  Polynomial difference = Polynomial(base.resolve(relation.rhs, budget)) -
                          Polynomial(base.resolve(relation.lhs, budget));
  return relation.kind == Kind::Equal ? learnZero(difference)
                                      : learnNonNegative(tighten(difference));
}

llvm::LogicalResult Learner::run(const DimRelation &relation) {
  // Enough to learn each old fact anew, with a few consequences.
  constexpr size_t minSteps = 64, stepsPerFact = 4;
  size_t numOldFacts = base.facts.size();
  auto getLimit = [&] {
    return minSteps + stepsPerFact * std::min(retired.size(), numOldFacts);
  };

  pending.push_back(relation);
  for (size_t i = 0; i < std::min(pending.size(), getLimit()); ++i) {
    if (budget.isSpent())
      break;
    // Learning moves the queue.
    DimRelation next = pending[i];
    if (llvm::succeeded(learn(next)))
      continue;
    for (unsigned position : retired)
      base.facts.edit(position).isRetired = false;
    for (unsigned added = numOldFacts; added < base.facts.size(); ++added)
      base.facts.edit(added).isRetired = true;
    return llvm::failure();
  }
  return llvm::success();
}

llvm::LogicalResult FactBase::assume(const DimRelation &relation) {
  return Learner(*this).run(relation);
}

} // namespace mlir::onnx_ir::detail
