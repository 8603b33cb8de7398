//===- Core.cpp - Constants and the dialect's own ops ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Core.h"

#include "Dialect/Records.h"
#include "Dialect/StoredTensor.h"
#include "onnx-ir/Dialect/Ops/Call.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Constant
//===----------------------------------------------------------------------===//

ParseResult ConstantOp::parse(OpAsmParser &parser, OperationState &result) {
  TypedAttr &value = result.getOrAddProperties<Properties>().value;
  if (parser.parseOptionalAttrDict(result.attributes) ||
      parser.parseAttribute(value))
    return failure();
  result.addTypes(value.getType());
  return success();
}

void ConstantOp::print(OpAsmPrinter &p) {
  p.printOptionalAttrDict((*this)->getAttrs(), {getValueAttrName()});
  p << ' ' << getValue();
}

LogicalResult ConstantOp::verify() {
  if (getValue().getType() != getType())
    return emitNodeError(*this) << "the value is " << getValue().getType()
                                << ", but the result is " << getType();
  return success();
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }

LogicalResult ConstantOp::infer(Inference &in) {
  llvm::Expected<TensorData> data = TensorData::get(getValue());
  if (!data)
    return in.error() << toString(data.takeError());
  return in.setConstant(getOutput(), *data);
}

//===----------------------------------------------------------------------===//
// Identity
//===----------------------------------------------------------------------===//

OpFoldResult IdentityOp::fold(FoldAdaptor) {
  return getInput().getType() == getType() ? getInput() : OpFoldResult();
}

LogicalResult IdentityOp::infer(Inference &in) {
  return in.setInfo(getOutput(), in.info(getInput()));
}

//===----------------------------------------------------------------------===//
// custom
//===----------------------------------------------------------------------===//

/// Adds those that are not null to `present`, and gives the others' positions.
template <typename Range, typename T>
static DenseI64ArrayAttr separateOmitted(Builder builder, Range all,
                                         SmallVectorImpl<T> &present) {
  SmallVector<int64_t> omitted;
  for (auto [position, item] : llvm::enumerate(all)) {
    if (item)
      present.push_back(item);
    else
      omitted.push_back(position);
  }
  return omitted.empty() ? nullptr : builder.getDenseI64ArrayAttr(omitted);
}

void CustomOp::build(OpBuilder &builder, OperationState &state,
                     StringRef domain, StringRef opType, ValueRange inputs,
                     ArrayRef<NamedAttribute> config, TypeRange outputs) {
  auto &stored = state.getOrAddProperties<Properties>();
  stored.domain = builder.getStringAttr(domain);
  stored.op_type = builder.getStringAttr(opType);
  stored.config = config.empty() ? nullptr : builder.getDictionaryAttr(config);
  stored.omitted_inputs = separateOmitted(builder, inputs, state.operands);
  stored.omitted_outputs = separateOmitted(builder, outputs, state.types);
  if (outputs.empty())
    state.addTypes(builder.getType<UnknownType>());
}

static bool arePositions(std::optional<ArrayRef<int64_t>> omitted,
                         size_t numPresent) {
  if (!omitted || omitted->empty())
    return true;
  return omitted->front() >= 0 &&
         static_cast<size_t>(omitted->back()) < numPresent + omitted->size() &&
         std::adjacent_find(omitted->begin(), omitted->end(),
                            std::greater_equal<>()) == omitted->end();
}

/// Checks a value of the config, or one entry of a list there.
static LogicalResult verifyConfigItem(Operation *op, StringRef name,
                                      Attribute item) {
  auto type = dyn_cast<TypeAttr>(item);
  if (isa<IntegerAttr, FloatAttr, StringAttr>(item) ||
      (type && isValueType(type.getValue())))
    return success();
  if (isa<DenseArrayAttr>(item) || isTensorData(item))
    return verifyStoredTensor(op, name, item);
  return emitNodeError(op)
         << quoteName(name)
         << " must be a number, a string, a tensor, a value's type or a list "
            "of those, but holds "
         << item;
}

static LogicalResult verifyConfig(Operation *op, DictionaryAttr config) {
  if (!config)
    return success();
  for (NamedAttribute entry : config) {
    Attribute value = entry.getValue();
    auto list = dyn_cast<ArrayAttr>(value);
    for (Attribute item : list ? list.getValue() : ArrayRef<Attribute>(value))
      if (failed(verifyConfigItem(op, entry.getName(), item)))
        return failure();
  }
  return success();
}

LogicalResult CustomOp::verify() {
  if (!arePositions(getOmittedInputs(), getNumOperands()) ||
      !arePositions(getOmittedOutputs(), getNumResults()))
    return emitNodeError(*this)
           << "omitted positions must rise, and be in range";
  size_t numNames = getGraphNames() ? getGraphNames()->size() : 0;
  if (numNames != getNumRegions())
    return emitNodeError(*this) << "there are " << getNumRegions()
                                << " graphs, but " << numNames << " names";
  return verifyConfig(*this, getConfigAttr());
}

/// A result keeps the type that the model declares, unless the user knows one.
LogicalResult CustomOp::infer(Inference &in) {
  if (auto like = (*this)->getAttrOfType<DenseI64ArrayAttr>(attr::kResultLike))
    for (auto [result, index] : llvm::zip(getOutputs(), like.asArrayRef()))
      if (index >= 0)
        (void)in.setInfo(result, in.type(getInputs()[index]));
  for (Region &graph : getGraphs())
    in.inferRegion(graph,
                   llvm::to_vector_of<ValueInfo, 0>(graph.getArgumentTypes()));
  return success();
}

//===----------------------------------------------------------------------===//
// call
//===----------------------------------------------------------------------===//

static LogicalResult verifyBody(Operation *op) {
  Block &block = op->getRegion(0).front();
  if (block.getNumArguments() != op->getNumOperands() ||
      !llvm::all_of(block.getArgumentTypes(), isValueType) || block.empty() ||
      !isa<YieldOp>(block.back()) ||
      block.back().getNumOperands() != op->getNumResults())
    return emitNodeError(op) << "the body must take " << op->getNumOperands()
                             << " values, and yield " << op->getNumResults();
  return success();
}

LogicalResult CallOp::verify() {
  if (!arePositions(getOmittedInputs(), getNumOperands()))
    return emitNodeError(*this)
           << "omitted positions must rise, and be in range";
  return failure(failed(verifyBody(*this)) ||
                 failed(verifyConfig(*this, getConfigAttr())));
}

LogicalResult CallOp::infer(Inference &in) {
  SmallVector<ValueInfo, 0> arguments;
  for (Value input : getInputs())
    arguments.push_back(in.info(input));
  SmallVector<ValueInfo, 0> yielded = in.inferRegion(getBody(), arguments);
  for (auto [result, info] : llvm::zip_equal(getOutputs(), yielded))
    if (failed(in.setInfo(result, info)))
      return failure();
  return success();
}

//===----------------------------------------------------------------------===//
// part
//===----------------------------------------------------------------------===//

LogicalResult PartOp::verify() { return verifyBody(*this); }

/// The analysis itself goes through the body.
LogicalResult PartOp::infer(Inference &) { return success(); }

//===----------------------------------------------------------------------===//
// check
//===----------------------------------------------------------------------===//

bool CheckOp::alwaysHolds(const ValueInfo &condition) {
  if (const std::optional<TensorData> &data = condition.constant)
    return data->getElementType().isInteger(1) &&
           !llvm::is_contained((data->isSplat() && data->size() != 0
                                    ? data->reshape({})
                                    : *data)
                                   .getInts(),
                               0);
  return condition.elements &&
         llvm::all_of(*condition.elements, [](const Element &element) {
           return element.getInteger() == 1;
         });
}

LogicalResult CheckOp::infer(Inference &in) {
  Type type = in.elementType(getCondition());
  if (type && !type.isInteger(1))
    return in.error() << "the condition " << getCondition()
                      << " must hold booleans";
  if (alwaysHolds(in.info(getCondition())))
    return in.setInfo(getOutput(), in.info(getInput()));
  if (in.constant(getCondition()))
    return in.error() << quoteName(getMessage());
  // Known contents would let folding drop the check.
  return in.setInfo(getOutput(), in.type(getInput()));
}

//===----------------------------------------------------------------------===//
// yield
//===----------------------------------------------------------------------===//

LogicalResult YieldOp::verify() {
  auto function = dyn_cast<func::FuncOp>((*this)->getParentOp());
  if (!function)
    return success();
  for (Type type : function.getArgumentTypes())
    if (!isValueType(type))
      return function.emitError("a graph cannot take ") << type;
  if (function.getNumResults() != getNumOperands())
    return emitOpError("gives ")
           << getNumOperands() << " values, but the function has "
           << function.getNumResults() << " results";
  for (auto [index, given, expected] :
       llvm::enumerate(getOperandTypes(), function.getResultTypes()))
    if (!isValueType(expected) || !areCompatible(given, expected))
      return emitOpError("gives ")
             << given << " for result " << index << ", which is " << expected;
  return success();
}
