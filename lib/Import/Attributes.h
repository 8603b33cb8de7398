//===- Attributes.h - From ONNX's attributes to MLIR's ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_ATTRIBUTES_H
#define ONNX_IR_LIB_IMPORT_ATTRIBUTES_H

#include "Import/Tensors.h"

#include "mlir/IR/Builders.h"

namespace mlir::onnx_ir {

/// The kind of an attribute, which the oldest files leave to be seen from the
/// field that is set.
proto::AttributeProto::AttributeType
getAttributeType(const proto::AttributeProto &attribute);

/// Imports an attribute that is no graph, as the config of a custom op holds
/// it. `name` is for the resource that a large tensor becomes.
llvm::Expected<Attribute>
importAttribute(const proto::AttributeProto &attribute, StringRef name,
                Builder builder, TypeImporter &types, TensorImporter &tensors);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_ATTRIBUTES_H
