//===- ArenaTest.cpp - Tests of the arena ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Transforms/Arena.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/MathExtras.h"

#include "gtest/gtest.h"

#include <random>

namespace mlir::onnx_ir {
namespace {

class ArenaTest : public testing::Test {
protected:
  Dim parse(StringRef text) {
    return cantFail(context.parse(text, DimSyntax::Python));
  }

  /// An unknown gives `unknown`.
  int64_t evaluate(Dim dim, int64_t unknown = -1) {
    return dim.substitute([&](Dim symbol) { return symbol == n ? nIs : mIs; })
        .getConstant()
        .value_or(unknown);
  }

  int64_t evaluate(const Maximum &maximum, int64_t unknown = -1) {
    return *llvm::max_element(llvm::map_to_vector(
        maximum.cases, [&](Dim dim) { return evaluate(dim, unknown); }));
  }

  /// Holds both forms of the plan against every pair of blocks.
  void check(ArrayRef<ArenaBlock> blocks, const Arena &arena,
             int64_t alignment);

  DimContext context;
  Dim n = context.getSymbol("n"), m = context.getSymbol("m");
  int64_t nIs = 0, mIs = 0;
  std::mt19937 random;
};

void ArenaTest::check(ArrayRef<ArenaBlock> blocks, const Arena &arena,
                      int64_t alignment) {
  std::vector<int64_t> sizes, stacked(blocks.size(), -1), computed;
  for (auto [index, block] : llvm::enumerate(blocks)) {
    sizes.push_back(std::max<int64_t>(evaluate(block.size, random() % 999), 0));
    computed.push_back(evaluate(arena.getOffset(index)));
  }
  auto getGreatestEnd = [&](ArrayRef<unsigned> list) {
    int64_t end = 0;
    for (unsigned block : list) {
      EXPECT_GE(stacked[block], 0);
      end = std::max<int64_t>(end, stacked[block] +
                                       llvm::alignTo(sizes[block], alignment));
    }
    return end;
  };
  for (unsigned block : arena.getOrder())
    stacked[block] = getGreatestEnd(arena.getBlocksBelow(block));

  for (auto [offsets, total] :
       {std::pair(stacked, getGreatestEnd(arena.getTopBlocks())),
        std::pair(computed, evaluate(arena.getSize(), INT64_MAX))}) {
    for (auto [i, one] : llvm::enumerate(blocks)) {
      if (offsets[i] < 0 || sizes[i] == 0)
        continue;
      ASSERT_EQ(offsets[i] % alignment, 0);
      ASSERT_LE(offsets[i] + sizes[i], total);
      for (auto [j, other] : llvm::enumerate(blocks.take_front(i)))
        if (offsets[j] >= 0 && sizes[j] != 0 && one.first <= other.last &&
            other.first <= one.last)
          ASSERT_TRUE(offsets[i] + sizes[i] <= offsets[j] ||
                      offsets[j] + sizes[j] <= offsets[i]);
    }
  }
}

TEST_F(ArenaTest, NoBlocks) {
  EXPECT_EQ(Arena({}).getSize().getDim(), 0);
  EXPECT_EQ(findPeak({}).bytes.getDim(), 0);
}

TEST_F(ArenaTest, ChainTakesTurns) {
  std::vector<ArenaBlock> blocks;
  for (unsigned step = 0; step < 100; ++step)
    blocks.push_back({16 * n, step, step + 1});
  Arena arena(blocks, 16);
  EXPECT_EQ(arena.getSize().getDim(), 32 * n);
  EXPECT_EQ(arena.getTopBlocks().size(), 1u);
}

TEST_F(ArenaTest, SizesWithoutOrderShareBytes) {
  std::vector<ArenaBlock> blocks = {{n, 0, 0}, {m, 1, 1}};
  EXPECT_EQ(Arena(blocks).getSize().getDim(), max(n, m));
  EXPECT_EQ(findPeak(blocks).bytes.getDim(), max(n, m));

  DimFacts facts;
  ASSERT_TRUE(succeeded(facts.assume({n, DimRelation::Kind::LessOrEqual, m})));
  EXPECT_EQ(Arena(blocks, 1, facts).getSize().getDim(), m);
}

TEST_F(ArenaTest, LateSizesMoveNoOthers) {
  Arena arena({{Dim(), 0, 1}, {1000 * n, 0, 1, /*tier=*/1}, {8, 0, 1}});
  EXPECT_EQ(arena.getOffset(2).getDim(), 0);
  EXPECT_EQ(arena.getOffset(0).getDim(), 8);
  EXPECT_TRUE(arena.getOffset(1).isUnknown());
  EXPECT_TRUE(arena.getSize().isUnknown());
}

TEST_F(ArenaTest, RandomBlocksNeverOverlap) {
  SmallVector<Dim> sizes;
  for (StringRef text :
       {"0", "3", "4096", "4*n", "12*m", "n*m", "n*n", "n - 5", "40 - m",
        "64*(n % 3)", "(n + 1) // 2*m", "min(n, 9)", "max(n, m)", "?"})
    sizes.push_back(parse(text));
  for (unsigned round = 0; round < 40; ++round) {
    std::vector<ArenaBlock> blocks(1 + random() % 24);
    for (ArenaBlock &block : blocks) {
      block.size = sizes[random() % (sizes.size() - (round % 4 != 0))];
      block.first = random() % 20;
      block.last = block.first + random() % 6;
      block.tier = random() % 8 == 0;
    }
    int64_t alignment = round % 2 == 0 ? 1 : 16;
    Arena arena(blocks, alignment);
    Maximum peak = findPeak(blocks).bytes;
    for (unsigned point = 0; point < 12; ++point) {
      nIs = point < 4 ? point % 2 : random() % 70;
      mIs = point < 4 ? point / 2 : random() % 70;
      check(blocks, arena, alignment);
      for (unsigned step = 0; step < 26; ++step) {
        int64_t live = 0;
        for (const ArenaBlock &block : blocks)
          if (block.first <= step && step <= block.last)
            live += std::max<int64_t>(evaluate(block.size), 0);
        EXPECT_LE(live, evaluate(peak, INT64_MAX));
      }
    }
  }
}

TEST_F(ArenaTest, CrowdedBlocksTakeTurnsToo) {
  std::vector<ArenaBlock> blocks;
  for (unsigned step = 0; step < 4000; ++step)
    blocks.push_back({n, step, step + 999});
  Arena arena(blocks);
  nIs = 3;
  check(blocks, arena, 1);
  EXPECT_LE(evaluate(arena.getSize()), 3 * 1100);
}

} // namespace
} // namespace mlir::onnx_ir
