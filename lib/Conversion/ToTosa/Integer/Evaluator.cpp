//===- Evaluator.cpp - Constants and functions of one byte ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Integer/Evaluator.h"

#include "Conversion/ToQuant/ToQuant.h"
#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

std::optional<ByteScale> to_tosa::getByteScale(Type quantized) {
  auto type =
      dyn_cast<quant::UniformQuantizedType>(getElementTypeOrSelf(quantized));
  if (!type || type.getStorageTypeIntegralWidth() != 8 ||
      !type.getExpressedType().isF32())
    return std::nullopt;
  return ByteScale{type.getScale(),
                   type.getZeroPoint() + (type.isSigned() ? 0 : INT8_MIN)};
}

/// Skips the casts that keep the bits of integers.
static Value getBits(Value value) {
  auto keepsBits = [](Operation *op) {
    if (!isa_and_present<CastOp>(op))
      return isa_and_present<quant::StorageCastOp>(op);
    return getElementTypeOrSelf(op->getOperand(0)).isInteger(8) &&
           getElementTypeOrSelf(op->getResult(0)).isInteger(8);
  };
  while (keepsBits(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  return value;
}

/// Runs a copy of `op` on other operands.
static std::optional<TensorData> evaluate(Operation *op,
                                          ArrayRef<TensorData> operands) {
  OpBuilder builder(op->getContext());
  OwningOpRef<func::FuncOp> scratch =
      func::FuncOp::create(op->getLoc(), "", builder.getFunctionType({}, {}));
  builder.setInsertionPointToEnd(scratch->addEntryBlock());
  SmallVector<Value> inputs;
  for (const TensorData &data : operands)
    inputs.push_back(
        ConstantOp::create(builder, op->getLoc(), data.toAttribute()));
  Operation *copy = builder.clone(*op);
  copy->setOperands(inputs);
  Value result = copy->getResult(0);
  result.setType(UnrankedTensorType::get(getElementTypeOrSelf(result)));

  ShapeAnalysis analysis(op->getContext());
  if (llvm::errorToBool(analysis.inferOp(copy)))
    return std::nullopt;
  FailureOr<SmallVector<TensorData, 1>> results = analysis.evaluate(copy);
  return failed(results) ? std::nullopt : std::optional(results->front());
}

/// The same, with the operands that `getOperand` gives.
static std::optional<TensorData>
evaluate(Operation *op,
         function_ref<std::optional<TensorData>(Value)> getOperand) {
  SmallVector<TensorData, 2> operands;
  for (Value operand : op->getOperands()) {
    std::optional<TensorData> data = getOperand(operand);
    if (!data)
      return std::nullopt;
    operands.push_back(*data);
  }
  return evaluate(op, operands);
}

Operation *Evaluator::getElementwiseOp(Value value) const {
  Operation *op = l.getLoweredOp(value);
  const OpSignature *signature = op ? OpSignature::get(op) : nullptr;
  return signature && signature->isElementwise && op->getNumResults() == 1
             ? op
             : nullptr;
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

static std::optional<TensorData> dequantize(quant::DequantizeCastOp op,
                                            Lowering &l) {
  Tensor stored = l.get(op.getInput());
  std::optional<TensorData> data = stored ? stored.getConstant() : std::nullopt;
  auto type = dyn_cast<quant::UniformQuantizedType>(
      getElementTypeOrSelf(op.getInput()));
  if (!data || !type)
    return std::nullopt;
  return toReals(*data, type);
}

std::optional<TensorData> Evaluator::computeConstant(Value value) {
  constexpr int64_t kMaxSize = 1 << 20;
  auto type = dyn_cast<RankedTensorType>(value.getType());
  if (!type || !type.hasStaticShape() || l.isEmpty(value) ||
      type.getNumElements() > kMaxSize)
    return std::nullopt;
  if (std::optional<TensorData> data = l.getConstant(value))
    return data;
  Operation *op = l.getLoweredOp(value);
  if (auto cast = dyn_cast_if_present<quant::DequantizeCastOp>(op))
    return dequantize(cast, l);
  if (!getElementwiseOp(value) && !isa_and_present<ReshapeOp>(op))
    return std::nullopt;
  return evaluate(op, [&](Value operand) { return getConstant(operand); });
}

std::optional<TensorData> Evaluator::getConstant(Value value) {
  if (constants.contains(value) || depth == kMaxLayerDepth)
    return constants.lookup(value);
  llvm::SaveAndRestore deeper(depth, depth + 1);
  std::optional<TensorData> data = computeConstant(value);
  return constants[value] = data;
}

std::optional<double> Evaluator::getNumber(Value value) {
  std::optional<TensorData> data = getConstant(value);
  if (!data || !(data->isSplat() || data->size() == 1))
    return std::nullopt;
  return data->reshape({}).getFloats().front();
}

//===----------------------------------------------------------------------===//
// Tables
//===----------------------------------------------------------------------===//

/// The cast whose bytes `op` takes, if both have one scale.
static quant::QuantizeCastOp getRounding(quant::DequantizeCastOp op) {
  auto rounding = getBits(op.getInput()).getDefiningOp<quant::QuantizeCastOp>();
  return rounding && getByteScale(rounding.getType()) &&
                 getElementTypeOrSelf(rounding.getType()) ==
                     getElementTypeOrSelf(op.getInput())
             ? rounding
             : nullptr;
}

/// Each QLinear op has casts of its own.
static bool areSame(Value a, Value b) {
  auto first = a.getDefiningOp<quant::DequantizeCastOp>();
  auto second = b.getDefiningOp<quant::DequantizeCastOp>();
  return a == b || (first && second &&
                    first.getInput().getType() == second.getInput().getType() &&
                    getBits(first.getInput()) == getBits(second.getInput()));
}

Value Evaluator::computeSource(Value value) {
  if (auto cast = value.getDefiningOp<quant::DequantizeCastOp>()) {
    quant::QuantizeCastOp rounding = getRounding(cast);
    if (!rounding)
      return value;
    auto earlier = findSource(rounding.getInput())
                       .getDefiningOp<quant::DequantizeCastOp>();
    return earlier && getByteScale(earlier.getInput().getType()) ? earlier
                                                                 : value;
  }

  Operation *op = getElementwiseOp(value);
  if (!op)
    return value;
  Value common;
  for (Value operand : op->getOperands()) {
    if (getNumber(operand))
      continue;
    Value source = findSource(operand);
    if (common && !areSame(common, source))
      return value;
    common = source;
  }
  return common && l.shapeOf(common) == l.shapeOf(value) ? common : value;
}

Value Evaluator::findSource(Value value) {
  if (Value known = sources.lookup(value))
    return known;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  Value source = depth < kMaxLayerDepth / 2 ? computeSource(value) : value;
  return sources[value] = source;
}

std::optional<TensorData> Evaluator::computeTable(Value value,
                                                  const TensorData &inputs,
                                                  Contents &tables) {
  if (tables.contains(value))
    return tables.lookup(value);
  if (findSource(value) == value)
    return inputs;

  auto getTable = [&](Value operand) {
    std::optional<TensorData> data = getConstant(operand);
    if (data && getNumber(operand))
      return std::optional(data->reshape({}));
    return computeTable(operand, inputs, tables);
  };
  std::optional<TensorData> table;
  if (auto cast = value.getDefiningOp<quant::DequantizeCastOp>()) {
    std::optional<ByteScale> scale = getByteScale(cast.getInput().getType());
    table = getTable(getRounding(cast).getInput());
    if (!scale || !table)
      return std::nullopt;
    Reals reals = table->getFloats();
    for (double &real : reals)
      real = scale->dequantize(scale->quantize(real));
    table = TensorData::fromFloats(table->getType(), reals);
  } else {
    table = evaluate(value.getDefiningOp(), getTable);
  }
  return tables[value] = table;
}

std::optional<Reals> Evaluator::tabulate(Value value,
                                         ArrayRef<double> arguments) {
  int64_t count = arguments.size();
  auto type =
      RankedTensorType::get(count, getElementTypeOrSelf(findSource(value)));
  Contents tables;
  std::optional<TensorData> table =
      computeTable(value, TensorData::fromFloats(type, arguments), tables);
  if (!table || table->size() != count)
    return std::nullopt;
  return table->getFloats();
}
