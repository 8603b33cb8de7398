//===- Envelope.cpp - The greatest of many formulas -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Memory/Envelope.h"

#include "Dims/Storage.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using onnx_ir::detail::Atom;
using onnx_ir::detail::Polynomial;
using onnx_ir::detail::Term;

static bool hasNoNegativeFactor(const Term &term) {
  return llvm::all_of(term.factors, [](const Atom *factor) {
    return factor->range.lower && *factor->range.lower >= 0;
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
  return onnx_ir::detail::intern(result);
}

bool EnvelopeBuilder::isAtMost(Dim lhs, Dim rhs) {
  if (lhs.isUnknown() || rhs.isUnknown())
    return false;
  if (lhs == rhs || (lhs.isConstant() && rhs.isConstant()))
    return lhs.getConstant() <= rhs.getConstant();
  auto [entry, isNew] = comparisons.try_emplace({lhs, rhs});
  if (!isNew)
    return entry->second;
  // Most cases need no proof.
  Polynomial slack = Polynomial(rhs) - Polynomial(lhs);
  if (llvm::all_of(slack.getTerms(), [](const Term &term) {
        return term.coefficient > 0 && hasNoNegativeFactor(term);
      }))
    return entry->second = true;
  return entry->second =
             !sampler.evaluate(lhs).exceedsAnywhere(sampler.evaluate(rhs)) &&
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

void EnvelopeBuilder::mergeClosest(Envelope &envelope) {
  Sample greatest = 1;
  for (Dim dim : envelope.cases)
    greatest = greatest.atLeast(sampler.evaluate(dim));

  std::pair<Dim, Dim> closest;
  Dim merged;
  double leastLoss = 0;
  for (auto [index, lhs] : llvm::enumerate(envelope.cases)) {
    for (Dim rhs : ArrayRef(envelope.cases).take_front(index)) {
      Dim both = getTermwiseMax(lhs, rhs);
      // Where the envelope does not grow, the lower formula leaves more room.
      Sample ratio = sampler.evaluate(both) / greatest;
      double loss = (ratio.atLeast(1) + ratio * 0.01).getMean();
      if (!both.isUnknown() && (merged.isUnknown() || loss < leastLoss)) {
        closest = {lhs, rhs};
        merged = both;
        leastLoss = loss;
      }
    }
  }
  Envelope result{{merged}, /*isExact=*/false};
  for (Dim dim : envelope.cases)
    if (!(dim == closest.first || dim == closest.second))
      insert(result, dim);
  envelope = std::move(result);
}

void EnvelopeBuilder::raise(Envelope &envelope, const Envelope &other) {
  for (Dim dim : other.cases)
    insert(envelope, dim);
  envelope.isExact &= other.isExact;
  while (envelope.cases.size() > maxCases)
    mergeClosest(envelope);
}

Envelope EnvelopeBuilder::add(Envelope envelope, Dim addend) {
  for (Dim &dim : envelope.cases) {
    dim = dim + addend;
    if (dim.isUnknown())
      return {{Dim()}};
  }
  return envelope;
}

Dim EnvelopeBuilder::getFormula(Envelope &envelope) {
  while (true) {
    Dim formula = envelope.cases.front();
    for (Dim dim : llvm::drop_begin(envelope.cases))
      formula = max(formula, dim);
    if (!formula.isUnknown() || envelope.isUnknown())
      return facts.simplify(formula);
    mergeClosest(envelope);
  }
}
