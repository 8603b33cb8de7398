//===- Partition.cpp - Grouping ops into parts ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The host and the device take turns, in stages, and each op runs in the first
// stage of its side at which its operands are there. The ops of one stage of
// the device form one part. No path leads to an earlier stage, so there is no
// cycle. Each part waits for something that the host computes from the part
// before it, so no two could be joined, and no partition has fewer. A budget of
// weights then cuts a stage into several parts.

#include "onnx-ir/Transforms/Partition.h"

#include "Transforms/Partition/Assignment.h"
#include "Transforms/Partition/Calls.h"
#include "Transforms/Partition/OpenParts.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/Statistics.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::onnx_ir;

using Role = Assignment::Role;
using Ops = SmallVector<Operation *, 0>;

namespace {
class Partitioner {
public:
  Partitioner(Assignment &assignment, const PartitionOptions &options)
      : assignment(assignment), options(options) {}

  /// The new parts have no names yet.
  void run(func::FuncOp function);

private:
  void partitionBlock(Block &block);
  SmallVector<Ops> findStages(Block &block) const;
  SmallVector<Ops> splitByWeights(ArrayRef<Operation *> leaders) const;
  void makePart(ArrayRef<Operation *> leaders, Operation *position);
  void addWithCopies(Operation *op, Ops &ops, IRMapping &copies);
  uint64_t countOps(ArrayRef<Operation *> ops) const;

  Assignment &assignment;
  const PartitionOptions &options;
  /// The ops that have been copied, each after those that it reads.
  SetVector<Operation *> originals;
};
} // namespace

/// The even stages hold the host's ops, and the odd ones leaders.
SmallVector<Ops> Partitioner::findStages(Block &block) const {
  SmallVector<Ops> stages;
  DenseMap<Operation *, size_t> stageOf;
  for (Operation &op : block.without_terminator()) {
    Role role = assignment.getRole(&op);
    if (role == Role::Follower)
      continue;
    size_t stage = 0;
    auto waitFor = [&](Value operand) {
      stage = std::max(stage, stageOf.lookup(operand.getDefiningOp()));
    };
    if (role == Role::Leader) {
      assignment.walkOperands(&op, waitFor);
      stage += 1 - stage % 2;
      for (Operation *member : assignment.getUnit(&op))
        stageOf[member] = stage;
    } else {
      op.walk([&](Operation *inner) {
        llvm::for_each(inner->getOperands(), waitFor);
      });
      stage += stage % 2;
      if (stage != 0)
        stageOf[&op] = stage;
    }
    stages.resize(std::max(stages.size(), stage + 1));
    stages[stage].push_back(&op);
  }
  return stages;
}

/// Any run of ops in the order of the graph is convex.
SmallVector<Ops>
Partitioner::splitByWeights(ArrayRef<Operation *> leaders) const {
  if (options.maxWeightBytes == UINT64_MAX)
    return {Ops(leaders)};
  SmallVector<Ops> runs(1);
  DenseSet<Attribute> weights;
  uint64_t bytes = 0;
  for (Operation *leader : leaders) {
    bytes = llvm::SaturatingAdd(bytes, assignment.addWeights(leader, weights));
    if (bytes > options.maxWeightBytes) {
      runs.emplace_back();
      weights.clear();
      bytes = assignment.addWeights(leader, weights);
    }
    runs.back().push_back(leader);
  }
  return runs;
}

/// The ops that a part of `ops` would have, constants aside.
uint64_t Partitioner::countOps(ArrayRef<Operation *> ops) const {
  SetVector<Operation *> all;
  for (Operation *op : ops)
    op->walk([&](Operation *inner) {
      if (!isa<ConstantOp, YieldOp>(inner))
        all.insert(inner);
    });
  for (size_t next = 0; next < all.size(); ++next)
    for (Value operand : all[next]->getOperands())
      if (assignment.getRole(operand.getDefiningOp()) == Role::Copied)
        all.insert(operand.getDefiningOp());
  return all.size();
}

/// Appends `op`, after a copy of each op that it reads and that is to be
/// copied.
void Partitioner::addWithCopies(Operation *op, Ops &ops, IRMapping &copies) {
  op->walk([&](Operation *user) {
    for (OpOperand &use : user->getOpOperands()) {
      Operation *source = use.get().getDefiningOp();
      if (assignment.getRole(source) != Role::Copied || op->isAncestor(source))
        continue;
      if (!copies.contains(use.get())) {
        addWithCopies(OpBuilder(source).clone(*source, copies), ops, copies);
        originals.insert(source);
      }
      use.set(copies.lookup(use.get()));
    }
  });
  ops.push_back(op);
}

void Partitioner::makePart(ArrayRef<Operation *> leaders, Operation *position) {
  Ops members;
  for (Operation *leader : leaders)
    llvm::append_range(members, assignment.getUnit(leader));
  if (uint64_t count = options.minOps > 1 ? countOps(members) : 1;
      count < options.minOps) {
    std::string reason = llvm::formatv(
        "its part would have only {0} of the {1} ops that a part needs", count,
        options.minOps);
    for (Operation *member : members) {
      member->moveBefore(position);
      member->walk([&](Operation *op) {
        if (!isa<ConstantOp, YieldOp>(op))
          assignment.leaveOnHost(op, reason);
      });
    }
    return;
  }
  Ops ops;
  IRMapping copies;
  for (Operation *member : members)
    addWithCopies(member, ops, copies);
  wrapInPart(ops, position, "", options.name);
  addToStatistic("parts");
}

void Partitioner::partitionBlock(Block &block) {
  for (Operation &op : block)
    if (Assignment::isEntered(&op) && assignment.getRole(&op) == Role::Host)
      for (Region &region : op.getRegions())
        partitionBlock(region.front());

  Operation *end = &block.back();
  for (auto [number, stage] : llvm::enumerate(findStages(block))) {
    if (number % 2 == 0)
      for (Operation *op : stage)
        op->moveBefore(end);
    else
      for (const Ops &leaders : splitByWeights(stage))
        makePart(leaders, end);
  }
}

void Partitioner::run(func::FuncOp function) {
  partitionBlock(function.front());
  for (Operation *original : llvm::reverse(originals))
    if (original->use_empty())
      original->erase();
  if (!options.onLeftBehind)
    return;
  function.getBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (StringRef reason = assignment.getReason(op); !reason.empty())
      options.onLeftBehind(op, reason);
    return Assignment::isEntered(op) ? WalkResult::advance()
                                     : WalkResult::skip();
  });
}

/// Numbers the new parts in the order in which they stand.
static void nameParts(ModuleOp module, StringRef stem) {
  llvm::StringSet<> taken;
  SmallVector<PartOp> parts;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto function = dyn_cast<func::FuncOp>(op))
      taken.insert(function.getName());
    auto part = dyn_cast<PartOp>(op);
    if (part && part.getFunction().empty())
      parts.push_back(part);
    else if (part)
      taken.insert(part.getFunction());
    return part ? WalkResult::skip() : WalkResult::advance();
  });
  unsigned number = 0;
  for (PartOp part : parts) {
    std::string name;
    do
      name = (stem + "_" + Twine(number++)).str();
    while (taken.contains(name));
    part.setFunction(name);
  }
}

LogicalResult onnx_ir::partition(ModuleOp module,
                                 const ConversionTarget &target,
                                 const PartitionOptions &options) {
  // The name becomes part of files' names, and an entry of `only`.
  StringRef name = options.name;
  if (name.empty() || name == "host" || name == "parts" ||
      !llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; }))
    return emitError(module.getLoc())
           << "the parts cannot be called " << quoteName(name)
           << "; expected letters, digits and '_', but not 'host' or 'parts'";

  OpenParts open(module);
  SmallVector<std::pair<func::FuncOp, ShapeAnalysis>, 1> graphs;
  for (auto function : module.getOps<func::FuncOp>()) {
    if (!isGraph(function) || isDetachedPart(function))
      continue;
    if (!mayRewrite(function))
      return emitError(function.getLoc(),
                       "cannot partition a graph with a Gradient op, which "
                       "refers to values by name, or with operators inside a "
                       "foreign op");
    FailureOr<ShapeAnalysis> analysis = ShapeAnalysis::run(function);
    if (failed(analysis))
      return failure();
    graphs.emplace_back(function, std::move(*analysis));
  }
  if (graphs.empty())
    return emitError(module.getLoc(),
                     "cannot partition: expected a graph that ends in "
                     "onnx_ir.yield, as it does before a lowering");

  for (auto &[function, analysis] : graphs) {
    analysis.updateTypes();
    Assignment assignment(function, analysis, target, options);
    Partitioner(assignment, options).run(function);
    open.addGroup(function, name);
  }
  nameParts(module, name);
  return success();
}
