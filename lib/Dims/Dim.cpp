//===- Dim.cpp - Sizes as formulas ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dims/Dim.h"

#include "Dims/NormalForm.h"
#include "onnx-ir/Dims/DimFacts.h"

#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"

namespace mlir::onnx_ir {
using namespace detail;

static bool isAnyUnknown(llvm::ArrayRef<Dim> dims) {
  return llvm::any_of(dims, [](Dim dim) { return dim.isUnknown(); });
}

Dim detail::rebuild(const Atom *atom, llvm::ArrayRef<Dim> operands) {
  if (isAnyUnknown(operands))
    return {};
  if (operands.equals(atom->operands))
    return intern(atom);
  if (atom->kind == AtomKind::FloorDiv)
    return floorDiv(operands[0], operands[1]);
  return atom->kind == AtomKind::Min ? buildMin(operands)
                                     : buildBroadcast(operands);
}

Dim detail::mapOperands(const Atom *atom, llvm::function_ref<Dim(Dim)> map) {
  return rebuild(atom, llvm::to_vector(llvm::map_range(atom->operands, map)));
}

Dim detail::mapFactors(Dim dim, llvm::function_ref<Dim(const Atom *)> map) {
  const DimStorage *storage = DimStorage::get(dim);
  if (!storage)
    return dim;
  if (const Atom *atom = storage->polynomial.getAtom())
    return map(atom);

  Polynomial total;
  for (const Term &term : storage->polynomial.getTerms()) {
    Dim factors = 1;
    for (const Atom *factor : term.factors)
      factors = factors * map(factor);
    if (factors.isUnknown())
      return {};
    total = total + Polynomial(factors) * term.coefficient;
  }
  return intern(total);
}

bool Dim::isSymbol() const {
  const Atom *atom = getAtom(*this);
  return atom && atom->isLeaf();
}

llvm::StringRef Dim::getSymbolName() const {
  return isSymbol() ? llvm::StringRef(getAtom(*this)->name) : "";
}

void Dim::walkSymbols(llvm::function_ref<void(Dim)> visit) const {
  if (isSymbol())
    return visit(*this);
  walkAtoms(*this, [&](const Atom *atom) {
    if (atom->isLeaf())
      visit(intern(atom));
  });
}

Dim Dim::substitute(llvm::function_ref<Dim(Dim)> replace) const {
  return mapFactors(*this, [&](const Atom *atom) {
    if (atom->isLeaf())
      return replace(intern(atom));
    return mapOperands(
        atom, [&](Dim operand) { return operand.substitute(replace); });
  });
}

DimBounds Dim::getBounds() const { return DimFacts().getBounds(*this); }

/// Applies an operation that has a checked version for constants, and a general
/// one that needs known operands.
template <typename Fold>
static Dim apply(Dim lhs, Dim rhs, Fold fold, Dim (*general)(Dim, Dim)) {
  std::optional<int64_t> left = lhs.getConstant(), right = rhs.getConstant();
  if (left && right) {
    std::optional<int64_t> result = fold(*left, *right);
    return result ? Dim(*result) : Dim();
  }
  if (lhs.isUnknown() || rhs.isUnknown())
    return {};
  return memoize(general, lhs, rhs);
}

Dim operator+(Dim lhs, Dim rhs) {
  if (lhs == 0 || rhs == 0)
    return lhs == 0 ? rhs : lhs;
  return apply(lhs, rhs, llvm::checkedAdd<int64_t>, [](Dim a, Dim b) {
    return intern(Polynomial(a) + Polynomial(b));
  });
}

Dim operator-(Dim lhs, Dim rhs) {
  return apply(lhs, rhs, llvm::checkedSub<int64_t>, [](Dim a, Dim b) {
    return intern(Polynomial(a) - Polynomial(b));
  });
}

Dim operator-(Dim operand) { return 0 - operand; }

Dim operator*(Dim lhs, Dim rhs) {
  if (lhs == 1 || rhs == 1)
    return lhs == 1 ? rhs : lhs;
  return apply(lhs, rhs, llvm::checkedMul<int64_t>, [](Dim a, Dim b) {
    return intern(Polynomial(a) * Polynomial(b));
  });
}

Dim floorDiv(Dim lhs, Dim rhs) {
  auto fold = [](int64_t a, int64_t b) -> std::optional<int64_t> {
    if (b == 0 || llvm::divideSignedWouldOverflow(a, b))
      return std::nullopt;
    return llvm::divideFloorSigned(a, b);
  };
  return apply(lhs, rhs, fold, buildFloorDiv);
}

Dim ceilDiv(Dim lhs, Dim rhs) {
  auto fold = [](int64_t a, int64_t b) -> std::optional<int64_t> {
    if (b == 0 || llvm::divideSignedWouldOverflow(a, b))
      return std::nullopt;
    return llvm::divideCeilSigned(a, b);
  };
  return apply(lhs, rhs, fold, [](Dim a, Dim b) {
    // Models spell it the first way, which needs a positive divisor.
    if (!b.isConstant() && Prover().isNonNegative(Polynomial(b)))
      return floorDiv(a - 1, b) + 1;
    return -floorDiv(-a, b);
  });
}

Dim floorMod(Dim lhs, Dim rhs) {
  auto fold = [](int64_t a, int64_t b) -> std::optional<int64_t> {
    if (b == 0)
      return std::nullopt;
    int64_t rest = b == -1 ? 0 : a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
  };
  return apply(lhs, rhs, fold,
               [](Dim a, Dim b) { return a - b * floorDiv(a, b); });
}

Dim min(Dim lhs, Dim rhs) {
  return apply(
      lhs, rhs, [](int64_t a, int64_t b) { return std::min(a, b); },
      [](Dim a, Dim b) { return buildMin({a, b}); });
}

Dim max(Dim lhs, Dim rhs) {
  return apply(
      lhs, rhs, [](int64_t a, int64_t b) { return std::max(a, b); },
      [](Dim a, Dim b) { return buildMax({a, b}); });
}

Dim broadcast(Dim lhs, Dim rhs) {
  if (lhs == rhs || rhs == 1)
    return lhs;
  if (lhs == 1)
    return rhs;
  // Any other constant decides the result, even against an unknown.
  if (lhs.isConstant() != rhs.isConstant())
    return lhs.isConstant() ? lhs : rhs;
  return apply(
      lhs, rhs, [](int64_t, int64_t) { return std::nullopt; },
      [](Dim a, Dim b) { return buildBroadcast({a, b}); });
}

Dim product(llvm::ArrayRef<Dim> dims) {
  // An empty tensor has no elements, however large its other sizes are.
  if (llvm::is_contained(dims, Dim(0)) && !isAnyUnknown(dims))
    return 0;
  Dim result = 1;
  for (Dim dim : dims)
    result = result * dim;
  return result;
}

Dim sum(llvm::ArrayRef<Dim> dims) {
  Dim result = 0;
  for (Dim dim : dims)
    result = result + dim;
  return result;
}

} // namespace mlir::onnx_ir
