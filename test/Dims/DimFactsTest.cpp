//===- DimFactsTest.cpp - Reasoning under assumptions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fixture.h"

namespace mlir::onnx_ir {
namespace {

class DimFactsTest : public DimFixture {
protected:
  void declare(llvm::StringRef symbols) {
    for (Dim symbol :
         llvm::cantFail(context.parseList(symbols, DimSyntax::Python)))
      facts.declare(symbol);
  }

  /// Whether all of `relations` are accepted.
  bool assume(llvm::StringRef relations) {
    for (const DimRelation &relation : llvm::cantFail(
             DimRelation::parseList(context, relations, DimSyntax::Python)))
      if (llvm::failed(facts.assume(relation)))
        return false;
    return true;
  }

  std::string simplify(llvm::StringRef text) {
    return facts.simplify(parse(text)).str();
  }
  std::string bounds(llvm::StringRef text) {
    return str(facts.getBounds(parse(text)));
  }

  DimFacts facts;
};

TEST_F(DimFactsTest, ComparesWithoutAssumptions) {
  Dim a = parse("a");
  EXPECT_EQ(facts.isEqual(a, a + 1), false);
  EXPECT_EQ(facts.isEqual(2 * a, parse("2*b + 1")), false);
  EXPECT_EQ(facts.isEqual(a, parse("a // 2 + (a + 1) // 2")), true);
  EXPECT_EQ(facts.isEqual(a, 1), std::nullopt);
  EXPECT_EQ(facts.isEqual(Dim(), Dim()), std::nullopt);
  EXPECT_EQ(facts.isLess(a, 0), false);
  EXPECT_EQ(facts.isLess(a, a + 1), true);
  EXPECT_EQ(facts.isLess(0, a), std::nullopt);
  EXPECT_EQ(facts.isLess(INT64_MIN, a), true);
  EXPECT_EQ(facts.isLessOrEqual(a + 1, INT64_MAX), true);
}

TEST_F(DimFactsTest, SolvesForTheLatestSymbol) {
  declare("past, seq, total");
  ASSERT_TRUE(assume("total == past + seq, fresh == 2*total"));
  EXPECT_EQ(simplify("total - seq"), "past");
  EXPECT_EQ(simplify("fresh"), "2*past + 2*seq");
  ASSERT_TRUE(assume("seq == 1"));
  EXPECT_EQ(simplify("fresh // 2"), "past + 1");
}

TEST_F(DimFactsTest, KeepsTheBoundsOfASolvedSymbol) {
  declare("total, seq, past");
  ASSERT_TRUE(assume("past <= 7, total == past + seq"));
  EXPECT_EQ(simplify("past"), "total - seq");
  EXPECT_EQ(bounds("total - seq"), "0..7");
}

TEST_F(DimFactsTest, RewritesAtoms) {
  ASSERT_TRUE(assume("min(seq, 512) == seq, broadcast(a, b) == a"));
  EXPECT_EQ(bounds("seq"), "0..512");
  EXPECT_EQ(simplify("2*min(seq, 512) + min(seq, 600)"), "3*seq");
  EXPECT_EQ(simplify("broadcast(a, b)"), "a");
  ASSERT_TRUE(assume("a == 1, h // 2 == 5, min(n, 9) == 4"));
  EXPECT_EQ(simplify("b"), "1");
  EXPECT_EQ(bounds("h"), "10..11");
  EXPECT_EQ(simplify("n"), "4");
}

TEST_F(DimFactsTest, RewritesProducts) {
  ASSERT_TRUE(assume("h*w == 196, (a*b) % 4 == 0, x % y == 0"));
  EXPECT_EQ(simplify("2*n*h*w"), "392*n");
  EXPECT_EQ(simplify("8*((a*b) // 4)"), "2*a*b");
  EXPECT_EQ(simplify("y*(x // y)"), "x");
}

TEST_F(DimFactsTest, UsesDivisibility) {
  ASSERT_TRUE(assume("h % 32 == 0"));
  EXPECT_EQ(simplify("h"), "h");
  EXPECT_EQ(simplify("32*(h // 32)"), "h");
  EXPECT_EQ(simplify("(h + 31) // 32"), "h // 32");
  EXPECT_EQ(simplify("(h + 1) // 2"), "h // 2");
  EXPECT_EQ(simplify("2*((h + 31) // 32)"), "h // 16");
  EXPECT_EQ(simplify("h // 64"), "h // 64");
  EXPECT_EQ(simplify("min(h, 512)"), "min(h, 512)");
  EXPECT_FALSE(assume("h == 100"));
  ASSERT_TRUE(assume("h % 3 == 0, h >= 1"));
  EXPECT_EQ(simplify("h % 96"), "0");
  EXPECT_EQ(bounds("h"), "96..");
  ASSERT_TRUE(assume("h == 192"));
  EXPECT_EQ(simplify("h // 2"), "96");
}

TEST_F(DimFactsTest, UsesRemainders) {
  ASSERT_TRUE(assume("h % 4 == 1"));
  EXPECT_EQ(simplify("h"), "h");
  EXPECT_EQ(simplify("(h + 3) // 4"), "h // 4 + 1");
  EXPECT_FALSE(assume("h % 2 == 0"));
}

TEST_F(DimFactsTest, UsesInequalities) {
  ASSERT_TRUE(assume("seq <= 4096, seq >= 2, a <= b, b <= c, h // 2 <= 5"));
  EXPECT_EQ(bounds("2*seq"), "4..8192");
  EXPECT_EQ(bounds("h"), "0..11");
  EXPECT_EQ(simplify("min(seq, 4096)"), "seq");
  EXPECT_EQ(simplify("max(seq - 1, 0)"), "seq - 1");
  EXPECT_EQ(simplify("seq // 5000"), "0");
  EXPECT_EQ(simplify("broadcast(seq, x)"), "seq");
  EXPECT_EQ(simplify("min(a, c) + max(a, b)"), "a + b");
  EXPECT_EQ(simplify("a % (b + 1)"), "a");
  ASSERT_TRUE(assume("x + y <= 100, seq <= 2"));
  EXPECT_EQ(bounds("x"), "0..100");
  EXPECT_EQ(simplify("seq"), "2");
}

TEST_F(DimFactsTest, RejectsContradictions) {
  for (const char *relations :
       {"1 == 2", "a == -1", "a + 1 <= a", "2*a == 2*b + 1", "a <= 3, a == 4",
        "a < b, b < c, c < a", "min(a, 3) == 4", "a % 4 == 4"}) {
    facts = DimFacts();
    EXPECT_FALSE(assume(relations)) << relations;
  }
}

TEST_F(DimFactsTest, ChangesNothingOnFailure) {
  ASSERT_TRUE(assume("broadcast(a, b) == a, b >= 0, a*c == 6"));
  // This fails only after `c` is solved, and `a*c == 6` is learned anew.
  EXPECT_FALSE(assume("c == 4"));
  EXPECT_EQ(simplify("c"), "c");
  EXPECT_EQ(simplify("a*c + broadcast(a, b)"), "a + 6");
}

TEST_F(DimFactsTest, KeepsCopiesApart) {
  ASSERT_TRUE(assume("a <= 9"));
  DimFacts outer = facts;
  EXPECT_EQ(simplify("a"), "a");
  ASSERT_TRUE(assume("a == 3"));
  EXPECT_EQ(simplify("a"), "3");
  EXPECT_EQ(str(outer.getBounds(parse("a"))), "0..9");
}

TEST_F(DimFactsTest, KeepsManyCopiesApart) {
  constexpr int kCount = 200;
  auto getName = [](int index) { return "s" + std::to_string(index); };
  declare("a");
  llvm::SmallVector<DimFacts> earlier;
  for (int index = 0; index < kCount; ++index) {
    earlier.push_back(facts);
    ASSERT_TRUE(assume(getName(index) + " == a + " + std::to_string(index)));
  }
  // This retires every fact, which the copies still need.
  ASSERT_TRUE(assume("a == 5"));
  for (int index = 0; index < kCount; ++index) {
    Dim symbol = parse(getName(index));
    EXPECT_EQ(facts.simplify(symbol), Dim(5 + index));
    EXPECT_EQ(earlier[index].simplify(symbol), symbol);
    for (const DimFacts &copy : llvm::drop_begin(earlier, index + 1))
      EXPECT_EQ(copy.simplify(symbol), parse("a") + index);
  }
}

TEST_F(DimFactsTest, AnswersAnewAfterLearning) {
  declare("a");
  Dim a = parse("a");
  EXPECT_EQ(facts.isEqual(a, 0), std::nullopt);
  EXPECT_EQ(facts.isLessOrEqual(a, 1), std::nullopt);
  EXPECT_EQ(bounds("a"), "0..");
  ASSERT_TRUE(assume("a >= 2"));
  EXPECT_EQ(facts.isEqual(a, 0), false);
  EXPECT_EQ(facts.isLessOrEqual(a, 1), false);
  EXPECT_EQ(bounds("a"), "2..");
}

TEST_F(DimFactsTest, LearnsNothingFromUnknowns) {
  ASSERT_TRUE(assume("a == ?, ? <= a"));
  EXPECT_EQ(bounds("a"), "0..");
}

} // namespace
} // namespace mlir::onnx_ir
