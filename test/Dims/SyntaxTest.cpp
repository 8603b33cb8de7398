//===- SyntaxTest.cpp - Printing and parsing sizes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fixture.h"

#include "llvm/Support/raw_ostream.h"

namespace mlir::onnx_ir {
namespace {

class SyntaxTest : public DimFixture {
protected:
  std::string getError(llvm::StringRef text,
                       DimSyntax syntax = DimSyntax::Python) {
    return llvm::toString(context.parse(text, syntax).takeError());
  }

  /// The relations in MLIR's syntax, or the error.
  std::string translate(llvm::StringRef text, DimSyntax syntax) {
    auto relations = DimRelation::parseList(context, text, syntax);
    if (!relations)
      return llvm::toString(relations.takeError());
    std::string printed;
    llvm::raw_string_ostream os(printed);
    for (const DimRelation &relation : *relations) {
      relation.print(os, DimSyntax::Mlir);
      os << ';';
    }
    return printed;
  }
};

TEST_F(SyntaxTest, PrintsWhatItReads) {
  for (const char *text :
       {"?", "-3", "2*batch", "past + seq", "(height + 1) // 2", "-a - 1",
        "-(a // 2)", "-2*(a // 2)", "b - a // 2", "(a*b) // c", "a // (b*c)",
        "(-a) // b", "(a + b)*(c % 2)", "min(seq, 512)", "int(start) + 1",
        "-9223372036854775808", "a - 9223372036854775808",
        "-9223372036854775808*a"})
    EXPECT_EQ(parse(text).str(), text);
}

TEST_F(SyntaxTest, FollowsPythonsPrecedence) {
  EXPECT_EQ(parse("-7 // 2").getConstant(), -4);
  EXPECT_EQ(parse("0 - 7 // 2").getConstant(), -3);
  EXPECT_EQ(parse("3 * 5 // 2 * 2").getConstant(), 14);
  EXPECT_EQ(parse(" 9 - 3 - 2 % -3 ").getConstant(), 7);
}

TEST_F(SyntaxTest, SpellsOperatorsAsWordsInMlir) {
  Dim dim = parse("h % 3 + (w + 1) // 2");
  EXPECT_EQ(dim.str(DimSyntax::Mlir), "h mod 3 + (w + 1) floordiv 2");
  EXPECT_TRUE(parse(dim.str(DimSyntax::Mlir), DimSyntax::Mlir) == dim);
}

TEST_F(SyntaxTest, QuotesNames) {
  for (auto [name, text] : {std::pair("_x1", "_x1"),
                            {"batch size", R"("batch size")"},
                            {"", R"("")"},
                            {"2d", R"("2d")"},
                            {"lambda", R"("lambda")"},
                            {"mod", R"("mod")"},
                            {" a\"\\\n", R"(" a\22\\\0A")"},
                            {"\xC3\xA9", R"("\C3\A9")"}}) {
    EXPECT_EQ(context.getSymbol(name).str(), text);
    EXPECT_EQ(parse(text).getSymbolName(), name);
  }
}

TEST_F(SyntaxTest, KeepsSignedSymbolsApart) {
  EXPECT_TRUE(parse("int(s)") == context.getSignedSymbol("s"));
  EXPECT_FALSE(parse("s") == context.getSignedSymbol("s"));
}

TEST_F(SyntaxTest, ReadsLists) {
  auto dims =
      llvm::cantFail(context.parseList("min(a, 2), ?, 3", DimSyntax::Mlir));
  ASSERT_EQ(dims.size(), 3U);
  EXPECT_EQ(dims[0].str(), "min(a, 2)");
  EXPECT_TRUE(dims[1].isUnknown());
  EXPECT_TRUE(llvm::cantFail(context.parseList(" ", DimSyntax::Mlir)).empty());
  EXPECT_EQ(
      llvm::toString(context.parseList("a,", DimSyntax::Mlir).takeError()),
      "expected a number, a name or '(' at column 3, but found the end");
}

TEST_F(SyntaxTest, ReadsRelations) {
  EXPECT_EQ(
      translate("h % 32 == 0, a <= b, a < 5, a >= 2, a > b", DimSyntax::Python),
      "h mod 32 == 0;a le b;a le 4;2 le a;b + 1 le a;");
  EXPECT_EQ(translate("a le b, a == 2", DimSyntax::Mlir), "a le b;a == 2;");
  EXPECT_EQ(translate("a <= b", DimSyntax::Mlir),
            "expected '==' or 'le' at column 3, but found '<'");
  EXPECT_EQ(translate("a = b", DimSyntax::Python),
            "expected '==', '<=', '<', '>=' or '>' at column 3, but found '='");
}

TEST_F(SyntaxTest, SaysWhatWasExpectedAndWhere) {
  EXPECT_EQ(getError("a / 2"),
            "expected an operator or the end at column 3, but found '/'");
  EXPECT_EQ(getError("a modulo 2", DimSyntax::Mlir),
            "expected an operator or the end at column 3, but found 'modulo'");
  EXPECT_EQ(getError("(a"),
            "expected an operator or ')' at column 3, but found the end");
  EXPECT_EQ(getError("min(a b)"),
            "expected an operator, ',' or ')' at column 7, but found 'b'");
  EXPECT_EQ(getError("abs(a)"), "expected the function 'min', 'max', "
                                "'broadcast' or 'int' at column 1, but found "
                                "'abs'");
  EXPECT_EQ(getError("int(3)"), "expected a name at column 5, but found '3'");
  EXPECT_EQ(getError("\"a"),
            "expected a closing '\"' at column 3, but found the end");
  EXPECT_EQ(getError("\"a\\"), "expected two hexadecimal digits, '\\' or '\"' "
                               "at column 4, but found the end");
  EXPECT_EQ(getError("99999999999999999999"),
            "expected a decimal number of 64 bits at column 1, but found "
            "'99999999999999999999'");
  EXPECT_EQ(getError("a // 0"),
            "a formula that is too large or has no value ends at column 7");
  EXPECT_EQ(getError(std::string(100000, '(')),
            "the formula is nested too deeply at column 201");
}

} // namespace
} // namespace mlir::onnx_ir
