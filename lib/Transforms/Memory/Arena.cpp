//===- Arena.cpp - Blocks that share one buffer ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Transforms/Arena.h"

#include "Transforms/Memory/Envelope.h"
#include "Transforms/Memory/Stacking.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

using namespace mlir;
using namespace mlir::onnx_ir;

/// Gives each block the size that it takes up.
static std::vector<ArenaBlock>
roundUp(ArrayRef<ArenaBlock> blocks, int64_t alignment, const DimFacts &facts) {
  DenseMap<Dim, Dim> rounded;
  std::vector<ArenaBlock> result(blocks.begin(), blocks.end());
  for (ArenaBlock &block : result) {
    assert(block.first <= block.last && "a block ends before it starts");
    auto [entry, isNew] = rounded.try_emplace(block.size);
    if (isNew) {
      Dim size = facts.simplify(block.size);
      // The formula of a branch that does not run may give anything.
      if (facts.getBounds(size).lower.value_or(-1) < 0)
        size = max(size, 0);
      entry->second = floorDiv(size + (alignment - 1), alignment) * alignment;
    }
    block.size = entry->second;
  }
  return result;
}

namespace {
/// The highest block at each step, while blocks are dropped from above.
class Skyline {
public:
  /// Gives the ranks of the blocks that the one of `rank` comes to cover.
  SmallVector<unsigned> drop(const ArenaBlock &block, unsigned rank) {
    auto begin = splitAt(block.first), end = splitAt(uint64_t{block.last} + 1);
    SmallVector<unsigned> covered;
    for (auto [step, other] : llvm::make_range(begin, end))
      if (other)
        covered.push_back(*other);
    begin->second = rank;
    ranks.erase(std::next(begin), end);
    return covered;
  }

private:
  using Ranks = std::map<uint64_t, std::optional<unsigned>>;

  Ranks::iterator splitAt(uint64_t step) {
    auto after = ranks.upper_bound(step);
    return ranks.try_emplace(after, step, std::prev(after)->second);
  }

  /// Each entry holds up to the next.
  Ranks ranks = {{0, std::nullopt}};
};
} // namespace

/// Gives the greatest end among `blocks`, and drops those that never decide it.
static Envelope findGreatestEnd(SmallVectorImpl<unsigned> &blocks,
                                ArrayRef<Envelope> ends,
                                EnvelopeBuilder &builder) {
  // Comparing all pairs would take quadratic time.
  constexpr size_t kMaxCompared = 16;
  Envelope greatest;
  SmallVector<unsigned> kept;
  for (unsigned block : blocks) {
    if (llvm::any_of(ArrayRef(kept).take_front(kMaxCompared),
                     [&](unsigned other) {
                       return builder.isAtMost(ends[block], ends[other]);
                     }))
      continue;
    if (kept.size() <= kMaxCompared)
      llvm::erase_if(kept, [&](unsigned other) {
        return builder.isAtMost(ends[other], ends[block]);
      });
    kept.push_back(block);
    builder.raise(greatest, ends[block]);
  }
  blocks = std::move(kept);
  return greatest;
}

Arena::Arena(ArrayRef<ArenaBlock> given, int64_t alignment,
             const DimFacts &facts)
    : below(given.size()), offsets(given.size()) {
  assert(alignment > 0 && "the alignment must be positive");
  std::vector<ArenaBlock> blocks = roundUp(given, alignment, facts);
  Sampler sampler(facts);
  order = chooseStackingOrder(blocks, sampler);

  EnvelopeBuilder builder(facts, sampler);
  std::vector<Envelope> ends(blocks.size());
  std::vector<bool> isCovered(blocks.size());
  Skyline skyline;
  for (auto [rank, block] : llvm::enumerate(order)) {
    SmallVector<unsigned> covered = skyline.drop(blocks[block], rank);
    llvm::sort(covered, std::greater());
    for (unsigned &other : covered) {
      other = order[other];
      isCovered[other] = true;
    }
    below[block] = pickNearest(covered, blocks);
    Envelope offset = findGreatestEnd(below[block], ends, builder);
    offsets[block] = offset;
    ends[block] = builder.add(std::move(offset), blocks[block].size);
  }

  for (unsigned block : llvm::reverse(order))
    if (!isCovered[block])
      top.push_back(block);
  size = builder.shorten(findGreatestEnd(top, ends, builder));
}

ArenaPeak onnx_ir::findPeak(ArrayRef<ArenaBlock> given, const DimFacts &facts) {
  std::vector<ArenaBlock> blocks = roundUp(given, /*alignment=*/1, facts);
  Sampler sampler(facts);
  EnvelopeBuilder builder(facts, sampler);
  Envelope peak;
  Dim bytes = 0;
  double sampledBytes = 0, sampledPeak = -1;
  unsigned step = 0;
  bool isRising = false;
  sweep(blocks, [&](unsigned index, bool starts) {
    const ArenaBlock &block = blocks[index];
    if (std::exchange(isRising, starts) && !starts)
      builder.raise(peak, bytes);
    bytes = starts ? bytes + block.size : bytes - block.size;

    double sampled = sampler.evaluate(block.size)[Sample::kLargePoint];
    sampledBytes += starts ? sampled : -sampled;
    if (sampledBytes > sampledPeak) {
      sampledPeak = sampledBytes;
      step = block.first;
    }
  });
  return {builder.shorten(peak), step};
}
