//===- Assignment.cpp - Which ops leave the host --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Partition/Assignment.h"

#include "Transforms/Partition/QuantizedUnits.h"
#include "onnx-ir/Dialect/Ops/Call.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Shape.h"
#include "onnx-ir/Transforms/Refusals.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static bool isConstant(Value value) {
  return value.getDefiningOp<ConstantOp>();
}

static bool isOnlyYielded(Operation *op) {
  return llvm::all_of(op->getUsers(), llvm::IsaPred<YieldOp>);
}

uint64_t onnx_ir::getWeightBytes(Operation *constant) {
  auto type = dyn_cast<RankedTensorType>(constant->getResult(0).getType());
  return type ? TensorData::getByteSize(type).value_or(0) : 0;
}

//===----------------------------------------------------------------------===//
// One op
//===----------------------------------------------------------------------===//

/// Gives whether `op` reads sizes, or makes a few numbers from those alone.
bool Assignment::noteSizeArithmetic(Operation *op) {
  auto isSize = [&](Value value) {
    return sizeArithmetic.contains(value.getDefiningOp());
  };
  auto isSmall = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && tensor.hasStaticShape() &&
           (tensor.getRank() <= 1 || tensor.getElementType().isInteger()) &&
           product(*getShape(tensor)).getConstant().value_or(INT64_MAX) <=
               kMaxElements;
  };
  bool isArithmetic =
      op->getNumRegions() == 0 && llvm::any_of(op->getOperands(), isSize) &&
      llvm::all_of(op->getOperands(),
                   [&](Value x) { return isSize(x) || isConstant(x); }) &&
      llvm::all_of(op->getResultTypes(), isSmall);
  return (isArithmetic || isa<ShapeOp, SizeOp>(op)) &&
         sizeArithmetic.insert(op).second;
}

/// A lowering takes sequences and unknown ranks apart only where it sees all of
/// their uses. The results of a custom op are the target's own business.
static std::string findBoundaryObstacle(Operation *op) {
  auto find = [](TypeRange types, StringRef subject) -> std::string {
    for (Type type : types)
      if (!isa<RankedTensorType>(type))
        return (subject + findTypeObstacle(type).value_or("is no tensor"))
            .str();
    return "";
  };
  if (isa<CustomOp>(op))
    return "";
  std::string obstacle = find(op->getOperandTypes(), "an input ");
  return obstacle.empty() ? find(op->getResultTypes(), "an output ") : obstacle;
}

/// A Q or a DQ that `isAttached` to an op needs no mention in the target.
std::string Assignment::findObstacle(Operation *op, bool isAttached) const {
  if (analysis.isContradictory(op))
    return "it fails whenever it runs";
  if (op->use_empty())
    return "nothing reads its results";
  // A part would not know which trip of a loop draws them.
  if (isa<OnnxOpInterface>(op) && !isEntered(op) && !isMemoryEffectFree(op))
    return "it draws random numbers";
  if (std::string obstacle = findBoundaryObstacle(op); !obstacle.empty())
    return obstacle;
  if (isAttached ? !target.isIllegal(op) : target.isLegal(op).has_value())
    return findObstacleInside(op);

  if (std::string why = options.explain ? options.explain(op) : "";
      !why.empty())
    return why;
  return target.getOpAction(op->getName()) ==
                 ConversionTarget::LegalizationAction::Dynamic
             ? "the target does not take this form of it"
             : "the target does not take the operator";
}

std::string Assignment::findObstacleInside(Operation *op) const {
  if (isEntered(op))
    for (Region &region : op->getRegions())
      for (Operation &inner : region.getOps())
        if (getRole(&inner) == Role::Host && !isa<ConstantOp, YieldOp>(inner))
          return "its subgraph holds " + describeNode(&inner) +
                 ", which stays on the host";
  return "";
}

//===----------------------------------------------------------------------===//
// An op with its Q and DQ
//===----------------------------------------------------------------------===//

void Assignment::placeUnit(Operation *leader) {
  std::string obstacle = findObstacle(leader);
  auto blame = [&](Operation *member, StringRef why) {
    if (obstacle.empty() && !why.empty())
      obstacle = ("it stays with " + describeNode(member) + ": " + why).str();
  };
  if (readsDequantized(leader)) {
    for (Value operand : leader->getOperands())
      if (Operation *source = operand.getDefiningOp();
          isDequantize(source) && getRole(source) == Role::Host)
        blame(source, getReason(source));
    for (Operation *follower : followers[leader] = findFollowers(leader))
      blame(follower, findObstacle(follower, isQuantize(follower)));
  }
  if (obstacle.empty() && options.maxWeightBytes != UINT64_MAX) {
    DenseSet<Attribute> weights;
    if (uint64_t bytes = addWeights(leader, weights);
        bytes > options.maxWeightBytes)
      obstacle = llvm::formatv("its weights take {0} bytes, and a part may "
                               "have {1}",
                               bytes, options.maxWeightBytes);
  }

  if (obstacle.empty())
    verdicts[leader] = {Role::Leader, ""};
  else
    leaveOnHost(leader, obstacle);
  for (Operation *follower : followers.lookup(leader)) {
    if (obstacle.empty())
      verdicts[follower] = {Role::Follower, ""};
    else
      leaveOnHost(follower, "it stays with " + describeNode(leader));
  }
}

void Assignment::place(Operation *op) {
  if (isEntered(op))
    for (Region &region : op->getRegions())
      for (Operation &inner : region.getOps())
        place(&inner);
  if (isa<ConstantOp, YieldOp, PartOp, func::CallOp>(op) ||
      verdicts.contains(op))
    return;
  if (noteSizeArithmetic(op))
    return leaveOnHost(op, "it computes sizes");

  // No part is to be handed a dequantised tensor, or a weight in another form.
  bool isCopied = isDequantize(op)
                      ? !readsDequantized(op)
                      : isa<OnnxOpInterface>(op) && op->getNumRegions() == 0 &&
                            llvm::all_of(op->getOperands(), isConstant);
  if (!isCopied || isOnlyYielded(op))
    return placeUnit(op);
  if (std::string why = findObstacle(op, isDequantize(op)); !why.empty())
    return leaveOnHost(op, why);
  verdicts[op] = {Role::Copied, "it stays with an op that reads it"};
}

//===----------------------------------------------------------------------===//
// Assignment
//===----------------------------------------------------------------------===//

Assignment::Assignment(func::FuncOp function, const ShapeAnalysis &analysis,
                       const ConversionTarget &target,
                       const PartitionOptions &options)
    : analysis(analysis), target(target), options(options) {
  verdicts.reserve(function.front().getOperations().size());
  for (Operation &op : function.front())
    place(&op);
}

bool Assignment::isEntered(Operation *op) {
  return isa<IfOp, LoopOp, ScanOp>(op);
}

void Assignment::leaveOnHost(Operation *op, const Twine &reason) {
  verdicts[op] = {Role::Host, reasons.save(reason)};
}

SmallVector<Operation *, 2> Assignment::getUnit(Operation *leader) const {
  SmallVector<Operation *, 2> unit = {leader};
  llvm::append_range(unit, followers.lookup(leader));
  return unit;
}

void Assignment::walkOperands(Operation *leader,
                              function_ref<void(Value)> visit) const {
  SmallVector<Operation *, 2> pending = getUnit(leader);
  while (!pending.empty()) {
    pending.pop_back_val()->walk([&](Operation *op) {
      for (Value operand : op->getOperands()) {
        if (getRole(operand.getDefiningOp()) == Role::Copied)
          pending.push_back(operand.getDefiningOp());
        else
          visit(operand);
      }
    });
  }
}

uint64_t Assignment::addWeights(Operation *leader,
                                DenseSet<Attribute> &weights) const {
  uint64_t bytes = 0;
  walkOperands(leader, [&](Value operand) {
    auto constant = operand.getDefiningOp<ConstantOp>();
    if (constant && weights.insert(constant.getValue()).second)
      bytes = llvm::SaturatingAdd(bytes, getWeightBytes(constant));
  });
  return bytes;
}
