//===- Editor.cpp - Checked edits of a graph ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Edit/Editor.h"

#include "Transforms/Lowered.h"
#include "Transforms/Steer/Steering.h"
#include "onnx-ir/Dialect/Ops/Call.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/GraphRewriter.h"
#include "onnx-ir/Transforms/Partition.h"

#include "mlir/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;

Error onnx_ir::verifyOp(Operation *op) {
  std::string message;
  ScopedDiagnosticHandler keep(op->getContext(), [&](Diagnostic &diagnostic) {
    message = diagnostic.str();
  });
  if (succeeded(verify(op, /*verifyRecursively=*/false)))
    return Error::success();
  return createStringError(message);
}

std::string onnx_ir::describeValue(Value value) {
  if (StringRef name = getValueName(value); !name.empty())
    return quoteName(name);
  Operation *producer = value.getDefiningOp();
  return producer ? "an output of " + describeNode(producer) : "an input";
}

static Error checkIsOpen(Block *graph) {
  if (auto call = graph->getParent()->getParentOfType<CallOp>())
    return createStringError(describeNode(call) +
                             ": the body of a kept function cannot be edited");
  return Error::success();
}

static Error checkIsVisible(Value value, Operation *user) {
  if (value.getParentBlock()->findAncestorOpInBlock(*user))
    return Error::success();
  return createStringError(describeValue(value) +
                           " cannot be used outside its subgraph of " +
                           describeNode(value.getParentBlock()->getParentOp()));
}

//===----------------------------------------------------------------------===//
// Transactions
//===----------------------------------------------------------------------===//

Expected<std::unique_ptr<Editor>> Editor::create(func::FuncOp function) {
  auto findForeignOp = [](Operation *op) {
    return isa_and_present<OnnxIRDialect>(op->getDialect())
               ? WalkResult::advance()
               : WalkResult::interrupt();
  };
  if (isPartitioned(function->getParentOfType<ModuleOp>()))
    return createStringError("a partitioned model cannot be edited");
  if (isLowered(function) ||
      !llvm::all_of(function.getArgumentTypes(), isValueType) ||
      function.getBody().walk(findForeignOp).wasInterrupted())
    return createStringError("a lowered model cannot be edited");
  if (!mayRewrite(function))
    return createStringError("a model with a Gradient op cannot be edited, "
                             "since that refers to values by name");
  return std::unique_ptr<Editor>(new Editor(function));
}

Editor::Editor(func::FuncOp function)
    : function(function), order(function, log),
      inference(function, order, log) {
  function.walk([&](Operation *op) { countNames(op, 1); });
  for (unsigned index : llvm::seq(function.getNumResults()))
    countName(getOutputName(function, index), 1);
}

Error Editor::transact(function_ref<Error()> edit) {
  inference.begin();
  Error error = edit();
  if (error)
    log.rollBack();
  log.commit();
  return error;
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

void Editor::notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) {
  order.insert(op);
  // An erased input may have had the address of one of its results.
  inference.forget(op);
  log.add([this, op] {
    inference.forget(op);
    order.erase(op);
    op->erase();
  });
}

Error Editor::makeAvailable(Value value, Operation *user) {
  if (Error error = checkIsVisible(value, user))
    return error;
  if (order.hoist(value, user).empty())
    return Error::success();
  return createStringError(
      "that would make a cycle, since " + describeValue(value) +
      " depends on " +
      describeNode(value.getParentBlock()->findAncestorOpInBlock(*user)));
}

/// An op goes as early as it can, so that it can take any value's place.
Expected<OpBuilder> Editor::getBuilder(Block *graph, ValueRange operands) {
  if (Error error = checkIsOpen(graph))
    return error;
  Operation *last = nullptr;
  for (Value operand : operands) {
    if (Error error = makeAvailable(operand, &graph->back()))
      return error;
    Operation *producer = operand.getDefiningOp();
    if (producer && producer->getBlock() == graph &&
        (!last || order.isBefore(last, producer)))
      last = producer;
  }
  return OpBuilder(graph, last ? ++last->getIterator() : graph->begin(), this);
}

Error Editor::complete(Operation *op) {
  if (Error error = verifyOp(op))
    return error;
  return inference.inferOp(op);
}

static void copyAttributes(Operation *from, Operation *to) {
  if (to->getPropertiesStorageSize() != 0)
    to->copyProperties(from->getPropertiesStorage());
  to->setDiscardableAttrs(from->getDiscardableAttrDictionary());
}

Error Editor::change(Operation *op, Operation *draft) {
  if (Error error = checkIsOpen(op->getBlock()))
    return error;
  for (Value operand : draft->getOperands())
    if (Error error = makeAvailable(operand, op))
      return error;

  OwningOpRef<Operation *> backup = op->cloneWithoutRegions();
  backup.get()->setOperands({});
  log.add([op, backup = std::move(backup),
           operands = llvm::to_vector(op->getOperands())] {
    op->setOperands(operands);
    copyAttributes(*backup, op);
  });
  op->setOperands(llvm::to_vector(draft->getOperands()));
  copyAttributes(draft, op);
  if (Error error = verifyOp(op))
    return error;
  return inference.inferChanged(op);
}

Error Editor::erase(ArrayRef<Operation *> ops,
                    function_ref<void(Operation *)> onErase) {
  llvm::SmallSetVector<Operation *, 8> doomed;
  for (Operation *op : ops) {
    if (Error error = checkIsOpen(op->getBlock()))
      return error;
    op->walk([&](Operation *nested) { doomed.insert(nested); });
  }
  for (Operation *op : doomed)
    for (OpOperand &use : op->getUses())
      if (Operation *user = use.getOwner(); !doomed.contains(user))
        return createStringError(
            describeNode(op) + ": it cannot be erased while " +
            describeValue(use.get()) + " is " +
            (isa<YieldOp>(user) ? "an output of its graph"
                                : "used by " + describeNode(user)));

  bool hasTaught = false;
  for (Operation *op : doomed) {
    onErase(op);
    hasTaught |= inference.forget(op);
    countNames(op, -1);
    order.erase(op);
    op->dropAllReferences();
  }
  auto isOutermost = [&](Operation *op) {
    return !doomed.contains(op->getParentOp());
  };
  for (Operation *op : llvm::filter_to_vector(doomed, isOutermost))
    op->erase();
  if (hasTaught)
    inference.inferAll();
  return Error::success();
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

/// Inference takes a subgraph's results as they come.
static Error checkFitsSubgraph(Value from, Value to, Operation *user) {
  Type before = getKnownElementType(from.getType());
  Type after = getKnownElementType(to.getType());
  if (!isa<YieldOp>(user) || isa<func::FuncOp>(user->getParentOp()) ||
      !before || before == after || isa<UnknownType>(to.getType()))
    return Error::success();
  return createStringError(llvm::formatv(
      "{0}: an output of its subgraph must hold {1}, but {2} is {3}",
      describeNode(user->getParentOp()), before, describeValue(to),
      to.getType()));
}

Error Editor::replace(Value from, Value to) {
  if (from == to || from.use_empty())
    return Error::success();
  SmallVector<Operation *> users(from.getUsers());
  for (Operation *user : users) {
    if (Error error = checkIsOpen(user->getBlock()))
      return error;
    if (Error error = checkIsVisible(to, user))
      return error;
    if (Error error = checkFitsSubgraph(from, to, user))
      return error;
  }
  DenseSet<Operation *> sources = order.hoist(to, users);
  llvm::erase_if(users, [&](Operation *op) { return sources.contains(op); });
  if (users.empty())
    return createStringError("that would make a cycle, since " +
                             describeValue(to) + " depends on each user of " +
                             describeValue(from));

  bool isOutput = false;
  for (OpOperand &use : llvm::make_early_inc_range(from.getUses())) {
    Operation *user = use.getOwner();
    if (sources.contains(user))
      continue;
    isOutput |= user == &function.front().back();
    log.add([user, index = use.getOperandNumber(), from] {
      user->setOperand(index, from);
    });
    use.set(to);
  }
  // A loop's number of trips rests on which values its body gives.
  auto endsLoop = [](Operation *op) {
    return isa<YieldOp>(op) && isa<LoopOp>(op->getParentOp());
  };
  if (Error error = llvm::any_of(users, endsLoop)
                        ? inference.inferChanged(users)
                        : inference.inferReplaced(from, to, users))
    return error;

  if (isa<OpResult>(from) && isa<OpResult>(to) && getValueName(to).empty() &&
      (isOutput || sources.empty())) {
    setName(to, getValueName(from));
    setName(from, "");
  }
  return Error::success();
}
