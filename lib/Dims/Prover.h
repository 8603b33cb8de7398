//===- Prover.h - Bounds of polynomials -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIMS_PROVER_H
#define ONNX_IR_LIB_DIMS_PROVER_H

#include "Dims/Samples.h"

#include "llvm/ADT/DenseMap.h"

namespace mlir::onnx_ir::detail {

/// What a prover may take as true.
class Assumptions {
public:
  virtual ~Assumptions() = default;

  /// Formulas that have `atom` as a factor of a term, and are never negative.
  virtual llvm::SmallVector<Dim> getInequalities(const Atom *atom) const = 0;
};

/// The steps that one operation on formulas may take, over all the questions
/// that it asks. An operation starts with a full budget, so its result does not
/// depend on what came before.
class Budget {
public:
  bool isSpent() const { return stepsLeft == 0; }
  void spend(unsigned steps) { stepsLeft -= std::min(steps, stepsLeft); }

private:
  unsigned stepsLeft = 512;
};

/// Bounds a polynomial by cancelling its atoms against inequalities, from the
/// outermost inwards. Each question gets a fixed share of the budget, after
/// which interval arithmetic finishes, so an answer is true but may be weak.
class Prover {
public:
  /// Without a `shared` budget, the prover has one of its own.
  explicit Prover(const Assumptions *assumptions = nullptr,
                  Budget *shared = nullptr)
      : assumptions(assumptions), sharedBudget(shared), samples(assumptions) {}

  Budget &getBudget() { return sharedBudget ? *sharedBudget : ownBudget; }

  Range getRange(const Polynomial &value);
  /// The only value that `value` can take, or else an unknown.
  Dim getSingleValue(const Polynomial &value);
  bool isNonNegative(const Polynomial &value);
  bool isPositive(const Polynomial &value) { return isNonNegative(value - 1); }
  bool isNonZero(const Polynomial &value);
  /// Also knows that both values fit in 64 bits.
  bool isAtMost(Dim lhs, Dim rhs);

  /// The range of `atom` that follows from the ranges of its operands.
  Range deriveRange(const Atom &atom);
  /// Polynomials in `atom` that its meaning makes nonnegative.
  llvm::SmallVector<Polynomial, 4> getDefiningInequalities(const Atom *atom);

private:
  /// The search ends as soon as it reaches `goal`.
  Bound findLowerBound(const Polynomial &value, const Bound &goal);
  Bound eliminate(const Polynomial &value, const Atom *atom, Bound best,
                  const Bound &goal);
  Bound splitIntoCases(const Polynomial &value, const Atom *atom,
                       const Bound &goal);
  Bound cancel(const Polynomial &value, const Atom *atom, int sign,
               const Polynomial &inequality, const Bound &goal);
  const Atom *chooseAtom(const Polynomial &value);
  Range findRange(const Polynomial &value);
  bool showNonNegative(const Polynomial &value);

  Bound getIntervalBound(const Polynomial &value);
  Range getAtomRange(const Atom *atom);
  llvm::SmallVector<Dim> getUnusedRelations(const Atom *atom);

  static constexpr unsigned stepsPerQuestion = 128, stepsPerAtom = 16;

  const Assumptions *assumptions;
  Budget *sharedBudget;
  Budget ownBudget;
  unsigned stepsLeft = stepsPerQuestion;
  Samples samples;
  /// The assumptions that the current branch of the search has spent.
  llvm::SmallVector<Dim> used;
  llvm::DenseMap<const Atom *, Range> atomRanges;
};

/// Whether `value` has the form `coefficient * atom + constant`.
bool isAffineInOneAtom(const Polynomial &value);

/// Narrows the range of an atom by those of its inequalities that have no other
/// atom.
Range applyLimits(Range range, llvm::ArrayRef<Dim> inequalities);

/// A polynomial with coprime coefficients that is nonnegative just where
/// `value` is.
Polynomial tighten(const Polynomial &value);

} // namespace mlir::onnx_ir::detail

#endif // ONNX_IR_LIB_DIMS_PROVER_H
