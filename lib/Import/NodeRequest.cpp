//===- NodeRequest.cpp - A node that a user asks for ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/NodeRequest.h"

#include "Dialect/Hints.h"
#include "Dialect/Records.h"
#include "Dialect/UnknownName.h"
#include "Import/Errors.h"
#include "Import/Node.h"
#include "Import/NodeValues.h"
#include "onnx-ir/Dialect/Ops/Core.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;
using llvm::Expected;

//===----------------------------------------------------------------------===//
// Plain numbers
//===----------------------------------------------------------------------===//

Expected<TensorData> InputRequest::getData(Type elementType) const {
  if (!isUntyped)
    return *data;
  Type given = data->getElementType();
  if (!elementType)
    elementType = given.isF64() ? Float32Type::get(given.getContext()) : given;
  if (!elementType.isIntOrFloat())
    return makeError("plain numbers cannot stand for {0}; pass an array",
                     elementType);
  auto type = RankedTensorType::get(data->getShape(), elementType);
  TensorData typed = given.isF64()
                         ? TensorData::fromFloats(type, data->getFloats())
                         : TensorData::fromInts(type, data->getInts());
  if (isa<IntegerType>(elementType))
    for (auto [wanted, got] :
         llvm::zip_equal(data->getFloats(), typed.getFloats()))
      if (wanted != got)
        return makeError("{0} cannot hold the number {1}", elementType,
                         llvm::format("%.15g", wanted));
  return typed;
}

static const Field *getInputField(const OpSignature *signature,
                                  size_t position) {
  if (!signature || signature->inputs.empty())
    return nullptr;
  if (position < signature->inputs.size())
    return &signature->inputs[position];
  return signature->inputs.back().isVariadic() ? &signature->inputs.back()
                                               : nullptr;
}

/// The element type of an input that must agree with the one at `position`, or
/// else one that the operator allows there.
static Type chooseElementType(const NodeRequest &request, size_t position) {
  const Field *field = getInputField(request.signature, position);
  if (!field)
    return {};
  Type widest = request.inputs.at(position).data->getElementType();
  for (const auto &[index, other] : request.inputs) {
    const Field *peer = getInputField(request.signature, index);
    if (!peer || field->typeVariable.empty() || field->arity == Arity::Mixed ||
        peer->typeVariable != field->typeVariable)
      continue;
    Type type = other.value  ? getKnownElementType(other.value.getType())
                : other.data ? other.data->getElementType()
                             : Type();
    if (type && !other.isUntyped)
      return type;
    if (type && type.isF64())
      widest = type;
  }
  Builder builder(widest.getContext());
  Type f32 = builder.getF32Type();
  for (Type type : {widest.isF64() ? f32 : widest, f32,
                    Type(builder.getI64Type()), Type(builder.getI32Type())})
    if (field->allows(UnrankedTensorType::get(type)))
      return type;
  return {};
}

//===----------------------------------------------------------------------===//
// Building
//===----------------------------------------------------------------------===//

Expected<NodeRequest> NodeRequest::get(StringRef domain, StringRef opType) {
  NodeRequest request;
  request.domain = domain == "ai.onnx" ? "" : domain;
  request.opType = opType;
  request.signature = OpSignature::get(request.domain, opType);
  if (request.signature || (!request.domain.empty() &&
                            !domain.starts_with("ai.onnx.") && !opType.empty()))
    return request;
  SmallVector<StringRef> known;
  for (const OpSignature &other : OpSignature::getAll())
    if (other.domain == request.domain)
      known.push_back(other.onnxName);
  return llvm::createStringError(
      describeUnknownName("operator", opType, known));
}

Expected<NodeRequest> NodeRequest::get(Operation *op) {
  NodeRequest request;
  request.signature = OpSignature::get(op);
  if (isa<ConstantOp>(op) || (!request.signature && !isa<CustomOp>(op)))
    return makeError("{0}: it cannot be changed, but its outputs can be "
                     "replaced",
                     describeNode(op));
  return request;
}

Expected<NodeRequest> NodeRequest::getConstant(const InputRequest &input,
                                               Value like) {
  NodeRequest request = llvm::cantFail(get("", "Constant"));
  if (Error error = input.getData(getKnownElementType(like.getType()))
                        .moveInto(request.inputs[0].data))
    return error;
  return request;
}

SmallVector<Value> NodeRequest::getValues() const {
  SmallVector<Value> values;
  for (const InputRequest &input : llvm::make_second_range(inputs))
    if (input.value)
      values.push_back(input.value);
  return values;
}

/// Gives `node` the request's inputs and config.
static Error fill(Node &node, const NodeRequest &request, OpBuilder &builder) {
  for (const auto &[position, input] : request.inputs) {
    node.inputs.resize(position + 1);
    node.inputs.back() = input.value;
    if (!input.data)
      continue;
    Expected<TensorData> data =
        input.getData(chooseElementType(request, position));
    if (!data)
      return data.takeError();
    const Field *field = getInputField(request.signature, position);
    Attribute lifted = input.lifts && field && field->isParameter()
                           ? getParameterAttr(*field, *data)
                           : Attribute();
    if (lifted)
      node.set({field->name, lifted});
    else
      node.inputs.back() =
          GraphBuilder(builder, builder.getUnknownLoc()).constant(*data);
  }
  while (!node.inputs.empty() && !node.inputs.back())
    node.inputs.pop_back();
  for (const auto &[name, value] : request.config)
    if (value)
      node.attributes.set(name, value);
  return Error::success();
}

static Expected<size_t> countOutputs(const NodeRequest &request) {
  constexpr int64_t kMaxOutputs = 1 << 16;
  ArrayRef<Field> fields =
      request.signature ? request.signature->outputs : ArrayRef<Field>();
  auto stated = request.config.find("num_outputs");
  int64_t count = std::max<size_t>(request.outputTypes.size(), 1);
  if (request.numOutputs)
    count = *request.numOutputs;
  else if (fields.empty() || !fields.back().isVariadic())
    count = std::max<int64_t>(count, llvm::count_if(fields, [](auto &field) {
                                return field.arity == Arity::Required;
                              }));
  else if (stated != request.config.end() &&
           isa_and_present<IntegerAttr>(stated->second))
    count = cast<IntegerAttr>(stated->second).getInt();
  else
    return makeError("the number of its outputs must be given");
  if (count < 1 || count > kMaxOutputs)
    return makeError("it cannot have {0} outputs", count);
  if (!request.outputTypes.empty() && request.signature)
    return makeError("its types are inferred, so none can be given");
  if (!request.outputTypes.empty() &&
      static_cast<int64_t>(request.outputTypes.size()) != count)
    return makeError("it has {0} outputs, but {1} types are given", count,
                     request.outputTypes.size());
  return count;
}

static Expected<Operation *> buildNode(const NodeRequest &request,
                                       OpBuilder &builder) {
  const OpSignature *signature = request.signature;
  if (signature && !signature->regions.empty())
    return makeError("an op with subgraphs cannot be built");
  Expected<size_t> numOutputs = countOutputs(request);
  if (!numOutputs)
    return numOutputs.takeError();
  Node node(builder, request.name, signature, kNewestVersion);
  if (Error error = fill(node, request, builder))
    return error;

  if (!signature) {
    SmallVector<Type> types(*numOutputs, builder.getType<UnknownType>());
    for (auto [type, given] : llvm::zip(types, request.outputTypes))
      type =
          isa<Type>(given) ? cast<Type>(given) : cast<Value>(given).getType();
    return CustomOp::create(builder, node.getLoc({}), request.domain,
                            request.opType, node.inputs, node.attributes, types)
        .getOperation();
  }
  if (signature->opName == ConstantOp::getOperationName()) {
    if (request.inputs.size() != 1 || !request.inputs.begin()->second.data ||
        !request.config.empty() || *numOutputs != 1)
      return makeError("it takes one array or number as its 'value'");
    Operation *constant = node.inputs.back().getDefiningOp();
    constant->setLoc(node.getLoc({}));
    return constant;
  }
  if (Error error = node.buildInner(*numOutputs))
    return error;
  return node.outputs.front().getDefiningOp();
}

Expected<Operation *> NodeRequest::build(OpBuilder &builder) const {
  Expected<Operation *> op = buildNode(*this, builder);
  if (!op)
    return addSubject(StringRef(quoteName(opType)).drop_front().drop_back(),
                      op.takeError());
  return op;
}

//===----------------------------------------------------------------------===//
// Changing
//===----------------------------------------------------------------------===//

static Operation *draftCustomOp(Node &node, const NodeRequest &request,
                                CustomOp op) {
  NamedAttrList config(op.getConfigAttr());
  for (const auto &[name, value] : request.config)
    value ? config.set(name, value) : config.erase(name);
  CustomOp draft = op.cloneWithoutRegions();
  draft.setConfigAttr(config.empty() ? nullptr
                                     : config.getDictionary(op.getContext()));
  // That attribute counts only the inputs that are there.
  if (node.getOmittedInputs() != op.getOmittedInputsAttr())
    draft->removeAttr(attr::kResultLike);
  draft.setOmittedInputsAttr(node.getOmittedInputs());
  draft->setOperands(node.getGivenInputs());
  return draft;
}

static Expected<Operation *>
draftOperator(Node &node, const NodeRequest &request, Operation *op) {
  const OpSignature &signature = *request.signature;
  bool keepsLifted = true;
  for (auto [index, field] : llvm::enumerate(signature.inputs)) {
    Attribute stored = field.isParameter() ? getStored(op, field) : nullptr;
    if (stored && !request.inputs.count(index))
      node.set({field.name, stored});
    else if (stored)
      keepsLifted = false;
  }
  for (const Field &field : signature.config)
    if (Attribute stored = getStored(op, field);
        stored && !request.config.count(field.name.str()))
      node.set({field.name, stored});
  for (StringRef region : signature.regions)
    node.graphs.emplace_back(region, std::make_unique<Region>());
  for (Value output : getNodeOutputs(op))
    node.outputNames.push_back(output ? "output" : "");
  if (node.outputNames.empty())
    return makeError("it has no outputs");

  if (Error error = node.build())
    return error;
  Operation *draft = node.outputs.back().getDefiningOp();
  draft->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  // The new numbers may not fit the types that the old ones had.
  if (!keepsLifted)
    draft->removeAttr(attr::kLiftedTypes);
  return draft;
}

Expected<Operation *> NodeRequest::draft(OpBuilder &builder,
                                         Operation *op) const {
  NodeRequest whole = *this;
  for (auto [position, value] : llvm::enumerate(getNodeInputs(op)))
    if (value)
      whole.inputs.try_emplace(position, InputRequest{value, std::nullopt});
  OpBuilder nowhere(op->getContext());
  Node node(nowhere, "", signature, kNewestVersion);
  if (Error error = fill(node, whole, builder))
    return addSubject(describeNode(op), std::move(error));
  if (!signature)
    return draftCustomOp(node, whole, cast<CustomOp>(op));
  Expected<Operation *> result = draftOperator(node, whole, op);
  if (!result)
    return addSubject(describeNode(op), result.takeError());
  return result;
}
