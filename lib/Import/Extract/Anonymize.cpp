//===- Anonymize.cpp - Removes weights and metadata -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Extract/Steps.h"
#include "onnx-ir/Dialect/Inference.h"

#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using proto::AttributeProto;
using proto::GraphProto;
using proto::NodeProto;
using proto::TensorProto;

/// More elements than a parameter has that is no list of sizes.
static constexpr int64_t kMaxKeptElements = 16;
/// A longer string is no mode or equation, but may be a compiled model.
static constexpr size_t kMaxKeptTextSize = 1024;

static constexpr StringLiteral kDroppedFields[] = {
    "configuration", "denotation",       "device_configurations",
    "doc_string",    "metadata_props",   "model_version",
    "producer_name", "producer_version", "quantization_annotation",
    "training_info"};

/// Calls `visit` on each message, before those that it then holds.
static void walkMessages(Message &message,
                         function_ref<void(Message &)> visit) {
  visit(message);
  const google::protobuf::Reflection &reflection = *message.GetReflection();
  std::vector<const FieldDescriptor *> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor *field : fields) {
    if (llvm::is_contained(kDroppedFields, StringRef(field->name())))
      reflection.ClearField(&message, field);
    else if (field->message_type() && !field->is_repeated())
      walkMessages(*reflection.MutableMessage(&message, field), visit);
    else if (field->message_type())
      for (int index : llvm::seq(reflection.FieldSize(message, field)))
        walkMessages(*reflection.MutableRepeatedMessage(&message, field, index),
                     visit);
  }
}

template <typename T>
static T *getIf(Message &message) {
  return message.GetDescriptor() == T::descriptor() ? static_cast<T *>(&message)
                                                    : nullptr;
}

static bool isSmall(RankedTensorType type) {
  bool holdsSizes = type.getElementType().isInteger(64);
  return type.getNumElements() <=
         (holdsSizes ? kMaxElements : kMaxKeptElements);
}

template <typename List>
static void fillWithZeros(List &list) {
  for (auto &entry : list)
    entry = {};
}

namespace {
class Anonymizer {
public:
  Anonymizer(proto::Model &model, ExternalData &externalData,
             MLIRContext *context)
      : model(model), types(context),
        tensors(model, types, WeightFiles::get(context), externalData) {}

  void run();

private:
  /// Null for a malformed tensor.
  template <typename Tensor>
  RankedTensorType getType(const Tensor &tensor) {
    std::optional<TypedAttr> value =
        llvm::expectedToOptional(tensors.import(tensor, ""));
    return value ? cast<RankedTensorType>(value->getType()) : nullptr;
  }
  bool isWeight(const TensorProto &tensor) {
    RankedTensorType type = getType(tensor);
    return type && !isSmall(type);
  }

  bool canFill(const TensorProto &tensor) const;
  template <typename Body>
  void addFill(Body &body, const TensorProto &tensor, const std::string &output,
               const std::string &nodeName);
  template <typename Body>
  void replaceConstantNodes(Body &body);
  void replaceInitializers(GraphProto &graph);
  void blank(TensorProto &tensor);
  void blank(proto::SparseTensorProto &sparse);
  void visit(Message &message);

  proto::Model &model;
  TypeImporter types;
  TensorImporter tensors;
  bool hasConstantOfShape = false;
  unsigned numFills = 0;
};
} // namespace

bool Anonymizer::canFill(const TensorProto &tensor) const {
  return hasConstantOfShape && tensor.data_type() != TensorProto::STRING &&
         tensor.data_type() <= TensorProto::UINT64;
}

static TensorProto &addValueAttribute(NodeProto &node) {
  AttributeProto &attribute = *node.add_attribute();
  attribute.set_name("value");
  attribute.set_type(AttributeProto::TENSOR);
  return *attribute.mutable_t();
}

/// Appends nodes that compute zeros of the tensor's type.
template <typename Body>
void Anonymizer::addFill(Body &body, const TensorProto &tensor,
                         const std::string &output,
                         const std::string &nodeName) {
  NodeProto &shape = *body.add_node();
  shape.set_op_type("Constant");
  shape.add_output(output + "__shape" + std::to_string(numFills++));
  TensorProto &sizes = addValueAttribute(shape);
  sizes.set_data_type(TensorProto::INT64);
  sizes.add_dims(tensor.dims_size());
  *sizes.mutable_int64_data() = tensor.dims();

  NodeProto &fill = *body.add_node();
  if (!nodeName.empty())
    fill.set_name(nodeName);
  fill.set_op_type("ConstantOfShape");
  fill.add_input(shape.output(0));
  fill.add_output(output);
  TensorProto &zero = addValueAttribute(fill);
  zero.set_data_type(tensor.data_type());
  zero.add_dims(1);
  RankedTensorType type = cantFail(types.importStatic({1}, tensor.data_type()));
  zero.mutable_raw_data()->resize(TensorData::getByteSize(type).value_or(0));
}

/// Nodes come in the order of their dependencies, and these have none.
template <typename Body>
static void moveToFront(Body &body, int firstMoved) {
  auto &nodes = *body.mutable_node();
  std::rotate(nodes.pointer_begin(), nodes.pointer_begin() + firstMoved,
              nodes.pointer_end());
}

template <typename Body>
void Anonymizer::replaceConstantNodes(Body &body) {
  int numNodes = body.node_size();
  DenseSet<const NodeProto *> replaced;
  for (int index = 0; index < numNodes; ++index) {
    const NodeProto &node = body.node(index);
    if (node.op_type() != "Constant" || !node.domain().empty() ||
        node.attribute_size() != 1 || node.attribute(0).name() != "value" ||
        node.output_size() != 1 || node.input_size() != 0)
      continue;
    const TensorProto &tensor = node.attribute(0).t();
    if (!canFill(tensor) || !isWeight(tensor))
      continue;
    addFill(body, tensor, node.output(0), node.name());
    replaced.insert(&node);
  }
  moveToFront(body, numNodes);
  eraseMessages(*body.mutable_node(), [&](const NodeProto &node) {
    return replaced.contains(&node);
  });
}

/// A weight that no node can stand for becomes an input of the main graph.
void Anonymizer::replaceInitializers(GraphProto &graph) {
  bool isMain = &graph == &model.getProto().graph();
  llvm::StringSet<> inputs;
  for (const proto::ValueInfoProto &input : graph.input())
    inputs.insert(input.name());
  int numNodes = graph.node_size();
  eraseMessages(*graph.mutable_initializer(), [&](const TensorProto &tensor) {
    if (!isWeight(tensor))
      return false;
    if (inputs.contains(tensor.name()))
      return isMain;
    if (canFill(tensor)) {
      addFill(graph, tensor, tensor.name(), "");
      return true;
    }
    if (!isMain)
      return false;
    proto::ValueInfoProto &input = *graph.add_input();
    input.set_name(tensor.name());
    auto &type = *input.mutable_type()->mutable_tensor_type();
    type.set_elem_type(tensor.data_type());
    for (int64_t size : tensor.dims())
      type.mutable_shape()->add_dim()->set_dim_value(size);
    return true;
  });
  moveToFront(graph, numNodes);
}

/// Keeps the amount of data, so that a malformed tensor stays so.
void Anonymizer::blank(TensorProto &tensor) {
  RankedTensorType type = getType(tensor);
  ArrayRef<char> bytes = model.getRawData(tensor);
  if (type && tensor.data_location() == TensorProto::EXTERNAL) {
    if (std::optional<int64_t> size = TensorData::getByteSize(type))
      bytes = llvm::expectedToOptional(tensors.openExternal(tensor, *size))
                  .value_or(bytes);
    tensor.clear_data_location();
    tensor.clear_external_data();
  }
  bool isKept = type && isSmall(type);
  if (!bytes.empty())
    tensor.set_raw_data(isKept ? std::string(bytes.begin(), bytes.end())
                               : std::string(bytes.size(), '\0'));
  if (isKept)
    return;
  fillWithZeros(*tensor.mutable_float_data());
  fillWithZeros(*tensor.mutable_double_data());
  fillWithZeros(*tensor.mutable_int32_data());
  fillWithZeros(*tensor.mutable_int64_data());
  fillWithZeros(*tensor.mutable_uint64_data());
  for (std::string &text : *tensor.mutable_string_data())
    text.clear();
}

void Anonymizer::blank(proto::SparseTensorProto &sparse) {
  RankedTensorType type = getType(sparse);
  if (!type || isSmall(type))
    return;
  for (TensorProto *part :
       {sparse.mutable_values(), sparse.mutable_indices()}) {
    TensorProto empty;
    empty.set_name(part->name());
    empty.set_data_type(part->data_type());
    empty.add_dims(0);
    *part = empty;
  }
}

void Anonymizer::visit(Message &message) {
  if (auto *graph = getIf<GraphProto>(message)) {
    replaceConstantNodes(*graph);
    replaceInitializers(*graph);
  } else if (auto *function = getIf<proto::FunctionProto>(message)) {
    replaceConstantNodes(*function);
  } else if (auto *tensor = getIf<TensorProto>(message)) {
    blank(*tensor);
  } else if (auto *sparse = getIf<proto::SparseTensorProto>(message)) {
    blank(*sparse);
  } else if (auto *attribute = getIf<AttributeProto>(message)) {
    if (attribute->floats_size() > kMaxKeptElements)
      fillWithZeros(*attribute->mutable_floats());
    if (attribute->s().size() > kMaxKeptTextSize)
      attribute->set_s("");
  }
}

void Anonymizer::run() {
  proto::ModelProto &root = model.getProto();
  hasConstantOfShape = llvm::any_of(root.opset_import(), [](const auto &opset) {
    return (opset.domain().empty() || opset.domain() == "ai.onnx") &&
           opset.version() >= 9;
  });
  root.clear_domain();
  root.mutable_graph()->set_name("reproducer");
  root.DiscardUnknownFields();
  walkMessages(root, [&](Message &message) { visit(message); });
}

void onnx_ir::anonymize(proto::Model &model, ExternalData &externalData,
                        MLIRContext *context) {
  Anonymizer(model, externalData, context).run();
}
