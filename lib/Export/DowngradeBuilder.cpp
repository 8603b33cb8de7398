//===- DowngradeBuilder.cpp - Ops for an older opset ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/DowngradeBuilder.h"

#include "Dialect/Hints.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The config entries and the lifted parameters of `op`, by ONNX's names.
static NamedAttrList getSettings(Operation *op) {
  const OpSignature &signature = *OpSignature::get(op);
  NamedAttrList settings;
  for (const Field &field :
       llvm::concat<const Field>(signature.inputs, signature.config))
    if (field.kind != AttrKind::None)
      if (Attribute stored = getStored(op, field))
        settings.append(field.name, stored);
  return settings;
}

/// The inputs of `op` as `buildOnnxOp` takes them, with `map` applied. It also
/// sees a null value for each input that has no operand.
static SmallVector<Value>
mapInputs(Operation *op, function_ref<Value(const Field &, Value)> map) {
  SmallVector<Value> inputs;
  for (auto [index, field] : llvm::enumerate(OpSignature::get(op)->inputs)) {
    OperandRange operands = cast<OnnxOpInterface>(op).getOnnxInput(index);
    for (Value operand : operands)
      inputs.push_back(map(field, operand));
    if (operands.empty() && !field.isVariadic())
      inputs.push_back(map(field, Value()));
  }
  return inputs;
}

Operation *DowngradeBuilder::build(ArrayRef<Value> inputs,
                                   ArrayRef<NamedAttribute> config) {
  SmallVector<Type> outputs;
  for (auto [index, field] :
       llvm::enumerate(OpSignature::get(original)->outputs)) {
    size_t count = cast<OnnxOpInterface>(original).getOnnxOutput(index).size();
    outputs.append(count, getBuilder().getType<UnknownType>());
    if (count == 0 && !field.isVariadic())
      outputs.emplace_back();
  }
  OperationState state(getLoc(), original->getName());
  buildOnnxOp(state, inputs, config, outputs);
  Operation *op = getBuilder().create(state);
  if (Attribute types = original->getDiscardableAttr(attr::kLiftedTypes))
    op->setDiscardableAttr(attr::kLiftedTypes, types);
  // It fails only where the original does, in a region that may never run.
  consumeError(analysis.inferOp(op));
  return op;
}

Operation *
DowngradeBuilder::rebuild(ArrayRef<std::pair<StringRef, Value>> inputs,
                          ArrayRef<Setting> settings) {
  NamedAttrList config = getSettings(original);
  for (StringRef name : llvm::make_first_range(inputs))
    config.erase(name);
  for (const Setting &setting : settings) {
    StringRef name = setting.getName();
    AttrKind kind = OpSignature::get(original)->findStored(name)->kind;
    config.erase(name);
    if (Attribute attribute = setting.getAttribute(getBuilder(), kind))
      config.append(name, attribute);
  }

  auto choose = [&](const Field &field, Value operand) {
    for (auto [name, value] : inputs)
      if (name == field.name)
        return value;
    for (const Setting &setting : settings)
      if (setting.getName() == field.name)
        return Value();
    return operand;
  };
  return build(mapInputs(original, choose), config);
}

Operation *
DowngradeBuilder::rebuild(function_ref<Value(const Field &, Value)> map) {
  auto mapGiven = [&](const Field &field, Value operand) {
    return operand ? map(field, operand) : operand;
  };
  return build(mapInputs(original, mapGiven), getSettings(original));
}

Value DowngradeBuilder::castTo(Value value, Type elementType) {
  if (getKnownElementType(value.getType()) == elementType)
    return value;
  return make("Cast", {value}, {{"to", elementType}});
}

Value DowngradeBuilder::sizeOf(Value value, int64_t axis) {
  return make("Gather", {make("Shape", {value}), integer(axis)});
}
