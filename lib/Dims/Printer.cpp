//===- Printer.cpp - Writes formulas --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dims/Storage.h"
#include "onnx-ir/Dims/DimFacts.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir::onnx_ir {
using namespace detail;

namespace {
/// Printed text, and how tightly it binds.
struct Text {
  enum Precedence { Sum, Division, Product, Primary };

  std::string text;
  Precedence precedence;

  std::string atLeast(Precedence needed) const {
    return precedence >= needed ? text : "(" + text + ")";
  }
};

/// A product with its sign apart, so that a sum never shows `+ -`.
struct Summand {
  bool isNegative;
  llvm::SmallVector<Text, 2> factors;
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

class Printer {
public:
  explicit Printer(DimSyntax syntax) : isPython(syntax == DimSyntax::Python) {}

  Text print(const Polynomial &polynomial) const;

private:
  llvm::SmallVector<Summand, 2> getSummands(Polynomial polynomial) const;
  Summand getSummand(const Term &term) const;
  Summand getSummand(const Respelling &respelling) const;
  Text print(const Atom *atom) const;
  Text printDivision(const Polynomial &lhs, llvm::StringRef spelling,
                     const Polynomial &rhs) const;
  Text printCall(llvm::StringRef callee,
                 llvm::ArrayRef<Polynomial> operands) const;

  bool isPython;
};
} // namespace

static bool needsQuotes(llvm::StringRef name) {
  static constexpr llvm::StringLiteral keywords[] = {
      // Ours.
      "broadcast", "floordiv", "int", "le", "max", "min", "mod",
      // Python's.
      "False", "None", "True", "and", "as", "assert", "async", "await", "break",
      "class", "continue", "def", "del", "elif", "else", "except", "finally",
      "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal",
      "not", "or", "pass", "raise", "return", "try", "while", "with", "yield"};
  return name.empty() || llvm::isDigit(name.front()) ||
         !llvm::all_of(name,
                       [](char c) { return llvm::isAlnum(c) || c == '_'; }) ||
         llvm::is_contained(keywords, name);
}

static std::string printName(llvm::StringRef name) {
  if (!needsQuotes(name))
    return name.str();
  std::string escaped;
  llvm::raw_string_ostream os(escaped);
  llvm::printEscapedString(name, os);
  return '"' + escaped + '"';
}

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

Text Printer::printDivision(const Polynomial &lhs, llvm::StringRef spelling,
                            const Polynomial &rhs) const {
  return {print(lhs).atLeast(Text::Primary) + " " + spelling.str() + " " +
              print(rhs).atLeast(Text::Primary),
          Text::Division};
}

Text Printer::printCall(llvm::StringRef callee,
                        llvm::ArrayRef<Polynomial> operands) const {
  llvm::SmallVector<std::string, 2> texts;
  for (const Polynomial &operand : operands)
    texts.push_back(print(operand).text);
  return {callee.str() + "(" + llvm::join(texts, ", ") + ")", Text::Primary};
}

Text Printer::print(const Atom *atom) const {
  llvm::SmallVector<Polynomial, 2> operands;
  for (Dim operand : atom->operands)
    operands.emplace_back(operand);
  switch (atom->kind) {
  case AtomKind::Symbol:
    return {printName(atom->name), Text::Primary};
  case AtomKind::SignedSymbol:
    return {"int(" + printName(atom->name) + ")", Text::Primary};
  case AtomKind::Quotient:
  case AtomKind::FloorDiv:
    return printDivision(operands[0], isPython ? "//" : "floordiv",
                         operands[1]);
  case AtomKind::Min:
    return printCall("min", operands);
  case AtomKind::Broadcast:
    return printCall("broadcast", operands);
  }
  llvm_unreachable("unknown kind of atom");
}

Summand Printer::getSummand(const Term &term) const {
  Summand summand{term.coefficient < 0, {}};
  if (Integer magnitude = abs(term.coefficient); magnitude != 1) {
    std::string digits;
    llvm::raw_string_ostream os(digits);
    os << magnitude;
    summand.factors.push_back({digits, Text::Primary});
  }
  for (const Atom *factor : term.factors)
    summand.factors.push_back(print(factor));
  return summand;
}

Summand Printer::getSummand(const Respelling &respelling) const {
  llvm::SmallVector<Summand, 2> parts = getSummands(respelling.cofactor);
  Summand summand = parts.size() == 1
                        ? parts.front()
                        : Summand{false, {print(respelling.cofactor)}};
  llvm::ArrayRef<Polynomial> operands = respelling.spelling.operands;
  summand.factors.push_back(
      respelling.atom->kind == AtomKind::Min
          ? printCall("max", operands)
          : printDivision(operands[0], isPython ? "%" : "mod", operands[1]));
  return summand;
}

llvm::SmallVector<Summand, 2>
Printer::getSummands(Polynomial polynomial) const {
  llvm::SmallVector<Summand, 2> summands;
  while (std::optional<Respelling> found = findRespelling(polynomial)) {
    summands.push_back(getSummand(*found));
    polynomial = found->rest;
  }
  for (const Term &term : polynomial.getTerms())
    summands.push_back(getSummand(term));
  return summands;
}

static Text printProduct(llvm::ArrayRef<Text> factors) {
  if (factors.empty())
    return {"1", Text::Primary};
  if (factors.size() == 1)
    return factors.front();
  llvm::SmallVector<std::string, 2> texts;
  for (const Text &factor : factors)
    texts.push_back(factor.atLeast(Text::Product));
  return {llvm::join(texts, "*"), Text::Product};
}

Text Printer::print(const Polynomial &polynomial) const {
  if (polynomial.isZero())
    return {"0", Text::Primary};
  llvm::SmallVector<Summand, 2> summands = getSummands(polynomial);
  // `4 - a` reads better than `-a + 4`.
  auto *positive = llvm::find_if(
      summands, [](const Summand &summand) { return !summand.isNegative; });
  if (positive != summands.end())
    std::rotate(summands.begin(), positive, positive + 1);

  Text sum = printProduct(summands.front().factors);
  // A leading minus binds tighter than `//`.
  if (summands.front().isNegative)
    sum = {"-" + sum.atLeast(Text::Product), Text::Sum};
  for (const Summand &summand : llvm::drop_begin(summands)) {
    sum.text += summand.isNegative ? " - " : " + ";
    sum.text += printProduct(summand.factors).text;
    sum.precedence = Text::Sum;
  }
  return sum;
}

void Dim::print(llvm::raw_ostream &os, DimSyntax syntax) const {
  if (constant)
    os << value;
  else if (!storage)
    os << '?';
  else
    os << Printer(syntax).print(storage->polynomial).text;
}

std::string Dim::str(DimSyntax syntax) const {
  std::string text;
  llvm::raw_string_ostream os(text);
  print(os, syntax);
  return text;
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &os, Dim dim) {
  dim.print(os);
  return os;
}

void DimRelation::print(llvm::raw_ostream &os, DimSyntax syntax) const {
  lhs.print(os, syntax);
  if (kind == Kind::Equal)
    os << " == ";
  else
    os << (syntax == DimSyntax::Python ? " <= " : " le ");
  rhs.print(os, syntax);
}

} // namespace mlir::onnx_ir
