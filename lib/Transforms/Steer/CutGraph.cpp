//===- CutGraph.cpp - Cuts the graph at named values ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Inferrer.h"
#include "Transforms/Partition/OpenParts.h"
#include "Transforms/Steer/Steering.h"
#include "onnx-ir/Transforms/GraphRewriter.h"
#include "onnx-ir/Transforms/Passes.h"

#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_CUTGRAPHPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

/// Values, in the user's order, under the user's names.
using NamedValues = llvm::MapVector<StringRef, Value>;

//===----------------------------------------------------------------------===//
// Finding values
//===----------------------------------------------------------------------===//

/// Visits the values of `block`, but not those of the regions in it.
static void forEachValue(Block &block, function_ref<void(Value)> visit) {
  llvm::for_each(block.getArguments(), visit);
  for (Operation &op : block)
    llvm::for_each(op.getResults(), visit);
}

/// A name that several values have gives null.
static NamedValues getNamedValues(func::FuncOp function) {
  NamedValues values;
  forEachValue(function.front(), [&](Value value) {
    auto [entry, isNew] = values.try_emplace(getValueName(value), value);
    if (!isNew)
      entry->second = nullptr;
  });
  for (OpOperand &output : function.front().back().getOpOperands())
    values[getOutputName(function, output.getOperandNumber())] = output.get();
  values.erase("");
  return values;
}

static LogicalResult reportMissing(func::FuncOp function, StringRef name,
                                   const NamedValues &values) {
  Operation *holder = nullptr;
  function.walk([&](Block *block) {
    forEachValue(*block, [&](Value value) {
      if (!name.empty() && getValueName(value) == name)
        holder = function.front().findAncestorOpInBlock(*block->getParentOp());
    });
  });
  if (holder)
    return emitNodeError(holder)
           << "cannot cut at " << quoteName(name)
           << ", which lies inside this node's subgraph; cut at the node's own "
              "inputs or outputs";
  return reportUnknownName(function.getLoc(), "value", name,
                           llvm::to_vector(llvm::make_first_range(values)));
}

static FailureOr<NamedValues> findValues(func::FuncOp function,
                                         ArrayRef<std::string> names) {
  NamedValues all = getNamedValues(function), found;
  for (StringRef name : names) {
    if (!all.contains(name))
      return reportMissing(function, name, all);
    if (!all[name])
      return emitError(function.getLoc())
             << "cannot cut at " << quoteName(name)
             << ", since several values have that name";
    if (!found.try_emplace(name, all[name]).second)
      return emitError(function.getLoc())
             << quoteName(name) << " is listed twice";
  }
  return found;
}

//===----------------------------------------------------------------------===//
// Cutting
//===----------------------------------------------------------------------===//

static DictionaryAttr getNameAttrs(MLIRContext *context, StringRef name) {
  Builder builder(context);
  return builder.getDictionaryAttr(
      builder.getNamedAttr(attr::kName, builder.getStringAttr(name)));
}

static void setOutputs(func::FuncOp function, const NamedValues &outputs) {
  DenseMap<StringRef, DictionaryAttr> old;
  for (unsigned index = 0; index < function.getNumResults(); ++index)
    old[getOutputName(function, index)] = function.getResultAttrDict(index);
  SmallVector<DictionaryAttr> attributes;
  for (auto [name, value] : outputs)
    attributes.push_back(
        old.lookup_or(name, getNameAttrs(function.getContext(), name)));
  function.front().back().setOperands(
      llvm::to_vector(llvm::make_second_range(outputs)));
  updateSignature(function);
  function.setAllResultAttrs(attributes);
}

/// Erases the ops that neither an output nor one of `kept` needs, custom ones
/// included.
static void eraseUnneeded(Block &body, const NamedValues &kept) {
  DenseSet<Operation *> roots = {&body.back()};
  for (auto [name, value] : kept)
    roots.insert(value.getDefiningOp());
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(body)))
    if (op.use_empty() && !roots.contains(&op))
      op.erase();
}

/// Infers in one sweep, so that no value learns from the ops after it, and as a
/// branch is inferred, since a faulty op is often the reason for a cut.
static SmallVector<Type> inferTypes(func::FuncOp function,
                                    const NamedValues &values,
                                    const InferenceOptions &options) {
  nameInputAxes(function);
  Inferrer inferrer(function.getContext(), function, options);
  inferrer.inferRegion(function.getBody(), llvm::to_vector_of<ValueInfo, 0>(
                                               function.getArgumentTypes()));
  return llvm::map_to_vector(llvm::make_second_range(values), [&](Value value) {
    return inferrer.getEntry(value).info.type;
  });
}

/// Puts a new argument for each of `inputs` before the old ones.
static void addInputs(func::FuncOp function, const NamedValues &inputs,
                      ArrayRef<Type> types) {
  MLIRContext *context = function.getContext();
  SmallVector<DictionaryAttr> attributes;
  SmallVector<Location> locations;
  for (auto [name, value] : inputs) {
    auto old = dyn_cast<BlockArgument>(value);
    attributes.push_back(old && getValueName(old) == name
                             ? function.getArgAttrDict(old.getArgNumber())
                             : getNameAttrs(context, name));
    locations.push_back(NameLoc::get(StringAttr::get(context, name)));
  }
  (void)function.insertArguments(SmallVector<unsigned>(inputs.size(), 0), types,
                                 attributes, locations);
  for (auto [value, argument] :
       llvm::zip(llvm::make_second_range(inputs), function.getArguments())) {
    Value(value).replaceAllUsesWith(argument);
    // The op may stay, for its other results.
    if (value.getDefiningOp())
      setValueName(value, "");
  }
}

/// Every op is needed by now, so any path from `input` leads to an output.
static LogicalResult reportCutOff(func::FuncOp function, Value input) {
  Block &body = function.front();
  auto getUser = [&](OpOperand &use) {
    return body.findAncestorOpInBlock(*use.getOwner());
  };
  OpOperand *use = &*input.use_begin();
  Operation *reader = getUser(*use);
  while (getUser(*use) != &body.back())
    use = &*getUser(*use)->use_begin();

  InFlightDiagnostic error = emitError(function.getLoc());
  error << "output "
        << quoteName(getOutputName(function, use->getOperandNumber()))
        << " still needs input " << quoteName(getValueName(input));
  if (reader != &body.back())
    error << ", through " << describeNode(reader);
  return error << "; list it among the inputs, or cut after it";
}

/// The first `numListed` arguments are the user's. If there are any, only those
/// with a default may stay besides.
static LogicalResult eraseUnusedInputs(func::FuncOp function,
                                       size_t numListed) {
  BitVector unused(function.getNumArguments());
  for (BlockArgument input : function.getArguments()) {
    unsigned index = input.getArgNumber();
    unused[index] = input.use_empty();
    if (index < numListed && unused[index])
      emitWarning(function.getLoc())
          << "no output needs input " << quoteName(getValueName(input))
          << ", so it is left out";
    if (numListed != 0 && index >= numListed && !unused[index] &&
        !function.getArgAttr(index, attr::kDefault))
      return reportCutOff(function, input);
  }
  return function.eraseArguments(unused);
}

static LogicalResult cutGraph(func::FuncOp function,
                              ArrayRef<std::string> inputNames,
                              ArrayRef<std::string> outputNames,
                              const InferenceOptions &options) {
  if (!mayRewrite(function))
    return emitError(function.getLoc(),
                     "cannot cut a graph with a Gradient op, which refers to "
                     "values by name, or with operators inside a foreign op");
  FailureOr<NamedValues> inputs = findValues(function, inputNames);
  FailureOr<NamedValues> outputs = findValues(function, outputNames);
  if (failed(inputs) || failed(outputs))
    return failure();

  if (!outputs->empty())
    setOutputs(function, *outputs);
  if (!inputs->empty()) {
    eraseUnneeded(function.front(), *inputs);
    forgetInference(function);
    addInputs(function, *inputs, inferTypes(function, *inputs, options));
  }
  eraseUnneeded(function.front(), {});
  if (failed(eraseUnusedInputs(function, inputs->size())))
    return failure();
  forgetInference(function);
  return success();
}

namespace {
struct CutGraphPass : onnx_ir::impl::CutGraphPassBase<CutGraphPass> {
  using Base::Base;

  void runOnOperation() override {
    OpenParts open(getOperation());
    FailureOr<func::FuncOp> function = findMainGraph(getOperation());
    if (failed(function) ||
        failed(cutGraph(*function, inputs, outputs, {trustDeclaredTypes})))
      signalPassFailure();
  }
};
} // namespace
