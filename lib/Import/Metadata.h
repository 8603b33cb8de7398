//===- Metadata.h - What a model says of itself and its parts ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_METADATA_H
#define ONNX_IR_LIB_IMPORT_METADATA_H

#include "Proto/onnx_ir_model.pb.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::onnx_ir {

/// A dictionary that leaves out what is empty.
class Metadata {
public:
  using Pairs =
      google::protobuf::RepeatedPtrField<proto::StringStringEntryProto>;

  explicit Metadata(Builder builder) : builder(builder) {}

  void add(StringRef key, StringRef text);
  void add(StringRef key, int64_t number);
  void add(StringRef key, ArrayRef<StringRef> texts);
  void add(StringRef key, const Metadata &nested);
  void add(StringRef key, const Pairs &pairs);

  DictionaryAttr get() const {
    return entries.getDictionary(builder.getContext());
  }

  Builder builder;
  NamedAttrList entries;
};

/// The doc string and the metadata of a node, a tensor, a graph or the like.
template <typename MessageT>
Metadata getNotes(const MessageT &message, Builder builder) {
  Metadata notes(builder);
  notes.add("doc_string", message.doc_string());
  notes.add("metadata", message.metadata_props());
  return notes;
}

/// With the doc strings of its attributes.
Metadata getNodeNotes(const proto::NodeProto &node, Builder builder);
/// With the denotations in its type.
Metadata getValueNotes(const proto::ValueInfoProto &value, Builder builder);

/// Collects the `onnx_ir.annotations` of one graph.
class AnnotationTables {
public:
  /// Keeps the first entry for a name, and none that is empty.
  void add(StringRef table, StringRef name, Attribute entry);
  void add(StringRef table, StringRef name, const Metadata &notes) {
    if (!notes.entries.empty())
      add(table, name, notes.get());
  }

  /// `graph` has the notes on the graph itself.
  void attachTo(Operation *yield, const Metadata &graph) const;

private:
  llvm::MapVector<StringRef, llvm::MapVector<StringRef, Attribute>> tables;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_METADATA_H
