//===- PropertyTest.cpp - Random formulas keep their values ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fixture.h"

#include "llvm/Support/raw_ostream.h"

#include <random>

namespace mlir::onnx_ir {
namespace {

/// A formula, and its value by plain arithmetic at the current point.
struct Sample {
  Dim dim;
  int64_t value;
};

class PropertyTest : public DimFixture {
protected:
  static constexpr int numRounds = 300;

  int64_t pick(llvm::ArrayRef<int64_t> choices) {
    return choices[random() % choices.size()];
  }

  void choosePoint() {
    symbols.clear();
    for (const char *name : {"a", "b", "c"})
      symbols.push_back({context.getSymbol(name),
                         pick({0, 0, 1, 1, 2, 3, 4, 7, 12, 64, 1000003})});
    symbols.push_back({context.getSignedSymbol("s"),
                       pick({-1000003, -8, -3, -1, 0, 1, 2, 9})});
  }

  /// Gives nothing where the operation has no value, or a huge one.
  std::optional<Sample> combine(Sample lhs, Sample rhs) {
    int64_t x = lhs.value, y = rhs.value;
    auto roundDown = [](int64_t p, int64_t q) {
      return p / q - (p % q != 0 && (p < 0) != (q < 0) ? 1 : 0);
    };
    switch (random() % 9) {
    case 0:
      return Sample{lhs.dim + rhs.dim, x + y};
    case 1:
      return Sample{lhs.dim - rhs.dim, x - y};
    case 2:
      if (std::abs(x) > INT32_MAX || std::abs(y) > (1 << 20))
        return std::nullopt;
      return Sample{lhs.dim * rhs.dim, x * y};
    case 3:
      return Sample{min(lhs.dim, rhs.dim), std::min(x, y)};
    case 4:
      return Sample{max(lhs.dim, rhs.dim), std::max(x, y)};
    case 5:
      if (x != y && x != 1 && y != 1)
        return std::nullopt;
      return Sample{broadcast(lhs.dim, rhs.dim), x == 1 ? y : x};
    default:
      break;
    }
    if (y == 0)
      return std::nullopt;
    Sample divisions[] = {
        {floorDiv(lhs.dim, rhs.dim), roundDown(x, y)},
        {ceilDiv(lhs.dim, rhs.dim), -roundDown(-x, y)},
        {floorMod(lhs.dim, rhs.dim), x - y * roundDown(x, y)}};
    return divisions[random() % 3];
  }

  Sample generate(unsigned depth) {
    if (depth == 0 && random() % 2 == 0)
      return symbols[random() % symbols.size()];
    if (depth == 0) {
      int64_t value = pick({-3, -1, 0, 1, 2, 2, 3, 4, 4, 8});
      return {value, value};
    }
    while (true) {
      Sample deep = generate(depth - 1);
      Sample other = generate(random() % depth);
      if (random() % 2 == 0)
        std::swap(deep, other);
      std::optional<Sample> result = combine(deep, other);
      if (result && !result->dim.isUnknown())
        return *result;
    }
  }

  Dim getValue(Dim symbol) {
    for (const Sample &sample : symbols)
      if (sample.dim == symbol)
        return sample.value;
    return {};
  }

  void expectValue(Dim dim, int64_t value) {
    Dim actual = dim.substitute([&](Dim symbol) { return getValue(symbol); });
    EXPECT_EQ(actual.getConstant(), value) << dim.str();
  }

  void expectRoundTrip(Dim dim) {
    for (DimSyntax syntax : {DimSyntax::Python, DimSyntax::Mlir})
      EXPECT_TRUE(parse(dim.str(syntax), syntax) == dim) << dim.str(syntax);
  }

  void expectTrueAnswers(const DimFacts &facts, Sample lhs, Sample rhs) {
    SCOPED_TRACE(lhs.dim.str() + " against " + rhs.dim.str());
    DimBounds bounds = facts.getBounds(lhs.dim);
    EXPECT_LE(bounds.lower.value_or(INT64_MIN), lhs.value);
    EXPECT_GE(bounds.upper.value_or(INT64_MAX), lhs.value);
    bool equal = lhs.value == rhs.value, less = lhs.value < rhs.value;
    EXPECT_NE(facts.isEqual(lhs.dim, rhs.dim), !equal);
    EXPECT_NE(facts.isLess(lhs.dim, rhs.dim), !less);
  }

  /// A relation that holds at the current point, often only just.
  DimRelation generateTrueRelation() {
    Sample lhs = generate(random() % 3), rhs = generate(random() % 2);
    Dim level = rhs.dim + (lhs.value - rhs.value);
    int64_t step = pick({2, 3, 4});
    switch (random() % 4) {
    case 0:
      return {lhs.dim, DimRelation::Kind::Equal, level};
    case 1:
      return {floorMod(lhs.dim, step), DimRelation::Kind::Equal,
              floorMod(lhs.value, step)};
    case 2:
      return {lhs.dim, DimRelation::Kind::LessOrEqual, level + pick({0, 1, 5})};
    default:
      return {level - pick({0, 1, 5}), DimRelation::Kind::LessOrEqual, lhs.dim};
    }
  }

  /// The same in every run, unless `--gtest_random_seed` is given.
  std::mt19937 random{static_cast<unsigned>(GTEST_FLAG_GET(random_seed))};
  llvm::SmallVector<Sample> symbols;
};

TEST_F(PropertyTest, NormalFormsKeepTheirValueAndParseBack) {
  for (int round = 0; round < numRounds; ++round) {
    choosePoint();
    Sample sample = generate(1 + round % 4);
    expectValue(sample.dim, sample.value);
    expectRoundTrip(sample.dim);
  }
}

TEST_F(PropertyTest, SubstitutionKeepsTheValue) {
  for (int round = 0; round < numRounds; ++round) {
    choosePoint();
    Sample sample = generate(3), other = generate(1);
    Sample target = symbols[random() % symbols.size()];
    Dim replacement = other.dim + (target.value - other.value);
    Dim result = sample.dim.substitute([&](Dim symbol) {
      return symbol == target.dim ? replacement : symbol;
    });
    if (!result.isUnknown())
      expectValue(result, sample.value);
  }
}

TEST_F(PropertyTest, LongChainsOfOneSymbolStayKnown) {
  for (int round = 0; round < numRounds / 10; ++round) {
    choosePoint();
    Sample symbol = symbols[random() % symbols.size()], length = symbol;
    for (int link = 0; link < 50; ++link) {
      int64_t trim = pick({1, 3, 4}), head = pick({-2, 1, 2, 5});
      length = {max(length.dim - trim, 0) + min(symbol.dim, head) + 2,
                std::max<int64_t>(length.value - trim, 0) +
                    std::min(symbol.value, head) + 2};
    }
    expectValue(length.dim, length.value);
    expectRoundTrip(length.dim);
    expectTrueAnswers(DimFacts(), length, symbol);
  }
}

TEST_F(PropertyTest, TrimmingAndHalvingStaysKnown) {
  for (int round = 0; round < numRounds / 10; ++round) {
    choosePoint();
    Sample length = {symbols[0].dim + symbols[1].dim,
                     symbols[0].value + symbols[1].value};
    for (int level = 0; level < 14; ++level) {
      int64_t trim = pick({0, 2, 14});
      length = {ceilDiv(max(length.dim - trim, 0), 2),
                (std::max<int64_t>(length.value - trim, 0) + 1) / 2};
      expectValue(length.dim, length.value);
      expectRoundTrip(length.dim);
    }
  }
}

TEST_F(PropertyTest, BoundsAndComparisonsAreTrue) {
  for (int round = 0; round < numRounds; ++round) {
    choosePoint();
    Sample lhs = generate(1 + round % 3);
    expectTrueAnswers(DimFacts(), lhs, generate(round % 2));
  }
}

TEST_F(PropertyTest, TrueAssumptionsGiveTrueAnswers) {
  for (int round = 0; round < numRounds; ++round) {
    choosePoint();
    DimFacts facts;
    std::string assumed;
    for (int i = 0; i <= round % 4; ++i) {
      DimRelation relation = generateTrueRelation();
      llvm::raw_string_ostream os(assumed);
      relation.print(os << ", ");
      ASSERT_TRUE(llvm::succeeded(facts.assume(relation))) << assumed;
    }
    SCOPED_TRACE(assumed);
    Sample sample = generate(2);
    expectValue(facts.simplify(sample.dim), sample.value);
    expectRoundTrip(facts.simplify(sample.dim));
    expectTrueAnswers(facts, sample, generate(1));
  }
}

} // namespace
} // namespace mlir::onnx_ir
