//===- Envelope.cpp - The greatest of many formulas -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Memory/Envelope.h"

#include "Dims/Storage.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using onnx_ir::detail::Atom;
using onnx_ir::detail::Polynomial;
using onnx_ir::detail::Term;

/// How many cases an envelope may have.
static constexpr size_t kMaxCases = 10;
/// How many terms a merged case may have.
static constexpr size_t kMaxTerms = 48;
/// How many different pairs are proved and merged. Real models ask about far
/// fewer, and one with thousands of unrelated symbols has no short formula.
static constexpr size_t kMaxPairs = 1 << 15;
/// The mean growth that a shorter formula is worth.
static constexpr double kNegligible = 0.003;

Dim Maximum::getDim() const {
  Dim formula = cases.front();
  for (Dim dim : llvm::drop_begin(cases))
    formula = max(formula, dim);
  return formula;
}

static bool hasNoNegativeFactor(const Term &term) {
  return llvm::all_of(term.factors, [](const Atom *factor) {
    return factor->range.lower && *factor->range.lower >= 0;
  });
}

static bool hasNoNegativeTerm(const Polynomial &polynomial) {
  return llvm::all_of(polynomial.getTerms(), [](const Term &term) {
    return term.coefficient > 0 && hasNoNegativeFactor(term);
  });
}

/// A formula that is at least both, with the greater coefficient of each term.
static Dim getTermwiseMax(Dim lhs, Dim rhs) {
  Polynomial result(lhs), excess = Polynomial(rhs) - result;
  if (!llvm::all_of(excess.getTerms(), hasNoNegativeFactor))
    return max(lhs, rhs);
  for (const Term &term : excess.getTerms())
    if (term.coefficient > 0)
      result = result + Polynomial(term);
  return result.getNumTerms() <= kMaxTerms ? onnx_ir::detail::intern(result)
                                           : Dim();
}

bool EnvelopeBuilder::isAtMost(Dim lhs, Dim rhs) {
  if (lhs.isUnknown() || rhs.isUnknown())
    return false;
  if (lhs == rhs || (lhs.isConstant() && rhs.isConstant()))
    return lhs.getConstant() <= rhs.getConstant();
  auto [entry, isNew] = comparisons.try_emplace({lhs, rhs});
  if (!isNew)
    return entry->second;
  // This is far cheaper than a proof.
  if (hasNoNegativeTerm(Polynomial(rhs) - Polynomial(lhs)))
    return entry->second = true;
  // So is a sample, but it may break a relation and thus hide a proof.
  constexpr size_t kFewProofs = 64;
  if (numProofs >= kFewProofs &&
      sampler.evaluate(lhs).exceedsAnywhere(sampler.evaluate(rhs)))
    return false;
  return entry->second = numProofs++ < kMaxPairs &&
                         facts.isLessOrEqual(lhs, rhs).value_or(false);
}

bool EnvelopeBuilder::isCovered(Dim dim, const Envelope &envelope) {
  return llvm::any_of(envelope.cases,
                      [&](Dim other) { return isAtMost(dim, other); });
}

bool EnvelopeBuilder::isAtMost(const Envelope &lhs, const Envelope &rhs) {
  return rhs.isExact &&
         llvm::all_of(lhs.cases, [&](Dim dim) { return isCovered(dim, rhs); });
}

void EnvelopeBuilder::insert(Envelope &envelope, Dim dim) {
  if (dim.isUnknown() || envelope.isUnknown()) {
    envelope.cases = {Dim()};
    return;
  }
  if (isCovered(dim, envelope))
    return;
  llvm::erase_if(envelope.cases,
                 [&](Dim other) { return isAtMost(other, dim); });
  envelope.cases.push_back(dim);
}

Sample EnvelopeBuilder::evaluate(const Envelope &envelope) {
  Sample greatest = 1;
  for (Dim dim : envelope.cases)
    greatest = greatest.atLeast(sampler.evaluate(dim));
  return greatest;
}

/// Merges the two cases that lose least against `reference`, if they lose less
/// than `limit`.
bool EnvelopeBuilder::mergeClosest(Envelope &envelope, const Sample &reference,
                                   double limit) {
  std::pair<Dim, Dim> closest;
  Dim merged;
  for (auto [index, lhs] : llvm::enumerate(envelope.cases)) {
    for (Dim rhs : ArrayRef(envelope.cases).take_front(index)) {
      auto [entry, isNew] = merges.try_emplace({lhs, rhs});
      if (isNew && merges.size() <= kMaxPairs)
        entry->second = getTermwiseMax(lhs, rhs);
      if (entry->second.isUnknown())
        continue;
      // What lies hidden at the samples may still show between them.
      Sample own = sampler.evaluate(lhs).atLeast(sampler.evaluate(rhs));
      Sample both = sampler.evaluate(entry->second);
      double loss = (both / reference).atLeast(1).getMean() - 1 +
                    ((both - own) / reference).getMean() * 0.05;
      if (loss < limit) {
        closest = {lhs, rhs};
        merged = entry->second;
        limit = loss;
      }
    }
  }
  if (merged.isUnknown())
    return false;
  Envelope result(merged);
  result.isExact = false;
  for (Dim dim : envelope.cases)
    if (!(dim == closest.first || dim == closest.second))
      insert(result, dim);
  envelope = std::move(result);
  return true;
}

void EnvelopeBuilder::raise(Envelope &envelope, const Envelope &other) {
  envelope.isExact &= other.isExact;
  for (Dim dim : other.cases) {
    insert(envelope, dim);
    if (envelope.cases.size() > kMaxCases &&
        !mergeClosest(envelope, evaluate(envelope), HUGE_VAL))
      envelope = Dim();
  }
}

Envelope EnvelopeBuilder::add(Envelope envelope, Dim addend) {
  for (Dim &dim : envelope.cases) {
    dim = dim + addend;
    if (dim.isUnknown())
      return Dim();
  }
  return envelope;
}

/// For a term such as `16*((3*n + 3) // 4)`, gives `16*n`. That is never less,
/// and is 0 where the term is.
static std::optional<Polynomial> dropRounding(const Term &term) {
  const Atom *atom = term.getLinearAtom();
  if (!atom || !atom->isDivisionByConstant() || term.coefficient < 0)
    return std::nullopt;
  Polynomial dividend(atom->operands[0]), result;
  llvm::DynamicAPInt divisor(*atom->operands[1].getConstant());
  if (!hasNoNegativeTerm(dividend) || dividend.getConstantTerm() >= divisor)
    return std::nullopt;
  for (Term part : dividend.getTerms()) {
    part.coefficient = ceilDiv(part.coefficient, divisor) * term.coefficient;
    if (!part.factors.empty())
      result = result + Polynomial(part);
  }
  return result;
}

Dim EnvelopeBuilder::dropRoundings(Dim dim, const Sample &reference) {
  Polynomial original(dim);
  for (const Term &term : original.getTerms()) {
    std::optional<Polynomial> plain = dropRounding(term);
    if (!plain)
      continue;
    Dim shorter =
        onnx_ir::detail::intern(Polynomial(dim) - Polynomial(term) + *plain);
    double growth =
        (sampler.evaluate(shorter) / reference).atLeast(1).getMean();
    if (!shorter.isUnknown() && growth < 1 + kNegligible)
      dim = shorter;
  }
  return dim;
}

Maximum EnvelopeBuilder::shorten(Envelope envelope) {
  constexpr size_t kFewCases = 3;
  if (envelope.isUnknown() ||
      (envelope.isExact && envelope.cases.size() <= kFewCases))
    return envelope;
  Sample reference = evaluate(envelope);
  Envelope result;
  for (Dim dim : envelope.cases)
    insert(result, dropRoundings(dim, reference));
  while (mergeClosest(result, reference, kNegligible))
    ;
  return result;
}
