//===- Signature.cpp - Inputs and outputs of lowered IR -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Signature.h"

#include "Import/Errors.h"
#include "onnx-ir/Conversion/Boundary.h"
#include "onnx-ir/Conversion/Interface.h"
#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/Types.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

llvm::Error Port::checkType(RankedTensorType given) const {
  if (given.getElementType() == type.getElementType() &&
      succeeded(verifyCompatibleShape(type.getShape(), given.getShape())))
    return llvm::Error::success();
  return makeError("{0} takes {1}, but is given {2}", description, type, given);
}

llvm::Expected<TensorData> Port::getDefault() const {
  llvm::Expected<TensorData> value = TensorData::get(defaultValue);
  if (!value)
    return addSubject("the default of " + description, value.takeError());
  RankedTensorType given = value->getType();
  if (getLoweredType(given.getElementType()) ==
      getLoweredType(type.getElementType()))
    given = given.clone(type.getElementType());
  if (llvm::Error error = checkType(given))
    return addSubject("a default", std::move(error));
  return value;
}

static LogicalResult addPort(SmallVectorImpl<Port> &ports, StringRef kind,
                             Type type, DictionaryAttr attributes,
                             Location loc) {
  if (!attributes)
    attributes = DictionaryAttr::get(type.getContext());
  Port port;
  if (auto name = attributes.getAs<StringAttr>(lowered::kName))
    port.name = name.getValue();
  port.description =
      kind.str() + " " +
      (port.name.empty() ? std::to_string(ports.size()) : quoteName(port.name));
  port.defaultValue = attributes.get(lowered::kDefault);
  port.isWeight = attributes.contains(lowered::kWeight);

  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || tensor.getEncoding())
    return emitError(loc) << port.description
                          << " must be a ranked tensor, but is " << type;
  Type element = tensor.getElementType();
  if (auto declared = attributes.getAs<TypeAttr>(lowered::kElementType))
    element = declared.getValue();
  // TOSA holds each small element in a byte, as a `Buffer` does.
  bool isInByte = tensor.getElementType().isInteger(8) &&
                  element.isIntOrFloat() && !element.isInteger(1) &&
                  element.getIntOrFloatBitWidth() <= 8;
  if (!getDataType(element) || isa<StringType>(element) ||
      (getLoweredType(element) != tensor.getElementType() && !isInByte))
    return emitError(loc) << port.description << " has the type " << type
                          << ", which stands for no ONNX tensor of " << element;
  port.type = tensor.clone(element);
  ports.push_back(std::move(port));
  return success();
}

FailureOr<Signature> Signature::read(ModuleOp module) {
  auto entry = module.lookupSymbol<func::FuncOp>(kEntryName);
  if (!entry || entry.isExternal())
    return emitError(module.getLoc())
           << "there is no function @" << kEntryName << " to run";
  Signature signature;
  for (auto [i, type] : llvm::enumerate(entry.getArgumentTypes()))
    if (failed(addPort(signature.inputs, "input", type, entry.getArgAttrDict(i),
                       entry.getLoc())))
      return failure();
  for (auto [i, type] : llvm::enumerate(entry.getResultTypes()))
    if (failed(addPort(signature.outputs, "output", type,
                       entry.getResultAttrDict(i), entry.getLoc())))
      return failure();
  return signature;
}
