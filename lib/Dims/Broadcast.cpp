//===- Broadcast.cpp - The normal form of a broadcast ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dims/NormalForm.h"

namespace mlir::onnx_ir::detail {

/// Puts `value` in the place of each of `atoms`. It stays out of broadcasts, so
/// that it never comes back to this file.
static Dim replaceAtoms(Dim dim, llvm::ArrayRef<const Atom *> atoms,
                        Dim value) {
  return mapFactors(dim, [&](const Atom *atom) {
    if (llvm::is_contained(atoms, atom))
      return value;
    if (atom->isLeaf() || atom->kind == AtomKind::Broadcast)
      return intern(atom);
    return mapOperands(
        atom, [&](Dim operand) { return replaceAtoms(operand, atoms, value); });
  });
}

/// A formula that equals `dim` wherever `size` is 1.
static Dim specializeForOne(Dim dim, const Polynomial &size, Prover &prover) {
  const Term &leading = size.getTerms().front();
  auto isNonNegative = [&](const Atom *factor) {
    return prover.isNonNegative(Polynomial(factor));
  };
  if (size.getNumTerms() == 1 && leading.coefficient == 1 &&
      llvm::all_of(leading.factors, isNonNegative))
    return replaceAtoms(dim, leading.factors, 1);

  for (const Term &term : size.getTerms())
    if (term.getLinearAtom() && abs(term.coefficient) == 1)
      return replaceAtoms(
          dim, term.factors,
          intern((Polynomial(term) + 1 - size) * term.coefficient));
  return dim;
}

bool absorbsInBroadcast(Dim size, Dim other, Prover &prover) {
  // `other` decides the result only where `size` is 1 and `other` is not.
  if (size == other || other == 1)
    return true;
  if (size.isConstant() || other.isConstant())
    return size.isConstant() && !(size == 1) && !other.isConstant();
  Polynomial polynomial(size);
  if (prover.isNonZero(polynomial - 1) ||
      specializeForOne(other, polynomial, prover) == 1)
    return true;
  Bound limit = prover.getRange(Polynomial(other)).upper;
  return limit && *limit >= 1 && min(size, intern(*limit)) == other;
}

Dim buildBroadcast(llvm::ArrayRef<Dim> operands) {
  Prover prover;
  auto prune = [&](llvm::SmallVectorImpl<Dim> &sizes) {
    llvm::sort(sizes, [](Dim lhs, Dim rhs) {
      return compare(Polynomial(lhs), Polynomial(rhs)) < 0;
    });
    dropRedundant(sizes, [&](Dim kept, Dim other) {
      return absorbsInBroadcast(kept, other, prover);
    });
  };

  // A broadcast as a whole may absorb what none of its operands does.
  if (operands.size() > maxOperands)
    return {};
  llvm::SmallVector<Dim> outer(operands), sizes;
  prune(outer);
  if (outer.size() == 1)
    return outer.front();

  for (Dim size : outer) {
    const Atom *atom = getAtom(size);
    if (atom && atom->kind == AtomKind::Broadcast)
      llvm::append_range(sizes, atom->operands);
    else
      sizes.push_back(size);
  }
  if (sizes.size() > maxOperands)
    return {};
  prune(sizes);
  if (sizes.size() == 1)
    return sizes.front();
  // Only constants that do not broadcast stay side by side.
  if (sizes.back().isConstant())
    return {};
  return internAtom(AtomKind::Broadcast, sizes);
}

} // namespace mlir::onnx_ir::detail
