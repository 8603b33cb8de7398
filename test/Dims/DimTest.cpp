//===- DimTest.cpp - The normal form of sizes -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fixture.h"

#include "llvm/ADT/DenseSet.h"

#include <thread>

namespace mlir::onnx_ir {
namespace {

class DimTest : public DimFixture {
protected:
  /// Checks that the first formula of each pair prints as the second, and is
  /// identical to it.
  void expectForms(
      std::initializer_list<std::pair<const char *, const char *>> cases) {
    for (auto [formula, form] : cases) {
      EXPECT_EQ(parse(formula).str(), form) << formula;
      EXPECT_TRUE(parse(formula) == parse(form)) << formula;
    }
  }

  Dim a = context.getSymbol("a");
  Dim b = context.getSymbol("b");
};

TEST_F(DimTest, FoldsConstantsAsPythonDoes) {
  EXPECT_EQ(floorDiv(-7, 2).getConstant(), -4);
  EXPECT_EQ(floorDiv(7, -2).getConstant(), -4);
  EXPECT_EQ(ceilDiv(7, 2).getConstant(), 4);
  EXPECT_EQ(ceilDiv(-7, 2).getConstant(), -3);
  EXPECT_EQ(floorMod(-7, 2).getConstant(), 1);
  EXPECT_EQ(floorMod(7, -2).getConstant(), -1);
  EXPECT_EQ(floorMod(INT64_MIN, -1).getConstant(), 0);
  EXPECT_EQ(product({}).getConstant(), 1);
  EXPECT_EQ(product({INT64_MAX, 2, 0}).getConstant(), 0);
  EXPECT_EQ(sum({a, 2, b, 3}).str(), "a + b + 5");
}

TEST_F(DimTest, GivesUnknownWhereThereIsNoValue) {
  for (Dim dim :
       {Dim(INT64_MAX) + 1, -Dim(INT64_MIN), a * INT64_MAX * 2, floorDiv(a, 0),
        floorMod(a, 0), ceilDiv(1, 0), floorDiv(INT64_MIN, -1), a + Dim(),
        Dim() * 0, min(a, Dim()), broadcast(a, Dim()), broadcast(2, 3)})
    EXPECT_TRUE(dim.isUnknown()) << dim.str();
  EXPECT_FALSE(Dim() == Dim());
}

TEST_F(DimTest, CapsSizeAndDepth) {
  Dim wide = a + b + 1, deep = a;
  for (int i = 0; i < 100; ++i) {
    wide = wide * wide;
    deep = floorDiv(b, deep + 1);
  }
  EXPECT_TRUE(wide.isUnknown());
  EXPECT_TRUE(deep.isUnknown());
}

TEST_F(DimTest, NormalizesPolynomials) {
  expectForms({{"a*(c + b)", "a*b + a*c"},
               {"(a + b)*(a - b)", "a*a - b*b"},
               {"a + a - 1", "2*a - 1"},
               {"-a + 4", "4 - a"},
               {"a - a", "0"}});
}

TEST_F(DimTest, CancelsFactors) {
  expectForms({{"(768*a*b) // (12*a*b)", "64"},
               {"(a*b + a*c) // a", "b + c"},
               {"(a*b + a*c) // (b + c)", "a"},
               {"(4*a*b) // (8*a)", "b // 2"},
               {"(a*(b + c)) // (2*(b + c))", "a // 2"},
               {"(b + c) // (a*(b + c))", "1 // a"},
               {"(n*(h - 2)*(w - 2)) // (n*(h - 2))", "w - 2"},
               {"(a*b + c) // a", "b + c // a"},
               {"a // (a + 1)", "0"},
               {"(a*b) % a", "0"}});
}

TEST_F(DimTest, NormalizesDivisionByConstants) {
  expectForms({{"(2*h + 5) // 2", "h + 2"},
               {"(h - 1) // 2 + 1", "(h + 1) // 2"},
               {"-(-h // 2)", "(h + 1) // 2"},
               {"h // -2", "-((h + 1) // 2)"},
               {"(4*h + 3) // 8", "h // 2"},
               {"((h + 1) // 2 + 1) // 2", "(h + 3) // 4"},
               {"(w - h // 2) // 2", "-((h - 2*w + 2) // 4)"},
               {"h // a // 2", "h // (2*a)"},
               {"h // 2 // a", "h // (2*a)"},
               {"min(h, 3) // 4", "0"}});
  EXPECT_EQ(ceilDiv(a, 4).str(), "(a + 3) // 4");
  EXPECT_TRUE(ceilDiv(a, b) == parse("(a + b - 1) // b"));
}

TEST_F(DimTest, KeepsDeepNetworksSmall) {
  Dim size = a;
  for (int layer = 0; layer < 20; ++layer)
    size = floorDiv(size + 2 - 3, 2) + 1;
  EXPECT_EQ(size.str(), "(a + 1048575) // 1048576");
}

TEST_F(DimTest, SharesOneFormBetweenModAndDivision) {
  expectForms({{"2*(h // 2) + h % 2", "h"},
               {"h + (4 - h % 4) % 4", "4*((h + 3) // 4)"},
               {"(4 - h % 4) % 4", "(-h) % 4"},
               {"h - 4*(h // 4)", "h % 4"},
               {"(h % 2) // 2", "0"},
               {"(h % 8) % 4", "h % 4"},
               {"(a % b) % b", "a % b"},
               {"a % (b + 1)", "a % (b + 1)"},
               {"w*(h % 2) + 1", "w*(h % 2) + 1"}});
}

TEST_F(DimTest, DecidesMinAndMax) {
  expectForms({{"min(a, a + b)", "a"},
               {"max(a, 0)", "a"},
               {"max(int(a), 0)", "max(int(a), 0)"},
               {"min(h, h // 2)", "h // 2"},
               {"min(h, (h + 1) // 2)", "(h + 1) // 2"},
               {"max(min(n, 5), 0)", "min(n, 5)"},
               {"min(min(a, 3), 5)", "min(a, 3)"},
               {"min(c, min(b, a))", "min(a, b, c)"},
               {"max(c, max(b, a))", "max(a, b, c)"},
               {"max(a, min(a, b))", "a"},
               {"min(a, max(a, b))", "a"},
               {"min(2*a, 4)", "2*min(a, 2)"},
               {"n - min(n, 1)", "max(n - 1, 0)"},
               {"max(max(n - 1, 0) - 1, 0)", "max(n - 2, 0)"},
               {"max(w - 1, 0)*max(h - 1, 0)", "max(h - 1, 0)*max(w - 1, 0)"}});
}

TEST_F(DimTest, ComparesWithTheLimitsOf64Bits) {
  for (Dim size : {a, a + b, a * b + 1, a - 1, context.getSignedSymbol("s")}) {
    EXPECT_EQ(min(size, INT64_MAX).str(), size.str());
    EXPECT_EQ(max(size, INT64_MIN).str(), size.str());
    EXPECT_EQ(min(size, INT64_MIN).getConstant(), INT64_MIN);
    EXPECT_EQ(max(size, INT64_MAX).getConstant(), INT64_MAX);
  }
  EXPECT_EQ(max(a + INT64_MIN, -1).getConstant(), -1);
  EXPECT_EQ(max(a - INT64_MAX, 0).getConstant(), 0);
  EXPECT_EQ(min(a + INT64_MAX, INT64_MAX).getConstant(), INT64_MAX);
  EXPECT_FALSE(min(a, INT64_MAX - 1) == a);
}

TEST_F(DimTest, SimplifiesBroadcasts) {
  expectForms(
      {{"broadcast(a, 1)", "a"},
       {"broadcast(a, a)", "a"},
       {"broadcast(a, 0)", "0"},
       {"broadcast(7, a)", "7"},
       {"broadcast(a, broadcast(b, a))", "broadcast(a, b)"},
       {"broadcast(c, broadcast(b, a))", "broadcast(a, b, c)"},
       {"broadcast(x, min(x, 512))", "x"},
       {"broadcast(min(x + y, 512), x + y)", "x + y"},
       {"broadcast(max(x - 1, 0), min(max(x - 1, 0), 9))", "max(x - 1, 0)"},
       {"broadcast(broadcast(a, b), min(broadcast(a, b), 9))",
        "broadcast(a, b)"},
       {"broadcast(x, max(x, 1))", "x"},
       {"broadcast(a, 2*b)", "2*b"},
       {"broadcast(a, b + 2)", "b + 2"},
       {"broadcast(a, a*b)", "a*b"}});
  EXPECT_EQ(broadcast(Dim(), 7).getConstant(), 7);
}

TEST_F(DimTest, FindsBounds) {
  for (auto [formula, bounds] : {std::pair("a", "0.."),
                                 {"int(a)", ".."},
                                 {"5 - a", "..5"},
                                 {"h - 4*(h // 4)", "0..3"},
                                 {"int(h) % 4", "0..3"},
                                 {"a % b", "0.."},
                                 {"a % b - b", "..-1"},
                                 {"a - a // b", "0.."},
                                 {"(h + 1) // 2 - h // 2", "0..1"},
                                 {"n - min(n, 4)", "0.."},
                                 {"min(a, b) - a", "..0"},
                                 {"max(a, 3)", "3.."},
                                 {"a*b - a*(b // 2)", "0.."},
                                 {"a*b - a*((b + 1) // 2)", "0.."},
                                 {"min(max(int(s), 0), n)", "0.."},
                                 {"min(max(int(s), 0), n) - n", "..0"},
                                 {"max(h - 1, 0)*max(w - 1, 0)", "0.."},
                                 {"broadcast(min(a, 3), min(b, 5))", "0..5"}})
    EXPECT_EQ(str(parse(formula).getBounds()), bounds) << formula;
  EXPECT_EQ(str(Dim().getBounds()), "..");
}

TEST_F(DimTest, SubstitutesAndWalksSymbols) {
  Dim formula = parse("min(a, 8)*(b // 2)");
  auto replace = [&](Dim symbol) { return symbol == a ? Dim(3) : 4 * a; };
  EXPECT_EQ(formula.substitute(replace).str(), "6*a");
  EXPECT_TRUE(formula.substitute([](Dim) { return Dim(); }).isUnknown());

  llvm::DenseSet<Dim> symbols;
  formula.walkSymbols([&](Dim symbol) { symbols.insert(symbol); });
  EXPECT_TRUE(symbols == llvm::DenseSet<Dim>({a, b}));
  EXPECT_EQ(a.getSymbolName(), "a");
  EXPECT_FALSE((2 * a).isSymbol());
}

TEST_F(DimTest, InternsAcrossThreads) {
  auto build = [&](Dim &result) {
    for (int i = 2; i < 50; ++i)
      result = min(floorDiv(context.getSymbol(std::to_string(i)) * a, i), b);
  };
  Dim first, second;
  std::thread other(build, std::ref(first));
  build(second);
  other.join();
  EXPECT_TRUE(first == second);
}

} // namespace
} // namespace mlir::onnx_ir
