//===- Interface.cpp - Edits of names, inputs and outputs -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Edit/Editor.h"
#include "Transforms/Steer/Steering.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::createStringError;
using llvm::Error;

//===----------------------------------------------------------------------===//
// Names
//===----------------------------------------------------------------------===//

void Editor::countNames(Operation *op, int change) {
  for (Value result : op->getResults())
    countName(getValueName(result), change);
  for (Region &region : op->getRegions())
    for (Value argument : region.getArguments())
      countName(getValueName(argument), change);
}

Error Editor::checkIsFree(StringRef name) const {
  if (name.empty())
    return createStringError("a name cannot be empty");
  if (nameCounts.lookup(name) != 0)
    return createStringError("another value is called " + quoteName(name));
  return Error::success();
}

void Editor::setName(Value value, StringRef name) {
  countName(getValueName(value), -1);
  countName(name, 1);
  setValueName(value, name);
  if (auto input = dyn_cast<BlockArgument>(value);
      input && input.getOwner() == &function.front())
    function.setArgAttr(input.getArgNumber(), attr::kName,
                        StringAttr::get(value.getContext(), name));
}

/// The output that goes by the name of `value`. After passes an op's result
/// may have kept an inner name, so any output that gives it will do.
static std::optional<unsigned> findOutput(func::FuncOp function, Value value) {
  std::optional<unsigned> found;
  for (OpOperand &use : function.front().back().getOpOperands()) {
    if (use.get() != value)
      continue;
    if (getOutputName(function, use.getOperandNumber()) == getValueName(value))
      return use.getOperandNumber();
    if (!found && isa<OpResult>(value))
      found = use.getOperandNumber();
  }
  return found;
}

Error Editor::rename(Value value, StringRef name) {
  std::optional<unsigned> output = findOutput(function, value);
  StringRef oldName = getValueName(value);
  StringRef outputName = output ? getOutputName(function, *output) : oldName;
  if (name.empty() || (name != oldName && name != outputName))
    if (Error error = checkIsFree(name))
      return error;

  MLIRContext *context = value.getContext();
  if (output) {
    countName(outputName, -1);
    countName(name, 1);
    function.setResultAttr(*output, attr::kName,
                           StringAttr::get(context, name));
  }
  NamedAttrList types(
      function->getAttrOfType<DictionaryAttr>(attr::kUnprovenTypes));
  if (Attribute type = types.erase(oldName)) {
    types.set(name, type);
    function->setAttr(attr::kUnprovenTypes, types.getDictionary(context));
  }
  setName(value, name);
  return Error::success();
}

void Editor::rename(Operation *op, StringRef name) {
  auto results = llvm::map_to_vector(
      op->getResults(), [](Value result) { return getValueName(result); });
  op->setLoc(getNodeLoc(op->getContext(), name, results));
}

//===----------------------------------------------------------------------===//
// Inputs and outputs
//===----------------------------------------------------------------------===//

/// Inference calls the sizes that depend on data `u0`, `u1` and so on.
static bool isReserved(StringRef symbol) {
  return symbol.consume_front("u") && !symbol.empty() &&
         llvm::all_of(symbol, llvm::isDigit);
}

Error Editor::addInput(StringRef name, Type type) {
  if (Error error = checkIsFree(name))
    return error;
  for (Dim size : getShape(type).value_or(Shape())) {
    if (size.isUnknown() || size.isConstant())
      continue;
    if (!size.isSymbol() || size.getBounds().lower != 0)
      return createStringError("an input's size must be a number or a name, "
                               "but is " +
                               quoteName(size.str()));
    if (isReserved(size.getSymbolName()) &&
        !getSymbols(function.getArgumentTypes()).contains(size))
      return createStringError("names such as " + quoteName(size.str()) +
                               " are for sizes that depend on data");
  }
  unsigned index = function.getNumArguments();
  (void)function.insertArgument(index, type, {},
                                UnknownLoc::get(type.getContext()));
  setName(function.getArgument(index), name);
  inference.inferInput(function.getArgument(index));
  return Error::success();
}

Error Editor::removeInput(Value value) {
  auto input = dyn_cast<BlockArgument>(value);
  if (!input || input.getOwner() != &function.front())
    return createStringError(describeValue(value) +
                             " is no input of the main graph");
  if (!input.use_empty()) {
    Operation *user = *input.user_begin();
    return createStringError(describeValue(value) +
                             " cannot be removed while it is " +
                             (user->hasTrait<OpTrait::IsTerminator>()
                                  ? "an output"
                                  : "used by " + describeNode(user)));
  }
  size_t numSymbols = getSymbols(function.getArgumentTypes()).size();
  countName(getValueName(input), -1);
  (void)function.eraseArgument(input.getArgNumber());
  // Nothing may go on speaking of a size that no input has.
  if (getSymbols(function.getArgumentTypes()).size() != numSymbols)
    inference.inferAll();
  return Error::success();
}

Error Editor::addOutput(Value value, StringRef name) {
  if (value.getParentBlock() != &function.front())
    return createStringError(describeValue(value) +
                             " lies in a subgraph, so it cannot be an output");
  if (name.empty())
    name = getValueName(value);
  if (name.empty())
    return createStringError(describeValue(value) +
                             " has no name, so the output needs one");
  unsigned index = function.getNumResults();
  for (unsigned other : llvm::seq(index))
    if (getOutputName(function, other) == name)
      return createStringError("another output is called " + quoteName(name));
  if (name != getValueName(value))
    if (Error error = checkIsFree(name))
      return error;

  if (getValueName(value).empty())
    setName(value, name);
  countName(name, 1);
  function.front().back().insertOperands(index, value);
  (void)function.insertResult(index, value.getType(), {});
  function.setResultAttr(index, attr::kName,
                         StringAttr::get(value.getContext(), name));
  return Error::success();
}

void Editor::removeOutput(unsigned index) {
  countName(getOutputName(function, index), -1);
  function.front().back().eraseOperand(index);
  (void)function.eraseResult(index);
}
