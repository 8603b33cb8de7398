//===- Metadata.cpp - Writes what a model says of itself ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/Metadata.h"

#include "Export/ModelBuilder.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The first version of the format with metadata on graphs.
static constexpr int64_t kInnerMetadataIrVersion = 10;

static std::optional<int64_t> getInteger(DictionaryAttr entries,
                                         StringRef key) {
  auto integer = entries.getAs<IntegerAttr>(key);
  return integer ? integer.getValue().trySExtValue() : std::nullopt;
}

void onnx_ir::writeProperties(
    ArrayAttr pairs,
    google::protobuf::RepeatedPtrField<proto::StringStringEntryProto> &result) {
  if (!pairs)
    return;
  for (Attribute element : pairs) {
    auto pair = dyn_cast<ArrayAttr>(element);
    if (!pair || pair.size() != 2 ||
        !llvm::all_of(pair, llvm::IsaPred<StringAttr>))
      continue;
    proto::StringStringEntryProto &entry = *result.Add();
    entry.set_key(cast<StringAttr>(pair[0]).str());
    entry.set_value(cast<StringAttr>(pair[1]).str());
  }
}

void onnx_ir::writeModelMetadata(DictionaryAttr metadata,
                                 ModelBuilder &builder) {
  if (!metadata)
    return;
  proto::ModelProto &model = builder.getModel().getProto();
  builder.requireIrVersion(getInteger(metadata, "ir_version").value_or(0));
  if (auto text = metadata.getAs<StringAttr>("producer_name"))
    model.set_producer_name(text.str());
  if (auto text = metadata.getAs<StringAttr>("producer_version"))
    model.set_producer_version(text.str());
  if (auto text = metadata.getAs<StringAttr>("domain"))
    model.set_domain(text.str());
  if (std::optional<int64_t> version = getInteger(metadata, "model_version"))
    model.set_model_version(*version);
  if (auto text = metadata.getAs<StringAttr>("doc_string"))
    model.set_doc_string(text.str());
  writeProperties(metadata.getAs<ArrayAttr>("metadata"),
                  *model.mutable_metadata_props());

  proto::GraphProto &graph = *model.mutable_graph();
  if (auto text = metadata.getAs<StringAttr>("graph_name"))
    graph.set_name(text.str());
  if (auto text = metadata.getAs<StringAttr>("graph_doc_string"))
    graph.set_doc_string(text.str());
  writeProperties(metadata.getAs<ArrayAttr>("graph_metadata"),
                  *graph.mutable_metadata_props());
  if (graph.metadata_props_size())
    builder.requireIrVersion(kInnerMetadataIrVersion);
}

void onnx_ir::reserveDimNames(DictionaryAttr info, ModelBuilder &builder) {
  if (auto names = info ? info.getAs<DictionaryAttr>("dim_names") : nullptr)
    for (NamedAttribute entry : names)
      if (auto name = dyn_cast<StringAttr>(entry.getValue()))
        builder.reserveDimName(name);
}

/// The type of what a container holds, or null for a tensor.
static proto::TypeProto *getElementType(proto::TypeProto &type) {
  if (type.has_sequence_type())
    return type.mutable_sequence_type()->mutable_elem_type();
  if (type.has_optional_type())
    return type.mutable_optional_type()->mutable_elem_type();
  return type.has_map_type() ? type.mutable_map_type()->mutable_value_type()
                             : nullptr;
}

/// `names` has the model's name for each symbol that stands in its place.
static void restoreDimNames(DictionaryAttr names, proto::TypeProto &type) {
  if (proto::TypeProto *element = getElementType(type))
    return restoreDimNames(names, *element);
  if (!type.tensor_type().has_shape())
    return;
  for (auto &dim : *type.mutable_tensor_type()->mutable_shape()->mutable_dim())
    if (auto name = names.getAs<StringAttr>(dim.dim_param()))
      dim.set_dim_param(name.str());
}

static void writeDenotations(DictionaryAttr notes, proto::TypeProto &type) {
  if (auto text = notes.getAs<StringAttr>("denotation"))
    type.set_denotation(text.str());
  if (auto inner = notes.getAs<DictionaryAttr>("element"))
    if (proto::TypeProto *element = getElementType(type))
      writeDenotations(inner, *element);

  auto axes = notes.getAs<ArrayAttr>("dim_denotations");
  if (!axes || axes.empty() ||
      static_cast<int>(axes.size()) != type.tensor_type().shape().dim_size())
    return;
  for (auto [axis, dim] : llvm::zip(
           axes, *type.mutable_tensor_type()->mutable_shape()->mutable_dim()))
    if (auto text = dyn_cast<StringAttr>(axis); text && !text.empty())
      dim.set_denotation(text.str());
}

void onnx_ir::writeValueMetadata(DictionaryAttr info,
                                 proto::ValueInfoProto &value) {
  writeNotes(info, value);
  if (!info || !value.has_type())
    return;
  // Other values may share the type's message, which the arena owns.
  const proto::TypeProto *shared = value.unsafe_arena_release_type();
  proto::TypeProto &type = *value.mutable_type() = *shared;
  writeDenotations(info, type);
  if (auto names = info.getAs<DictionaryAttr>("dim_names"))
    restoreDimNames(names, type);
}
