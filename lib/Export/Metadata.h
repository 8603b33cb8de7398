//===- Metadata.h - Writes what a model says of itself ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_METADATA_H
#define ONNX_IR_LIB_EXPORT_METADATA_H

#include "Proto/onnx_ir_model.pb.h"

#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::onnx_ir {
class ModelBuilder;

/// Writes a list of `[key, value]` pairs, which may be null.
void writeProperties(
    ArrayAttr pairs,
    google::protobuf::RepeatedPtrField<proto::StringStringEntryProto> &result);

/// Writes the doc string and the metadata in `notes`, which may be null.
template <typename MessageT>
void writeNotes(DictionaryAttr notes, MessageT &message) {
  if (!notes)
    return;
  if (auto text = notes.getAs<StringAttr>("doc_string"))
    message.set_doc_string(text.str());
  if (message.metadata_props().empty())
    writeProperties(notes.getAs<ArrayAttr>("metadata"),
                    *message.mutable_metadata_props());
}

/// Writes a module's `onnx_ir.model`, but for the opsets. It may be null.
void writeModelMetadata(DictionaryAttr metadata, ModelBuilder &builder);

/// Reserves the names that `writeValueMetadata` will give to an input's axes.
void reserveDimNames(DictionaryAttr info, ModelBuilder &builder);

/// Writes the `onnx_ir.info` or the notes of a value, which may be null, once
/// its type is written.
void writeValueMetadata(DictionaryAttr info, proto::ValueInfoProto &value);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_METADATA_H
