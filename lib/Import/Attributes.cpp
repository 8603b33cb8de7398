//===- Attributes.cpp - From ONNX's attributes to MLIR's ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Attributes.h"

#include "Import/Errors.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Expected;
using proto::AttributeProto;

AttributeProto::AttributeType
mlir::onnx_ir::getAttributeType(const AttributeProto &attribute) {
  if (attribute.type() != AttributeProto::UNDEFINED)
    return attribute.type();
  const std::pair<bool, AttributeProto::AttributeType> candidates[] = {
      {attribute.has_f(), AttributeProto::FLOAT},
      {attribute.has_i(), AttributeProto::INT},
      {attribute.has_s(), AttributeProto::STRING},
      {attribute.has_t(), AttributeProto::TENSOR},
      {attribute.has_g(), AttributeProto::GRAPH},
      {!attribute.floats().empty(), AttributeProto::FLOATS},
      {!attribute.ints().empty(), AttributeProto::INTS},
      {!attribute.strings().empty(), AttributeProto::STRINGS}};
  for (auto [isSet, type] : candidates)
    if (isSet)
      return type;
  return AttributeProto::UNDEFINED;
}

template <typename List, typename ImportItem>
static Expected<Attribute> importList(const List &list, Builder builder,
                                      ImportItem importItem) {
  SmallVector<Attribute> items;
  for (const auto &item : list)
    if (llvm::Error error = importItem(item).moveInto(items.emplace_back()))
      return error;
  return builder.getArrayAttr(items);
}

Expected<Attribute>
mlir::onnx_ir::importAttribute(const AttributeProto &attribute, StringRef name,
                               Builder builder, TypeImporter &types,
                               TensorImporter &tensors) {
  auto importString = [&](StringRef text) -> Expected<Attribute> {
    return builder.getStringAttr(text);
  };
  auto importTensor = [&](const auto &tensor) -> Expected<Attribute> {
    return tensors.import(tensor, name);
  };
  auto importType = [&](const proto::TypeProto &proto) -> Expected<Attribute> {
    Expected<Type> type = types.import(proto, TypeImporter::Sizes::Declared);
    if (!type)
      return type.takeError();
    return TypeAttr::get(*type);
  };

  switch (getAttributeType(attribute)) {
  case AttributeProto::FLOAT:
    return FloatAttr::get(builder.getF32Type(), APFloat(attribute.f()));
  case AttributeProto::INT:
    return builder.getI64IntegerAttr(attribute.i());
  case AttributeProto::STRING:
    return importString(attribute.s());
  case AttributeProto::TENSOR:
    return importTensor(attribute.t());
  case AttributeProto::SPARSE_TENSOR:
    return importTensor(attribute.sparse_tensor());
  case AttributeProto::TYPE_PROTO:
    return importType(attribute.tp());
  case AttributeProto::FLOATS:
    return builder.getDenseF32ArrayAttr(asArray(attribute.floats()));
  case AttributeProto::INTS:
    return builder.getDenseI64ArrayAttr(asArray(attribute.ints()));
  case AttributeProto::STRINGS:
    return importList(attribute.strings(), builder, importString);
  case AttributeProto::TENSORS:
    return importList(attribute.tensors(), builder, importTensor);
  case AttributeProto::SPARSE_TENSORS:
    return importList(attribute.sparse_tensors(), builder, importTensor);
  case AttributeProto::TYPE_PROTOS:
    return importList(attribute.type_protos(), builder, importType);
  case AttributeProto::GRAPHS:
    return makeError("a list of graphs is not supported");
  default:
    return makeError("it has no value");
  }
}
