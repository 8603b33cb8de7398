//===- Boundary.cpp - The inputs and outputs of a model -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/Boundary.h"

#include "onnx-ir/Conversion/Interface.h"
#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/Types.h"

using namespace mlir;
using namespace mlir::onnx_ir;

Type onnx_ir::getLoweredType(Type type) {
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return RankedTensorType::get(tensor.getShape(),
                                 getLoweredType(tensor.getElementType()));
  if (auto integer = dyn_cast<IntegerType>(type))
    return IntegerType::get(type.getContext(), integer.getWidth());
  return type;
}

Type onnx_ir::dropFormulas(Type type) {
  return mapDims(type, [](Dim) { return Dim(); });
}

Value onnx_ir::castUnrealized(ImplicitLocOpBuilder &builder, Value value,
                              Type type) {
  if (value.getType() == type)
    return value;
  return UnrealizedConversionCastOp::create(builder, type, value).getResult(0);
}

void onnx_ir::refuseBoundary(func::FuncOp graph, Refusals &refusals) {
  auto check = [&](StringRef kind, TypeRange types, auto getAttrs) {
    for (auto [index, type] : llvm::enumerate(types)) {
      std::optional<StringRef> obstacle = findTypeObstacle(type);
      if (!obstacle)
        continue;
      auto name = dyn_cast_if_present<StringAttr>(
          NamedAttrList(getAttrs(index)).get(attr::kName));
      refusals.add(kind + (name ? quoteName(name) : llvm::utostr(index)),
                   "it " + *obstacle);
    }
  };
  check("the input ", graph.getArgumentTypes(),
        [&](unsigned index) { return graph.getArgAttrDict(index); });
  check("the output ", graph.getResultTypes(),
        [&](unsigned index) { return graph.getResultAttrDict(index); });
}

std::optional<std::string> onnx_ir::findRegionObstacle(Region &region) {
  for (ValueRange values : {ValueRange(region.getArguments()),
                            ValueRange(region.front().back().getOperands())})
    for (Type type : values.getTypes())
      if (std::optional<StringRef> obstacle = findTypeObstacle(type))
        return ("a value of its subgraph " + *obstacle).str();
  return std::nullopt;
}

static bool isOurs(NamedAttribute attribute) {
  return isa_and_present<OnnxIRDialect>(attribute.getNameDialect());
}

static DictionaryAttr lowerAttributes(DictionaryAttr given, Type type) {
  NamedAttrList attributes;
  for (NamedAttribute attribute : NamedAttrList(given)) {
    if (attribute.getName() == attr::kName)
      attributes.set(lowered::kName, attribute.getValue());
    else if (attribute.getName() == attr::kDefault)
      attributes.set(lowered::kDefault, attribute.getValue());
    else if (!isOurs(attribute))
      attributes.push_back(attribute);
  }
  if (Type elementType = getKnownElementType(type))
    attributes.set(lowered::kElementType, TypeAttr::get(elementType));
  return attributes.getDictionary(type.getContext());
}

void onnx_ir::copyBoundary(func::FuncOp graph, func::FuncOp lowered) {
  SmallVector<DictionaryAttr> arguments, results;
  for (auto [index, type] : llvm::enumerate(graph.getArgumentTypes()))
    arguments.push_back(lowerAttributes(graph.getArgAttrDict(index), type));
  for (auto [index, type] : llvm::enumerate(graph.getResultTypes()))
    results.push_back(lowerAttributes(graph.getResultAttrDict(index), type));
  lowered.setAllArgAttrs(arguments);
  lowered.setAllResultAttrs(results);
  lowered.setVisibility(graph.getVisibility());
  for (NamedAttribute attribute : graph->getDiscardableAttrs())
    if (!isOurs(attribute))
      lowered->setAttr(attribute.getName(), attribute.getValue());
}
