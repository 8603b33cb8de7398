//===- OpSupport.cpp - What all ops share ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Refusal.h"
#include "Dialect/Signature.h"
#include "Dialect/SsaNames.h"
#include "Dialect/StoredProperties.h"
#include "Dialect/StoredTensor.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/RegionKindInterface.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Building
//===----------------------------------------------------------------------===//

/// Hands each of `values` that is there to `add`, and gives how many stand for
/// each field. `addMissing` may fill in a required one.
template <typename Range, typename Add, typename AddMissing>
static SmallVector<int32_t> distribute(ArrayRef<Field> fields, Range values,
                                       Add add, AddMissing addMissing) {
  SmallVector<int32_t> sizes(fields.size());
  for (auto [index, field] : llvm::enumerate(fields)) {
    size_t end =
        field.isVariadic() ? values.size() : std::min(index + 1, values.size());
    for (size_t i = index; i < end; ++i) {
      if (values[i]) {
        add(values[i]);
        ++sizes[index];
      }
    }
    if (field.arity == Arity::Required && sizes[index] == 0)
      sizes[index] = addMissing();
  }
  return sizes;
}

/// What an attribute of `kind` must be, or nothing if `value` is that. MLIR
/// would drop another class of attribute before the verifier could see it.
static StringRef getExpectedClass(AttrKind kind, Attribute value) {
  switch (kind) {
  case AttrKind::Int:
  case AttrKind::Mode:
  case AttrKind::NumberedMode:
    return isa<IntegerAttr>(value) ? "" : "an IntegerAttr";
  case AttrKind::Ints:
    return isa<DenseI64ArrayAttr>(value) ? "" : "a DenseI64ArrayAttr";
  case AttrKind::Float:
    return isa<FloatAttr>(value) ? "" : "a FloatAttr";
  case AttrKind::Floats:
    return isa<DenseF32ArrayAttr>(value) ? "" : "a DenseF32ArrayAttr";
  case AttrKind::Flag:
    return isa<BoolAttr>(value) ? "" : "a BoolAttr";
  case AttrKind::Text:
    return isa<StringAttr>(value) ? "" : "a StringAttr";
  case AttrKind::Texts:
  case AttrKind::Modes:
    return isa<ArrayAttr>(value) ? "" : "an ArrayAttr";
  case AttrKind::DType:
  case AttrKind::Type:
    return isa<TypeAttr>(value) ? "" : "a TypeAttr";
  case AttrKind::Tensor:
  case AttrKind::Scalar:
  case AttrKind::None:
    return isa<TypedAttr>(value) ? "" : "a TypedAttr";
  }
  llvm_unreachable("unknown kind");
}

/// Makes the op invalid, since a builder has no way to fail.
static void refuse(OperationState &state, const Twine &cause) {
  if (state.attributes.get(attr::kRefused))
    return;
  emitError(state.location) << "cannot build " << state.name << ": " << cause;
  state.addAttribute(attr::kRefused,
                     StringAttr::get(state.getContext(), cause));
}

static void addSetting(OperationState &state, const OpSignature &signature,
                       NamedAttribute entry) {
  StringRef name = entry.getName();
  // A name with a dialect's prefix is no field, and that dialect verifies it.
  if (name.contains('.'))
    return state.attributes.push_back(entry);
  const Field *field = signature.findStored(name);
  if (!field) {
    SmallVector<StringRef> known;
    for (const Field &other :
         llvm::concat<const Field>(signature.inputs, signature.config))
      if (other.kind != AttrKind::None)
        known.push_back(other.name);
    return refuse(state, "its config has no " + quoteName(name) +
                             (known.empty() ? "" : ", only ") +
                             llvm::join(known, ", "));
  }
  if (StringRef expected = getExpectedClass(field->kind, entry.getValue());
      !expected.empty())
    return refuse(state, llvm::formatv("'{0}' must be {1}, but is {2}", name,
                                       expected, entry.getValue()));
  if (field->storageName == field->name)
    state.attributes.push_back(entry);
  else
    state.addAttribute(field->storageName, entry.getValue());
}

void onnx_ir::buildOnnxOp(OperationState &state, ValueRange inputs,
                          ArrayRef<NamedAttribute> config, TypeRange outputs) {
  const OpSignature &signature = *OpSignature::get(state.name);
  Builder builder(state.getContext());

  SmallVector<int32_t> operandSizes = distribute(
      signature.inputs, inputs,
      [&](Value input) { state.operands.push_back(input); }, [] { return 0; });
  SmallVector<int32_t> resultSizes = distribute(
      signature.outputs, outputs,
      [&](Type output) { state.types.push_back(output); },
      [&] {
        state.types.push_back(builder.getType<UnknownType>());
        return 1;
      });
  if (state.name.hasTrait<OpTrait::AttrSizedOperandSegments>())
    state.addAttribute(kOperandSegments,
                       builder.getDenseI32ArrayAttr(operandSizes));
  if (state.name.hasTrait<OpTrait::AttrSizedResultSegments>())
    state.addAttribute(kResultSegments,
                       builder.getDenseI32ArrayAttr(resultSizes));

  if (state.operands.size() != inputs.size() - llvm::count(inputs, Value()))
    refuse(state, "it is given " + Twine(inputs.size()) +
                      " inputs, but takes at most " +
                      Twine(signature.inputs.size()));
  for (NamedAttribute entry : config)
    addSetting(state, signature, entry);
  while (state.regions.size() < signature.regions.size())
    state.addRegion();
}

//===----------------------------------------------------------------------===//
// Traits and interfaces
//===----------------------------------------------------------------------===//

LogicalResult onnx_ir::checkNotRefused(Operation *op) {
  if (op->getRawDictionaryAttrs().empty())
    return success();
  auto cause =
      dyn_cast_if_present<StringAttr>(op->getDiscardableAttr(attr::kRefused));
  if (!cause)
    return success();
  return emitNodeError(op) << cause.getValue();
}

LogicalResult onnx_ir::verifyStoredTensor(Operation *op, StringRef name,
                                          Attribute value) {
  auto resource = dyn_cast<DenseResourceElementsAttr>(value);
  if (isa<FileDataAttr>(value) ||
      (resource && !resource.getRawHandle().getBlob()))
    return success();
  if (llvm::Error error = TensorData::get(value).takeError())
    return emitNodeError(op)
           << "in " << quoteName(name) << ", " << toString(std::move(error));
  return success();
}

static LogicalResult verifyStoredTensors(Operation *op,
                                         ArrayRef<Field> fields) {
  for (const Field &field : fields) {
    if (field.kind != AttrKind::Tensor && field.kind != AttrKind::Scalar)
      continue;
    Attribute value = getStored(op, field);
    if (value && failed(verifyStoredTensor(op, field.name, value)))
      return failure();
  }
  return success();
}

/// Checks what ODS cannot say of the numbers of operands.
static LogicalResult verifyInputs(Operation *op, ArrayRef<Field> fields) {
  for (auto [index, field] : llvm::enumerate(fields)) {
    bool isVariadic = field.arity == Arity::Variadic;
    if (!field.isParameter() && !isVariadic)
      continue;
    bool isLifted = !isVariadic && getStored(op, field) != nullptr;
    bool isOperand = !cast<OnnxOpInterface>(op).getOnnxInput(index).empty();
    if (isLifted && isOperand)
      return emitNodeError(op) << "'" << field.name
                               << "' is given as an attribute and an operand";
    if (!isLifted && !isOperand && field.arity != Arity::Optional)
      return emitNodeError(op) << "'" << field.name << "' is missing";
  }
  return success();
}

/// MLIR allows cycles in a module and in an unknown op's regions, where folding
/// would never end.
static LogicalResult verifyOrder(Operation *op) {
  Region *region = op->getParentRegion();
  if (!region || !region->getParentOp() || !mayBeGraphRegion(*region))
    return success();
  for (OpOperand &operand : op->getOpOperands()) {
    Operation *producer = operand.get().getDefiningOp();
    if (producer && producer->getBlock() == op->getBlock() &&
        !producer->isBeforeInBlock(op))
      return emitNodeError(op) << "operand " << operand.getOperandNumber()
                               << " is used before it is defined";
  }
  return success();
}

LogicalResult onnx_ir::detail::verifyTypes(Operation *op) {
  for (Region &region : op->getRegions())
    for (Type type : region.getArgumentTypes())
      if (!isValueType(type))
        return emitNodeError(op) << "a region cannot take " << type;
  if (failed(verifyOrder(op)))
    return failure();

  const OpSignature *signature = OpSignature::get(op);
  return failure(signature &&
                 (failed(verifyInputs(op, signature->inputs)) ||
                  failed(verifyStoredTensors(op, signature->inputs)) ||
                  failed(verifyStoredTensors(op, signature->config))));
}

std::string onnx_ir::getSsaName(Value value) {
  // Exporters' names are paths, of which the last words say most.
  constexpr size_t kMaxLength = 40;
  StringRef name = getValueName(value);
  name.consume_back("_output_0");
  if (name.size() > kMaxLength) {
    StringRef words = name.take_back(kMaxLength + 1).drop_while(llvm::isAlnum);
    name = words.size() > 1 ? words : name.take_back(kMaxLength);
  }
  SmallString<kMaxLength> identifier;
  for (char c : name) {
    if (llvm::isAlnum(c))
      identifier += c;
    else if (!identifier.empty() && identifier.back() != '_')
      identifier += '_';
  }
  return identifier.str().rtrim('_').str();
}

void onnx_ir::detail::suggestResultNames(Operation *op,
                                         OpAsmSetValueNameFn setName) {
  for (Value result : op->getResults())
    setName(result, getSsaName(result));
}

void onnx_ir::detail::addRandomEffects(
    Operation *op, SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  // CSE would merge two reads, and a dead write would stay.
  for (OpResult result : op->getResults())
    effects.emplace_back(MemoryEffects::Allocate::get(), result);
}

//===----------------------------------------------------------------------===//
// Bytecode
//===----------------------------------------------------------------------===//

static DictionaryAttr getPropertiesByName(Operation *op) {
  NamedAttrList properties;
  op->getName().populateInherentAttrs(op, properties);

  // An op has segments only once two of its fields may be absent. They are
  // stored in any case, for the release in which it gains a second.
  if (const OpSignature *signature = OpSignature::get(op)) {
    auto onnxOp = cast<OnnxOpInterface>(op);
    SmallVector<int32_t> operands, results;
    for (unsigned index : llvm::seq(signature->inputs.size()))
      operands.push_back(onnxOp.getOnnxInput(index).size());
    for (unsigned index : llvm::seq(signature->outputs.size()))
      results.push_back(onnxOp.getOnnxOutput(index).size());
    Builder builder(op->getContext());
    properties.set(kOperandSegments, builder.getDenseI32ArrayAttr(operands));
    properties.set(kResultSegments, builder.getDenseI32ArrayAttr(results));
  }
  return properties.getDictionary(op->getContext());
}

DictionaryAttr StoredProperties::get(Operation *op) {
  // An op that stores no segments has those that its counts imply.
  SmallVector<uintptr_t, 16> key = {op->getNumOperands(), op->getNumResults()};
  key.push_back(
      reinterpret_cast<uintptr_t>(op->getName().getAsOpaquePointer()));
  for (StringAttr name : op->getName().getAttributeNames())
    key.push_back(reinterpret_cast<uintptr_t>(
        op->getInherentAttr(name).value_or(Attribute()).getAsOpaquePointer()));

  auto &cache = *op->getDialect()->getRegisteredInterface<StoredProperties>();
  std::scoped_lock lock(cache.mutex);
  DictionaryAttr &stored = cache.known[StringRef(
      reinterpret_cast<const char *>(key.data()), key.size_in_bytes())];
  if (!stored)
    stored = getPropertiesByName(op);
  return stored;
}

void onnx_ir::detail::writePropertiesByName(Operation *op,
                                            DialectBytecodeWriter &writer) {
  writer.writeAttribute(StoredProperties::get(op));
}

/// Fields that an op gained since it was stored are absent.
static void padSegments(NamedAttrList &properties, StringRef name,
                        size_t numFields) {
  auto stored = dyn_cast_if_present<DenseI32ArrayAttr>(properties.get(name));
  if (!stored || stored.asArrayRef().size() >= numFields)
    return;
  SmallVector<int32_t> sizes(stored.asArrayRef());
  sizes.resize(numFields);
  properties.set(name, DenseI32ArrayAttr::get(stored.getContext(), sizes));
}

LogicalResult
onnx_ir::detail::readPropertiesByName(DialectBytecodeReader &reader,
                                      OperationState &state,
                                      OpaqueProperties properties) {
  DictionaryAttr stored;
  if (failed(reader.readAttribute(stored)))
    return failure();
  if (const OpSignature *signature = OpSignature::get(state.name)) {
    NamedAttrList padded(stored);
    padSegments(padded, kOperandSegments, signature->inputs.size());
    padSegments(padded, kResultSegments, signature->outputs.size());
    stored = padded.getDictionary(state.getContext());
  }
  return state.name.setOpPropertiesFromAttribute(
      state.name, properties, stored, [&] { return reader.emitError(); });
}
