//===- Dialect.cpp - The onnx_ir dialect ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Annotations.h"
#include "Dialect/DialectImpl.h"
#include "Dialect/FactCache.h"
#include "Dialect/Hints.h"
#include "Dialect/Parts.h"
#include "Dialect/Records.h"
#include "Dialect/Refusal.h"
#include "Dialect/Signature.h"
#include "Dialect/StoredProperties.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Interfaces/FoldInterfaces.h"

using namespace mlir;
using namespace mlir::onnx_ir;

#include "onnx-ir/Dialect/Dialect.cpp.inc"
#include "onnx-ir/Dialect/Interfaces.cpp.inc"
#include "onnx-ir/Dialect/Modes.cpp.inc"

namespace mlir::onnx_ir {
#define FAMILY(name) void register##name##Ops(Dialect &dialect);
#include "Dialect/Families.inc"
} // namespace mlir::onnx_ir

namespace {
/// Upstream's folder would hoist the constants of a subgraph, and drop their
/// names as it does.
struct FoldInterface : DialectFoldInterface {
  using DialectFoldInterface::DialectFoldInterface;
  bool shouldMaterializeInto(Region *) const final { return true; }
};
} // namespace

void OnnxIRDialect::initialize() {
  impl = std::make_shared<Impl>();
  registerTypes();
  registerAttributes();
  addInterfaces<FactCache, FoldInterface, StoredProperties>();
#define FAMILY(name) register##name##Ops(*this);
#include "Dialect/Families.inc"
  for (const OpSignature &signature : OpSignature::getAll())
    impl->signatures[OperationName(signature.opName, getContext())] =
        &signature;
}

OnnxIRDialect::~OnnxIRDialect() = default;

DimContext &OnnxIRDialect::getDimContext() { return impl->dims; }

WeightFiles &OnnxIRDialect::getWeightFiles() { return impl->weightFiles; }

Operation *OnnxIRDialect::materializeConstant(OpBuilder &builder,
                                              Attribute value, Type type,
                                              Location loc) {
  if (!isTensorData(value) || cast<TypedAttr>(value).getType() != type)
    return nullptr;
  return ConstantOp::create(builder, loc, cast<TypedAttr>(value));
}

//===----------------------------------------------------------------------===//
// Attributes on builtin ops
//===----------------------------------------------------------------------===//

static LogicalResult verifyKind(Operation *op, NamedAttribute attribute,
                                bool isRight, StringRef expected) {
  if (isRight)
    return success();
  return emitError(op->getLoc())
         << attribute.getName() << " must be " << expected;
}

static LogicalResult reportUnknown(Operation *op, NamedAttribute attribute) {
  return emitError(op->getLoc())
         << "the dialect has no attribute " << attribute.getName() << " here";
}

static LogicalResult verifyVersion(Operation *op, NamedAttribute attribute) {
  auto version = dyn_cast<IntegerAttr>(attribute.getValue());
  if (!version || version.getValue().isNonPositive())
    return verifyKind(op, attribute, false, "a positive integer");
  if (version.getValue().sgt(kFormatVersion))
    return emitError(op->getLoc())
           << "this IR is stored in format "
           << version.getValue().getLimitedValue()
           << ", but this release reads formats up to " << kFormatVersion;
  return success();
}

static bool holdsOnly(Attribute attribute, function_ref<bool(Attribute)> test) {
  auto dictionary = dyn_cast<DictionaryAttr>(attribute);
  return dictionary && llvm::all_of(dictionary, [&](NamedAttribute entry) {
           return test(entry.getValue());
         });
}

static bool isListOfStrings(Attribute attribute) {
  auto list = dyn_cast<ArrayAttr>(attribute);
  return list && llvm::all_of(list, llvm::IsaPred<StringAttr>);
}

static bool isTypeOfValue(Attribute attribute) {
  auto type = dyn_cast<TypeAttr>(attribute);
  return type && isValueType(type.getValue());
}

static bool isNumberType(Attribute attribute) {
  auto type = dyn_cast<TypeAttr>(attribute);
  return type && type.getValue().isIntOrFloat() && getDataType(type.getValue());
}

static bool namesOperands(Operation *op, Attribute attribute) {
  auto like = dyn_cast<DenseI64ArrayAttr>(attribute);
  return isa<CustomOp>(op) && like && like.size() == op->getNumResults() &&
         llvm::all_of(like.asArrayRef(), [&](int64_t index) {
           return index >= -1 && index < op->getNumOperands();
         });
}

LogicalResult
OnnxIRDialect::verifyOperationAttribute(Operation *op,
                                        NamedAttribute attribute) {
  StringRef name = attribute.getName();
  Attribute value = attribute.getValue();
  if (name == attr::kVersion)
    return verifyVersion(op, attribute);
  if (name == attr::kModel || name == attr::kAnnotations)
    return verifyKind(op, attribute, isa<DictionaryAttr>(value),
                      "a dictionary");
  if (name == attr::kAssumptions || name == attr::kPremises)
    return verifyKind(op, attribute, isa<RelationsAttr>(value),
                      "#onnx_ir.relations");
  if (name == attr::kDeclaredTypes || name == attr::kUnprovenTypes)
    return verifyKind(op, attribute, holdsOnly(value, isTypeOfValue),
                      "a dictionary of value types");
  if (name == attr::kLiftedTypes)
    return verifyKind(op, attribute, holdsOnly(value, isNumberType),
                      "a dictionary of number types");
  if (name == attr::kCompleted)
    return verifyKind(op, attribute, holdsOnly(value, llvm::IsaPred<ArrayAttr>),
                      "a dictionary of lists");
  if (name == attr::kPart)
    return verifyKind(op, attribute, isa<StringAttr>(value), "a string");
  if (name == attr::kHost)
    return verifyKind(op, attribute, isListOfStrings(value),
                      "a list of strings");
  if (name == attr::kRewritten || name == attr::kReliesOnSizes ||
      name == attr::kDetached || name == attr::kInnerResults ||
      llvm::is_contained(attr::kFlags, name))
    return verifyKind(op, attribute, isa<UnitAttr>(value), "a unit attribute");
  if (name == attr::kRefused && isa<StringAttr>(value))
    return checkNotRefused(op);
  if (name == attr::kResultLike)
    return verifyKind(op, attribute, namesOperands(op, value),
                      "an operand's index, or -1, for each custom result");
  return reportUnknown(op, attribute);
}

LogicalResult
OnnxIRDialect::verifyRegionResultAttribute(Operation *op, unsigned, unsigned,
                                           NamedAttribute attribute) {
  Attribute value = attribute.getValue();
  if (attribute.getName() == attr::kName)
    return verifyKind(op, attribute, isa<StringAttr>(value), "a string");
  if (attribute.getName() == attr::kInfo)
    return verifyKind(op, attribute, isa<DictionaryAttr>(value),
                      "a dictionary");
  return reportUnknown(op, attribute);
}

LogicalResult OnnxIRDialect::verifyRegionArgAttribute(
    Operation *op, unsigned region, unsigned index, NamedAttribute attribute) {
  if (attribute.getName() != attr::kDefault)
    return verifyRegionResultAttribute(op, region, index, attribute);
  // `embedWeights` checks a reference, since the verifier opens no file.
  Attribute value = attribute.getValue();
  if (!isa<FileDataAttr>(value))
    if (llvm::Error error = TensorData::get(value).takeError())
      return emitError(op->getLoc()) << "the default of argument " << index
                                     << ": " << toString(std::move(error));
  auto function = dyn_cast<func::FuncOp>(op);
  return verifyKind(op, attribute,
                    function && isTensorData(value) &&
                        areCompatible(cast<TypedAttr>(value).getType(),
                                      function.getArgumentTypes()[index]),
                    "a tensor that fits its argument");
}
