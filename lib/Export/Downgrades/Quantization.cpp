//===- Quantization.cpp - To and from integers ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/Downgrades/Downgrades.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static Type getTypeSetting(const Draft &node, StringRef name) {
  auto type = dyn_cast_if_present<TypeAttr>(node.getConfig(name));
  return type ? type.getValue() : Type();
}

/// Before opset 13 one scale served the whole tensor.
static Verdict requireOneScale(Draft &node, Value scale) {
  if (node.opset >= 13)
    return Verdict::fits();
  std::optional<Shape> shape = node.in.shape(scale);
  if (node.descendsBelow(13) && !(shape && product(*shape) == 1))
    return node.refuseBefore(13, "takes only one scale");
  node.drop("axis");
  return Verdict::fits();
}

/// Before opset 21 only the zero point could give the result's type.
static Verdict typeByZeroPoint(Draft &node, Value scale) {
  Type type = getTypeSetting(node, "output_dtype");
  if (node.opset >= 21 || !type || !type.isIntOrFloat())
    return Verdict::fits();
  node.drop("output_dtype");
  if (node.getOperand("y_zero_point") || type.isUnsignedInteger(8))
    return Verdict::fits();
  auto scaleType = dyn_cast<RankedTensorType>(node.in.type(scale));
  if (!scaleType || !scaleType.hasStaticShape())
    return node.refuseBefore(21, "needs a zero point, whose shape is dynamic");
  node.setInput("y_zero_point", getFilled(scaleType.getShape(), type, 0));
  return Verdict::fits();
}

// A `precision` or an `output_dtype` that repeats the scale's type is left out
// at every opset, since ONNX's reference evaluator fails on it.

static Verdict downgradeQuantize(Draft &node) {
  Value x = node.getOperand("x");
  Value scale = node.getOperand("y_scale");
  Type inputType = node.in.elementType(x);
  Type scaleType = node.in.elementType(scale);
  if (getTypeSetting(node, "precision") == scaleType)
    node.drop("precision");
  // ONNX Runtime's optimiser changes a zero point's type, and not this with it.
  if (Value zero = node.getOperand("y_zero_point");
      zero && getTypeSetting(node, "output_dtype") == node.in.elementType(zero))
    node.drop("output_dtype");
  if (node.opset >= 23)
    return Verdict::fits();
  if (node.opset < 19)
    node.drop("saturate");

  // The division is in the scale's type, which older versions want of `x` too.
  bool takesInt32 = node.opset < 19 && inputType && inputType.isInteger(32);
  if (inputType && scaleType && inputType != scaleType && !takesInt32 &&
      !node.getConfig("precision")) {
    return Verdict::replace([=](DowngradeBuilder &g) -> Value {
      return g.rebuild({{"x", g.castTo(x, scaleType)}})->getResult(0);
    });
  }
  if (Verdict verdict = typeByZeroPoint(node, scale); !verdict.isFit())
    return verdict;
  return requireOneScale(node, scale);
}

static Verdict downgradeDequantize(Draft &node) {
  Value scale = node.getOperand("x_scale");
  if (getTypeSetting(node, "output_dtype") == node.in.elementType(scale))
    node.drop("output_dtype");
  return requireOneScale(node, scale);
}

/// ONNX Runtime aborts on a node whose inputs stop before the last zero point.
static Verdict stateZeroPoint(Draft &node) {
  Type type = node.in.elementType(node.getOperand("X"));
  if (type && !node.getOperand("Y_zero_point"))
    node.setInput("Y_zero_point", getFilled({}, type, 0));
  return Verdict::fits();
}

void onnx_ir::addQuantizationDowngrades(DowngradeTable &table) {
  table["DequantizeLinear"] = downgradeDequantize;
  table["QuantizeLinear"] = downgradeQuantize;
  table["ort.QLinearLeakyRelu"] = stateZeroPoint;
  table["ort.QLinearSigmoid"] = stateZeroPoint;
}
