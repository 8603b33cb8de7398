//===- LiveInference.cpp - Keeps types true through edits -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Edit/LiveInference.h"

#include "Transforms/Steer/Steering.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Shape.h"
#include "onnx-ir/Transforms/Refusals.h"

#include <map>

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;

Error onnx_ir::checkCanRun(Operation *op, StringRef objection) {
  std::string cause =
      objection.empty() ? findUnlistedKind(op).value_or("") : objection.str();
  if (cause.empty())
    return Error::success();
  return llvm::createStringError(describeNode(op) + ": " + cause);
}

LiveInference::LiveInference(func::FuncOp function, const OpOrder &order,
                             UndoLog &log)
    : function(function), order(order), log(log) {
  if (function->hasAttr(attr::kReliesOnSizes))
    llvm::append_range(
        reliedOn,
        getRelations(getYield(function.getBody()).getRelationsAttr()));
}

//===----------------------------------------------------------------------===//
// The whole function
//===----------------------------------------------------------------------===//

void LiveInference::logAllTypes() {
  SmallVector<std::pair<Value, Type>, 0> types;
  SmallVector<std::pair<YieldOp, RelationsAttr>, 0> relations;
  auto add = [&](Value value) { types.emplace_back(value, value.getType()); };
  function.walk([&](Operation *op) {
    llvm::for_each(op->getResults(), add);
    for (Region &region : op->getRegions())
      llvm::for_each(region.getArguments(), add);
    if (auto yield = dyn_cast<YieldOp>(op))
      relations.emplace_back(yield, yield.getRelationsAttr());
  });
  log.add([this, types = std::move(types), relations = std::move(relations),
           signature = function.getFunctionType(),
           attributes = function->getDiscardableAttrDictionary()] {
    for (auto [value, type] : types)
      value.setType(type);
    for (auto [yield, recorded] : relations)
      yield.setRelationsAttr(recorded);
    function.setType(signature);
    function->setDiscardableAttrs(attributes);
  });
}

/// Gives whether the IR has changed.
bool LiveInference::analyze() {
  ScopedDiagnosticHandler ignore(function.getContext(), [](Diagnostic &) {});
  inferrer = std::make_unique<Inferrer>(function.getContext(), function,
                                        InferenceOptions());
  isBroken = failed(inferrer->inferFunction(/*keepGoing=*/true));
  findTeachers();
  bool hasChanged = inferrer->updateFunction();
  faulty.clear();
  function.walk([&](Operation *op) {
    if (inferrer->isContradictory(op) || findUnlistedKind(op))
      faulty.insert(op);
  });
  return hasChanged;
}

/// An inference starts from the recorded relations, so it cannot tell which ops
/// they come from. This one starts without them.
void LiveInference::findTeachers() {
  teachers.clear();
  Inferrer pupil(function.getContext(), function, {});
  for (Value input : function.getArguments())
    pupil.getEntry(input).info = inferrer->getEntry(input).info;
  for (const DimRelation &relation : reliedOn)
    (void)pupil.getScope(&function.getBody()).learn(relation);
  function.getBody().walk([&](Operation *op) {
    size_t numKnown = pupil.getScope(op).relations.size();
    if (!isa<YieldOp>(op))
      pupil.inferOp(op);
    if (pupil.getScope(op).relations.size() != numKnown)
      teachers.insert(op);
  });
}

void LiveInference::begin() {
  if (inferrer)
    return;
  logAllTypes();
  if (analyze())
    log.add([this] { inferrer.reset(); });
}

void LiveInference::inferAll() {
  logAllTypes();
  log.add([this] { inferrer.reset(); });
  forgetInference(function);

  // Any other symbol will be made anew, and may then stand for another size.
  SymbolSet symbols = getSymbols(function.getArgumentTypes());
  auto keepThoseOnInputs = [&](ArrayRef<DimRelation> relations) {
    return llvm::filter_to_vector(relations, [&](const DimRelation &relation) {
      bool isOnInputs = true;
      walkSymbols(relation,
                  [&](Dim symbol) { isOnInputs &= symbols.contains(symbol); });
      return isOnInputs;
    });
  };
  log.add([this, before = reliedOn] { reliedOn = before; });
  reliedOn = keepThoseOnInputs(reliedOn);
  YieldOp yield = getYield(function.getBody());
  setRelations(yield, yield.getRelationsAttrName(), reliedOn);
  setRelations(
      function, attr::kPremises,
      keepThoseOnInputs(getRelations(function->getAttr(attr::kPremises))));
  analyze();
}

Error LiveInference::inferAllAfter(ArrayRef<Operation *> changed) {
  // An op in a subgraph may be one that never runs.
  auto mustRun = llvm::filter_to_vector(changed, [&](Operation *op) {
    return op->getParentOp() == function || !faulty.contains(op);
  });
  if (!isBroken)
    function.walk([&](Operation *op) {
      if (!faulty.contains(op))
        mustRun.push_back(op);
    });
  inferAll();
  for (Operation *op : mustRun)
    if (faulty.contains(op))
      return checkCanRun(op, inferrer->inferOp(op));
  return Error::success();
}

//===----------------------------------------------------------------------===//
// Single ops
//===----------------------------------------------------------------------===//

Error LiveInference::inferOp(Operation *op) {
  size_t numKnown = inferrer->getScope(op).relations.size();
  DictionaryAttr attributes = function->getDiscardableAttrDictionary();
  inferrer->forget(op);
  std::string objection = inferrer->inferOp(op);
  inferrer->updateTypes(op);
  // Neither a relation nor a premise can be unlearned.
  if (inferrer->getScope(op).relations.size() != numKnown ||
      function->getDiscardableAttrDictionary() != attributes) {
    teachers.insert(op);
    log.add([this, attributes] {
      function->setDiscardableAttrs(attributes);
      inferrer.reset();
    });
  }
  return checkCanRun(op, objection);
}

/// Whether some op's inference asks where `value` comes from, and so may change
/// while all that is known of `value` stays the same.
static bool isLookedBehind(Value value) {
  if (Operation *producer = value.getDefiningOp())
    return isa<ConstantOfShapeOp, IdentityOp>(producer);
  return isa<LoopOp>(value.getParentBlock()->getParentOp());
}

Error LiveInference::inferChanged(ArrayRef<Operation *> ops) {
  std::map<OpOrder::Position, Operation *> pending;
  auto enqueue = [&](Operation *op) {
    pending.emplace(order.getPosition(op), op);
  };
  llvm::for_each(ops, enqueue);

  while (!pending.empty()) {
    Operation *op = pending.extract(pending.begin()).mapped();
    if (op == &function.front().back()) {
      log.add([this, type = function.getFunctionType()] {
        function.setType(type);
      });
      updateSignature(function);
      continue;
    }
    if (isa<YieldOp>(op) || op->getNumRegions() != 0 || teachers.contains(op) ||
        faulty.contains(op))
      return inferAllAfter(ops);

    SmallVector<Inferrer::Entry, 1> before;
    for (Value result : op->getResults()) {
      before.push_back(inferrer->getEntry(result));
      // Only the user can know a custom op's types.
      if (!isa<CustomOp>(op))
        result.setType(UnknownType::get(op->getContext()));
    }
    log.add([this, op, before] {
      if (inferrer)
        inferrer->forget(op);
      for (auto [result, entry] : llvm::zip_equal(op->getResults(), before)) {
        result.setType(entry.info.type);
        if (inferrer)
          inferrer->getEntry(result) = entry;
      }
    });
    if (Error objection = inferOp(op)) {
      if (!isBroken)
        return objection;
      // Mending one fault may bring the next to light.
      llvm::consumeError(std::move(objection));
      return inferAllAfter(ops);
    }
    for (auto [result, entry] : llvm::zip_equal(op->getResults(), before))
      if (!isSameTensor(entry.info, inferrer->getEntry(result).info) ||
          isLookedBehind(result))
        llvm::for_each(result.getUsers(), enqueue);
  }
  return Error::success();
}

Error LiveInference::inferReplaced(Value from, Value to,
                                   ArrayRef<Operation *> users) {
  if (isSameTensor(inferrer->getEntry(from).info,
                   inferrer->getEntry(to).info) &&
      !isLookedBehind(from))
    return Error::success();
  return inferChanged(users);
}

void LiveInference::inferInput(BlockArgument input) {
  // An erased input may have had this address.
  inferrer->getEntry(input) = {};
  inferrer->nameInputAxes();
  if (std::optional<Shape> shape = getShape(input.getType())) {
    for (auto [axis, size] : llvm::enumerate(*shape))
      size = inferrer->getSymbolFor(input, axis);
    input.setType(getTensorType(*shape, getKnownElementType(input.getType())));
  }
  inferrer->getEntry(input).info = input.getType();
  DimFacts &facts = inferrer->getScope(&function.getBody()).facts;
  walkSymbols(input.getType(), [&](Dim symbol) { facts.declare(symbol); });
  updateSignature(function);
}

bool LiveInference::forget(Operation *op) {
  if (!inferrer)
    return false;
  inferrer->forget(op);
  bool wasFaulty = faulty.erase(op);
  return teachers.erase(op) || wasFaulty;
}
