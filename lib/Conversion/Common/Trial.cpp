//===- Trial.cpp - A lowering as a target ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/Trial.h"

#include "Conversion/Common/Driver.h"
#include "Dialect/Parts.h"
#include "Transforms/Partition/QuantizedUnits.h"
#include "onnx-ir/Conversion/Boundary.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::onnx_ir;

TrialLowering::TrialLowering(MLIRContext *context, Backend &backend,
                             const RuleTable &rules)
    : backend(backend), driver(std::make_unique<LoweringDriver>(
                            context, backend, rules, LoweringOptions())) {}
TrialLowering::~TrialLowering() = default;

namespace {
/// The ops of one trial, and what they exchange with the rest of their graph.
class Excerpt {
public:
  /// Without `keepsWeights`, the large constants are inputs like any other.
  Excerpt(ArrayRef<Operation *> ops, bool keepsWeights);

  /// Excerpts with the same key lower alike. One with subgraphs has none.
  std::optional<SmallVector<const void *>> getKey() const;
  OwningOpRef<func::FuncOp> buildGraph() const;

private:
  TypedAttr getConstant(Value input) const;

  ArrayRef<Operation *> ops;
  SetVector<Value> inputs, outputs;
  bool keepsWeights;
};
} // namespace

Excerpt::Excerpt(ArrayRef<Operation *> ops, bool keepsWeights)
    : ops(ops), keepsWeights(keepsWeights) {
  auto isInside = [&](Operation *op) { return llvm::is_contained(ops, op); };
  for (Operation *op : ops) {
    inputs.insert_range(op->getOperands());
    getUsedValuesDefinedAbove(op->getRegions(), inputs);
    // Another reader of a DQ has a copy of its own.
    for (Value result : op->getResults())
      if (op == ops.back() ||
          (!isDequantize(op) && !llvm::all_of(result.getUsers(), isInside)))
        outputs.insert(result);
  }
  inputs.remove_if([&](Value x) { return isInside(x.getDefiningOp()); });
}

/// Null for an input that is to be an argument.
TypedAttr Excerpt::getConstant(Value input) const {
  auto constant = input.getDefiningOp<ConstantOp>();
  if (!constant)
    return nullptr;
  TypedAttr value = constant.getValue();
  return keepsWeights || isa<DenseElementsAttr>(value) ? value : nullptr;
}

std::optional<SmallVector<const void *>> Excerpt::getKey() const {
  SmallVector<const void *> key;
  // Where each value first stands in the key.
  DenseMap<Value, size_t> places;
  SmallVector<int64_t> wiring;
  auto add = [&](Value value) {
    auto [place, isNew] = places.try_emplace(value, key.size());
    wiring.push_back(static_cast<int64_t>(place->second));
    if (TypedAttr constant = isNew ? getConstant(value) : nullptr)
      key.push_back(constant.getAsOpaquePointer());
    else
      key.push_back(value.getType().getAsOpaquePointer());
  };
  for (Operation *op : ops) {
    if (op->getNumRegions() != 0)
      return std::nullopt;
    llvm::for_each(op->getOperands(), add);
    key.append({op->getName().getAsOpaquePointer(),
                op->getAttrDictionary().getAsOpaquePointer()});
    llvm::for_each(op->getResults(), add);
  }
  llvm::for_each(outputs, add);
  key.push_back(DenseI64ArrayAttr::get(ops.front()->getContext(), wiring)
                    .getAsOpaquePointer());
  return key;
}

OwningOpRef<func::FuncOp> Excerpt::buildGraph() const {
  OpBuilder builder(ops.front()->getContext());
  Location loc = builder.getUnknownLoc();
  auto graph =
      func::FuncOp::create(loc, "trial", builder.getFunctionType({}, {}));
  graph.setPrivate();
  graph->setAttr(attr::kDetached, builder.getUnitAttr());
  Block *body = graph.addEntryBlock();
  builder.setInsertionPointToEnd(body);
  IRMapping mapping;
  for (Value input : inputs) {
    if (TypedAttr constant = getConstant(input))
      mapping.map(input, ConstantOp::create(builder, loc, constant));
    else
      mapping.map(input, body->addArgument(input.getType(), loc));
  }
  for (Operation *op : ops)
    builder.clone(*op, mapping)->setLoc(loc);
  auto yield = YieldOp::create(
      builder, loc,
      llvm::map_to_vector(outputs, [&](Value x) { return mapping.lookup(x); }));
  graph.setType(builder.getFunctionType(body->getArgumentTypes(),
                                        yield.getOperandTypes()));
  return graph;
}

/// A host could not call a function that holds elements in a way of its own.
static std::string findChangedElements(TypeRange before, TypeRange after) {
  for (auto [original, lowered] : llvm::zip(before, after))
    if (Type element = getKnownElementType(original);
        getLoweredType(element) != getLoweredType(getKnownElementType(lowered)))
      return llvm::formatv("the lowering has no tensors of {0} to pass",
                           element);
  return "";
}

std::string TrialLowering::tryLowering(func::FuncOp graph) {
  std::string error = "its lowering has failed";
  // An error has a heading, and then a line for each cause, after its subject.
  ScopedDiagnosticHandler quiet(graph.getContext(), [&](Diagnostic &message) {
    if (message.getSeverity() != DiagnosticSeverity::Error)
      return;
    std::string text = message.str();
    StringRef cause = StringRef(text).split(": ").second.split('\n').first;
    error = cause.empty() ? text : cause.str();
  });
  Refusals refusals;
  FailureOr<OwningOpRef<func::FuncOp>> function =
      driver->lowerGraph(graph, refusals);
  if (failed(function))
    return error;
  if (!refusals.empty())
    return refusals.getFirstReason();
  LoweredGraph lowered = {graph, std::move(*function)};
  if (failed(backend.finish(lowered)))
    return error;
  FunctionType before = graph.getFunctionType();
  FunctionType after = lowered.function->getFunctionType();
  std::string change =
      findChangedElements(before.getInputs(), after.getInputs());
  return change.empty()
             ? findChangedElements(before.getResults(), after.getResults())
             : change;
}

std::string TrialLowering::findObstacle(ArrayRef<Operation *> ops) {
  auto judge = [&](bool keepsWeights) {
    Excerpt excerpt(ops, keepsWeights);
    std::optional<SmallVector<const void *>> key = excerpt.getKey();
    if (!key)
      return tryLowering(*excerpt.buildGraph());
    // A model repeats its layers.
    auto [entry, isNew] = known.try_emplace(std::move(*key));
    if (isNew)
      entry->second = tryLowering(*excerpt.buildGraph());
    return entry->second;
  };
  // A rule may copy a weight. What it takes with any weights needs no trial
  // with the real ones.
  return judge(/*keepsWeights=*/false).empty() ? ""
                                               : judge(/*keepsWeights=*/true);
}
