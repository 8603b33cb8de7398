//===- Metadata.cpp - What a model says of itself and its parts -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Metadata.h"

#include "Dialect/Annotations.h"

using namespace mlir;
using namespace mlir::onnx_ir;

void Metadata::add(StringRef key, StringRef text) {
  if (!text.empty())
    entries.append(key, builder.getStringAttr(text));
}

void Metadata::add(StringRef key, int64_t number) {
  if (number)
    entries.append(key, builder.getI64IntegerAttr(number));
}

void Metadata::add(StringRef key, ArrayRef<StringRef> texts) {
  if (llvm::any_of(texts, [](StringRef text) { return !text.empty(); }))
    entries.append(key, builder.getStrArrayAttr(texts));
}

void Metadata::add(StringRef key, const Metadata &nested) {
  if (!nested.entries.empty())
    entries.append(key, nested.get());
}

void Metadata::add(StringRef key, const Pairs &pairs) {
  SmallVector<Attribute> list;
  for (const proto::StringStringEntryProto &pair : pairs)
    list.push_back(builder.getStrArrayAttr({pair.key(), pair.value()}));
  if (!list.empty())
    entries.append(key, builder.getArrayAttr(list));
}

Metadata onnx_ir::getNodeNotes(const proto::NodeProto &node, Builder builder) {
  Metadata attributes(builder);
  for (const proto::AttributeProto &attribute : node.attribute())
    attributes.add(attribute.name(), attribute.doc_string());
  Metadata notes = getNotes(node, builder);
  notes.add("attributes", attributes);
  return notes;
}

static void addDenotations(const proto::TypeProto &type, Metadata &notes) {
  notes.add("denotation", type.denotation());
  SmallVector<StringRef, 8> axes;
  for (const auto &dim : type.tensor_type().shape().dim())
    axes.push_back(dim.denotation());
  notes.add("dim_denotations", axes);

  Metadata element(notes.builder);
  if (type.has_sequence_type())
    addDenotations(type.sequence_type().elem_type(), element);
  else if (type.has_optional_type())
    addDenotations(type.optional_type().elem_type(), element);
  else if (type.has_map_type())
    addDenotations(type.map_type().value_type(), element);
  notes.add("element", element);
}

Metadata onnx_ir::getValueNotes(const proto::ValueInfoProto &value,
                                Builder builder) {
  Metadata notes = getNotes(value, builder);
  addDenotations(value.type(), notes);
  return notes;
}

void AnnotationTables::add(StringRef table, StringRef name, Attribute entry) {
  if (entry && !name.empty())
    tables[table].try_emplace(name, entry);
}

void AnnotationTables::attachTo(Operation *yield, const Metadata &graph) const {
  Metadata all(graph.builder);
  all.add(annotation::kGraph, graph);
  for (const auto &[key, table] : tables) {
    SmallVector<NamedAttribute> entries;
    for (auto [name, entry] : table)
      entries.emplace_back(name, entry);
    all.entries.append(key, all.builder.getDictionaryAttr(entries));
  }
  if (!all.entries.empty())
    yield->setDiscardableAttr(attr::kAnnotations, all.get());
}
