//===- MemoryNeeds.cpp - Which values share a block -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Records.h"
#include "Transforms/Memory/Lifetimes.h"
#include "Transforms/Memory/ValueSizes.h"
#include "onnx-ir/Dialect/Dialect.h"

#include "llvm/ADT/IntEqClasses.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using Sharing = Placement::Sharing;

/// Takes the offers that overwrite nothing live. The first value of each class
/// is its leader, and has the steps of all.
static llvm::IntEqClasses share(Lifetimes &lifetimes) {
  std::vector<Lifetimes::Life> &lives = lifetimes.lives;
  std::vector<Placement> &placements = lifetimes.needs.placements;
  llvm::IntEqClasses classes(lives.size());
  for (auto [position, life] : llvm::enumerate(lives))
    classes.join(position, life.root);

  for (auto [sharing, value, source, step] : lifetimes.offers) {
    unsigned taker = classes.findLeader(value);
    unsigned giver = classes.findLeader(source);
    ArenaBlock &taken = lives[taker].block, &given = lives[giver].block;
    bool isFree = sharing == Sharing::InPlace
                      ? taker == value && given.last == step
                      : taken.first > step;
    if (!isFree)
      continue;
    classes.join(taker, giver);
    given.last = std::max(given.last, taken.last);
    placements[taker].sharing = sharing;
    placements[taker].source = placements[source].value;
  }
  return classes;
}

/// Puts numbers in the place of formulas, unless one that follows from the
/// inputs' sizes has no bound. Gives whether that changed a block.
static bool applyBounds(MutableArrayRef<ArenaBlock> blocks,
                        ArrayRef<Type> types, const DimFacts &facts) {
  DenseMap<Type, Dim> bounds;
  for (auto [block, type] : llvm::zip_equal(blocks, types)) {
    auto [entry, isNew] = bounds.try_emplace(type);
    if (isNew)
      entry->second = getMostBytes(type, facts);
    if (entry->second.isUnknown() && block.tier == 0)
      return false;
  }
  bool hasChanged = false;
  for (auto [block, type] : llvm::zip_equal(blocks, types)) {
    if (Dim bound = bounds.lookup(type); !bound.isUnknown()) {
      hasChanged |= !block.size.isConstant();
      block.size = bound;
      block.tier = 0;
    }
  }
  return hasChanged;
}

FailureOr<MemoryNeeds> MemoryNeeds::get(func::FuncOp function,
                                        const ShapeAnalysis &analysis) {
  FailureOr<Lifetimes> lifetimes = Lifetimes::get(function, analysis);
  if (failed(lifetimes))
    return failure();
  llvm::IntEqClasses classes = share(*lifetimes);

  MemoryNeeds needs = std::move(lifetimes->needs);
  std::vector<Type> types;
  for (auto [position, placement] : llvm::enumerate(needs.placements)) {
    if (!placement.omission.empty())
      continue;
    if (unsigned leader = classes.findLeader(position); leader != position) {
      placement.block = needs.placements[leader].block;
      continue;
    }
    placement.block = needs.blocks.size();
    needs.blocks.push_back(lifetimes->lives[position].block);
    types.push_back(placement.type);
  }
  // A model may bound its own sizes, but far above those that it runs at.
  if (!getRelations(function->getAttr(attr::kAssumptions)).empty())
    needs.isBounded = applyBounds(needs.blocks, types, needs.facts);
  return needs;
}

const Placement *MemoryNeeds::lookup(Value value) const {
  auto found = positions.find(value);
  return found == positions.end() ? nullptr : &placements[found->second];
}

ArenaPeak MemoryNeeds::findPeak() const {
  ArenaPeak peak = onnx_ir::findPeak(blocks, facts);
  // The inputs are still there at the first op.
  peak.step = std::max(peak.step, 1u);
  return peak;
}
