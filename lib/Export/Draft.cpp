//===- Draft.cpp - An op on its way to a node of some opset ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/Draft.h"

#include "Dialect/Hints.h"
#include "Dialect/Records.h"
#include "Export/Downgrades/Downgrades.h"
#include "onnx-ir/Dialect/Ops/Call.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"

using namespace mlir;
using namespace mlir::onnx_ir;

Draft::Draft(Operation *op, const OpSignature &signature,
             const TargetOpsets &opsets, Inference &in)
    : op(op), signature(signature), opset(opsets.get(signature.domain)),
      version(opsets.getVersion(signature)), in(in),
      originalOpset(opsets.getOriginal(signature.domain)),
      opType(signature.onnxName) {
  auto onnxOp = cast<OnnxOpInterface>(op);
  for (auto [index, field] : llvm::enumerate(signature.inputs))
    inputs.push_back({onnxOp.getOnnxInput(index),
                      field.isParameter() ? getStored(op, field) : nullptr});
  for (const Field &field : signature.config)
    config.push_back(getStored(op, field));
}

Parameter Draft::getInput(StringRef name) const {
  for (auto [field, input] : llvm::zip(signature.inputs, inputs))
    if (field.name == name)
      return {name, input.stored,
              input.operands.empty() ? Value() : input.operands.front()};
  return Value();
}

Attribute Draft::getConfig(StringRef name) const {
  for (auto [field, entry] : llvm::zip(signature.config, config))
    if (field.name == name)
      return entry || !field.getDefault ? entry : field.getDefault(Builder(op));
  return {};
}

int64_t Draft::getInt(StringRef name) const {
  return cast<IntegerAttr>(getConfig(name)).getValue().getSExtValue();
}

std::optional<SmallVector<int64_t>> Draft::getInts(StringRef name) const {
  Attribute entry = getConfig(name);
  return in.ints(entry ? Parameter(name, entry, Value()) : getInput(name));
}

std::optional<int64_t> Draft::getRank(Value value) const {
  if (auto type = dyn_cast<RankedTensorType>(in.type(value)))
    return type.getRank();
  return std::nullopt;
}

void Draft::store(StringRef name, Attribute attribute) {
  for (auto [field, input] : llvm::zip(signature.inputs, inputs))
    if (field.name == name)
      input = {ValueRange(), attribute};
  for (auto [field, entry] : llvm::zip(signature.config, config))
    if (field.name == name)
      entry = attribute;
}

void Draft::set(const Setting &setting) {
  AttrKind kind = signature.findStored(setting.getName())->kind;
  store(setting.getName(), setting.getAttribute(Builder(op), kind));
}

void Draft::spell(StringRef name, Attribute attribute) {
  drop(name);
  spelled.emplace_back(name, attribute);
}

void Draft::writeAs(StringRef oldName) {
  opType = oldName;
  version = signature.versions.front();
}

Verdict Draft::refuseBefore(int version, const Twine &lack) const {
  return {nullptr, ("before opset " + Twine(version) + ", " +
                    signature.onnxName + " " + lack)
                       .str()};
}

Verdict Draft::refuseFrom(int version, const Twine &lack) const {
  return {nullptr, ("from opset " + Twine(version) + " on, " +
                    signature.onnxName + " " + lack)
                       .str()};
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

bool Draft::lacks(const Field &field, Type type) const {
  return !field.allows(type, version) && field.allows(type, kAnyVersion);
}

Verdict Draft::refuseType(const Field &field, Type type) const {
  Type shown = isa<TensorType>(type) ? getKnownElementType(type) : type;
  std::string lack =
      llvm::formatv("does not allow {0} for '{1}'", shown, field.name);
  for (int other : signature.versions)
    if (other > version && field.allows(type, other))
      return refuseBefore(other, lack);
  return refuseFrom(version, lack);
}

/// The element type of the tensor that stands for a lifted parameter.
Type Draft::getElementType(const Field &field, Type storedType) const {
  auto sharedWith = [&](const Field &other, ValueRange values) -> Type {
    if (field.typeVariable.empty() ||
        other.typeVariable != field.typeVariable || values.empty())
      return {};
    return in.elementType(values.front());
  };
  for (auto [other, input] : llvm::zip(signature.inputs, inputs))
    if (Type type = sharedWith(other, input.operands))
      return type;
  for (auto [index, other] : llvm::enumerate(signature.outputs))
    if (Type type =
            sharedWith(other, cast<OnnxOpInterface>(op).getOnnxOutput(index)))
      return type;

  if (auto types = op->getAttrOfType<DictionaryAttr>(attr::kLiftedTypes))
    if (auto type = types.getAs<TypeAttr>(
            field.typeVariable.empty() ? field.name : field.typeVariable);
        type && field.allows(UnrankedTensorType::get(type.getValue()), version))
      return type.getValue();

  Builder builder(op);
  for (Type type : {storedType, Type(builder.getI32Type())})
    if (field.allows(UnrankedTensorType::get(type), version))
      return type;
  return storedType;
}

//===----------------------------------------------------------------------===//
// Attributes and parameters
//===----------------------------------------------------------------------===//

/// A stored value in the form that ONNX gives an attribute.
static Attribute getPlainAttr(const Field &field, Attribute stored) {
  Builder builder(stored.getContext());
  switch (field.kind) {
  case AttrKind::Flag:
    return builder.getI64IntegerAttr(cast<BoolAttr>(stored).getValue());
  case AttrKind::DType:
    return builder.getI64IntegerAttr(
        static_cast<int64_t>(*getDataType(cast<TypeAttr>(stored).getValue())));
  case AttrKind::Mode:
    return builder.getStringAttr(field.getSpelling(stored));
  case AttrKind::Modes:
    return builder.getStrArrayAttr(
        llvm::map_to_vector(cast<ArrayAttr>(stored), [&](Attribute mode) {
          return field.getSpelling(mode);
        }));
  default:
    return stored;
  }
}

/// A number as the float that an attribute holds, or null if that rounds it.
static Attribute getExactFloatAttr(Attribute number) {
  APFloat value(0.0F);
  bool rounds = false;
  if (auto real = dyn_cast<FloatAttr>(number)) {
    value = real.getValue();
    value.convert(APFloat::IEEEsingle(), APFloat::rmNearestTiesToEven, &rounds);
  } else {
    auto integer = cast<IntegerAttr>(number);
    rounds = value.convertFromAPInt(
                 integer.getValue(), !integer.getType().isUnsignedInteger(),
                 APFloat::rmNearestTiesToEven) != APFloat::opOK;
  }
  if (rounds && !value.isNaN())
    return {};
  return FloatAttr::get(Float32Type::get(number.getContext()), value);
}

/// Converts a parameter's numbers. Those that an integer type cannot hold
/// saturate, which keeps the meaning of a bound.
static TensorData convert(const TensorData &data, Type elementType) {
  if (data.getElementType() == elementType)
    return data;
  auto type = RankedTensorType::get(data.getShape(), elementType);
  auto integerType = dyn_cast<IntegerType>(elementType);
  if (!integerType || integerType.getWidth() == 1)
    return TensorData::fromFloats(type, data.getFloats());

  bool isFloat = isa<FloatType>(data.getElementType());
  auto saturate = [&](double number) {
    APSInt result(integerType.getWidth(), integerType.isUnsigned());
    bool isExact = false;
    APFloat(number).convertToInteger(result, APFloat::rmTowardZero, &isExact);
    return result.extOrTrunc(64).getSExtValue();
  };
  if (!isFloat && integerType.getWidth() == 64)
    return TensorData::fromInts(type, data.getInts());
  return TensorData::fromInts(type,
                              llvm::map_to_vector(data.getFloats(), saturate));
}

Verdict Draft::addAsAttribute(const Field &field, const Input &input,
                              NodePlan &node) const {
  Attribute stored = input.stored;
  if (!stored) {
    std::optional<TensorData> data = in.constant(input.operands.front());
    stored = data ? getParameterAttr(field, *data) : nullptr;
  }
  if (!stored)
    return refuseBefore(field.attributeBefore,
                        "needs a constant for '" + field.name + "'");
  if (field.kind == AttrKind::Scalar)
    stored = getExactFloatAttr(stored);
  if (!stored)
    return refuseBefore(field.attributeBefore,
                        "would round '" + field.name + "' to f32");
  node.attributes.emplace_back(
      field.attributeName.empty() ? field.name : field.attributeName,
      getPlainAttr(field, stored));
  return Verdict::fits();
}

//===----------------------------------------------------------------------===//
// Nodes
//===----------------------------------------------------------------------===//

Verdict Draft::addInput(const Field &field, const Input &input,
                        NodePlan &node) const {
  bool isGiven = input.stored || !input.operands.empty();
  if (version < field.attributeBefore)
    return isGiven ? addAsAttribute(field, input, node) : Verdict::fits();
  if (version < field.since)
    return isGiven
               ? refuseBefore(field.since, "has no input '" + field.name + "'")
               : Verdict::fits();

  for (Value operand : input.operands) {
    if (lacks(field, in.type(operand)))
      return refuseType(field, in.type(operand));
    node.inputs.push_back({operand});
  }
  if (!input.stored) {
    if (!isGiven && !field.isVariadic())
      node.inputs.emplace_back();
    return Verdict::fits();
  }

  auto tensor = dyn_cast<TypedAttr>(input.stored);
  if (!tensor || !isa<TensorType>(tensor.getType())) {
    llvm::Expected<TensorData> data = TensorData::get(input.stored);
    if (!data)
      return {nullptr, toString(data.takeError())};
    Type elementType = getElementType(field, data->getElementType());
    if (isa<StringType>(elementType))
      return {nullptr,
              ("'" + field.name + "' is a number, beside strings").str()};
    tensor = convert(*data, elementType).toAttribute();
  }
  if (lacks(field, tensor.getType()))
    return refuseType(field, tensor.getType());
  node.inputs.push_back({Value(), tensor, field.name});
  return Verdict::fits();
}

Verdict Draft::addOutputs(const Field &field, ValueRange results,
                          NodePlan &node) const {
  if (version < field.since)
    return results.empty() || results.front().use_empty()
               ? Verdict::fits()
               : refuseBefore(field.since,
                              "has no output '" + field.name + "'");
  for (Value result : results) {
    if (lacks(field, in.type(result)))
      return refuseType(field, in.type(result));
    node.outputs.push_back(result);
  }
  if (results.empty() && !field.isVariadic())
    node.outputs.emplace_back();
  return Verdict::fits();
}

Verdict Draft::finish(NodePlan &node) const {
  if (!version)
    return refuseBefore(signature.versions.front(), "does not exist");
  node.domain = signature.domain;
  node.opType = opType;
  llvm::append_range(node.graphs, signature.regions);

  for (auto [field, input] : llvm::zip(signature.inputs, inputs))
    if (Verdict verdict = addInput(field, input, node); !verdict.isFit())
      return verdict;
  // Omitted inputs in front of a variadic one count, even if it is empty.
  while (!node.inputs.empty() && !node.inputs.back() &&
         !signature.inputs.back().isVariadic())
    node.inputs.pop_back();

  for (auto [field, stored] : llvm::zip(signature.config, config)) {
    if (!stored ||
        (field.getDefault && stored == field.getDefault(Builder(op))))
      continue;
    if (version < field.since)
      return refuseBefore(field.since, "has no attribute '" + field.name + "'");
    node.attributes.emplace_back(field.name, getPlainAttr(field, stored));
  }
  llvm::append_range(node.attributes, spelled);

  for (auto [index, field] : llvm::enumerate(signature.outputs)) {
    ValueRange results = cast<OnnxOpInterface>(op).getOnnxOutput(index);
    if (Verdict verdict = addOutputs(field, results, node); !verdict.isFit())
      return verdict;
  }
  while (node.outputs.size() > 1 && !node.outputs.back())
    node.outputs.pop_back();
  return Verdict::fits();
}

/// Appends `values`, with a gap at each of the `omitted` positions.
template <typename T>
static void appendWithGaps(SmallVectorImpl<T> &list, ValueRange values,
                           DenseI64ArrayAttr omitted) {
  ArrayRef<int64_t> gaps = omitted ? omitted.asArrayRef() : ArrayRef<int64_t>();
  for (Value value : values) {
    for (; !gaps.empty() && gaps.front() == static_cast<int64_t>(list.size());
         gaps.consume_front())
      list.emplace_back();
    list.push_back({value});
  }
  list.append(gaps.size(), T{});
}

template <typename OpT>
static void planVerbatimNode(OpT op, DenseI64ArrayAttr omittedOutputs,
                             NodePlan &node) {
  node.domain = op.getDomain() == "ai.onnx" ? "" : op.getDomain();
  node.opType = op.getOpType();
  node.overload = op.getOverload().value_or("");
  appendWithGaps(node.inputs, op.getInputs(), op.getOmittedInputsAttr());
  appendWithGaps(node.outputs, op.getOutputs(), omittedOutputs);
  if (DictionaryAttr config = op.getConfigAttr())
    for (NamedAttribute entry : config)
      node.attributes.emplace_back(entry.getName(), entry.getValue());
}

/// Whether an input that needs real numbers has others, as is possible in a
/// region that never runs. The downgrades count on real numbers there.
static bool lacksNumbers(const Draft &draft) {
  auto holdsOther = [&](Value operand) {
    Type type = draft.in.elementType(operand);
    return type && !type.isIntOrFloat();
  };
  return llvm::any_of(draft.op->getOperands(), holdsOther) &&
         llvm::any_of(draft.signature.inputs, [&](const Field &field) {
           Value operand = draft.getOperand(field.name);
           return holdsOther(operand) &&
                  !field.allows(draft.in.type(operand), kAnyVersion);
         });
}

/// Whether completion would give `field` its value again, were it left out.
static bool isImplied(Draft &draft, const Field &field,
                      ShapeAnalysis &analysis) {
  Attribute stored = getStored(draft.op, field);
  if (!stored)
    return false;
  Builder builder(draft.op);
  OwningOpRef<Operation *> probe = draft.op->clone();
  probe.get()->setInherentAttr(builder.getStringAttr(field.storageName),
                               field.getDefault ? field.getDefault(builder)
                                                : Attribute());
  cast<InferenceOpInterface>(probe.get()).complete(draft.in);
  analysis.forget(probe.get());
  return getStored(probe.get(), field) == stored;
}

/// Leaves out what the model had left out, where it still says only what is
/// implied. Runtimes' optimisers trip over some of that.
static void dropCompletions(Draft &draft, ShapeAnalysis &analysis) {
  if (!draft.signature.hasCompleter || analysis.isContradictory(draft.op))
    return;
  auto function = draft.op->getParentOfType<func::FuncOp>();
  auto completed = function->getAttrOfType<DictionaryAttr>(attr::kCompleted);
  auto names =
      completed ? completed.getAs<ArrayAttr>(draft.op->getName().stripDialect())
                : ArrayAttr();
  if (!names)
    return;
  auto dropIfImplied = [&](const Field &field) {
    if (field.kind != AttrKind::None &&
        (field.getDefault || field.arity != Arity::Required) &&
        llvm::is_contained(names,
                           Builder(draft.op).getStringAttr(field.name)) &&
        isImplied(draft, field, analysis))
      draft.drop(field.name);
  };
  llvm::for_each(draft.signature.config, dropIfImplied);
  // Not every tool reads an omitted input in front of a given one.
  for (const Field &field : llvm::reverse(draft.signature.inputs)) {
    dropIfImplied(field);
    if (draft.getInput(field.name))
      break;
  }
}

Verdict onnx_ir::planNode(Operation *op, const TargetOpsets &opsets,
                          ShapeAnalysis &analysis, NodePlan &node) {
  if (auto custom = dyn_cast<CustomOp>(op)) {
    planVerbatimNode(custom, custom.getOmittedOutputsAttr(), node);
    if (ArrayAttr names = custom.getGraphNamesAttr())
      llvm::append_range(node.graphs, names.getAsValueRange<StringAttr>());
    return Verdict::fits();
  }
  if (auto call = dyn_cast<CallOp>(op)) {
    planVerbatimNode(call, {}, node);
    return Verdict::fits();
  }
  if (isa<CheckOp>(op))
    return {nullptr, "ONNX has no node that checks a condition"};
  if (OpSignature::get(op)->domain == OnnxIRDialect::getDialectNamespace())
    return {nullptr, "ONNX has no such operator"};
  Verdict verdict;
  analysis.withInference(op, [&](Inference &in) {
    Draft draft(op, *OpSignature::get(op), opsets, in);
    dropCompletions(draft, analysis);
    verdict = lacksNumbers(draft) ? Verdict::fits() : downgrade(draft);
    if (!verdict.isFit())
      return;
    verdict = draft.finish(node);
    if (!verdict.isFit())
      verdict.rewrite = computeInWiderType(draft);
  });
  return verdict;
}

llvm::Error onnx_ir::makeObstacle(Operation *op, const Verdict &verdict) {
  const OpSignature *signature = OpSignature::get(op);
  return llvm::make_error<Obstacle>(
      op->getLoc(), describeNode(op), signature ? signature->domain : "",
      verdict.refusal.empty() ? "it has no form in that opset"
                              : verdict.refusal);
}
