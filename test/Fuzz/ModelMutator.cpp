//===- ModelMutator.cpp - Changes that know ONNX --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Mutator.h"

#include "Dialect/Signature.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::proto;

namespace {
/// One change, around a node that is chosen at first.
class Mutation {
public:
  Mutation(ModelProto &model, fuzz::Dice &dice)
      : model(model), graph(*model.mutable_graph()), dice(dice),
        messages(fuzz::getMessages(model)) {}

  void apply();

private:
  void changeAttribute();
  void changeConstant();
  void changeElementType();
  void changeInputShape();
  void changeOperator();
  void changeOpset();
  void changeOutputs();
  void changeSize();
  void feedConstant();
  void feedSizes();
  void feedSplat();
  void freezeInputs();
  void appendNode();
  void raiseRank();
  void rewire();
  void wrapInBranch();

  template <typename Message>
  std::vector<Message *> getAll() const {
    std::vector<Message *> found;
    for (google::protobuf::Message *message : messages)
      if (message->GetDescriptor() == Message::descriptor())
        found.push_back(static_cast<Message *>(message));
    return found;
  }
  const OpSignature &getSignature();
  std::string makeName() { return "v" + std::to_string(dice.below(1 << 20)); }
  std::string pickValue();
  std::string &pickInput(int &dataType);
  std::string addNode(StringRef opType, ArrayRef<std::string> inputs);
  std::string addConstant(int dataType, ArrayRef<int64_t> shape);
  void setAttribute(const Field &field);
  void setOperator(const OpSignature &signature);

  ModelProto &model;
  GraphProto &graph;
  fuzz::Dice &dice;
  std::vector<google::protobuf::Message *> messages;
  NodeProto *node = nullptr;
};
} // namespace

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

/// The signature of the node, or any for a custom op.
const OpSignature &Mutation::getSignature() {
  ArrayRef<OpSignature> all = OpSignature::getAll();
  const OpSignature *own = OpSignature::get(node->domain(), node->op_type());
  return own ? *own : dice.pick(all);
}

std::string Mutation::pickValue() {
  std::vector<std::string> names;
  for (const ValueInfoProto &input : graph.input())
    names.push_back(input.name());
  for (const TensorProto &initializer : graph.initializer())
    names.push_back(initializer.name());
  for (const NodeProto &earlier : graph.node()) {
    if (&earlier == node)
      break;
    llvm::append_range(names, earlier.output());
  }
  return names.empty() ? "" : dice.pick(names);
}

/// An input of the node, which may be omitted so far. Gives an element type
/// that it is likely to take.
std::string &Mutation::pickInput(int &dataType) {
  ArrayRef<Field> fields = getSignature().inputs;
  size_t index = dice.below(
      std::max<size_t>({fields.size(), size_t(node->input_size()), 1}));
  while (size_t(node->input_size()) <= index)
    node->add_input();
  std::string &name = *node->mutable_input(index);

  dataType = TensorProto::FLOAT;
  if (index < fields.size() && !fields[index].types.empty() &&
      !(fields[index].types.front().dataTypes >> TensorProto::FLOAT & 1))
    dataType = TensorProto::INT64;
  for (const ValueInfoProto &input : graph.input())
    if (input.name() == name)
      dataType = input.type().tensor_type().elem_type();
  for (const TensorProto &initializer : graph.initializer())
    if (initializer.name() == name)
      dataType = initializer.data_type();
  if (dice.oneIn(8))
    dataType = dice.getDataType();
  return name;
}

/// Adds a node at the end, since the importer sorts them. Gives its result.
std::string Mutation::addNode(StringRef opType, ArrayRef<std::string> inputs) {
  NodeProto &added = *graph.add_node();
  added.set_op_type(opType.str());
  added.mutable_input()->Add(inputs.begin(), inputs.end());
  added.add_output(makeName());
  return added.output(0);
}

std::string Mutation::addConstant(int dataType, ArrayRef<int64_t> shape) {
  TensorProto &tensor = *graph.add_initializer();
  tensor.set_name(makeName());
  tensor.set_data_type(dataType);
  tensor.mutable_dims()->Add(shape.begin(), shape.end());
  dice.fill(tensor);
  return tensor.name();
}

void Mutation::feedConstant() {
  int dataType = 0;
  std::string &input = pickInput(dataType);
  input = addConstant(dataType, dice.getSmallShape());
}

/// A splat is a constant of any size.
void Mutation::feedSplat() {
  int dataType = 0;
  std::string &input = pickInput(dataType);
  std::string shape = addConstant(TensorProto::INT64, {1 + dice.below(4)});
  input = addNode("Expand", {addConstant(dataType, {}), shape});
}

/// Inference follows the elements of a shape as formulas.
void Mutation::feedSizes() {
  static constexpr StringLiteral kSteps[] = {"Add", "Sub", "Mul", "Div",
                                             "Mod", "Pow", "Min", "Gather"};
  std::string value = addNode("Shape", {pickValue()});
  while (dice.oneIn(2))
    value = addNode(dice.pick(kSteps),
                    {value, addConstant(TensorProto::INT64, {})});
  int dataType = 0;
  std::string &input = pickInput(dataType);
  input = addNode("CastLike", {value, addConstant(dataType, {})});
}

void Mutation::rewire() {
  int dataType = 0;
  std::string &input = pickInput(dataType);
  input = dice.oneIn(4) ? "" : pickValue();
}

/// Makes constants of the inputs, so that evaluators run.
void Mutation::freezeInputs() {
  google::protobuf::RepeatedPtrField<ValueInfoProto> inputs;
  inputs.Swap(graph.mutable_input());
  for (const ValueInfoProto &input : inputs) {
    if (!input.type().has_tensor_type() || dice.oneIn(8)) {
      *graph.add_input() = input;
      continue;
    }
    if (llvm::any_of(graph.initializer(), [&](const TensorProto &tensor) {
          return tensor.name() == input.name();
        }))
      continue;
    SmallVector<int64_t> shape;
    for (const auto &dim : input.type().tensor_type().shape().dim())
      shape.push_back(dim.has_dim_value() ? dim.dim_value() : 2);
    addConstant(input.type().tensor_type().elem_type(), shape);
    graph.mutable_initializer()->rbegin()->set_name(input.name());
  }
}

void Mutation::changeConstant() {
  std::vector<TensorProto *> tensors = getAll<TensorProto>();
  if (tensors.empty())
    return freezeInputs();
  dice.fill(*dice.pick(tensors));
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

/// Replaces a size wherever it occurs, so that shapes still agree.
void Mutation::changeSize() {
  auto dims = getAll<TensorShapeProto::Dimension>();
  int64_t before = dims.empty() || dice.oneIn(4) ? 1 + dice.below(5)
                                                 : dice.pick(dims)->dim_value();
  TensorShapeProto::Dimension after;
  if (dice.oneIn(3))
    after.set_dim_param(dice.getText());
  else if (dice.oneIn(2))
    after.set_dim_value(dice.getExtremeInteger() & INT64_MAX);
  else
    after.set_dim_value(dice.below(3));
  for (TensorShapeProto::Dimension *dim : dims)
    if (dim->dim_value() == before)
      *dim = after;
  if (!after.has_dim_value() || (after.dim_value() > 2 && !dice.oneIn(4)))
    return;
  for (TensorProto *tensor : getAll<TensorProto>())
    if (llvm::is_contained(tensor->dims(), before)) {
      llvm::replace(*tensor->mutable_dims(), before, after.dim_value());
      dice.fill(*tensor);
    }
}

void Mutation::changeInputShape() {
  if (graph.input().empty())
    return feedSplat();
  TypeProto &type = *dice.pick(*graph.mutable_input()).mutable_type();
  if (dice.oneIn(4))
    return type.Clear();
  type.mutable_tensor_type()->clear_shape();
  if (dice.oneIn(3))
    return;
  TensorShapeProto &shape = *type.mutable_tensor_type()->mutable_shape();
  for (int64_t size : dice.getSmallShape())
    shape.add_dim()->set_dim_value(size);
}

/// Goes to the limit on ranks, which a rewrite's own tensors may then pass.
void Mutation::raiseRank() {
  if (!dice.oneIn(4))
    return changeInputShape();
  auto shapes = getAll<TensorShapeProto>();
  int before = shapes.empty() ? 0 : dice.pick(shapes)->dim_size();
  for (TensorShapeProto *shape : shapes)
    if (shape->dim_size() == before)
      while (shape->dim_size() < kMaxRank)
        shape->add_dim()->set_dim_value(1);
}

/// Replaces an element type wherever it occurs.
void Mutation::changeElementType() {
  auto types = getAll<TypeProto::Tensor>();
  int before =
      types.empty() ? TensorProto::FLOAT : dice.pick(types)->elem_type();
  int after = dice.getDataType();
  for (TypeProto::Tensor *type : types)
    if (type->elem_type() == before)
      type->set_elem_type(after);
  for (TensorProto *tensor : getAll<TensorProto>())
    if (tensor->data_type() == before) {
      tensor->set_data_type(after);
      dice.fill(*tensor);
    }
}

//===----------------------------------------------------------------------===//
// Nodes
//===----------------------------------------------------------------------===//

static void setValue(AttributeProto &attribute, const Field &field,
                     fuzz::Dice &dice) {
  auto getText = [&] {
    return field.cases.empty() ? dice.getText() : dice.pick(field.cases).str();
  };
  int length = dice.below(dice.oneIn(4) ? 9 : 5);
  switch (field.kind) {
  case AttrKind::Ints:
    // A list that is there has the length that the op needs.
    if (!attribute.ints().empty() && !dice.oneIn(4)) {
      dice.pick(*attribute.mutable_ints()) = dice.getInteger();
      return;
    }
    attribute.clear_ints();
    while (length--)
      attribute.add_ints(dice.oneIn(2) ? 1 : dice.getInteger());
    return attribute.set_type(AttributeProto::INTS);
  case AttrKind::Floats:
    attribute.clear_floats();
    while (length--)
      attribute.add_floats(static_cast<float>(dice.getReal()));
    return attribute.set_type(AttributeProto::FLOATS);
  case AttrKind::Texts:
  case AttrKind::Modes:
    attribute.clear_strings();
    while (length--)
      attribute.add_strings(getText());
    return attribute.set_type(AttributeProto::STRINGS);
  case AttrKind::Float:
  case AttrKind::Scalar:
    attribute.set_f(static_cast<float>(dice.getReal()));
    return attribute.set_type(AttributeProto::FLOAT);
  case AttrKind::Text:
  case AttrKind::Mode:
    attribute.set_s(getText());
    return attribute.set_type(AttributeProto::STRING);
  case AttrKind::Tensor:
    attribute.mutable_t()->set_data_type(dice.getDataType());
    dice.fill(*attribute.mutable_t());
    return attribute.set_type(AttributeProto::TENSOR);
  case AttrKind::Type:
    attribute.mutable_tp()->mutable_tensor_type()->set_elem_type(
        dice.getDataType());
    return attribute.set_type(AttributeProto::TYPE_PROTO);
  case AttrKind::DType:
    attribute.set_i(dice.getDataType());
    return attribute.set_type(AttributeProto::INT);
  default:
    attribute.set_i(field.kind == AttrKind::Int ? dice.getInteger()
                                                : dice.below(2));
    return attribute.set_type(AttributeProto::INT);
  }
}

void Mutation::setAttribute(const Field &field) {
  for (AttributeProto &attribute : *node->mutable_attribute())
    if (attribute.name() == field.name)
      return setValue(attribute, field, dice);
  AttributeProto &attribute = *node->add_attribute();
  attribute.set_name(field.name.str());
  setValue(attribute, field, dice);
}

void Mutation::changeAttribute() {
  ArrayRef<Field> config = getSignature().config;
  if (!config.empty() && !dice.oneIn(5))
    return setAttribute(dice.pick(config));
  // Old versions have attributes that no signature lists.
  if (node->attribute().empty())
    return feedConstant();
  fuzz::mutateField(dice.pick(*node->mutable_attribute()), dice);
}

/// Makes the node another operator, with the fields that this one needs.
void Mutation::setOperator(const OpSignature &signature) {
  node->set_op_type(signature.onnxName.str());
  node->set_domain(signature.domain.str());
  auto &attributes = *node->mutable_attribute();
  attributes.erase(llvm::remove_if(attributes,
                                   [&](const AttributeProto &attribute) {
                                     return !signature.findStored(
                                         attribute.name());
                                   }),
                   attributes.end());
  for (const Field &field : signature.config)
    if (field.arity == Arity::Required && !field.getDefault)
      setAttribute(field);

  while (size_t(node->input_size()) > signature.inputs.size())
    node->mutable_input()->RemoveLast();
  for (const Field &field : signature.inputs.drop_front(node->input_size()))
    node->add_input(field.arity == Arity::Optional ? ""
                    : field.kind == AttrKind::Ints
                        ? addConstant(TensorProto::INT64, {dice.below(4)})
                        : pickValue());
  for (size_t i = node->output_size(); i < signature.outputs.size(); ++i)
    node->add_output(makeName());

  auto &opsets = *model.mutable_opset_import();
  auto opset = llvm::find_if(opsets, [&](const OperatorSetIdProto &opset) {
    return opset.domain() == signature.domain;
  });
  OperatorSetIdProto &used = opset == opsets.end() ? *opsets.Add() : *opset;
  used.set_domain(signature.domain.str());
  used.set_version(
      std::max<int64_t>(used.version(), signature.versions.back()));
}

void Mutation::changeOperator() {
  ArrayRef<OpSignature> all = OpSignature::getAll();
  setOperator(dice.pick(all));
}

/// Pairs of ops are what rewrites look for.
void Mutation::appendNode() {
  static constexpr StringLiteral kRewritten[] = {
      "Add",   "Cast",    "Concat", "Div",     "Expand",    "Gather",
      "Mul",   "Reshape", "Shape",  "Squeeze", "Transpose", "Unsqueeze",
      "Slice", "Size",    "MatMul", "Pad",     "Flatten",   "Where"};
  std::string input = node->output().empty() ? "" : node->output(0);
  graph.add_output()->set_name(addNode("", {input}));
  node = &*graph.mutable_node()->rbegin();
  if (dice.oneIn(2))
    return changeOperator();
  setOperator(*OpSignature::get("", dice.pick(kRewritten)));
}

void Mutation::changeOutputs() {
  if (node->output().empty() || !dice.oneIn(3)) {
    node->add_output(makeName());
    graph.add_output()->set_name(*node->output().rbegin());
    return;
  }
  std::string omitted = std::exchange(dice.pick(*node->mutable_output()), "");
  for (ValueInfoProto &output : *graph.mutable_output())
    if (output.name() == omitted)
      output.set_name(pickValue());
}

/// Goes to a version at which the node's operator changed, and gives it the
/// parameters that were attributes then.
void Mutation::changeOpset() {
  const OpSignature &signature = getSignature();
  int version = dice.pick(signature.versions);
  for (OperatorSetIdProto &opset : *model.mutable_opset_import())
    if (opset.domain() == signature.domain)
      opset.set_version(version);
  for (auto [index, field] : llvm::enumerate(signature.inputs)) {
    if (!field.isParameter() || version >= field.attributeBefore)
      continue;
    while (size_t(node->input_size()) > index)
      node->mutable_input()->RemoveLast();
    Field attribute = field;
    if (!field.attributeName.empty())
      attribute.name = field.attributeName;
    setAttribute(attribute);
  }
}

/// A contradiction in a branch is no error, so all later steps meet it.
void Mutation::wrapInBranch() {
  GraphProto taken, other;
  taken.mutable_node()->CopyFrom(graph.node());
  graph.clear_node();
  ValueInfoProto &condition = *graph.add_input();
  condition.set_name(makeName());
  condition.mutable_type()->mutable_tensor_type()->set_elem_type(
      TensorProto::BOOL);

  NodeProto &branch = *graph.add_node();
  branch.set_op_type("If");
  branch.add_input(condition.name());
  for (ValueInfoProto &output : *graph.mutable_output()) {
    *taken.add_output() = output;
    other.add_output()->set_name(condition.name());
    output.set_name(makeName());
    branch.add_output(output.name());
  }
  for (auto [name, body] :
       {std::pair("then_branch", &taken), std::pair("else_branch", &other)}) {
    AttributeProto &attribute = *branch.add_attribute();
    attribute.set_name(name);
    attribute.set_type(AttributeProto::GRAPH);
    attribute.mutable_g()->Swap(body);
  }
}

void Mutation::apply() {
  std::vector<NodeProto *> nodes = getAll<NodeProto>();
  if (nodes.empty() || dice.oneIn(6))
    return fuzz::mutateField(model, dice);
  node = dice.pick(nodes);
  // The more fruitful ones are listed more often.
  static constexpr void (Mutation::*kChanges[])() = {
      &Mutation::appendNode,        &Mutation::changeAttribute,
      &Mutation::changeAttribute,   &Mutation::changeAttribute,
      &Mutation::changeConstant,    &Mutation::changeConstant,
      &Mutation::changeElementType, &Mutation::changeInputShape,
      &Mutation::changeOperator,    &Mutation::changeOpset,
      &Mutation::changeOutputs,     &Mutation::changeSize,
      &Mutation::changeSize,        &Mutation::changeSize,
      &Mutation::feedConstant,      &Mutation::feedSizes,
      &Mutation::feedSplat,         &Mutation::freezeInputs,
      &Mutation::raiseRank,         &Mutation::rewire,
      &Mutation::wrapInBranch};
  (this->*dice.pick(kChanges))();
}

void fuzz::mutateModel(ModelProto &model, uint64_t seed) {
  Dice dice(seed);
  do
    Mutation(model, dice).apply();
  while (dice.oneIn(3));
  // The pipeline's fuzzer takes its options from this field.
  model.set_model_version(dice.below(1 << 24));
}
