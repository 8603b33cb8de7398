//===- Lifetimes.cpp - When each buffer is needed -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Lifetimes.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

Lifetimes::Lifetimes(func::FuncOp function) : flow(function) {
  unsigned step = 0;
  function->walk([&](Operation *op, const WalkStage &stage) {
    if (stage.isBeforeAllRegions())
      steps[op].first = ++step;
    steps[op].second = step;
  });
}

/// Upstream knows the views and the control flow. Any other op is taken to give
/// back a memref that it is given.
SetVector<Value> Lifetimes::findAliases(Value buffer) const {
  SetVector<Value> aliases;
  aliases.insert(buffer);
  for (size_t i = 0; i < aliases.size(); ++i) {
    Value alias = aliases[i];
    if (auto next = flow.find(alias); next != flow.end())
      aliases.insert_range(next->second);
    for (Operation *user : alias.getUsers())
      if (!isa<RegionBranchOpInterface, ViewLikeOpInterface>(user))
        for (Value result : user->getResults())
          if (isa<BaseMemRefType>(result.getType()))
            aliases.insert(result);
  }
  return aliases;
}

static bool needsElements(Operation *user, Value memref) {
  if (auto view = dyn_cast<ViewLikeOpInterface>(user))
    return view.getViewSource() != memref;
  return !isa<memref::DimOp>(user);
}

Lifetime Lifetimes::get(memref::AllocOp allocation) const {
  Region *home = allocation->getParentRegion();
  Lifetime life;
  auto cover = [&](Operation *op) {
    while (!op->getParentRegion()->isAncestor(home))
      op = op->getParentOp();
    auto [first, last] = steps.at(op);
    life.first = std::min(life.first, first);
    // A loop ends with the same step as its terminator.
    if (last > life.last || op->isAncestor(life.lastUser)) {
      life.last = last;
      life.lastUser = op;
    }
  };
  for (Value alias : findAliases(allocation)) {
    if (isa<BlockArgument>(alias) && isa<BaseMemRefType>(alias.getType()) &&
        alias.getParentRegion()->isAncestor(home)) {
      life.holders.push_back(alias);
      cover(alias.getParentRegion()->getParentOp());
    }
    for (Operation *user : alias.getUsers())
      if (isa<BaseMemRefType>(alias.getType()) && needsElements(user, alias))
        cover(user);
  }
  if (!life.lastUser)
    cover(allocation);

  // Upstream's sets are ordered by address, and the code must not be.
  auto getPosition = [&](Value holder) {
    return std::pair(steps.at(holder.getParentRegion()->getParentOp()).first,
                     cast<BlockArgument>(holder).getArgNumber());
  };
  llvm::sort(life.holders, [&](Value lhs, Value rhs) {
    return getPosition(lhs) < getPosition(rhs);
  });
  return life;
}
