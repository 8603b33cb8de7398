//===- GraphBuilder.cpp - Writes small graphs tersely ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/GraphBuilder.h"

#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"

using namespace mlir;
using namespace mlir::onnx_ir;

Setting::Setting(StringRef name, ArrayRef<StringRef> texts)
    : name(name), value(std::vector<std::string>(texts.begin(), texts.end())) {}

Attribute Setting::getAttribute(Builder builder, AttrKind kind) const {
  if (const auto *attribute = std::get_if<Attribute>(&value))
    return *attribute;
  if (const auto *real = std::get_if<double>(&value))
    return kind == AttrKind::Scalar ? builder.getF64FloatAttr(*real)
                                    : builder.getF32FloatAttr(*real);
  if (const auto *list = std::get_if<SmallVector<int64_t>>(&value))
    return kind == AttrKind::Modes
               ? builder.getI32ArrayAttr(llvm::to_vector_of<int32_t>(*list))
               : Attribute(builder.getDenseI64ArrayAttr(*list));
  if (const auto *list = std::get_if<SmallVector<float, 0>>(&value))
    return builder.getDenseF32ArrayAttr(*list);
  if (const auto *texts = std::get_if<std::vector<std::string>>(&value))
    return kind == AttrKind::Text && texts->size() == 1
               ? Attribute(builder.getStringAttr(texts->front()))
               : builder.getStrArrayAttr(llvm::to_vector_of<StringRef>(*texts));

  int64_t number = std::get<int64_t>(value);
  switch (kind) {
  case AttrKind::Ints:
    return builder.getDenseI64ArrayAttr(number);
  case AttrKind::Float:
    return builder.getF32FloatAttr(number);
  case AttrKind::Flag:
    return builder.getBoolAttr(number != 0);
  case AttrKind::Mode:
  case AttrKind::NumberedMode:
    return builder.getI32IntegerAttr(number);
  default:
    return builder.getI64IntegerAttr(number);
  }
}

void onnx_ir::detail::buildWithSettings(OperationState &state,
                                        ValueRange inputs,
                                        ArrayRef<Setting> config,
                                        TypeRange outputs) {
  Builder builder(state.getContext());
  const OpSignature &signature = *OpSignature::get(state.name);
  SmallVector<NamedAttribute> attributes;
  for (const Setting &setting : config) {
    const Field *field = signature.findStored(setting.getName());
    // The op's builder refuses a name that is no field's.
    if (Attribute value =
            setting.getAttribute(builder, field ? field->kind : AttrKind::None))
      attributes.emplace_back(setting.getName(), value);
  }
  buildOnnxOp(state, inputs, attributes, outputs);
}

Location GraphBuilder::getLoc() const {
  if (isa<FileLineColLoc, UnknownLoc>(origin))
    return origin;
  // This spares looking up the name's text.
  if (auto node = dyn_cast<NameLoc>(origin); node && !node.getName().empty())
    return isa<UnknownLoc>(node.getChildLoc()) ? node
                                               : NameLoc::get(node.getName());
  return getNodeLoc(origin.getContext(), getNodeName(origin), {});
}

void GraphBuilder::infer(Operation *op) {
  // An op that cannot run keeps unknown types, and the next inference says why.
  if (analysis)
    llvm::consumeError(analysis->inferOp(op));
}

Operation *GraphBuilder::create(StringRef opName, ArrayRef<Value> inputs,
                                ArrayRef<Setting> config, unsigned numOutputs) {
  // The next op then finds its location ready.
  origin = getLoc();
  OperationState state(origin, opName);
  SmallVector<Type> outputs(numOutputs, builder.getType<UnknownType>());
  onnx_ir::detail::buildWithSettings(state, inputs, config, outputs);
  Operation *op = builder.create(state);
  // The caller has yet to fill the regions.
  if (op->getNumRegions() == 0)
    infer(op);
  return op;
}

Value GraphBuilder::check(Value value, Value condition, const Twine &message) {
  if (analysis && CheckOp::alwaysHolds(analysis->lookup(condition)))
    return value;
  auto op = CheckOp::create(builder, getLoc(), value.getType(), value,
                            condition, builder.getStringAttr(message));
  infer(op);
  return op;
}

Value GraphBuilder::constant(const TensorData &data) {
  origin = getLoc();
  auto op = ConstantOp::create(builder, origin, data.toAttribute());
  infer(op);
  return op;
}

Value GraphBuilder::integer(int64_t value) {
  auto type = RankedTensorType::get({}, builder.getI64Type());
  return constant(TensorData::fromInts(type, value));
}

Value GraphBuilder::integers(ArrayRef<int64_t> values) {
  int64_t size = values.size();
  auto type = RankedTensorType::get(size, builder.getI64Type());
  return constant(TensorData::fromInts(type, values));
}

Value GraphBuilder::scalar(double value, Type elementType) {
  return constant(
      TensorData::fromFloats(RankedTensorType::get({}, elementType), value));
}

Value GraphBuilder::operand(Parameter parameter) {
  if (!parameter.getAttribute())
    return parameter.getOperand();
  return constant(llvm::cantFail(TensorData::get(parameter.getAttribute())));
}
