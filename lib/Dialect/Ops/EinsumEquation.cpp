//===- EinsumEquation.cpp - Einsum's equation, parsed ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/EinsumEquation.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace mlir;
using namespace mlir::onnx_ir;

static constexpr StringLiteral kEllipsis = "...";
static constexpr StringLiteral kArrow = "->";

SmallVector<EinsumLabel> EinsumTerm::getLabels(size_t rank) const {
  SmallVector<EinsumLabel> labels(letters.begin(), letters.end());
  auto unnamed = llvm::seq<EinsumLabel>(
      -static_cast<EinsumLabel>(rank - letters.size()), 0);
  labels.insert(labels.begin() + ellipsis.value_or(0), unnamed.begin(),
                unnamed.end());
  return labels;
}

static llvm::Error parseTerm(StringRef text, EinsumTerm &term) {
  term.letters = text.str();
  if (size_t position = text.find(kEllipsis); position != StringRef::npos) {
    term.ellipsis = position;
    term.letters.erase(position, kEllipsis.size());
  }
  if (!llvm::all_of(term.letters, llvm::isAlpha))
    return llvm::createStringError(
        "a term may hold only letters and one ellipsis");
  return llvm::Error::success();
}

llvm::Expected<EinsumEquation> EinsumEquation::parse(StringRef text) {
  std::string compact = text.str();
  llvm::erase(compact, ' ');
  auto [left, right] = StringRef(compact).split(kArrow);
  SmallVector<StringRef> terms;
  left.split(terms, ',');

  EinsumEquation equation;
  EinsumTerm &output = equation.output;
  std::map<char, size_t> uses;
  for (StringRef term : terms) {
    if (llvm::Error error = parseTerm(term, equation.inputs.emplace_back()))
      return error;
    for (char letter : equation.inputs.back().letters)
      ++uses[letter];
  }

  if (left.size() == compact.size()) {
    if (left.contains(kEllipsis))
      output.ellipsis = 0;
    for (auto [letter, count] : uses)
      if (count == 1)
        output.letters += letter;
    return equation;
  }
  if (llvm::Error error = parseTerm(right, output))
    return error;
  for (char letter : output.letters)
    if (!uses.erase(letter))
      return llvm::createStringError("the output's '" + Twine(letter) +
                                     "' is repeated, or is in no input");
  return equation;
}

std::string EinsumEquation::str() const {
  auto spell = [](const EinsumTerm &term) {
    std::string text = term.letters;
    if (term.ellipsis)
      text.insert(*term.ellipsis, kEllipsis.str());
    return text;
  };
  return llvm::join(llvm::map_range(inputs, spell), ",") + kArrow.str() +
         spell(output);
}
