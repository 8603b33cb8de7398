//===- Polynomial.h - Sums of products of atoms -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIMS_POLYNOMIAL_H
#define ONNX_IR_LIB_DIMS_POLYNOMIAL_H

#include "onnx-ir/Dims/Dim.h"

#include "llvm/ADT/DynamicAPInt.h"

namespace mlir::onnx_ir::detail {
struct Atom;

/// Intermediate results are exact. Only a `Dim` has to fit in 64 bits.
using Integer = llvm::DynamicAPInt;

bool fitsInt64(const Integer &value);

struct Term {
  Integer coefficient;
  /// Sorted, and repeated for a power. The constant term has none.
  llvm::SmallVector<const Atom *, 3> factors;

  /// The atom, if the term is a constant times one atom.
  const Atom *getLinearAtom() const {
    return factors.size() == 1 ? factors.front() : nullptr;
  }
};

/// The form in which formulas are computed. No coefficient is 0, and terms are
/// in graded lexicographic order, so the constant is the last.
class Polynomial {
public:
  Polynomial() = default;
  Polynomial(const Integer &value) : Polynomial(Term{value, {}}) {}
  Polynomial(int value) : Polynomial(Integer(value)) {}
  explicit Polynomial(const Atom *atom)
      : Polynomial(Term{Integer(1), {atom}}) {}
  explicit Polynomial(const Term &term);
  /// Takes terms in any order.
  explicit Polynomial(llvm::MutableArrayRef<Term> unsorted);
  /// `dim` must not be unknown.
  explicit Polynomial(Dim dim);

  llvm::ArrayRef<Term> getTerms() const { return terms; }
  size_t getNumTerms() const { return terms.size(); }
  bool isZero() const { return terms.empty(); }
  bool isConstant() const { return isZero() || terms.front().factors.empty(); }
  bool isLeadingNegative() const {
    return !isZero() && terms.front().coefficient < 0;
  }

  /// The atom, if this is one atom and nothing else.
  const Atom *getAtom() const;
  Integer getCoefficient(llvm::ArrayRef<const Atom *> factors) const;
  Integer getConstantTerm() const { return getCoefficient({}); }
  /// The greatest common divisor of all coefficients but the constant.
  Integer getContent() const;
  /// The greatest positive term that divides every term.
  Term getCommonFactor() const;
  /// The number of terms and atoms, nested ones included.
  size_t getSize() const;
  /// Whether `atom` occurs at any depth.
  bool mentions(const Atom *atom) const;

  /// `*this + sign * other`.
  Polynomial add(const Polynomial &other, int sign) const;
  /// The `cofactor` and `rest` of `cofactor * atom + rest`.
  std::pair<Polynomial, Polynomial> split(const Atom *atom) const;
  /// Divides each coefficient, rounding down.
  Polynomial scaleDown(const Integer &divisor) const;
  /// The `quotient` and `rest` of `quotient * divisor + rest`.
  std::pair<Polynomial, Polynomial> divide(const Polynomial &divisor) const;
  std::optional<Polynomial> divideExactly(const Polynomial &divisor) const;

private:
  llvm::SmallVector<Term, 2> terms;
};

Polynomial operator+(const Polynomial &lhs, const Polynomial &rhs);
Polynomial operator-(const Polynomial &lhs, const Polynomial &rhs);
Polynomial operator-(const Polynomial &operand);
Polynomial operator*(const Polynomial &lhs, const Polynomial &rhs);

std::optional<Term> divideTerm(const Term &dividend, const Term &divisor);
Term getCommonFactor(const Term &lhs, const Term &rhs);

/// A total order that depends on structure alone, and so is the same in every
/// run. The result is negative, zero or positive.
int compare(const Polynomial &lhs, const Polynomial &rhs);

} // namespace mlir::onnx_ir::detail

#endif // ONNX_IR_LIB_DIMS_POLYNOMIAL_H
