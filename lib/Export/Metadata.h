//===- Metadata.h - Writes what a model says of itself ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_METADATA_H
#define ONNX_IR_LIB_EXPORT_METADATA_H

#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::onnx_ir {
class ModelBuilder;
namespace proto {
class ValueInfoProto;
} // namespace proto

/// Writes a module's `onnx_ir.model`, but for the opsets. It may be null.
void writeModelMetadata(DictionaryAttr metadata, ModelBuilder &builder);

/// Reserves the names that `writeValueMetadata` will give to an input's axes.
void reserveDimNames(DictionaryAttr info, ModelBuilder &builder);

/// Writes the `onnx_ir.info` of an input or an output, which may be null, once
/// its type is written.
void writeValueMetadata(DictionaryAttr info, proto::ValueInfoProto &value);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_METADATA_H
