//===- Division.cpp - The normal form of a floor division -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dims/NormalForm.h"

namespace mlir::onnx_ir::detail {

static Dim divide(const Polynomial &dividend, const Polynomial &divisor);

bool isQuotientZero(Dim dividend, Dim divisor, Prover &prover) {
  Polynomial value(dividend);
  return prover.isNonNegative(value) &&
         prover.isPositive(Polynomial(divisor) - value);
}

/// Divides where no term cancels or moves out.
static Dim divideIrreducible(const Polynomial &dividend,
                             const Polynomial &divisor) {
  // (x // a) // b is x // (a * b) for a positive b.
  Prover prover;
  const Atom *inner = dividend.getAtom();
  if (inner && inner->kind == AtomKind::FloorDiv &&
      prover.isNonNegative(divisor)) {
    Dim merged = intern(Polynomial(inner->operands[1]) * divisor);
    if (!merged.isUnknown())
      return divide(Polynomial(inner->operands[0]), Polynomial(merged));
  }

  Dim lhs = intern(dividend), rhs = intern(divisor);
  if (lhs.isUnknown() || rhs.isUnknown())
    return {};
  if (!rhs.isConstant() && isQuotientZero(lhs, rhs, prover))
    return 0;
  return internAtom(AtomKind::FloorDiv, {lhs, rhs});
}

/// The multiples of `divisor` in each term. What is left of a coefficient keeps
/// its sign, and what is left of the constant is not negative.
static Polynomial getWholePart(const Polynomial &dividend,
                               const Integer &divisor) {
  llvm::SmallVector<Term, 4> terms(dividend.getTerms());
  for (Term &term : terms)
    term.coefficient = term.factors.empty()
                           ? floorDiv(term.coefficient, divisor)
                           : term.coefficient / divisor;
  return Polynomial(terms);
}

/// Turns `(x // a + y) // b` into `(x + a * y) // (a * b)`.
static bool mergeInnerDivision(Polynomial &dividend, Integer &divisor) {
  for (const Term &term : dividend.getTerms()) {
    const Atom *atom = term.getLinearAtom();
    if (!atom || !atom->isDivisionByConstant() || abs(term.coefficient) != 1)
      continue;
    Integer innerDivisor = Polynomial(atom->operands[1]).getConstantTerm();
    // A model computes `a * y` at run time, and that must not overflow.
    constexpr int64_t maxFactor = 1 << 24;
    if (!fitsInt64(divisor * innerDivisor) ||
        (innerDivisor > maxFactor &&
         !(dividend - Polynomial(term)).isConstant()))
      continue;
    Polynomial inner(atom->operands[0]);
    if (term.coefficient < 0)
      inner = Polynomial(innerDivisor - 1) - inner;
    dividend = inner + (dividend - Polynomial(term)) * innerDivisor;
    divisor *= innerDivisor;
    return true;
  }
  return false;
}

static Dim divideByConstant(Polynomial dividend, Integer divisor) {
  // The result is `whole + sign * (dividend // divisor)` throughout.
  Polynomial whole;
  int sign = 1;
  do {
    Polynomial part = getWholePart(dividend, divisor);
    whole = whole + part * sign;
    dividend = dividend - part * divisor;
    if (dividend.isConstant())
      return intern(whole);
    if (dividend.isLeadingNegative()) {
      dividend = Polynomial(divisor - 1) - dividend;
      sign = -sign;
    }
    Integer common = gcd(dividend.getContent(), divisor);
    dividend = dividend.scaleDown(common);
    divisor /= common;
  } while (mergeInnerDivision(dividend, divisor));

  Dim rest = divideIrreducible(dividend, divisor);
  return rest.isUnknown() ? rest : intern(whole + Polynomial(rest) * sign);
}

/// Turns `max(x // a, c) // b` into `max(x // (a * b), c // b)`, and the same
/// for `min`. So a length that is trimmed and halved in turn does not nest ever
/// deeper. Gives an unknown for any other dividend.
static Dim divideClamped(const Polynomial &dividend, const Integer &divisor) {
  auto isMinimum = [](const Term &term) {
    const Atom *atom = term.getLinearAtom();
    return atom && atom->kind == AtomKind::Min;
  };
  auto isDivision = [](const Term &term) {
    const Atom *atom = term.getLinearAtom();
    return atom && atom->isDivisionByConstant();
  };
  if (llvm::count_if(dividend.getTerms(), isMinimum) != 1)
    return {};
  const Term &term = *llvm::find_if(dividend.getTerms(), isMinimum);
  llvm::ArrayRef<Dim> operands = term.getLinearAtom()->operands;
  if (operands.size() != 2)
    return {};
  Polynomial rest = dividend - Polynomial(term);
  Polynomial value = rest + Polynomial(operands[0]) * term.coefficient;
  Polynomial limit = rest + Polynomial(operands[1]) * term.coefficient;
  if (value.isConstant())
    std::swap(value, limit);
  if (!limit.isConstant() || llvm::none_of(value.getTerms(), isDivision))
    return {};
  Dim lhs = divide(value, divisor), rhs = divide(limit, divisor);
  return term.coefficient > 0 ? min(lhs, rhs) : max(lhs, rhs);
}

static Dim divide(const Polynomial &dividend, const Polynomial &divisor) {
  if (dividend.isZero())
    return 0;
  if (divisor.isLeadingNegative())
    return divide(-dividend, -divisor);
  if (divisor.isConstant()) {
    Integer constant = divisor.getConstantTerm();
    Dim clamped = divideClamped(dividend, constant);
    return clamped.isUnknown() ? divideByConstant(dividend, constant) : clamped;
  }

  // A factor of the divisor is not 0 wherever the result is claimed.
  Term lhsFactor = dividend.getCommonFactor();
  Term rhsFactor = divisor.getCommonFactor();
  for (const Polynomial &factor :
       {Polynomial(getCommonFactor(lhsFactor, rhsFactor)),
        divisor.divide(Polynomial(rhsFactor)).first,
        dividend.divide(Polynomial(lhsFactor)).first}) {
    if (factor.isConstant() && factor.getConstantTerm() <= 1)
      continue;
    std::optional<Polynomial> lhs = dividend.divideExactly(factor);
    std::optional<Polynomial> rhs = divisor.divideExactly(factor);
    if (lhs && rhs)
      return divide(*lhs, *rhs);
  }

  auto [whole, rest] = dividend.divide(divisor);
  if (rest.getNumTerms() < dividend.getNumTerms())
    return intern(whole) + divide(rest, divisor);
  return divideIrreducible(dividend, divisor);
}

Dim buildFloorDiv(Dim dividend, Dim divisor) {
  if (divisor == 0)
    return {};
  return divide(Polynomial(dividend), Polynomial(divisor));
}

} // namespace mlir::onnx_ir::detail
