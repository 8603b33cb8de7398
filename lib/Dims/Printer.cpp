//===- Printer.cpp - Writes formulas --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dims/Storage.h"
#include "onnx-ir/Dims/DimFacts.h"
#include "onnx-ir/Dims/DimTree.h"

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

static Text printLeaf(Dim leaf) {
  if (std::optional<int64_t> value = leaf.getConstant())
    return {std::to_string(*value), *value < 0 ? Text::Product : Text::Primary};
  if (leaf.isUnknown())
    return {"?", Text::Primary};
  const Atom *atom = getAtom(leaf);
  std::string name = printName(atom->name);
  return {atom->kind == AtomKind::SignedSymbol ? "int(" + name + ")" : name,
          Text::Primary};
}

static Text printTree(const DimTree &tree, DimSyntax syntax) {
  llvm::SmallVector<Text, 2> operands;
  for (const DimTree &operand : tree.operands)
    operands.push_back(printTree(operand, syntax));
  auto infix = [&](const char *spelling, Text::Precedence left,
                   Text::Precedence right, Text::Precedence precedence) {
    return Text{operands[0].atLeast(left) + spelling +
                    operands[1].atLeast(right),
                precedence};
  };
  auto call = [&](const std::string &callee) {
    auto texts =
        llvm::map_range(operands, [](const Text &t) { return t.text; });
    return Text{callee + "(" + llvm::join(llvm::to_vector(texts), ", ") + ")",
                Text::Primary};
  };

  bool isPython = syntax == DimSyntax::Python;
  switch (tree.kind) {
  case DimTree::Kind::Leaf:
    return printLeaf(tree.leaf);
  case DimTree::Kind::Negate:
    // A leading minus binds tighter than `//`.
    return {"-" + operands[0].atLeast(Text::Product), Text::Sum};
  case DimTree::Kind::Add:
    // The least 64-bit integer is the one coefficient that has kept its sign.
    if (operands[1].text.front() == '-')
      return {operands[0].text + " - " + operands[1].text.substr(1), Text::Sum};
    return infix(" + ", Text::Sum, Text::Division, Text::Sum);
  case DimTree::Kind::Subtract:
    return infix(" - ", Text::Sum, Text::Division, Text::Sum);
  case DimTree::Kind::Multiply:
    return infix("*", Text::Product, Text::Product, Text::Product);
  case DimTree::Kind::FloorDiv:
    return infix(isPython ? " // " : " floordiv ", Text::Primary, Text::Primary,
                 Text::Division);
  case DimTree::Kind::Mod:
    return infix(isPython ? " % " : " mod ", Text::Primary, Text::Primary,
                 Text::Division);
  case DimTree::Kind::Min:
    return call("min");
  case DimTree::Kind::Max:
    return call("max");
  case DimTree::Kind::Broadcast:
    return call("broadcast");
  }
  llvm_unreachable("unknown kind of operation");
}

void Dim::print(llvm::raw_ostream &os, DimSyntax syntax) const {
  os << printTree(DimTree(*this), syntax).text;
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
