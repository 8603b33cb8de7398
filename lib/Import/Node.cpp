//===- Node.cpp - A node on its way to an op ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Node.h"

#include "Import/Errors.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;
using llvm::Expected;

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

/// The kind that an attribute has in the model.
static AttrKind getWrittenKind(Attribute attribute) {
  return TypeSwitch<Attribute, AttrKind>(attribute)
      .Case([](IntegerAttr) { return AttrKind::Int; })
      .Case([](FloatAttr) { return AttrKind::Float; })
      .Case([](StringAttr) { return AttrKind::Text; })
      .Case([](TypeAttr) { return AttrKind::Type; })
      .Case([](DenseI64ArrayAttr) { return AttrKind::Ints; })
      .Case([](DenseF32ArrayAttr) { return AttrKind::Floats; })
      .Case([](ArrayAttr list) {
        return llvm::all_of(list, llvm::IsaPred<StringAttr>) ? AttrKind::Texts
                                                             : AttrKind::None;
      })
      .Default([](Attribute) { return AttrKind::Tensor; });
}

/// The kind that a model must give a field of the kind `stored`.
static AttrKind getWrittenKind(AttrKind stored) {
  switch (stored) {
  case AttrKind::Flag:
  case AttrKind::DType:
  case AttrKind::NumberedMode:
    return AttrKind::Int;
  case AttrKind::Scalar:
    return AttrKind::Float;
  case AttrKind::Mode:
    return AttrKind::Text;
  case AttrKind::Modes:
    return AttrKind::Texts;
  default:
    return stored;
  }
}

static StringRef describeKind(AttrKind written) {
  switch (written) {
  case AttrKind::Int:
    return "an integer";
  case AttrKind::Ints:
    return "a list of integers";
  case AttrKind::Float:
    return "a float";
  case AttrKind::Floats:
    return "a list of floats";
  case AttrKind::Text:
    return "a string";
  case AttrKind::Texts:
    return "a list of strings";
  case AttrKind::Type:
    return "a type";
  case AttrKind::Tensor:
    return "a tensor";
  default:
    return "a list of tensors or types";
  }
}

/// ONNX Runtime ignores the case of some modes, and models rely on that.
static Expected<Attribute> convertMode(const Field &field,
                                       StringAttr spelling) {
  for (StringRef mode : field.cases)
    if (mode.equals_insensitive(spelling))
      return field.getModeAttr(spelling.getContext(), mode);
  return makeError("must be one of {0}, but is {1}",
                   llvm::join(field.cases, ", "), quoteName(spelling));
}

/// Converts an attribute of the right written kind. Null leaves the field
/// unset.
static Expected<Attribute> convertToStored(const Field &field,
                                           Attribute written) {
  MLIRContext *context = written.getContext();
  auto integer = dyn_cast<IntegerAttr>(written);
  int64_t number = integer ? integer.getInt() : 0;
  switch (field.kind) {
  case AttrKind::Flag:
    // ONNX's inference and ONNX Runtime both compare these two with 1.
    if (field.name == "keepdims" || field.name == "ceil_mode")
      return BoolAttr::get(context, number == 1);
    return BoolAttr::get(context, number != 0);
  case AttrKind::DType:
    if (number == 0)
      return Attribute();
    if (Type type = getElementTypeForNumber(context, number))
      return TypeAttr::get(type);
    return makeError("must be the number of an element type, but is {0}",
                     number);
  case AttrKind::NumberedMode:
    if (static_cast<uint64_t>(number) < field.cases.size())
      return field.getModeAttr(context, field.cases[number]);
    return makeError("must be from 0 to {0}, but is {1}",
                     field.cases.size() - 1, number);
  case AttrKind::Mode:
    if (cast<StringAttr>(written).empty())
      return Attribute();
    return convertMode(field, cast<StringAttr>(written));
  case AttrKind::Modes: {
    SmallVector<Attribute> modes;
    for (auto mode : cast<ArrayAttr>(written).getAsRange<StringAttr>())
      if (Error error = convertMode(field, mode).moveInto(modes.emplace_back()))
        return error;
    return ArrayAttr::get(context, modes);
  }
  default:
    return written;
  }
}

Expected<Attribute> Node::take(StringRef attributeName, AttrKind kind) {
  Attribute attribute = attributes.erase(attributeName);
  if (!attribute || getWrittenKind(attribute) == kind)
    return attribute;
  return makeError("attribute '{0}' must be {1}, but is {2}", attributeName,
                   describeKind(kind), describeKind(getWrittenKind(attribute)));
}

static Error makeMissingError(StringRef noun, StringRef name) {
  return makeError("the required {0} '{1}' is missing", noun, name);
}

Expected<Attribute> Node::takeRequired(StringRef attributeName, AttrKind kind) {
  if (!attributes.get(attributeName))
    return makeMissingError("attribute", attributeName);
  return take(attributeName, kind);
}

Expected<int64_t> Node::takeInt(StringRef attributeName, int64_t fallback) {
  Expected<Attribute> attribute = take(attributeName, AttrKind::Int);
  if (!attribute)
    return attribute.takeError();
  return *attribute ? cast<IntegerAttr>(*attribute).getInt() : fallback;
}

Expected<std::unique_ptr<Region>> Node::takeGraph(StringRef attributeName) {
  auto *found = llvm::find_if(
      graphs, [&](const auto &graph) { return graph.first == attributeName; });
  if (found == graphs.end() && signature->hasOptionalRegions)
    return std::make_unique<Region>();
  if (found == graphs.end())
    return makeMissingError("graph", attributeName);
  std::unique_ptr<Region> graph = std::move(found->second);
  graphs.erase(found);
  return graph;
}

void Node::set(const Setting &setting) {
  AttrKind kind = signature->findStored(setting.getName())->kind;
  config.set(setting.getName(), setting.getAttribute(builder, kind));
}

void Node::setDefault(const Setting &setting) {
  if (!attributes.get(setting.getName()))
    set(setting);
}

Error Node::takeField(StringRef attributeName, const Field &field) {
  Expected<Attribute> written = take(attributeName, getWrittenKind(field.kind));
  if (!written || !*written)
    return written.takeError();
  Expected<Attribute> stored = convertToStored(field, *written);
  if (!stored)
    return makeError("attribute '{0}' {1}", attributeName,
                     toString(stored.takeError()));
  if (*stored)
    config.set(field.name, *stored);
  return Error::success();
}

/// Moves the attributes that the operator has at this opset into `config`.
Error Node::takeConfig() {
  for (const Field &field : signature->inputs) {
    if (opset >= field.attributeBefore)
      continue;
    StringRef oldName =
        field.attributeName.empty() ? field.name : field.attributeName;
    if (Error error = takeField(oldName, field))
      return error;
  }
  for (const Field &field : signature->config) {
    if (opset >= field.since)
      if (Error error = takeField(field.name, field))
        return error;
    if (field.arity == Arity::Required && !field.getDefault &&
        !config.get(field.name))
      return makeMissingError("attribute", field.name);
  }
  return Error::success();
}

Error Node::requireAllTaken() const {
  if (!graphs.empty())
    return makeError("the operator has no graph {0}",
                     quoteName(graphs.front().first));
  for (NamedAttribute attribute : attributes) {
    // These are hints to runtimes, and have no meaning.
    StringRef key = attribute.getName();
    if (key != "consumed_inputs" && !key.starts_with("_"))
      return makeError("the operator has no attribute {0} at opset {1}",
                       quoteName(key), opset);
  }
  return Error::success();
}

//===----------------------------------------------------------------------===//
// Inputs and outputs
//===----------------------------------------------------------------------===//

StringRef Node::getFirstOutputName() const {
  const auto *found = llvm::find_if_not(
      outputNames, [](StringRef output) { return output.empty(); });
  return found == outputNames.end() ? "" : *found;
}

SmallVector<Value> Node::getGivenInputs() const {
  SmallVector<Value> given = inputs;
  llvm::erase(given, Value());
  return given;
}

DenseI64ArrayAttr Node::getOmittedInputs() const {
  SmallVector<int64_t> positions;
  for (auto [index, input] : llvm::enumerate(inputs))
    if (!input)
      positions.push_back(static_cast<int64_t>(index));
  return positions.empty() ? nullptr : builder.getDenseI64ArrayAttr(positions);
}

static Error checkCount(size_t count, ArrayRef<Field> fields, StringRef noun) {
  if (count <= fields.size() || (!fields.empty() && fields.back().isVariadic()))
    return Error::success();
  return makeError("expected at most {0} {1}{2}, but found {3}", fields.size(),
                   noun, fields.size() == 1 ? "" : "s", count);
}

static bool needsValue(const Field &field) {
  return field.arity == Arity::Required || field.arity == Arity::Variadic;
}

Error Node::requireInputs(size_t count) const {
  size_t found = inputs.size() - llvm::count(inputs, Value());
  if (found == count && inputs.size() == count)
    return Error::success();
  return makeError("expected {0} input{1} and none omitted, but found {2}",
                   count, count == 1 ? "" : "s", found);
}

Error Node::requireNoNewerValues() const {
  auto refuse = [&](StringRef noun, const Field &field, int since) {
    return makeError("the {0} '{1}' needs opset {2}, but the model has {3}",
                     noun, field.name, since, opset);
  };
  for (auto [input, field] : llvm::zip(inputs, signature->inputs))
    if (int since = std::max(field.since, field.attributeBefore);
        input && opset < since)
      return refuse("input", field, since);
  for (auto [index, field] : llvm::enumerate(signature->outputs))
    if (hasOutput(index) && opset < field.since)
      return refuse("output", field, field.since);
  return Error::success();
}

Error Node::checkInputs() const {
  if (Error error = checkCount(inputs.size(), signature->inputs, "input"))
    return error;
  for (auto [index, field] : llvm::enumerate(signature->inputs)) {
    ArrayRef<Value> rest =
        ArrayRef(inputs).drop_front(std::min(index, inputs.size()));
    bool isGiven = !rest.empty() && rest.front();
    bool isLifted = field.isParameter() && config.get(field.name);
    if (isGiven && isLifted)
      return makeError("'{0}' is given both as an input and as an attribute",
                       field.name);
    if (!isGiven && !isLifted && needsValue(field))
      return makeMissingError(
          opset < field.attributeBefore ? "attribute" : "input", field.name);
    if (field.isVariadic() && llvm::is_contained(rest, Value()))
      return makeError("none of the inputs '{0}' may be omitted", field.name);
  }
  return Error::success();
}

/// The unknown type for each output that the op gets, and null for the others.
static Expected<SmallVector<Type>> getOutputTypes(ArrayRef<Field> fields,
                                                  ArrayRef<StringRef> names,
                                                  bool wantsAll, Type unknown) {
  // The number of a variadic operator's outputs is part of its meaning.
  if (!fields.back().isVariadic())
    while (names.size() > fields.size() && names.back().empty())
      names = names.drop_back();
  if (Error error = checkCount(names.size(), fields, "output"))
    return error;

  SmallVector<Type> types(names.size(), unknown);
  for (auto [index, field] : llvm::enumerate(fields)) {
    if (index >= names.size() && needsValue(field))
      return makeMissingError("output", field.name);
    if (index < names.size() && names[index].empty() && !wantsAll &&
        field.arity == Arity::Optional)
      types[index] = {};
  }
  return types;
}

//===----------------------------------------------------------------------===//
// The op
//===----------------------------------------------------------------------===//

Location Node::getLoc(ArrayRef<StringRef> resultNames) {
  if (!lastLoc || resultNames != ArrayRef(lastResultNames)) {
    lastLoc = getNodeLoc(builder.getContext(), name, resultNames);
    lastResultNames.assign(resultNames.begin(), resultNames.end());
  }
  return lastLoc;
}

Error Node::build() { return build(outputNames, /*inner=*/false); }

Error Node::buildInner(size_t numOutputs) {
  return build(SmallVector<StringRef>(numOutputs), /*inner=*/true);
}

Error Node::build(ArrayRef<StringRef> names, bool inner) {
  SmallVector<std::unique_ptr<Region>, 2> bodies;
  for (StringRef region : signature->regions)
    if (Error error = takeGraph(region).moveInto(bodies.emplace_back()))
      return error;
  if (Error error = takeConfig())
    return error;
  if (Error error = requireAllTaken())
    return error;
  if (Error error = checkInputs())
    return error;
  Expected<SmallVector<Type>> types = getOutputTypes(
      signature->outputs, names, inner, builder.getType<UnknownType>());
  if (!types)
    return types.takeError();

  SmallVector<StringRef> resultNames;
  for (auto [type, resultName] : llvm::zip(*types, names))
    if (type)
      resultNames.push_back(resultName);
  OperationState state(getLoc(resultNames), signature->opName);
  buildOnnxOp(state, inputs, config, *types);
  Operation *op = builder.create(state);
  for (auto [region, body] : llvm::zip_equal(op->getRegions(), bodies))
    region.takeBody(*body);

  unsigned next = 0;
  for (Type type : *types)
    outputs.push_back(type ? op->getResult(next++) : Value());
  return Error::success();
}
