//===- AnnotationWriter.cpp - Writes the notes on a graph's parts ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/AnnotationWriter.h"

#include "Dialect/Annotations.h"
#include "Dialect/Records.h"
#include "Export/Metadata.h"
#include "onnx-ir/Dialect/Names.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;

namespace {
/// An entry of a quantisation annotation. `value` is null for no constant.
struct QuantizationParameter {
  StringRef key, name;
  Attribute value;
};
} // namespace

static SmallVector<QuantizationParameter> getParameters(ArrayAttr list) {
  SmallVector<QuantizationParameter> parameters;
  for (Attribute entry : list)
    if (auto fields = dyn_cast<ArrayAttr>(entry);
        fields && fields.size() >= 2 && isa<StringAttr>(fields[0]) &&
        isa<StringAttr>(fields[1]))
      parameters.push_back({cast<StringAttr>(fields[0]),
                            cast<StringAttr>(fields[1]),
                            fields.size() > 2 ? fields[2] : Attribute()});
  return parameters;
}

AnnotationWriter::AnnotationWriter(Block &block, NameTable &names)
    : block(block) {
  SmallVector<DictionaryAttr> all = getAnnotations(block.getTerminator());
  if (!all.empty())
    graphNotes = all.front().getAs<DictionaryAttr>(annotation::kGraph);
  for (DictionaryAttr tables : all) {
    for (NamedAttribute table : tables) {
      auto rows = dyn_cast<DictionaryAttr>(table.getValue());
      if (!rows)
        continue;
      for (NamedAttribute row : rows)
        if (entries
                .try_emplace({table.getName(), row.getName()}, row.getValue())
                .second &&
            table.getName() == annotation::kQuantization &&
            isa<ArrayAttr>(row.getValue()))
          quantized.push_back(row.getName());
    }
  }
  for (StringRef name : quantized)
    for (const QuantizationParameter &parameter :
         getParameters(lookup<ArrayAttr>(annotation::kQuantization, name)))
      names.reserve(parameter.name);
}

void AnnotationWriter::annotateNode(Operation *op,
                                    proto::NodeProto &node) const {
  if (entries.empty())
    return;
  DictionaryAttr notes = lookup(annotation::kNodes, getNodeName(op->getLoc()));
  for (Value result : op->getResults())
    if (!notes)
      notes = lookup(annotation::kUnnamedNodes, getValueName(result));
  writeNotes(notes, node);
  if (auto texts = notes ? notes.getAs<DictionaryAttr>("attributes") : nullptr)
    for (proto::AttributeProto &attribute : *node.mutable_attribute())
      if (auto text = texts.getAs<StringAttr>(attribute.name()))
        attribute.set_doc_string(text.str());
}

void AnnotationWriter::annotateValues(proto::GraphProto &graph) const {
  DenseSet<StringRef> ports;
  for (const auto *values : {&graph.input(), &graph.output()})
    for (const proto::ValueInfoProto &value : *values)
      ports.insert(value.name());
  for (proto::TensorProto &tensor : *graph.mutable_initializer()) {
    writeNotes(lookup(annotation::kInitializers, tensor.name()), tensor);
    if (!lookup(annotation::kValues, tensor.name()) ||
        ports.contains(tensor.name()))
      continue;
    proto::ValueInfoProto &value = *graph.add_value_info();
    value.set_name(tensor.name());
    proto::TypeProto::Tensor &type =
        *value.mutable_type()->mutable_tensor_type();
    type.set_elem_type(tensor.data_type());
    proto::TensorShapeProto &shape = *type.mutable_shape();
    for (int64_t size : tensor.dims())
      shape.add_dim()->set_dim_value(size);
  }
  for (auto *values : {graph.mutable_input(), graph.mutable_output(),
                       graph.mutable_value_info()})
    for (proto::ValueInfoProto &value : *values)
      writeValueMetadata(lookup(annotation::kValues, value.name()), value);
}

Error AnnotationWriter::writeQuantization(proto::GraphProto &graph,
                                          WriteConstant writeConstant) const {
  if (quantized.empty())
    return Error::success();
  // What each name of the model is called in the graph.
  DenseMap<StringRef, StringRef> written;
  for (const proto::ValueInfoProto &input : graph.input())
    written[input.name()] = input.name();
  for (const proto::TensorProto &tensor : graph.initializer())
    written[tensor.name()] = tensor.name();
  for (const proto::NodeProto &node : graph.node())
    for (StringRef output : node.output())
      written[output] = output;

  for (StringRef name : quantized) {
    if (written.lookup(name) != name)
      continue;
    proto::TensorAnnotation &result = *graph.add_quantization_annotation();
    result.set_tensor_name(name.str());
    for (auto [key, source, value] :
         getParameters(lookup<ArrayAttr>(annotation::kQuantization, name))) {
      StringRef &target = written[source];
      if (target.empty() && value)
        if (Error error = writeConstant(source, value).moveInto(target))
          return error;
      if (target.empty())
        continue;
      proto::StringStringEntryProto &pair =
          *result.add_quant_parameter_tensor_names();
      pair.set_key(key.str());
      pair.set_value(target.str());
    }
  }
  return Error::success();
}

Error AnnotationWriter::annotateGraph(proto::GraphProto &graph,
                                      WriteConstant writeConstant) const {
  if (entries.empty())
    return Error::success();
  writeNotes(graphNotes, graph);
  if (Error error = writeQuantization(graph, writeConstant))
    return error;
  annotateValues(graph);
  return Error::success();
}

static DenseSet<StringRef> getSymbolNames(Operation *root) {
  DenseSet<Type> types;
  root->walk([&](Block *block) {
    types.insert_range(block->getArgumentTypes());
    for (Operation &op : *block)
      types.insert_range(op.getResultTypes());
  });
  DenseSet<StringRef> names;
  for (Type type : types)
    walkSymbols(type,
                [&](Dim symbol) { names.insert(symbol.getSymbolName()); });
  return names;
}

void AnnotationWriter::nameAxes(Type type, proto::ValueInfoProto &output,
                                ModelBuilder &builder) {
  auto names = lookup<ArrayAttr>(annotation::kAxisNames, output.name());
  std::optional<Shape> shape = names ? getShape(type) : std::nullopt;
  if (!shape || !output.has_type() || shape->size() != names.size())
    return;

  auto &dims = *output.mutable_type()->mutable_tensor_type()->mutable_shape();
  for (auto [entry, size, dim] :
       llvm::zip(names, *shape, *dims.mutable_dim())) {
    auto name = dyn_cast<StringAttr>(entry);
    if (!name || name.empty() || builder.followsFromInputs(size))
      continue;
    if (!takenDimNames)
      takenDimNames = getSymbolNames(block.getParentOp());
    // One name for two sizes would claim that they are equal.
    if (!takenDimNames->insert(name.getValue()).second)
      continue;
    dim.set_dim_param(name.str());
    builder.nameSize(size, name);
  }
}
