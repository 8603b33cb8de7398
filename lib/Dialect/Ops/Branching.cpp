//===- Branching.cpp - If and Loop, for upstream's analyses ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Branching.h"

#include "Dialect/Annotations.h"
#include "Dialect/Records.h"
#include "onnx-ir/Dialect/GraphBuilder.h"
#include "onnx-ir/Dialect/Matchers.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"

#include "llvm/Config/llvm-config.h"

using namespace mlir;
using namespace mlir::onnx_ir;

#if LLVM_VERSION_MAJOR < 22
using BranchTarget = RegionBranchPoint;
static RegionSuccessor exitWith(Operation *, ResultRange results) {
  return RegionSuccessor(results);
}
#else
using BranchTarget = RegionSuccessor;
static RegionSuccessor exitWith(Operation *op, ResultRange results) {
  return RegionSuccessor(op, results);
}
#endif

//===----------------------------------------------------------------------===//
// Edits
//===----------------------------------------------------------------------===//

/// The first `count` of `dropped`, as positions among `size` values of which
/// `offset` come before them.
static llvm::BitVector shift(llvm::BitVector dropped, size_t count,
                             size_t offset, size_t size) {
  dropped.resize(count);
  dropped.resize(size);
  dropped <<= offset;
  return dropped;
}

SmallVector<Value> onnx_ir::rebuildWithout(OpBuilder &builder, Operation *op,
                                           const llvm::BitVector &dropped) {
  SmallVector<Value> inputs(op->getOperands());
  if (auto loop = dyn_cast<LoopOp>(op)) {
    inputs = {loop.getM(), loop.getCond()};
    for (auto [index, initial] : llvm::enumerate(loop.getVInitial()))
      if (!dropped[index])
        inputs.push_back(initial);
  }
  Operation *slim = GraphBuilder(builder, op->getLoc())
                        .create(op->getName().getStringRef(), inputs, {},
                                dropped.size() - dropped.count());
  for (auto [from, to] :
       llvm::zip_equal(op->getRegions(), slim->getRegions())) {
    to.takeBody(from);
    YieldOp yield = getYield(to);
    size_t numYielded = yield.getNumOperands();
    yield->eraseOperands(shift(dropped, dropped.size(),
                               numYielded - dropped.size(), numYielded));
    if (size_t numArguments = to.getNumArguments())
      to.front().eraseArguments(
          shift(dropped, numArguments - 2, 2, numArguments));
  }

  SmallVector<Value> values(op->getNumResults());
  SmallVector<StringRef> names;
  for (OpResult result : op->getResults()) {
    if (dropped[result.getResultNumber()])
      continue;
    Value &value = values[result.getResultNumber()] =
        slim->getResult(names.size());
    value.setType(result.getType());
    names.push_back(getValueName(result));
  }
  if (!llvm::all_of(names, [](StringRef name) { return name.empty(); }))
    slim->setLoc(
        getNodeLoc(op->getContext(), getNodeName(op->getLoc()), names));
  return values;
}

void onnx_ir::dissolveYield(RewriterBase &rewriter, YieldOp yield,
                            Operation *terminator, ValueRange results) {
  if (auto outer = dyn_cast<YieldOp>(terminator)) {
    rewriter.modifyOpInPlace(outer, [&] {
      passOnAnnotations(yield, outer);
      if (!yield.getRelationsAttr())
        return;
      SmallVector<DimRelation> all(getRelations(outer.getRelationsAttr()));
      llvm::append_range(all, getRelations(yield.getRelationsAttr()));
      outer.setRelationsAttr(RelationsAttr::get(outer.getContext(), all));
    });
  }

  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(yield);
  for (auto [result, yielded] : llvm::zip_equal(results, yield.getValues())) {
    // Only the ops of this dialect take any compatible type.
    Value value = yielded;
    if (value.getType() != result.getType() &&
        llvm::any_of(result.getUsers(), [&](Operation *user) {
          return user->getDialect() != yield->getDialect();
        }))
      value = IdentityOp::create(rewriter, yield.getLoc(), value, {},
                                 result.getType());
    rewriter.replaceAllUsesWith(result, value);
  }
}

namespace {
/// Erases, as it ends, the constants that a pattern has left without a use.
/// `--remove-dead-values` puts `ub.poison` in the place of dead values, and
/// then canonicalises only the ops with regions.
class DeadConstants {
public:
  explicit DeadConstants(PatternRewriter &rewriter) : rewriter(rewriter) {}
  DeadConstants(const DeadConstants &) = delete;
  ~DeadConstants() {
    for (Operation *constant : constants)
      if (isOpTriviallyDead(constant))
        rewriter.eraseOp(constant);
  }

  void watchOperandsOf(Operation *user) {
    for (Value operand : user->getOperands())
      if (matchPattern(operand, m_Constant()))
        constants.insert(operand.getDefiningOp());
  }

private:
  PatternRewriter &rewriter;
  SetVector<Operation *> constants;
};
} // namespace

static LogicalResult dropUnused(Operation *op, const llvm::BitVector &unused,
                                PatternRewriter &rewriter) {
  if (unused.none())
    return rewriter.notifyMatchFailure(op, "all of its values are used");
  DeadConstants leftovers(rewriter);
  leftovers.watchOperandsOf(op);
  for (Region &region : op->getRegions())
    leftovers.watchOperandsOf(getYield(region));
  for (auto [result, value] :
       llvm::zip_equal(op->getResults(), rebuildWithout(rewriter, op, unused)))
    if (value)
      rewriter.replaceAllUsesWith(result, value);
  rewriter.eraseOp(op);
  return success();
}

//===----------------------------------------------------------------------===//
// If
//===----------------------------------------------------------------------===//

/// The branch that runs, or null unless `condition` is a constant boolean.
static Region *getTakenBranch(IfOp op, Attribute condition) {
  std::optional<TensorData> data;
  if (!condition || !matchPattern(condition, m_TensorData(&data)) ||
      data->size() != 1 || !data->getElementType().isInteger(1))
    return nullptr;
  return data->getInts().front() ? &op.getThenBranch() : &op.getElseBranch();
}

void IfOp::getSuccessorRegions(RegionBranchPoint point,
                               SmallVectorImpl<RegionSuccessor> &regions) {
  if (point.isParent())
    regions.append({&getThenBranch(), &getElseBranch()});
  else
    regions.push_back(exitWith(*this, getResults()));
}

void IfOp::getEntrySuccessorRegions(ArrayRef<Attribute> operands,
                                    SmallVectorImpl<RegionSuccessor> &regions) {
  // In a dead branch, `--remove-dead-values` would keep a Loop for its effects,
  // and yet erase its trip count.
  Region *taken = getTakenBranch(*this, operands.front());
  if (taken && isMemoryEffectFree(*this))
    regions.emplace_back(taken);
  else
    getSuccessorRegions(RegionBranchPoint::parent(), regions);
}

void IfOp::getRegionInvocationBounds(
    ArrayRef<Attribute> operands, SmallVectorImpl<InvocationBounds> &bounds) {
  Region *taken = getTakenBranch(*this, operands.front());
  for (Region *branch : getRegions())
    bounds.emplace_back(branch == taken, !taken || branch == taken);
}

/// Inference checks the types, since it can forgive a branch that never runs.
bool IfOp::areTypesCompatible(Type, Type) { return true; }

LogicalResult IfOp::canonicalize(IfOp op, PatternRewriter &rewriter) {
  Attribute condition;
  matchPattern(op.getCond(), m_Constant(&condition));
  if (Region *taken = getTakenBranch(op, condition)) {
    YieldOp yield = getYield(*taken);
    DeadConstants leftovers(rewriter);
    leftovers.watchOperandsOf(op);
    leftovers.watchOperandsOf(yield);
    rewriter.inlineBlockBefore(&taken->front(), op);
    dissolveYield(rewriter, yield, &op->getBlock()->back(), op.getResults());
    rewriter.eraseOp(yield);
    rewriter.eraseOp(op);
    return success();
  }
  llvm::BitVector unused;
  for (Value result : op.getResults())
    unused.push_back(result.use_empty());
  return dropUnused(op, unused, rewriter);
}

//===----------------------------------------------------------------------===//
// Loop
//===----------------------------------------------------------------------===//

// What a Loop stacks is not forwarded, since the result is another value.
// Upstream's liveness marks such operands of a yield only when it visits that
// again, which it does when a value that the yield forwards becomes live. The
// body's condition does so whenever any result is live, provided that it is
// forwarded from trip to trip but not into the first. Scan has no such value.

OperandRange LoopOp::getEntrySuccessorOperands(BranchTarget) {
  return getVInitial();
}

void LoopOp::getSuccessorRegions(RegionBranchPoint point,
                                 SmallVectorImpl<RegionSuccessor> &regions) {
  regions.emplace_back(&getBody(), getBody().getArguments().drop_front(
                                       point.isParent() ? 2 : 1));
  regions.push_back(
      exitWith(*this, getResults().take_front(getVInitial().size())));
}

/// A carried value may change its shape with each trip.
bool LoopOp::areTypesCompatible(Type, Type) { return true; }

LogicalResult LoopOp::canonicalize(LoopOp op, PatternRewriter &rewriter) {
  llvm::BitVector unused(op.getNumResults());
  for (size_t index : llvm::seq(op.getVInitial().size()))
    unused[index] = op.getResult(index).use_empty() &&
                    op.getBody().getArgument(2 + index).use_empty();
  return dropUnused(op, unused, rewriter);
}

//===----------------------------------------------------------------------===//
// yield
//===----------------------------------------------------------------------===//

MutableOperandRange YieldOp::getMutableSuccessorOperands(BranchTarget target) {
  auto loop = dyn_cast<LoopOp>((*this)->getParentOp());
  if (!loop)
    return getValuesMutable();
  unsigned numCarried = loop.getVInitial().size();
  return target.isParent() ? getValuesMutable().slice(1, numCarried)
                           : getValuesMutable().slice(0, 1 + numCarried);
}
