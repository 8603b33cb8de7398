//===- Prover.cpp - Bounds of polynomials ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dims/Prover.h"

#include "Dims/Polyline.h"

#include "llvm/ADT/STLExtras.h"

namespace mlir::onnx_ir::detail {

//===----------------------------------------------------------------------===//
// Intervals
//===----------------------------------------------------------------------===//

static Bound negate(const Bound &bound) {
  return bound ? Bound(-*bound) : std::nullopt;
}

static Range negate(const Range &range) {
  return {negate(range.upper), negate(range.lower)};
}

static bool reaches(const Bound &lower, const Bound &goal) {
  return lower && goal && *lower >= *goal;
}

static bool isNeverNegative(const Range &range) {
  return reaches(range.lower, Integer(0));
}

// An absent optional is less than any other, as an absent lower bound is.
static Range intersect(const Range &lhs, const Range &rhs) {
  return {std::max(lhs.lower, rhs.lower),
          negate(std::max(negate(lhs.upper), negate(rhs.upper)))};
}

static Range unite(const Range &lhs, const Range &rhs) {
  return {std::min(lhs.lower, rhs.lower),
          negate(std::min(negate(lhs.upper), negate(rhs.upper)))};
}

/// The least product of a value in `lhs` and one in `rhs`.
static Bound getLeastProduct(const Range &lhs, const Range &rhs) {
  auto fallsWithoutEnd = [](const Range &open, const Range &other) {
    return (!open.upper && !isNeverNegative(other)) ||
           (!open.lower && !isNeverNegative(negate(other)));
  };
  if (fallsWithoutEnd(lhs, rhs) || fallsWithoutEnd(rhs, lhs))
    return std::nullopt;
  Bound least;
  for (const Bound &left : {lhs.lower, lhs.upper})
    for (const Bound &right : {rhs.lower, rhs.upper})
      if (left && right && (!least || *left * *right < *least))
        least = *left * *right;
  return least;
}

static Range multiply(const Range &lhs, const Range &rhs) {
  return {getLeastProduct(lhs, rhs), negate(getLeastProduct(negate(lhs), rhs))};
}

static Range divide(const Range &dividend, const Range &divisor) {
  if (!isNeverNegative(divisor) || isNeverNegative(negate(divisor)))
    return {};
  Integer least = std::max(*divisor.lower, Integer(1));
  auto towardsZero = [&](const Integer &value) {
    return divisor.upper ? floorDiv(value, *divisor.upper)
                         : Integer(value < 0 ? -1 : 0);
  };
  Range quotient;
  if (const Bound &lower = dividend.lower)
    quotient.lower = *lower < 0 ? floorDiv(*lower, least) : towardsZero(*lower);
  if (const Bound &upper = dividend.upper)
    quotient.upper = *upper < 0 ? towardsZero(*upper) : floorDiv(*upper, least);
  return quotient;
}

bool isAffineInOneAtom(const Polynomial &value) {
  llvm::ArrayRef<Term> terms = value.getTerms();
  return !terms.empty() && terms[0].getLinearAtom() &&
         (terms.size() == 1 || terms[1].factors.empty());
}

Polynomial tighten(const Polynomial &value) {
  Integer content = value.getContent();
  return content > 1 ? value.scaleDown(content) : value;
}

Range applyLimits(Range range, llvm::ArrayRef<Dim> inequalities) {
  for (Dim fact : inequalities) {
    Polynomial limit(fact);
    if (!isAffineInOneAtom(limit))
      continue;
    Integer constant = tighten(limit).getConstantTerm();
    range = intersect(range, limit.isLeadingNegative()
                                 ? Range{std::nullopt, constant}
                                 : Range{-constant, std::nullopt});
  }
  return range;
}

Range Prover::deriveRange(const Atom &atom) {
  if (atom.kind == AtomKind::Symbol)
    return {Integer(0), std::nullopt};
  if (atom.kind == AtomKind::SignedSymbol)
    return {};
  Range range = findRange(Polynomial(atom.operands[0]));
  if (atom.kind == AtomKind::FloorDiv || atom.kind == AtomKind::Quotient)
    return divide(range, findRange(Polynomial(atom.operands[1])));
  for (Dim operand : llvm::drop_begin(atom.operands)) {
    Range other = findRange(Polynomial(operand));
    Bound leastUpper = intersect(range, other).upper;
    range = unite(range, other);
    if (atom.kind == AtomKind::Min)
      range.upper = leastUpper;
  }
  return range;
}

Range Prover::getAtomRange(const Atom *atom) {
  if (!assumptions)
    return atom->range;
  // The early entry ends a cycle through the assumptions.
  auto [entry, isNew] = atomRanges.try_emplace(atom, atom->range);
  if (!isNew)
    return entry->second;

  Range range = atom->range;
  if (!atom->isLeaf()) {
    // The question keeps most of its steps.
    unsigned kept = stepsLeft - std::min(stepsLeft, stepsPerAtom);
    stepsLeft -= kept;
    range = intersect(range, deriveRange(*atom));
    stepsLeft += kept;
  }
  range = applyLimits(range, assumptions->getInequalities(atom));
  return atomRanges[atom] = range;
}

Bound Prover::getIntervalBound(const Polynomial &value) {
  Integer sum(0);
  for (const Term &term : value.getTerms()) {
    Range range{term.coefficient, term.coefficient};
    for (const Atom *factor : term.factors)
      range = multiply(range, getAtomRange(factor));
    if (!range.lower)
      return std::nullopt;
    sum += *range.lower;
  }
  return sum;
}

//===----------------------------------------------------------------------===//
// Elimination
//===----------------------------------------------------------------------===//

llvm::SmallVector<Polynomial, 4>
Prover::getDefiningInequalities(const Atom *atom) {
  llvm::SmallVector<Polynomial, 4> inequalities;
  Polynomial self(atom);
  if (atom->kind == AtomKind::Min)
    for (Dim operand : atom->operands)
      inequalities.push_back(Polynomial(operand) - self);

  if (atom->kind == AtomKind::FloorDiv) {
    Polynomial dividend(atom->operands[0]), divisor(atom->operands[1]);
    if (showNonNegative(divisor)) {
      Polynomial remainder = dividend - divisor * self;
      inequalities.push_back(remainder);
      inequalities.push_back(divisor - 1 - remainder);
      if (!divisor.isConstant() && showNonNegative(dividend))
        inequalities.push_back(dividend - self);
    }
  }

  Range range = getAtomRange(atom);
  if (range.lower)
    inequalities.push_back(self - *range.lower);
  if (range.upper)
    inequalities.push_back(*range.upper - self);
  return inequalities;
}

llvm::SmallVector<Dim> Prover::getUnusedRelations(const Atom *atom) {
  if (!assumptions)
    return {};
  llvm::SmallVector<Dim> relations = assumptions->getInequalities(atom);
  llvm::erase_if(relations, [&](Dim fact) {
    return llvm::is_contained(used, fact) ||
           isAffineInOneAtom(Polynomial(fact));
  });
  return relations;
}

const Atom *Prover::chooseAtom(const Polynomial &value) {
  llvm::SmallVector<const Atom *> nested;
  for (const Term &term : value.getTerms())
    for (const Atom *factor : term.factors)
      if (!factor->isLeaf())
        for (Dim operand : factor->operands)
          walkAtoms(operand, [&](const Atom *atom) { nested.push_back(atom); });

  const Atom *best = nullptr;
  std::pair<bool, unsigned> bestPriority;
  for (const Term &term : value.getTerms()) {
    for (const Atom *factor : term.factors) {
      if (llvm::is_contained(nested, factor))
        continue;
      // An interval says all that there is to say of a lone symbol.
      if (factor->isLeaf() && term.getLinearAtom() &&
          getUnusedRelations(factor).empty())
        continue;
      // Cases come first, so that each may pick its own inequalities.
      bool needsCases = factor->kind == AtomKind::Broadcast ||
                        (factor->kind == AtomKind::Min && term.coefficient > 0);
      std::pair priority(needsCases, factor->depth);
      if (!best || priority > bestPriority) {
        best = factor;
        bestPriority = priority;
      }
    }
  }
  return best;
}

/// Bounds `value` for an atom that always equals one of its operands.
Bound Prover::splitIntoCases(const Polynomial &value, const Atom *atom,
                             const Bound &goal) {
  auto [cofactor, rest] = value.split(atom);
  Bound least;
  for (Dim operand : atom->operands) {
    Bound bound = findLowerBound(cofactor * Polynomial(operand) + rest, goal);
    if (!bound)
      return std::nullopt;
    least = least ? std::min(least, bound) : bound;
  }
  return least;
}

/// Bounds `value` by taking away the multiple of `inequality` that cancels
/// `atom`. `sign` is that of the atom's cofactor in `value`, or 0 if unknown.
Bound Prover::cancel(const Polynomial &value, const Atom *atom, int sign,
                     const Polynomial &inequality, const Bound &goal) {
  Polynomial cofactor = value.split(atom).first;
  Polynomial weight = inequality.split(atom).first;
  if (!weight.isConstant()) {
    std::optional<Polynomial> multiple = cofactor.divideExactly(weight);
    if (!multiple || !showNonNegative(*multiple))
      return std::nullopt;
    return findLowerBound(value - *multiple * inequality, goal);
  }

  Integer scale = weight.getConstantTerm() * sign;
  if (scale <= 0)
    return std::nullopt;
  // The value is an integer, so its bound rounds up.
  Bound scaled =
      findLowerBound(value * scale - cofactor * sign * inequality,
                     goal ? Bound((*goal - 1) * scale + 1) : std::nullopt);
  return scaled ? Bound(ceilDiv(*scaled, scale)) : std::nullopt;
}

Bound Prover::eliminate(const Polynomial &value, const Atom *atom, Bound best,
                        const Bound &goal) {
  auto improve = [&](const Bound &bound) {
    best = std::max(best, bound);
    return reaches(best, goal);
  };

  Polynomial cofactor = value.split(atom).first;
  int sign = 0;
  if (showNonNegative(cofactor))
    sign = 1;
  else if (showNonNegative(-cofactor))
    sign = -1;

  if (atom->kind == AtomKind::Broadcast ||
      (atom->kind == AtomKind::Min && sign >= 0))
    if (improve(splitIntoCases(value, atom, goal)))
      return best;
  for (Dim relation : getUnusedRelations(atom)) {
    used.push_back(relation);
    Bound bound = cancel(value, atom, sign, Polynomial(relation), goal);
    used.pop_back();
    if (improve(bound))
      return best;
  }
  for (const Polynomial &inequality : getDefiningInequalities(atom))
    if (improve(cancel(value, atom, sign, inequality, goal)))
      break;
  return best;
}

Bound Prover::findLowerBound(const Polynomial &value, const Bound &goal) {
  if (value.getSize() > 2 * maxFormulaSize)
    return std::nullopt;
  Bound best = getIntervalBound(value);
  if (reaches(best, goal) || stepsLeft == 0 || getBudget().isSpent())
    return best;
  // No bound lies above a value that occurs.
  Bound ceiling = samples.getSpread(value).lower;
  if (reaches(best, ceiling) || (ceiling && goal && *ceiling < *goal))
    return best;
  const Atom *atom = chooseAtom(value);
  if (!atom)
    return best;
  --stepsLeft;
  getBudget().spend(1);

  if (atom->kind == AtomKind::Min) {
    if (std::optional<Polyline> line = Polyline::get(value)) {
      const Atom *variable = line->getVariable();
      best = std::max(best, line->getLeast(getAtomRange(variable)));
      if (reaches(best, goal) || reaches(best, ceiling) ||
          (!assumptions && variable->isLeaf()))
        return best;
    }
  }

  // Rounding is lost under a factor, as in `a * (h - (h + 1) // 2)`.
  Polynomial common(value.getCommonFactor());
  if (value.getNumTerms() > 1 && !common.isConstant() &&
      reaches(getIntervalBound(common), Integer(0))) {
    std::optional<Polynomial> rest = value.divideExactly(common);
    if (rest && showNonNegative(*rest))
      best = std::max(best, Bound(Integer(0)));
  }
  return reaches(best, goal) ? best : eliminate(value, atom, best, goal);
}

Range Prover::findRange(const Polynomial &value) {
  Bound lower = findLowerBound(value, std::nullopt);
  return {lower, negate(findLowerBound(-value, std::nullopt))};
}

bool Prover::showNonNegative(const Polynomial &value) {
  Bound zero = Integer(0);
  return reaches(findLowerBound(tighten(value), zero), zero);
}

//===----------------------------------------------------------------------===//
// Questions
//===----------------------------------------------------------------------===//

Range Prover::getRange(const Polynomial &value) {
  stepsLeft = 2 * stepsPerQuestion;
  return findRange(value);
}

Dim Prover::getSingleValue(const Polynomial &value) {
  Range spread = samples.getSpread(value);
  if (spread.lower != spread.upper)
    return {};
  stepsLeft = 2 * stepsPerAtom;
  return findRange(value).getSingleValue();
}

/// Whether the constant in `value` is so large that the other terms, whose sum
/// fits in 64 bits, cannot outweigh it.
static bool hasOverwhelmingConstant(const Polynomial &value) {
  Integer constant = value.getConstantTerm();
  if (constant < INT64_MAX)
    return false;
  llvm::ArrayRef<Term> others = value.getTerms().drop_back();
  auto isNegative = [](const Term &term) { return term.coefficient < 0; };
  return llvm::all_of(others, isNegative) ||
         (constant > INT64_MAX && llvm::none_of(others, isNegative));
}

bool Prover::isNonNegative(const Polynomial &value) {
  stepsLeft = stepsPerQuestion;
  return hasOverwhelmingConstant(value) || showNonNegative(value);
}

bool Prover::isNonZero(const Polynomial &value) {
  if (value.isConstant())
    return !value.isZero();
  return value.getConstantTerm() % value.getContent() != 0 ||
         isPositive(value) || isPositive(-value);
}

bool Prover::isAtMost(Dim lhs, Dim rhs) {
  Polynomial difference = Polynomial(rhs) - Polynomial(lhs);
  if (isNonNegative(difference))
    return true;
  // Where the opposite is certain, as for `n + INT64_MAX`, it is the answer.
  return (lhs == INT64_MIN || rhs == INT64_MAX) && !isNonNegative(-difference);
}

} // namespace mlir::onnx_ir::detail
