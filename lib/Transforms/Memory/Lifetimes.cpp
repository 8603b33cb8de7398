//===- Lifetimes.cpp - When values are needed -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Memory/Lifetimes.h"

#include "Dialect/Parts.h"
#include "Dialect/Records.h"
#include "Dialect/Signature.h"
#include "Transforms/Memory/ValueSizes.h"
#include "onnx-ir/Dialect/Ops/Call.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using Sharing = Placement::Sharing;

namespace {
class Walker {
public:
  Walker(Lifetimes &result, const ValueSizes &sizes)
      : result(result), needs(result.needs), sizes(&sizes) {}

  LogicalResult walk(func::FuncOp function);

private:
  /// An op whose region or callee is being walked.
  struct Scope {
    unsigned firstStep;
    /// Whether it is a part, which runs once and shares its host's symbols.
    bool isPart;
    /// The values from outside that it reads, maybe on every trip.
    SmallVector<unsigned> captured;
  };

  unsigned getStep() const { return needs.steps.size() - 1; }
  bool runsOnce() const {
    return llvm::all_of(scopes,
                        [](const Scope &scope) { return scope.isPart; });
  }
  std::optional<unsigned> find(Value value) const;
  void learnSymbols(Value value);
  void learnSymbolsOfResults(Operation *op);
  std::optional<unsigned> getTier(Dim bytes) const;
  void define(Value value);
  void defineView(Value value, Value source);
  void use(Value value);
  void offer(Sharing sharing, Value value, Value source, unsigned step);
  void leaveOut(Region &region, StringRef reason);

  bool isView(Operation *op) const;
  func::FuncOp findCallee(func::CallOp call);
  LogicalResult walkOps(Block &block);
  LogicalResult walkRegion(Operation *op, Region &region);
  LogicalResult walkCallee(func::CallOp call, func::FuncOp callee);
  LogicalResult walkNested(Operation *op);

  Lifetimes &result;
  MemoryNeeds &needs;
  const ValueSizes *sizes;
  SmallVector<Scope> scopes;
  /// For each symbol that a run knows by now, the step that gave it.
  DenseMap<Dim, unsigned> tiers;
  DenseMap<Dim, Dim> totalSizes;
  SymbolTableCollection symbolTables;
  DenseMap<Operation *, unsigned> numCalls;
};
} // namespace

std::optional<unsigned> Walker::find(Value value) const {
  auto found = needs.positions.find(value);
  if (found == needs.positions.end())
    return std::nullopt;
  return found->second;
}

void Walker::learnSymbols(Value value) {
  walkSymbols(sizes->getType(value),
              [&](Dim symbol) { tiers.try_emplace(symbol, getStep()); });
}

void Walker::learnSymbolsOfResults(Operation *op) {
  // A symbol of a region may have no value in a run, or one for each trip.
  if (runsOnce())
    for (Value value : op->getResults())
      learnSymbols(value);
}

static StringRef explainUnknownBytes(Type type) {
  if (!isa<TensorType>(type))
    return "it is not known to be a tensor";
  Type element = getKnownElementType(type);
  if (element && getDataType(element) == DataType::String)
    return "strings have no fixed size";
  return "its size is unknown";
}

/// The tier of a value of these bytes, if a run knows their symbols by now.
std::optional<unsigned> Walker::getTier(Dim bytes) const {
  std::optional<unsigned> tier = 0;
  bytes.walkSymbols([&](Dim symbol) {
    auto known = tiers.find(symbol);
    tier = tier && known != tiers.end()
               ? std::optional(std::max(*tier, known->second))
               : std::nullopt;
  });
  return tier;
}

void Walker::define(Value value) {
  Placement placement;
  placement.value = value;
  placement.type = sizes->getType(value);
  placement.bytes = getBytes(placement.type);
  std::optional<unsigned> tier = getTier(placement.bytes);
  // Offsets rest on this size even in a run that never comes here.
  Dim size = placement.bytes;
  if (!runsOnce() || (getStep() != 0 && isa<BlockArgument>(value))) {
    auto [entry, isNew] = totalSizes.try_emplace(size);
    size = isNew ? entry->second = makeTotal(size) : entry->second;
  }
  if (size.isUnknown())
    placement.omission = explainUnknownBytes(placement.type);
  else if (!tier)
    placement.omission = "its size is decided in a branch, a body or a call";

  unsigned position = needs.placements.size();
  needs.positions[value] = position;
  needs.placements.push_back(placement);
  result.lives.push_back(
      {position, {size, getStep(), getStep(), tier.value_or(0)}});
}

void Walker::defineView(Value value, Value source) {
  std::optional<unsigned> viewed = find(source);
  if (!viewed)
    return;
  Placement placement = needs.placements[*viewed];
  placement.value = value;
  placement.type = sizes->getType(value);
  placement.sharing = Sharing::View;
  placement.source = source;
  needs.positions[value] = needs.placements.size();
  needs.placements.push_back(placement);
  result.lives.push_back({result.lives[*viewed].root, {}});
}

void Walker::use(Value value) {
  std::optional<unsigned> position = find(value);
  if (!position)
    return;
  unsigned root = result.lives[*position].root;
  result.lives[root].block.last = getStep();
  auto *outermost = llvm::find_if(scopes, [&](const Scope &scope) {
    return result.lives[root].block.first <= scope.firstStep;
  });
  if (outermost != scopes.end())
    outermost->captured.push_back(root);
}

void Walker::offer(Sharing sharing, Value value, Value source, unsigned step) {
  std::optional<unsigned> taker = find(value), giver = find(source);
  if (!taker || !giver)
    return;
  const Placement &lhs = needs.placements[*taker],
                  &rhs = needs.placements[*giver];
  // Packed elements share their bytes with their neighbours.
  int64_t bits = getElementBits(lhs.type);
  if (lhs.omission.empty() && rhs.omission.empty() &&
      bits == getElementBits(rhs.type) &&
      (bits % CHAR_BIT == 0 || sharing != Sharing::InPlace) &&
      needs.facts.isEqual(lhs.bytes, rhs.bytes).value_or(false))
    result.offers.push_back({sharing, *taker, *giver, step});
}

void Walker::leaveOut(Region &region, StringRef reason) {
  region.walk([&](Operation *op) {
    for (Value operand : op->getOperands())
      use(operand);
    if (op->hasTrait<OpTrait::ConstantLike>())
      return;
    for (Value value : op->getResults()) {
      if (find(value))
        continue;
      define(value);
      needs.placements.back().omission = reason;
    }
  });
}

/// Whether the result has the elements of the first operand, in their order.
bool Walker::isView(Operation *op) const {
  if (isa<ReshapeOp, FlattenOp, SqueezeOp, UnsqueezeOp, IdentityOp, CheckOp>(
          op))
    return true;
  auto transpose = dyn_cast<TransposeOp>(op);
  if (!transpose || !transpose.getPerm())
    return false;
  std::optional<Shape> shape = getShape(sizes->getType(op->getResult(0)));
  if (!shape)
    return false;
  SmallVector<int64_t> moved;
  for (auto [axis, size] : llvm::zip(*transpose.getPerm(), *shape))
    if (!(size == 1))
      moved.push_back(axis);
  return llvm::is_sorted(moved) && (moved.empty() || moved.front() >= 0);
}

LogicalResult Walker::walkOps(Block &block) {
  for (Operation &op : block) {
    if (op.hasTrait<OpTrait::ConstantLike>())
      continue;
    needs.steps.push_back(&op);
    if (op.getNumRegions() != 0 || isa<func::CallOp>(op)) {
      if (failed(walkNested(&op)))
        return failure();
      continue;
    }
    for (Value operand : op.getOperands())
      use(operand);
    learnSymbolsOfResults(&op);
    if (isView(&op)) {
      defineView(op.getResult(0), op.getOperand(0));
      continue;
    }
    for (Value value : op.getResults())
      define(value);
    if (const OpSignature *signature = OpSignature::get(&op);
        signature && signature->isElementwise)
      for (Value operand : op.getOperands())
        offer(Sharing::InPlace, op.getResult(0), operand, getStep());
  }
  return success();
}

LogicalResult Walker::walkRegion(Operation *op, Region &region) {
  if (!region.hasOneBlock()) {
    leaveOut(region, "its region has several blocks");
    return success();
  }
  bool isCall = isa<CallOp, PartOp, func::CallOp>(op);
  if (isCall)
    for (auto [argument, operand] :
         llvm::zip(region.getArguments(), op->getOperands()))
      defineView(argument, operand);
  if (failed(walkOps(region.front())))
    return failure();
  if (!isCall && !isa<IfOp>(op))
    return success();
  for (auto [yielded, value] : llvm::zip(
           region.front().getTerminator()->getOperands(), op->getResults())) {
    if (find(value))
      offer(Sharing::Result, yielded, value, scopes.back().firstStep);
    else
      defineView(value, yielded);
  }
  return success();
}

/// Gives null for a function without a body.
func::FuncOp Walker::findCallee(func::CallOp call) {
  auto callee = symbolTables.lookupNearestSymbolFrom<func::FuncOp>(
      call, call.getCalleeAttr());
  return callee && !callee.isExternal() ? callee : nullptr;
}

LogicalResult Walker::walkCallee(func::CallOp call, func::FuncOp callee) {
  constexpr size_t kMaxDepth = 64;
  if (callee == needs.steps.front())
    return emitNodeError(call) << "a function that calls itself has no plan";
  FailureOr<ShapeAnalysis> analysis = ShapeAnalysis::run(callee);
  if (failed(analysis))
    return failure();
  ValueSizes calleeSizes(*analysis, callee, call, *sizes);
  llvm::SaveAndRestore<const ValueSizes *> inCallee(sizes, &calleeSizes);
  // A value has one place, which would have to suit every call.
  if (numCalls.lookup(callee) > 1)
    leaveOut(callee.getBody(), "its function is called from several places");
  else if (scopes.size() > kMaxDepth)
    leaveOut(callee.getBody(), "its function is nested too deeply");
  else
    return walkRegion(call, callee.getBody());
  return success();
}

/// The operands and results of `op`, and the arguments of its body, keep their
/// bytes while it runs. So it may also run as one kernel.
LogicalResult Walker::walkNested(Operation *op) {
  auto call = dyn_cast<func::CallOp>(op);
  func::FuncOp callee = call ? findCallee(call) : nullptr;
  bool isPart = isa<PartOp>(op) || (callee && callee->hasAttr(attr::kPart) &&
                                    numCalls.lookup(callee) == 1);
  SmallVector<Value> held = op->getResults();
  // A result whose size a part decides stays where that part computes it.
  llvm::erase_if(held, [&](Value value) {
    return isPart && !getTier(getBytes(sizes->getType(value)));
  });
  if (!isa<CallOp, PartOp>(op))
    for (Region &region : op->getRegions())
      if (!region.empty())
        llvm::append_range(held, region.getArguments());
  for (Value value : held)
    define(value);
  scopes.push_back({getStep(), isPart, {}});
  for (Value value : llvm::concat<Value>(held, op->getOperands()))
    use(value);

  if (callee && failed(walkCallee(call, callee)))
    return failure();
  for (Region &region : op->getRegions())
    if (failed(walkRegion(op, region)))
      return failure();

  needs.steps.push_back(op);
  for (unsigned root : scopes.pop_back_val().captured)
    result.lives[root].block.last = getStep();
  learnSymbolsOfResults(op);
  return success();
}

LogicalResult Walker::walk(func::FuncOp function) {
  if (Operation *module = function->getParentOp())
    module->walk([&](func::CallOp call) { ++numCalls[findCallee(call)]; });
  needs.steps.push_back(function);
  for (BlockArgument input : function.getArguments()) {
    learnSymbols(input);
    // An input with a default is a weight.
    if (!function.getArgAttr(input.getArgNumber(), attr::kDefault))
      define(input);
  }
  for (Lifetimes::Life &input : result.lives)
    input.block.last = 1;
  return walkOps(function.front());
}

FailureOr<Lifetimes> Lifetimes::get(func::FuncOp function,
                                    const ShapeAnalysis &analysis) {
  Lifetimes result;
  result.needs.facts = analysis.getFacts(&function.getBody());
  ValueSizes sizes(analysis);
  if (failed(Walker(result, sizes).walk(function)))
    return failure();
  return result;
}
