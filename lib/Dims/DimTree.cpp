//===- DimTree.cpp - How to compute a formula -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dims/DimTree.h"

#include "Dims/Storage.h"

#include "llvm/ADT/STLExtras.h"

namespace mlir::onnx_ir {
using namespace detail;
using Kind = DimTree::Kind;

namespace {
/// A product with its sign apart, so that a sum never shows `+ -`.
struct Summand {
  bool isNegative;
  std::vector<DimTree> factors;
};

/// A `%` or `max` whose normal form is `base - weight * atom`.
struct Spelling {
  Polynomial base;
  Polynomial weight;
  llvm::SmallVector<Polynomial, 2> operands;
};

/// A polynomial as `cofactor * spelling + rest`.
struct Respelling {
  const Atom *atom;
  Spelling spelling;
  Polynomial cofactor;
  Polynomial rest;
};

} // namespace

/// The ways to write `atom` with `%` or `max`.
static llvm::SmallVector<Spelling, 2> getSpellings(const Atom *atom) {
  llvm::SmallVector<Spelling, 2> spellings;
  if (atom->kind == AtomKind::FloorDiv) {
    Polynomial dividend(atom->operands[0]), divisor(atom->operands[1]);
    spellings.push_back({dividend, divisor, {dividend, divisor}});
    // The padding up to a multiple, as in `(-h) % 4`.
    Polynomial mirrored = divisor - 1 - dividend;
    if (divisor.isConstant())
      spellings.push_back({mirrored, -divisor, {mirrored, divisor}});
  }

  if (atom->kind == AtomKind::Min) {
    // `top - min(a, b)` is `max(top - a, top - b)`.
    Polynomial top;
    for (Dim operand : atom->operands) {
      Polynomial excess = Polynomial(operand) - top;
      for (const Term &term : excess.getTerms())
        if (term.coefficient > 0)
          top = top + Polynomial(term);
    }
    for (const Polynomial &base : {top, top - top.getConstantTerm()}) {
      Spelling &spelling = spellings.emplace_back(Spelling{base, 1, {}});
      for (Dim operand : atom->operands)
        spelling.operands.push_back(base - Polynomial(operand));
      llvm::sort(spelling.operands,
                 [](const Polynomial &lhs, const Polynomial &rhs) {
                   return compare(lhs, rhs) < 0;
                 });
    }
  }
  return spellings;
}

/// Finds the `%` or `max` that saves the most terms, if any does.
static std::optional<Respelling> findRespelling(const Polynomial &polynomial) {
  llvm::SmallVector<const Atom *> atoms;
  for (const Term &term : polynomial.getTerms())
    for (const Atom *factor : term.factors)
      if (!factor->isLeaf() && !llvm::is_contained(atoms, factor))
        atoms.push_back(factor);

  std::optional<Respelling> best;
  size_t fewestTerms = polynomial.getNumTerms();
  for (const Atom *atom : atoms) {
    for (const Spelling &spelling : getSpellings(atom)) {
      std::optional<Polynomial> cofactor =
          polynomial.split(atom).first.divideExactly(-spelling.weight);
      if (!cofactor)
        continue;
      Polynomial part =
          *cofactor * (spelling.base - spelling.weight * Polynomial(atom));
      Polynomial rest = polynomial - part;
      size_t numTerms = cofactor->getNumTerms() + rest.getNumTerms();
      if (numTerms >= fewestTerms || intern(part).isUnknown() ||
          intern(rest).isUnknown())
        continue;
      fewestTerms = numTerms;
      best = Respelling{atom, spelling, *cofactor, rest};
    }
  }
  return best;
}

static DimTree getLeaf(Dim dim) {
  DimTree tree(Kind::Leaf, {});
  tree.leaf = dim;
  return tree;
}

static DimTree combine(Kind kind, DimTree lhs, DimTree rhs) {
  DimTree tree(kind, {});
  tree.operands.push_back(std::move(lhs));
  tree.operands.push_back(std::move(rhs));
  return tree;
}

static DimTree getTree(const Polynomial &polynomial);
static llvm::SmallVector<Summand, 2> getSummands(Polynomial polynomial);

template <typename Range>
static DimTree getCall(Kind kind, const Range &operands) {
  DimTree tree(kind, {});
  for (const auto &operand : operands)
    tree.operands.push_back(getTree(Polynomial(operand)));
  return tree;
}

static DimTree getTree(const Atom *atom) {
  switch (atom->kind) {
  case AtomKind::Symbol:
  case AtomKind::SignedSymbol:
    return getLeaf(intern(atom));
  case AtomKind::Quotient:
  case AtomKind::FloorDiv:
    return getCall(Kind::FloorDiv,
                   llvm::ArrayRef(atom->operands).take_front(2));
  case AtomKind::Min:
    return getCall(Kind::Min, atom->operands);
  case AtomKind::Broadcast:
    return getCall(Kind::Broadcast, atom->operands);
  }
  llvm_unreachable("unknown kind of atom");
}

static Summand getSummand(const Term &term) {
  // The least 64-bit integer keeps its sign, since its magnitude is none.
  Summand summand{term.coefficient < 0 && fitsInt64(-term.coefficient), {}};
  Integer factor = summand.isNegative ? -term.coefficient : term.coefficient;
  if (factor != 1 || term.factors.empty())
    summand.factors.push_back(getLeaf(intern(Polynomial(factor))));
  for (const Atom *atom : term.factors)
    summand.factors.push_back(getTree(atom));
  return summand;
}

static Summand getSummand(const Respelling &respelling) {
  llvm::SmallVector<Summand, 2> parts = getSummands(respelling.cofactor);
  Summand summand = parts.size() == 1
                        ? parts.front()
                        : Summand{false, {getTree(respelling.cofactor)}};
  if (summand.factors.front().leaf == 1)
    summand.factors.clear();
  summand.factors.push_back(
      getCall(respelling.atom->kind == AtomKind::Min ? Kind::Max : Kind::Mod,
              respelling.spelling.operands));
  return summand;
}

static llvm::SmallVector<Summand, 2> getSummands(Polynomial polynomial) {
  llvm::SmallVector<Summand, 2> summands;
  while (std::optional<Respelling> found = findRespelling(polynomial)) {
    summands.push_back(getSummand(*found));
    polynomial = found->rest;
  }
  for (const Term &term : polynomial.getTerms())
    summands.push_back(getSummand(term));
  return summands;
}

static DimTree getProduct(std::vector<DimTree> factors) {
  DimTree product = std::move(factors.front());
  for (DimTree &factor : llvm::drop_begin(factors))
    product = combine(Kind::Multiply, std::move(product), std::move(factor));
  return product;
}

static DimTree getTree(const Polynomial &polynomial) {
  if (polynomial.isConstant())
    return getLeaf(intern(polynomial));
  llvm::SmallVector<Summand, 2> summands = getSummands(polynomial);
  // `4 - a` reads better than `-a + 4`.
  auto *positive = llvm::find_if(
      summands, [](const Summand &summand) { return !summand.isNegative; });
  if (positive != summands.end())
    std::rotate(summands.begin(), positive, positive + 1);

  DimTree sum = getProduct(std::move(summands.front().factors));
  if (summands.front().isNegative)
    sum = DimTree(Kind::Negate, {sum});
  for (Summand &summand : llvm::drop_begin(summands))
    sum = combine(summand.isNegative ? Kind::Subtract : Kind::Add,
                  std::move(sum), getProduct(std::move(summand.factors)));
  return sum;
}

DimTree::DimTree(Dim dim) : leaf(dim) {
  if (const DimStorage *storage = DimStorage::get(dim))
    *this = getTree(storage->polynomial);
}

static Dim apply(Kind kind, Dim lhs, Dim rhs) {
  switch (kind) {
  case Kind::Add:
    return lhs + rhs;
  case Kind::Subtract:
    return lhs - rhs;
  case Kind::Multiply:
    return lhs * rhs;
  case Kind::FloorDiv:
    return floorDiv(lhs, rhs);
  case Kind::Mod:
    return floorMod(lhs, rhs);
  case Kind::Min:
    return min(lhs, rhs);
  case Kind::Max:
    return max(lhs, rhs);
  case Kind::Broadcast:
    return broadcast(lhs, rhs);
  case Kind::Leaf:
  case Kind::Negate:
    break;
  }
  llvm_unreachable("not an operation of two operands");
}

Dim DimTree::getValue() const {
  if (kind == Kind::Leaf)
    return leaf;
  Dim value = operands.front().getValue();
  for (const DimTree &operand : llvm::drop_begin(operands))
    value = apply(kind, value, operand.getValue());
  return kind == Kind::Negate ? -value : value;
}

} // namespace mlir::onnx_ir
