//===- Trial.cpp - A lowering as a target ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/Trial.h"

#include "Conversion/Common/Driver.h"
#include "Dialect/Parts.h"
#include "onnx-ir/Conversion/Boundary.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::onnx_ir;

TrialLowering::TrialLowering(MLIRContext *context, Backend &backend,
                             const RuleTable &rules)
    : driver(std::make_unique<LoweringDriver>(context, backend, rules,
                                              LoweringOptions())) {}
TrialLowering::~TrialLowering() = default;

/// The constant that a trial has for `value`, or null. Ones stand for a large
/// weight, which a rule might copy. Wide integers may be indices, and stay.
static TypedAttr getStandIn(Value value) {
  constexpr int64_t kMaxKept = 1024;
  auto constant = value.getDefiningOp<ConstantOp>();
  if (!constant)
    return nullptr;
  auto type = dyn_cast<RankedTensorType>(constant.getType());
  if (type && type.getNumElements() > kMaxKept) {
    Type element = type.getElementType();
    if (isa<FloatType>(element))
      return TensorData::fromFloats(type, 1.0).toAttribute();
    if (element.isInteger() && element.getIntOrFloatBitWidth() <= 8)
      return TensorData::fromInts(type, 1).toAttribute();
  }
  return constant.getValue();
}

static OwningOpRef<func::FuncOp> buildGraph(Operation *op,
                                            ArrayRef<Value> inputs) {
  OpBuilder builder(op->getContext());
  Location loc = builder.getUnknownLoc();
  auto graph =
      func::FuncOp::create(loc, "trial", builder.getFunctionType({}, {}));
  graph->setAttr(attr::kDetached, builder.getUnitAttr());
  Block *body = graph.addEntryBlock();
  builder.setInsertionPointToEnd(body);
  IRMapping mapping;
  for (Value input : inputs) {
    if (TypedAttr constant = getStandIn(input))
      mapping.map(input, ConstantOp::create(builder, loc, constant));
    else
      mapping.map(input, body->addArgument(input.getType(), loc));
  }
  Operation *copy = builder.clone(*op, mapping);
  copy->setLoc(loc);
  YieldOp::create(builder, loc, copy->getResults());
  graph.setType(builder.getFunctionType(body->getArgumentTypes(),
                                        copy->getResultTypes()));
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

std::string TrialLowering::tryLowering(Operation *op, ArrayRef<Value> inputs) {
  std::string error = "its lowering has failed";
  ScopedDiagnosticHandler quiet(op->getContext(), [&](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      error = diagnostic.str();
  });
  OwningOpRef<func::FuncOp> graph = buildGraph(op, inputs);
  Refusals refusals;
  FailureOr<OwningOpRef<func::FuncOp>> function =
      driver->lowerGraph(*graph, refusals);
  if (failed(function))
    return error;
  if (!refusals.empty())
    return refusals.getFirstReason();
  std::string change = findChangedElements(graph->getArgumentTypes(),
                                           (*function)->getArgumentTypes());
  return change.empty() ? findChangedElements(graph->getResultTypes(),
                                              (*function)->getResultTypes())
                        : change;
}

std::string TrialLowering::findObstacle(Operation *op) {
  SetVector<Value> inputs(llvm::from_range, op->getOperands());
  if (op->getNumRegions() != 0) {
    getUsedValuesDefinedAbove(op->getRegions(), inputs);
    return tryLowering(op, inputs.getArrayRef());
  }

  // A model repeats its layers.
  SmallVector<const void *> key = {
      op->getName().getAsOpaquePointer(),
      op->getAttrDictionary().getAsOpaquePointer()};
  for (Type type : op->getResultTypes())
    key.push_back(type.getAsOpaquePointer());
  for (Value operand : op->getOperands()) {
    TypedAttr constant = getStandIn(operand);
    key.push_back(constant ? constant.getAsOpaquePointer()
                           : operand.getType().getAsOpaquePointer());
  }
  auto [entry, isNew] = known.try_emplace(std::move(key));
  if (isNew)
    entry->second = tryLowering(op, inputs.getArrayRef());
  return entry->second;
}
