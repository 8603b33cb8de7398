//===- Extrema.cpp - The normal form of min and max -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dims/NormalForm.h"
#include "Dims/Polyline.h"

// A maximum is the negated minimum of its negated operands. A minimum's
// operands have no negative coefficient, share no term and no integer factor,
// and add no other minimum. So `max(n - 1, 0)` and `n - min(n, 1)` are one
// form. Where minima of one variable pile up, the form is a polyline.

namespace mlir::onnx_ir::detail {
namespace {
/// `offset + scale * min(operands)`, whose value no step changes.
struct Minimum {
  Polynomial offset;
  Integer scale;
  llvm::SmallVector<Polynomial, 2> operands;
  Prover &prover;

  Dim getPolyline() const;
  void prune();
  bool moveOutOffset();
  bool moveOutScale();
  bool flatten();
  Dim normalize();
};
} // namespace

/// Gives an unknown where a single minimum reads better, or has to do.
Dim Minimum::getPolyline() const {
  size_t numNested = 0;
  for (const Polynomial &operand : operands)
    numNested += llvm::count_if(operand.getTerms(), [](const Term &term) {
      const Atom *atom = term.getLinearAtom();
      return atom && atom->kind == AtomKind::Min;
    });
  std::optional<Polyline> line =
      numNested > 1 ? Polyline::getMinimum(operands) : std::nullopt;
  return line ? line->getFormula() * intern(scale) + intern(offset) : Dim();
}

void Minimum::prune() {
  llvm::sort(operands, [](const Polynomial &lhs, const Polynomial &rhs) {
    return compare(lhs, rhs) < 0;
  });
  dropRedundant(operands, [&](const Polynomial &kept, const Polynomial &other) {
    return prover.isNonNegative(other - kept);
  });
}

bool Minimum::moveOutOffset() {
  Polynomial shared;
  for (const Polynomial &operand : operands) {
    for (Term term : operand.getTerms()) {
      for (const Polynomial &other : operands)
        term.coefficient =
            std::min(term.coefficient, other.getCoefficient(term.factors));
      if (shared.getCoefficient(term.factors) == 0)
        shared = shared + Polynomial(term);
    }
  }
  for (Polynomial &operand : operands)
    operand = operand - shared;
  offset = offset + shared * scale;
  return !shared.isZero();
}

bool Minimum::moveOutScale() {
  Integer common(0);
  for (const Polynomial &operand : operands)
    for (const Term &term : operand.getTerms())
      common = gcd(common, abs(term.coefficient));
  if (common <= 1)
    return false;
  for (Polynomial &operand : operands)
    operand = operand.scaleDown(common);
  scale *= common;
  return true;
}

/// Turns the operand `x + k * min(a, b)` into `x + k * a` and `x + k * b`.
bool Minimum::flatten() {
  for (Polynomial &operand : operands) {
    for (const Term &term : operand.getTerms()) {
      const Atom *atom = term.getLinearAtom();
      if (!atom || atom->kind != AtomKind::Min || term.coefficient < 0)
        continue;
      Polynomial rest = operand - Polynomial(term);
      Integer weight = term.coefficient;
      operands.erase(&operand);
      for (Dim inner : atom->operands)
        operands.push_back(rest + Polynomial(inner) * weight);
      return true;
    }
  }
  return false;
}

Dim Minimum::normalize() {
  if (Dim line = getPolyline(); !line.isUnknown())
    return line;
  constexpr unsigned maxRounds = 64;
  for (unsigned round = 0; round < maxRounds; ++round) {
    if (operands.size() > maxOperands)
      return {};
    prune();
    if (operands.size() == 1)
      return intern(offset + operands.front() * scale);
    if (flatten() || moveOutOffset() || moveOutScale())
      continue;

    llvm::SmallVector<Dim> dims;
    for (const Polynomial &operand : operands)
      dims.push_back(intern(operand));
    Dim atom = internAtom(AtomKind::Min, dims);
    return atom.isUnknown() ? atom : intern(offset + Polynomial(atom) * scale);
  }
  return {};
}

/// The minimum for a `sign` of 1, and the maximum for -1.
static Dim buildExtremum(llvm::ArrayRef<Dim> operands, int sign) {
  // Slice says "to the end" with a limit of 64 bits. Only the operands as they
  // are given are known to lie within these.
  llvm::SmallVector<Dim> given(operands);
  Prover prover;
  dropRedundant(given, [&](Dim kept, Dim other) {
    auto [low, high] =
        sign > 0 ? std::pair(kept, other) : std::pair(other, kept);
    return (low == INT64_MIN || high == INT64_MAX) &&
           prover.isAtMost(low, high);
  });
  Minimum minimum{Polynomial(), Integer(sign), {}, prover};
  for (Dim operand : given)
    minimum.operands.push_back(Polynomial(operand) * sign);
  return minimum.normalize();
}

Dim buildMin(llvm::ArrayRef<Dim> operands) {
  return buildExtremum(operands, 1);
}

Dim buildMax(llvm::ArrayRef<Dim> operands) {
  return buildExtremum(operands, -1);
}

} // namespace mlir::onnx_ir::detail
