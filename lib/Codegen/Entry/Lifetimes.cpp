//===- Lifetimes.cpp - When each buffer is needed -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Lifetimes.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

Lifetimes::Lifetimes(func::FuncOp function)
    : flow(function), symbols(function->getParentOp()) {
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

/// A tensor may be there only to give a loop its size. The uses of a view count
/// on their own.
bool Lifetimes::needsElements(OpOperand &use) const {
  return TypeSwitch<Operation *, bool>(use.getOwner())
      .Case([](memref::DimOp) { return false; })
      .Case([&](ViewLikeOpInterface view) {
        return view.getViewSource() != use.get();
      })
      .Case([&](linalg::LinalgOp op) {
        return op.isDpsInit(&use) || op.payloadUsesValueFromOperand(&use);
      })
      .Case([&](func::CallOp call) {
        auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
        auto mayNeed = [&](OpOperand &inner) {
          return isa<ViewLikeOpInterface, func::CallOp>(inner.getOwner()) ||
                 needsElements(inner);
        };
        return callee.isExternal() ||
               llvm::any_of(
                   callee.getArgument(use.getOperandNumber()).getUses(),
                   mayNeed);
      })
      .Default([](Operation *) { return true; });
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
    if (!life.lastUser || last > life.last || op->isAncestor(life.lastUser)) {
      life.last = last;
      life.lastUser = op;
    }
  };
  for (Value alias : findAliases(allocation)) {
    if (!isa<BaseMemRefType>(alias.getType()))
      continue;
    if (isa<BlockArgument>(alias) &&
        alias.getParentRegion()->isAncestor(home)) {
      life.holders.push_back(alias);
      cover(alias.getParentRegion()->getParentOp());
    }
    for (OpOperand &use : alias.getUses())
      if (needsElements(use))
        cover(use.getOwner());
  }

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
