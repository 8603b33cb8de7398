//===- Parser.cpp - Reads formulas ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dims/NormalForm.h"
#include "onnx-ir/Dims/DimFacts.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::onnx_ir {
using namespace detail;

namespace {
/// Each `parse` method gives nothing after it has noted an error.
class Parser {
public:
  Parser(DimContext &context, llvm::StringRef text, DimSyntax syntax)
      : context(context), text(text), rest(text.ltrim()),
        isPython(syntax == DimSyntax::Python) {}

  std::optional<Dim> parseDim();
  std::optional<DimRelation> parseRelation();

  /// Reads all of the text as elements with commas between them.
  template <typename List, typename Element>
  llvm::Expected<List> parseAll(std::optional<Element> (Parser::*parseOne)()) {
    List list;
    if (rest.empty())
      return list;
    do {
      std::optional<Element> element = (this->*parseOne)();
      if (!element)
        return finish("");
      list.push_back(*element);
    } while (consume(","));
    if (llvm::Error error = finish("an operator, ',' or the end"))
      return error;
    return list;
  }

  /// The error so far, or else one for any text that is left.
  llvm::Error finish(llvm::StringRef expected);

private:
  std::optional<Polynomial> parseSum();
  std::optional<Polynomial> parseProduct();
  std::optional<Polynomial> parseOperand();
  std::optional<Polynomial> parseNumber();
  std::optional<Polynomial> parseNameOrCall();
  std::optional<Polynomial> parseCall(Dim (*build)(llvm::ArrayRef<Dim>));
  std::optional<std::string> parseName();

  std::optional<Polynomial> requireKnown(Dim dim);
  std::optional<Polynomial> requireBounded(const Polynomial &value);

  llvm::StringRef peekWord() const {
    return rest.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
  }
  bool consume(llvm::StringRef token);
  std::nullopt_t fail(const llvm::Twine &what, const llvm::Twine &found = "");
  std::nullopt_t expected(const llvm::Twine &what);

  static constexpr unsigned maxNesting = 200;

  DimContext &context;
  llvm::StringRef text;
  llvm::StringRef rest;
  bool isPython;
  unsigned nesting = 0;
  std::string message;
};
} // namespace

static constexpr llvm::StringLiteral noValue =
    "a formula that is too large or has no value ends";

bool Parser::consume(llvm::StringRef token) {
  if (llvm::isAlpha(token.front()) && peekWord() != token)
    return false;
  if (!rest.consume_front(token))
    return false;
  rest = rest.ltrim();
  return true;
}

std::nullopt_t Parser::fail(const llvm::Twine &what, const llvm::Twine &found) {
  size_t column = text.size() - rest.size() + 1;
  message = (what + " at column " + llvm::Twine(column) + found).str();
  return std::nullopt;
}

std::nullopt_t Parser::expected(const llvm::Twine &what) {
  if (rest.empty())
    return fail("expected " + what, ", but found the end");
  constexpr size_t maxShown = 32;
  std::string found;
  llvm::raw_string_ostream os(found);
  llvm::printEscapedString(
      rest.take_front(std::clamp<size_t>(peekWord().size(), 1, maxShown)), os);
  return fail("expected " + what, ", but found '" + found + "'");
}

llvm::Error Parser::finish(llvm::StringRef expectation) {
  if (message.empty() && !rest.empty())
    expected(expectation);
  if (message.empty())
    return llvm::Error::success();
  return llvm::createStringError(llvm::Twine(message));
}

std::optional<Polynomial> Parser::requireKnown(Dim dim) {
  if (dim.isUnknown())
    return fail(noValue);
  return Polynomial(dim);
}

/// A part may be larger than a whole formula, as the digits of INT64_MIN are.
std::optional<Polynomial> Parser::requireBounded(const Polynomial &value) {
  auto isHuge = [](const Term &term) {
    return !fitsInt64(term.coefficient / 4);
  };
  if (value.getSize() > 2 * maxFormulaSize ||
      llvm::any_of(value.getTerms(), isHuge))
    return fail(noValue);
  return value;
}

std::optional<std::string> Parser::parseName() {
  if (!rest.consume_front("\"")) {
    llvm::StringRef word = peekWord();
    if (word.empty() || llvm::isDigit(word.front()))
      return expected("a name");
    rest = rest.drop_front(word.size()).ltrim();
    return word.str();
  }

  std::string name;
  while (!consume("\"")) {
    if (rest.empty())
      return expected("a closing '\"'");
    uint8_t byte = 0;
    if (!rest.consume_front("\\") || rest.starts_with("\\") ||
        rest.starts_with("\"")) {
      name += rest.front();
      rest = rest.drop_front();
    } else if (rest.size() >= 2 &&
               llvm::tryGetHexFromNibbles(rest[0], rest[1], byte)) {
      name += static_cast<char>(byte);
      rest = rest.drop_front(2);
    } else {
      return expected("two hexadecimal digits, '\\' or '\"'");
    }
  }
  return name;
}

std::optional<Polynomial> Parser::parseNumber() {
  llvm::StringRef word = peekWord();
  uint64_t value = 0;
  if (word.getAsInteger(10, value))
    return expected("a decimal number of 64 bits");
  rest = rest.drop_front(word.size()).ltrim();
  return Polynomial(Integer(static_cast<int64_t>(value / 2)) * 2 +
                    static_cast<int64_t>(value % 2));
}

std::optional<Polynomial> Parser::parseCall(Dim (*build)(llvm::ArrayRef<Dim>)) {
  llvm::SmallVector<Dim> operands;
  do {
    std::optional<Polynomial> operand = parseSum();
    if (!operand)
      return std::nullopt;
    operands.push_back(intern(*operand));
    if (operands.back().isUnknown() || operands.size() > maxOperands)
      return fail(noValue);
  } while (consume(","));
  if (!consume(")"))
    return expected("an operator, ',' or ')'");
  return requireKnown(build(operands));
}

std::optional<Polynomial> Parser::parseNameOrCall() {
  llvm::StringRef start = rest, callee = peekWord();
  std::optional<std::string> name = parseName();
  if (!name)
    return std::nullopt;
  if (!consume("("))
    return Polynomial(context.getSymbol(*name));

  if (callee == "min")
    return parseCall(buildMin);
  if (callee == "max")
    return parseCall(buildMax);
  if (callee == "broadcast")
    return parseCall(buildBroadcast);
  if (callee != "int") {
    rest = start;
    return expected("the function 'min', 'max', 'broadcast' or 'int'");
  }
  name = parseName();
  if (!name)
    return std::nullopt;
  if (!consume(")"))
    return expected("')'");
  return Polynomial(context.getSignedSymbol(*name));
}

std::optional<Polynomial> Parser::parseOperand() {
  llvm::SaveAndRestore nested(nesting, nesting + 1);
  if (nesting > maxNesting)
    return fail("the formula is nested too deeply");

  if (consume("-")) {
    std::optional<Polynomial> operand = parseOperand();
    return operand ? std::optional(-*operand) : std::nullopt;
  }
  if (consume("(")) {
    std::optional<Polynomial> inner = parseSum();
    if (inner && !consume(")"))
      return expected("an operator or ')'");
    return inner;
  }
  if (peekWord().empty() && !rest.starts_with("\""))
    return expected("a number, a name or '('");
  return llvm::isDigit(rest.front()) ? parseNumber() : parseNameOrCall();
}

std::optional<Polynomial> Parser::parseProduct() {
  std::optional<Polynomial> lhs = parseOperand();
  while (lhs) {
    Dim (*divide)(Dim, Dim) = nullptr;
    if (consume(isPython ? "//" : "floordiv"))
      divide = floorDiv;
    else if (consume(isPython ? "%" : "mod"))
      divide = floorMod;
    else if (!consume("*"))
      break;
    std::optional<Polynomial> rhs = parseOperand();
    if (!rhs)
      return std::nullopt;
    lhs = divide ? requireKnown(divide(intern(*lhs), intern(*rhs)))
                 : requireBounded(*lhs * *rhs);
  }
  return lhs;
}

std::optional<Polynomial> Parser::parseSum() {
  std::optional<Polynomial> lhs = parseProduct();
  while (lhs) {
    bool isAddition = consume("+");
    if (!isAddition && !consume("-"))
      break;
    std::optional<Polynomial> rhs = parseProduct();
    if (!rhs)
      return std::nullopt;
    lhs = requireBounded(isAddition ? *lhs + *rhs : *lhs - *rhs);
  }
  return lhs;
}

std::optional<Dim> Parser::parseDim() {
  if (consume("?"))
    return Dim();
  std::optional<Polynomial> value = parseSum();
  if (!value)
    return std::nullopt;
  Dim dim = intern(*value);
  if (dim.isUnknown())
    return fail(noValue);
  return dim;
}

std::optional<DimRelation> Parser::parseRelation() {
  std::optional<Dim> lhs = parseDim();
  if (!lhs)
    return std::nullopt;
  static constexpr llvm::StringLiteral python[] = {"==", "<=", ">=", "<", ">"};
  static constexpr llvm::StringLiteral mlir[] = {"==", "le"};
  llvm::ArrayRef<llvm::StringLiteral> tokens =
      isPython ? llvm::ArrayRef(python) : llvm::ArrayRef(mlir);
  const auto *token =
      llvm::find_if(tokens, [&](llvm::StringRef t) { return consume(t); });
  if (token == tokens.end())
    return expected(isPython ? "'==', '<=', '<', '>=' or '>'" : "'==' or 'le'");
  std::optional<Dim> rhs = parseDim();
  if (!rhs)
    return std::nullopt;

  if (*token == "==")
    return DimRelation{*lhs, DimRelation::Kind::Equal, *rhs};
  DimRelation relation{*lhs, DimRelation::Kind::LessOrEqual, *rhs};
  if (token->starts_with(">"))
    std::swap(relation.lhs, relation.rhs);
  if (*token != "<" && *token != ">")
    return relation;
  if (relation.rhs.isConstant())
    relation.rhs = relation.rhs - 1;
  else
    relation.lhs = relation.lhs + 1;
  if (relation.lhs.isUnknown() || relation.rhs.isUnknown())
    return fail(noValue);
  return relation;
}

llvm::Expected<Dim> DimContext::parse(llvm::StringRef text, DimSyntax syntax) {
  Parser parser(*this, text, syntax);
  std::optional<Dim> dim = parser.parseDim();
  if (llvm::Error error = parser.finish("an operator or the end"))
    return error;
  return dim.value_or(Dim());
}

llvm::Expected<llvm::SmallVector<Dim>>
DimContext::parseList(llvm::StringRef text, DimSyntax syntax) {
  return Parser(*this, text, syntax)
      .parseAll<llvm::SmallVector<Dim>>(&Parser::parseDim);
}

llvm::Expected<llvm::SmallVector<DimRelation, 1>>
DimRelation::parseList(DimContext &context, llvm::StringRef text,
                       DimSyntax syntax) {
  return Parser(context, text, syntax)
      .parseAll<llvm::SmallVector<DimRelation, 1>>(&Parser::parseRelation);
}

} // namespace mlir::onnx_ir
