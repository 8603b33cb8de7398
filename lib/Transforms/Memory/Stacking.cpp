//===- Stacking.cpp - Which block lies on which ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Memory/Stacking.h"

#include "llvm/ADT/IntervalMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <cmath>
#include <map>
#include <numeric>
#include <queue>
#include <random>

// The blocks are inserted one by one, large ones first, as the jobs of a shop
// are scheduled. Each goes between those of its rivals where the highest pile
// through it stays lowest, and pushes the others apart. Heights are samples, so
// one order serves short sequences and long ones.

using namespace mlir;
using namespace mlir::onnx_ir;

void onnx_ir::sweep(ArrayRef<ArenaBlock> blocks,
                    function_ref<void(unsigned, bool)> visit) {
  std::vector<std::pair<uint64_t, unsigned>> events;
  events.reserve(2 * blocks.size());
  for (auto [index, block] : llvm::enumerate(blocks)) {
    events.emplace_back(2 * uint64_t{block.first}, index);
    events.emplace_back(2 * uint64_t{block.last} + 1, index);
  }
  std::sort(events.begin(), events.end());
  for (auto [time, block] : events)
    visit(block, time % 2 == 0);
}

SmallVector<unsigned, 2> onnx_ir::pickNearest(ArrayRef<unsigned> candidates,
                                              ArrayRef<ArenaBlock> blocks) {
  using Steps = llvm::IntervalMap<unsigned, unsigned>;
  Steps::Allocator allocator;
  Steps hidden(allocator);
  SmallVector<unsigned, 2> nearest;
  for (unsigned candidate : candidates) {
    const ArenaBlock &block = blocks[candidate];
    if (!hidden.overlaps(block.first, block.last)) {
      hidden.insert(block.first, block.last, 0);
      nearest.push_back(candidate);
    }
  }
  return nearest;
}

namespace {
/// What every attempt at an order starts from.
struct Problem {
  Problem(ArrayRef<ArenaBlock> blocks, Sampler &sampler);

  ArrayRef<ArenaBlock> blocks;
  /// As fractions of the peak, and never 0.
  std::vector<Sample> sizes;
  /// For each block, those that are live at one of its steps.
  std::vector<SmallVector<unsigned, 4>> rivals;
};

/// One attempt.
class Stack {
public:
  explicit Stack(const Problem &problem)
      : problem(problem), nodes(problem.blocks.size()) {}

  void insert(unsigned block);
  std::vector<unsigned> getOrder() const;

  /// As a fraction of the peak.
  Sample height = 1;
  /// How many pairs of blocks were looked at.
  size_t work = 0;

private:
  enum Side : uint8_t { Below, Above };
  struct Node {
    /// For each side, the highest pile there, and the blocks that it starts at.
    Sample pile[2];
    SmallVector<unsigned, 2> neighbours[2];
    /// The mean of the pile below, which orders the blocks.
    double level = 0;
    bool isPlaced = false;
  };

  Sample getPileThrough(unsigned block, Side side) const {
    return nodes[block].pile[side] + problem.sizes[block];
  }
  size_t chooseGap(unsigned block, ArrayRef<unsigned> rivals);
  void spread(unsigned block, Side side);

  const Problem &problem;
  std::vector<Node> nodes;
};
} // namespace

Problem::Problem(ArrayRef<ArenaBlock> blocks, Sampler &sampler)
    : blocks(blocks), rivals(blocks.size()) {
  sizes.reserve(blocks.size());
  for (const ArenaBlock &block : blocks)
    sizes.push_back(sampler.evaluate(block.size).atLeast(0));
  Sample bytes, peak = 1;
  SmallVector<unsigned> live;
  sweep(blocks, [&](unsigned block, bool starts) {
    bytes = starts ? bytes + sizes[block] : bytes - sizes[block];
    peak = peak.atLeast(bytes);
    if (!starts)
      return llvm::erase(live, block);
    for (unsigned other : live) {
      rivals[block].push_back(other);
      rivals[other].push_back(block);
    }
    live.push_back(block);
  });
  for (Sample &size : sizes)
    size = (size / peak).atLeast(1e-12);
}

/// How many of `rivals`, which come lowest first, should lie below `block`.
size_t Stack::chooseGap(unsigned block, ArrayRef<unsigned> rivals) {
  SmallVector<Sample, 8> above(rivals.size() + 1);
  for (size_t gap = rivals.size(); gap-- > 0;)
    above[gap] = above[gap + 1].atLeast(getPileThrough(rivals[gap], Above));

  Sample below;
  size_t best = 0;
  double leastCost = HUGE_VAL;
  for (size_t gap = 0; gap <= rivals.size(); ++gap) {
    if (gap > 0)
      below = below.atLeast(getPileThrough(rivals[gap - 1], Below));
    // Where the stack does not grow, a lower pile leaves room for the rest.
    Sample pile = below + problem.sizes[block] + above[gap];
    double cost = (pile.atLeast(height) + pile * 0.05).getMean();
    if (cost < leastCost - 1e-14) {
      leastCost = cost;
      best = gap;
    }
  }
  return best;
}

/// Passes the pile on `side` of `block` on to the blocks on its other side.
void Stack::spread(unsigned block, Side side) {
  // Past this the piles are stale, which costs only quality.
  constexpr size_t kMaxWork = 4096;
  size_t limit = work + kMaxWork;
  std::priority_queue<std::pair<double, unsigned>> pending;
  pending.emplace(0, block);
  while (!pending.empty() && work < limit) {
    std::pair<double, unsigned> next = pending.top();
    while (!pending.empty() && pending.top() == next)
      pending.pop();
    Sample pile = getPileThrough(next.second, side);
    if (side == Below)
      nodes[next.second].level = nodes[next.second].pile[Below].getMean();
    for (unsigned other : nodes[next.second].neighbours[1 - side]) {
      Node &node = nodes[other];
      ++work;
      if (pile.exceedsAnywhere(node.pile[side])) {
        node.pile[side] = node.pile[side].atLeast(pile);
        pending.emplace(side == Below ? -node.level : node.level, other);
      }
    }
  }
}

void Stack::insert(unsigned block) {
  auto rivals = llvm::to_vector(
      llvm::make_filter_range(problem.rivals[block], [&](unsigned other) {
        return nodes[other].isPlaced;
      }));
  llvm::sort(rivals, [&](unsigned lhs, unsigned rhs) {
    return std::tie(nodes[lhs].level, lhs) < std::tie(nodes[rhs].level, rhs);
  });
  work += rivals.size() + 1;
  size_t gap = chooseGap(block, rivals);
  std::reverse(rivals.begin(), rivals.begin() + gap);

  Node &node = nodes[block];
  node.isPlaced = true;
  node.neighbours[Below] =
      pickNearest(ArrayRef(rivals).take_front(gap), problem.blocks);
  node.neighbours[Above] =
      pickNearest(ArrayRef(rivals).drop_front(gap), problem.blocks);
  for (Side side : {Below, Above}) {
    for (unsigned other : node.neighbours[side]) {
      node.pile[side] = node.pile[side].atLeast(getPileThrough(other, side));
      nodes[other].neighbours[1 - side].push_back(block);
    }
  }
  height = height.atLeast(getPileThrough(block, Below) + node.pile[Above]);
  spread(block, Below);
  spread(block, Above);
}

/// The positions in `keys`, from the least key to the greatest.
template <typename Keys>
static std::vector<unsigned> sortPositions(const Keys &keys) {
  std::vector<unsigned> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  llvm::sort(order, [&](unsigned lhs, unsigned rhs) {
    return std::tie(keys[lhs], lhs) < std::tie(keys[rhs], rhs);
  });
  return order;
}

std::vector<unsigned> Stack::getOrder() const {
  return sortPositions(
      llvm::map_to_vector(nodes, [](const Node &node) { return node.level; }));
}

/// Tries several orders of insertion, as far as a fixed budget allows.
static std::vector<unsigned> search(ArrayRef<ArenaBlock> blocks,
                                    Sampler &sampler) {
  constexpr unsigned kMaxAttempts = 32;
  constexpr size_t kMaxWork = 1 << 19;
  constexpr double kGoodEnough = 1.005;

  Problem problem(blocks, sampler);
  std::minstd_rand random;
  std::vector<unsigned> best;
  double leastHeight = HUGE_VAL;
  size_t work = 0;
  for (unsigned attempt = 0;
       attempt < kMaxAttempts && work < kMaxWork && leastHeight > kGoodEnough;
       ++attempt) {
    // Equal sizes get equal luck, since one bad layer would spoil the whole.
    DenseMap<Dim, double> luck;
    std::vector<double> keys;
    for (auto [block, size] : llvm::zip_equal(blocks, problem.sizes)) {
      double factor = attempt == 0 ? 1 : 1 + (random() % 1024) / 256.0;
      keys.push_back(-size.getMean() *
                     luck.try_emplace(block.size, factor).first->second);
    }
    Stack stack(problem);
    for (unsigned block : sortPositions(keys))
      stack.insert(block);
    work += stack.work;
    if (stack.height.getMean() < leastHeight) {
      leastHeight = stack.height.getMean();
      best = stack.getOrder();
    }
  }
  return best;
}

/// A cheap order: blocks of about one size take turns on a shelf.
static std::vector<unsigned> shelve(ArrayRef<ArenaBlock> blocks,
                                    Sampler &sampler) {
  DenseMap<int, SmallVector<unsigned>> freeShelves;
  std::vector<unsigned> shelves(blocks.size());
  unsigned numShelves = 0;
  sweep(blocks, [&](unsigned block, bool starts) {
    Sample size = sampler.evaluate(blocks[block].size).atLeast(1);
    SmallVector<unsigned> &free = freeShelves[std::ilogb(size.getMean())];
    if (starts)
      shelves[block] = free.empty() ? numShelves++ : free.pop_back_val();
    else
      free.push_back(shelves[block]);
  });
  return sortPositions(shelves);
}

std::vector<unsigned> onnx_ir::chooseStackingOrder(ArrayRef<ArenaBlock> blocks,
                                                   Sampler &sampler) {
  // The rivals of a block started before it ended, and had not ended before.
  std::vector<size_t> numRivals(blocks.size());
  size_t numStarted = 0, numEnded = 0;
  sweep(blocks, [&](unsigned block, bool starts) {
    numRivals[block] = starts ? numEnded : numStarted - numRivals[block];
    ++(starts ? numStarted : numEnded);
  });

  // The search would take quadratic time on blocks with very many rivals.
  constexpr size_t kMaxPairs = 1 << 22;
  size_t maxRivals = std::max<size_t>(64, kMaxPairs / (blocks.size() + 1));
  enum Layer : uint8_t { Crowded, Searched, Unknown };
  auto getLayer = [&](unsigned block) {
    if (blocks[block].size.isUnknown())
      return Unknown;
    return numRivals[block] > maxRivals ? Crowded : Searched;
  };

  std::map<std::pair<unsigned, Layer>, SmallVector<unsigned>> groups;
  for (auto [index, block] : llvm::enumerate(blocks))
    groups[{block.tier, getLayer(index)}].push_back(index);
  std::vector<unsigned> order;
  for (const auto &[key, members] : groups) {
    auto group = llvm::map_to_vector(
        members, [&](unsigned block) { return blocks[block]; });
    auto *arrange = key.second == Searched ? search : shelve;
    for (unsigned member : arrange(group, sampler))
      order.push_back(members[member]);
  }
  return order;
}
