//===- Polynomial.cpp - Sums of products of atoms -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dims/Polynomial.h"

#include "Dims/Storage.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>

namespace mlir::onnx_ir::detail {

bool fitsInt64(const Integer &value) {
  return value >= INT64_MIN && value <= INT64_MAX;
}

template <typename T>
static int compareValues(const T &lhs, const T &rhs) {
  if (lhs == rhs)
    return 0;
  return lhs < rhs ? -1 : 1;
}

/// Compares formulas in place, since sorting does it often.
static int compareOperands(Dim lhs, Dim rhs) {
  const DimStorage *left = DimStorage::get(lhs), *right = DimStorage::get(rhs);
  return left && right ? compare(left->polynomial, right->polynomial)
                       : compare(Polynomial(lhs), Polynomial(rhs));
}

static int compareAtoms(const Atom *lhs, const Atom *rhs) {
  if (lhs == rhs)
    return 0;
  if (int order = compareValues(lhs->depth, rhs->depth))
    return order;
  if (int order = compareValues(lhs->kind, rhs->kind))
    return order;
  if (int order = lhs->name.compare(rhs->name))
    return order;
  for (auto [left, right] : llvm::zip(lhs->operands, rhs->operands))
    if (!left.isIdenticalTo(right))
      return compareOperands(left, right);
  return compareValues(lhs->operands.size(), rhs->operands.size());
}

static bool isBefore(const Atom *lhs, const Atom *rhs) {
  return compareAtoms(lhs, rhs) < 0;
}

static int compareFactors(const Term &lhs, const Term &rhs) {
  if (int order = compareValues(rhs.factors.size(), lhs.factors.size()))
    return order;
  for (size_t i = 0, e = lhs.factors.size(); i < e; ++i)
    if (int order = compareAtoms(lhs.factors[i], rhs.factors[i]))
      return order;
  return 0;
}

int compare(const Polynomial &lhs, const Polynomial &rhs) {
  for (auto [left, right] : llvm::zip(lhs.getTerms(), rhs.getTerms())) {
    if (int order = compareFactors(left, right))
      return order;
    if (int order = compareValues(left.coefficient, right.coefficient))
      return order;
  }
  return compareValues(rhs.getNumTerms(), lhs.getNumTerms());
}

std::optional<Term> divideTerm(const Term &dividend, const Term &divisor) {
  if (dividend.coefficient % divisor.coefficient != 0)
    return std::nullopt;
  Term quotient{dividend.coefficient / divisor.coefficient, dividend.factors};
  for (const Atom *factor : divisor.factors) {
    auto *found = llvm::find(quotient.factors, factor);
    if (found == quotient.factors.end())
      return std::nullopt;
    quotient.factors.erase(found);
  }
  return quotient;
}

Term getCommonFactor(const Term &lhs, const Term &rhs) {
  Term common{gcd(abs(lhs.coefficient), abs(rhs.coefficient)), {}};
  std::set_intersection(lhs.factors.begin(), lhs.factors.end(),
                        rhs.factors.begin(), rhs.factors.end(),
                        std::back_inserter(common.factors), isBefore);
  return common;
}

Polynomial::Polynomial(const Term &term) {
  if (term.coefficient != 0)
    terms.push_back(term);
}

Polynomial::Polynomial(llvm::MutableArrayRef<Term> unsorted) {
  llvm::sort(unsorted, [](const Term &lhs, const Term &rhs) {
    return compareFactors(lhs, rhs) < 0;
  });
  for (Term &term : unsorted) {
    if (!terms.empty() && terms.back().factors == term.factors)
      terms.back().coefficient += term.coefficient;
    else
      terms.push_back(std::move(term));
    if (terms.back().coefficient == 0)
      terms.pop_back();
  }
}

Polynomial::Polynomial(Dim dim) {
  assert(!dim.isUnknown() && "an unknown has no terms");
  if (const DimStorage *storage = DimStorage::get(dim))
    terms = storage->polynomial.terms;
  else if (int64_t value = dim.getConstant().value_or(0))
    terms.push_back({Integer(value), {}});
}

const Atom *Polynomial::getAtom() const {
  if (terms.size() != 1 || terms.front().coefficient != 1)
    return nullptr;
  return terms.front().getLinearAtom();
}

Integer Polynomial::getCoefficient(llvm::ArrayRef<const Atom *> factors) const {
  for (const Term &term : terms)
    if (factors.equals(term.factors))
      return term.coefficient;
  return Integer(0);
}

Integer Polynomial::getContent() const {
  Integer content(0);
  for (const Term &term : terms)
    if (!term.factors.empty())
      content = gcd(content, abs(term.coefficient));
  return content;
}

Term Polynomial::getCommonFactor() const {
  Term common = isZero() ? Term{Integer(1), {}} : terms.front();
  for (const Term &term : terms)
    common = detail::getCommonFactor(common, term);
  return common;
}

size_t Polynomial::getSize() const {
  size_t size = terms.size();
  for (const Term &term : terms)
    for (const Atom *factor : term.factors)
      size += factor->size;
  return size;
}

bool Polynomial::mentions(const Atom *atom) const {
  bool found = false;
  walkAtoms(*this, [&](const Atom *other) { found |= other == atom; });
  return found;
}

std::pair<Polynomial, Polynomial> Polynomial::split(const Atom *atom) const {
  // Dividing terms by one atom keeps their order.
  Polynomial cofactor, rest;
  for (const Term &term : terms) {
    if (std::optional<Term> quotient = divideTerm(term, {Integer(1), {atom}}))
      cofactor.terms.push_back(*quotient);
    else
      rest.terms.push_back(term);
  }
  return {cofactor, rest};
}

Polynomial Polynomial::scaleDown(const Integer &divisor) const {
  llvm::SmallVector<Term, 4> scaled(getTerms());
  for (Term &term : scaled)
    term.coefficient = floorDiv(term.coefficient, divisor);
  return Polynomial(scaled);
}

std::pair<Polynomial, Polynomial>
Polynomial::divide(const Polynomial &divisor) const {
  Polynomial quotient, rest, pending = *this;
  for (size_t steps = 0; !pending.isZero(); ++steps) {
    if (steps + pending.getNumTerms() > maxFormulaSize)
      return {Polynomial(), *this};
    const Term &leading = pending.terms.front();
    if (std::optional<Term> part = divideTerm(leading, divisor.terms.front())) {
      quotient.terms.push_back(*part);
      pending = pending - Polynomial(*part) * divisor;
    } else {
      rest.terms.push_back(leading);
      pending.terms.erase(pending.terms.begin());
    }
  }
  return {quotient, rest};
}

std::optional<Polynomial>
Polynomial::divideExactly(const Polynomial &divisor) const {
  if (!isZero() && !divideTerm(terms.front(), divisor.terms.front()))
    return std::nullopt;
  auto [quotient, rest] = divide(divisor);
  if (!rest.isZero())
    return std::nullopt;
  return quotient;
}

Polynomial Polynomial::add(const Polynomial &other, int sign) const {
  Polynomial sum;
  const Term *left = terms.begin();
  for (const Term &right : other.terms) {
    while (left != terms.end() && compareFactors(*left, right) < 0)
      sum.terms.push_back(*left++);
    Integer coefficient = right.coefficient * sign;
    if (left != terms.end() && left->factors == right.factors)
      coefficient += left++->coefficient;
    if (coefficient != 0)
      sum.terms.push_back({coefficient, right.factors});
  }
  sum.terms.append(left, terms.end());
  return sum;
}

Polynomial operator+(const Polynomial &lhs, const Polynomial &rhs) {
  return lhs.add(rhs, 1);
}

Polynomial operator-(const Polynomial &lhs, const Polynomial &rhs) {
  return lhs.add(rhs, -1);
}

Polynomial operator-(const Polynomial &operand) {
  return Polynomial() - operand;
}

Polynomial operator*(const Polynomial &lhs, const Polynomial &rhs) {
  llvm::SmallVector<Term, 4> terms;
  for (const Term &left : lhs.getTerms()) {
    for (const Term &right : rhs.getTerms()) {
      terms.push_back({left.coefficient * right.coefficient, {}});
      std::merge(left.factors.begin(), left.factors.end(),
                 right.factors.begin(), right.factors.end(),
                 std::back_inserter(terms.back().factors), isBefore);
    }
  }
  return Polynomial(terms);
}

} // namespace mlir::onnx_ir::detail
