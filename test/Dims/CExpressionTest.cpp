//===- CExpressionTest.cpp - Formulas as C source -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dims/CExpression.h"
#include "Fixture.h"

namespace mlir::onnx_ir {
namespace {

class CExpressionTest : public DimFixture {
protected:
  std::optional<std::string> translate(Dim dim) {
    return getCExpression(dim, [](Dim symbol) {
      llvm::StringRef name = symbol.getSymbolName();
      return name == "unbound" ? "" : "s." + name.str();
    });
  }
};

TEST_F(CExpressionTest, SpellsEachOperation) {
  EXPECT_EQ(translate(parse("2*a + b - 1")), "(((2 * s.a) + s.b) - 1)");
  EXPECT_EQ(translate(parse("-int(a)")), "(-s.a)");
  EXPECT_EQ(translate(parse("(a + 1) // 2")), "dim_div((s.a + 1), 2)");
  EXPECT_EQ(translate(parse("a % b")), "dim_mod(s.a, s.b)");
  EXPECT_EQ(translate(parse("min(a, b, c)")),
            "dim_min(dim_min(s.a, s.b), s.c)");
  EXPECT_EQ(translate(parse("max(a, b)")), "dim_max(s.a, s.b)");
  EXPECT_EQ(translate(parse("broadcast(a, b)")), "dim_broadcast(s.a, s.b)");
}

TEST_F(CExpressionTest, SpellsNegativeConstants) {
  EXPECT_EQ(translate(-3), "(-3)");
  EXPECT_EQ(translate(INT64_MIN), "INT64_MIN");
}

TEST_F(CExpressionTest, GivesNothingForWhatCannotBeComputed) {
  EXPECT_EQ(translate(Dim()), std::nullopt);
  EXPECT_EQ(translate(parse("a + unbound // 2")), std::nullopt);
}

} // namespace
} // namespace mlir::onnx_ir
