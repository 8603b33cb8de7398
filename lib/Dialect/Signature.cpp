//===- Signature.cpp - The fields of each operator ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Signature.h"

#include "Dialect/DialectImpl.h"

using namespace mlir;
using namespace mlir::onnx_ir;

#include "Dialect/Signatures.inc"

//===----------------------------------------------------------------------===//
// Field
//===----------------------------------------------------------------------===//

bool Field::allows(Type type, int version) const {
  uint8_t containers = 0;
  if (auto optional = dyn_cast<OptionalType>(type)) {
    containers |= kOptional;
    type = optional.getElementType();
  }
  if (auto sequence = dyn_cast<SequenceType>(type)) {
    containers |= kSequence;
    type = sequence.getElementType();
  }
  if (auto map = dyn_cast<MapType>(type)) {
    containers |= isa<StringType>(map.getKeyType()) ? kStringMap : kInt64Map;
    type = map.getValueType();
  }
  bool isOpen = isa<UnknownType>(type);
  if (!isOpen && !isa<TensorType>(type))
    return false;

  uint64_t dataTypes = ~uint64_t(0);
  if (Type element = getKnownElementType(type))
    if (std::optional<DataType> dataType = getDataType(element))
      dataTypes = uint64_t(1) << llvm::to_underlying(*dataType);
  return llvm::any_of(types, [&](const AllowedTypes &allowed) {
    return (isOpen ? allowed.containers & containers : allowed.containers) ==
               containers &&
           (allowed.dataTypes & dataTypes) &&
           (version == kAnyVersion ||
            (allowed.since <= version && version < allowed.before));
  });
}

Attribute Field::getModeAttr(MLIRContext *context, StringRef spelling) const {
  const auto *found = llvm::find(cases, spelling);
  if (found == cases.end())
    return {};
  return Builder(context).getI32IntegerAttr(found - cases.begin());
}

StringRef Field::getSpelling(Attribute mode) const {
  return cases[cast<IntegerAttr>(mode).getInt()];
}

//===----------------------------------------------------------------------===//
// OpSignature
//===----------------------------------------------------------------------===//

ArrayRef<OpSignature> OpSignature::getAll() { return kSignatures; }

const OpSignature *OpSignature::get(OperationName name) {
  auto *dialect = dyn_cast_if_present<OnnxIRDialect>(name.getDialect());
  return dialect ? dialect->impl->signatures.lookup(name) : nullptr;
}

const OpSignature *OpSignature::get(StringRef domain, StringRef onnxName) {
  auto getKey = [](const OpSignature &signature) {
    return std::pair<StringRef, StringRef>(signature.domain,
                                           signature.onnxName);
  };
  std::pair key(domain, onnxName);
  const OpSignature *found =
      llvm::partition_point(kSignatures, [&](const OpSignature &signature) {
        return getKey(signature) < key;
      });
  return found != std::end(kSignatures) && getKey(*found) == key ? found
                                                                 : nullptr;
}

const Field *OpSignature::findStored(StringRef name) const {
  for (ArrayRef<Field> fields : {config, inputs})
    for (const Field &field : fields)
      if (field.name == name && field.kind != AttrKind::None)
        return &field;
  return nullptr;
}

//===----------------------------------------------------------------------===//
// Parameters
//===----------------------------------------------------------------------===//

Attribute onnx_ir::getStored(Operation *op, const Field &field) {
  return op->getInherentAttr(field.storageName).value_or(Attribute());
}

void onnx_ir::liftParameter(Operation *op, unsigned index, Attribute value) {
  Builder builder(op->getContext());
  OperandRange operand = cast<OnnxOpInterface>(op).getOnnxInput(index);
  if (!operand.empty())
    op->eraseOperand(operand.getBeginOperandIndex());
  if (op->hasTrait<OpTrait::AttrSizedOperandSegments>()) {
    SmallVector<int32_t> sizes(
        op->getAttrOfType<DenseI32ArrayAttr>(kOperandSegments).asArrayRef());
    sizes[index] = 0;
    op->setAttr(kOperandSegments, builder.getDenseI32ArrayAttr(sizes));
  }
  op->setAttr(OpSignature::get(op)->inputs[index].storageName, value);
}

static Attribute getScalarAttr(const TensorData &data) {
  Type type = data.getElementType();
  if (isa<IntegerType>(type))
    return IntegerAttr::get(type, APInt(type.getIntOrFloatBitWidth(),
                                        data.getInts()[0], /*isSigned=*/false,
                                        /*implicitTrunc=*/true));
  return isa<FloatType>(type) ? FloatAttr::get(type, data.getFloats()[0])
                              : Attribute();
}

static std::optional<SmallVector<float>>
getExactFloats(const TensorData &data) {
  std::optional<SmallVector<double>> wide =
      llvm::expectedToOptional(data.getVector<double>());
  if (!wide || llvm::any_of(*wide, [](double value) {
        return static_cast<float>(value) != value;
      }))
    return std::nullopt;
  return SmallVector<float>(wide->begin(), wide->end());
}

Attribute onnx_ir::getParameterAttr(const Field &field,
                                    const TensorData &data) {
  // A longer list is no parameter of a real model, and may be a huge splat.
  constexpr int64_t kMaxLength = 1 << 16;
  if (field.kind == AttrKind::Tensor)
    return data.size() > kMaxLength ? Attribute()
                                    : data.toAttribute(field.name);
  bool isList = field.kind == AttrKind::Ints || field.kind == AttrKind::Floats;
  if (isList ? data.size() > kMaxLength || data.getRank() > 1
             : data.size() != 1)
    return {};

  Builder builder(data.getType().getContext());
  if (field.kind == AttrKind::Scalar)
    return getScalarAttr(data);
  if (field.kind == AttrKind::Float || field.kind == AttrKind::Floats) {
    std::optional<SmallVector<float>> values = getExactFloats(data);
    if (!values)
      return {};
    return isList ? Attribute(builder.getDenseF32ArrayAttr(*values))
                  : builder.getF32FloatAttr(values->front());
  }
  std::optional<SmallVector<int64_t>> values =
      llvm::expectedToOptional(data.getVector<int64_t>());
  if (!values)
    return {};
  if (field.kind == AttrKind::Flag)
    return builder.getBoolAttr(values->front() != 0);
  return isList ? Attribute(builder.getDenseI64ArrayAttr(*values))
                : builder.getI64IntegerAttr(values->front());
}
