//===- OpOrder.cpp - The order of ops in a changing graph -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Edit/OpOrder.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static constexpr uint64_t kStride = uint64_t{1} << 24;

OpOrder::OpOrder(Operation *root, UndoLog &log) : log(log) {
  root->walk([&](Block *block) {
    uint64_t label = 0;
    for (Operation &op : *block)
      labels[&op] = label += kStride;
  });
}

/// This is Dietz and Sleator's scheme: it spreads the fewest ops that have
/// room for the square of their number, in amortised logarithmic time.
void OpOrder::insert(Operation *op) {
  uint64_t label = labels.lookup(op->getPrevNode()), count = 2;
  Operation *end = op->getNextNode();
  for (; end && labels.lookup(end) - label < count * count; ++count)
    end = end->getNextNode();
  uint64_t step = end ? (labels.lookup(end) - label) / count : kStride;
  for (; op != end; op = op->getNextNode())
    labels[op] = label += step;
}

OpOrder::Position OpOrder::getPosition(Operation *op) const {
  Position position;
  for (; labels.contains(op); op = op->getParentOp()) {
    position.push_back(labels.lookup(op));
    position.push_back(op->getParentRegion()->getRegionNumber());
  }
  std::reverse(position.begin(), position.end());
  return position;
}

void OpOrder::moveBefore(Operation *op, Operation *next) {
  op->moveBefore(next);
  insert(op);
}

DenseSet<Operation *> OpOrder::hoist(Value value, ArrayRef<Operation *> users) {
  Block *block = value.getParentBlock();
  llvm::SmallSetVector<Operation *, 8> sources;
  auto findFirstUser = [&] {
    Operation *first = &block->back();
    for (Operation *user : users)
      if (Operation *outer = block->findAncestorOpInBlock(*user);
          !sources.contains(outer) && isBefore(outer, first))
        first = outer;
    return first;
  };

  Operation *first = findFirstUser();
  auto addSource = [&](Value source) {
    Operation *op = source.getDefiningOp();
    if (op && op->getBlock() == block && !isBefore(op, first))
      sources.insert(op);
  };
  addSource(value);
  for (size_t next = 0; next < sources.size(); ++next)
    sources[next]->walk(
        [&](Operation *op) { llvm::for_each(op->getOperands(), addSource); });

  DenseSet<Operation *> cyclic;
  for (Operation *user : users)
    if (sources.contains(block->findAncestorOpInBlock(*user)))
      cyclic.insert(user);

  first = findFirstUser();
  SmallVector<Operation *> late = llvm::filter_to_vector(
      sources, [&](Operation *op) { return isBefore(first, op); });
  llvm::sort(late, [&](Operation *a, Operation *b) { return isBefore(a, b); });
  for (Operation *op : late) {
    log.add([this, op, next = op->getNextNode()] { moveBefore(op, next); });
    moveBefore(op, first);
  }
  return cyclic;
}
