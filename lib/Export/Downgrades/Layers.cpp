//===- Layers.cpp - Layers, signals and encoders --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/Downgrades/Downgrades.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

static Verdict downgradeGemm(Draft &node) {
  if (node.opset >= 11 || node.getOperand("C"))
    return Verdict::fits();
  Type type = node.in.elementType(node.op->getResult(0));
  if (!type)
    return node.refuseBefore(11, "needs 'C', whose type is not known");
  node.setInput("C", getFilled({1}, type, 0));
  node.drop("beta");
  return Verdict::fits();
}

/// The statistics got a type of their own at opset 14, and the weights at 15.
static Verdict downgradeBatchNormalization(Draft &node) {
  if (node.opset >= 15)
    return Verdict::fits();
  SmallVector<Type> types;
  for (Value operand : node.op->getOperands())
    if (Type type = node.in.elementType(operand))
      types.push_back(type);
  if (llvm::all_equal(types))
    return Verdict::fits();
  if (node.getFlag("training_mode") || types.size() < node.op->getNumOperands())
    return node.refuseBefore(15, "needs operands of one type");

  Builder builder(node.op);
  Type common = llvm::is_contained(types, builder.getF64Type())
                    ? builder.getF64Type()
                    : builder.getF32Type();
  return Verdict::replaceAll(
      [common, type = types.front()](DowngradeBuilder &g) {
        Operation *op = g.rebuild([&](const Field &, Value operand) {
          return g.castTo(operand, common);
        });
        SmallVector<Value> results = op->getResults();
        results.front() = g.castTo(results.front(), type);
        return results;
      });
}

static Verdict downgradeDropout(Draft &node) {
  if (node.opset >= 12)
    return Verdict::fits();
  if (Parameter training = node.getInput("training_mode");
      training && !(node.in.dim(training) == 0))
    return node.refuseBefore(12, "cannot be told to train");
  node.drop("training_mode");
  node.drop("seed");
  if (node.getOperand("ratio"))
    node.drop("ratio");
  // Outside training the mask had no stated value, and before opset 10 it was
  // no boolean.
  if (node.op->getNumResults() == 1 ||
      (node.opset >= 10 && !node.descendsBelow(12)))
    return Verdict::fits();

  Value data = node.getOperand("data");
  bool needsMask = !node.op->getResult(1).use_empty();
  return Verdict::replaceAll([=](DowngradeBuilder &g) -> SmallVector<Value> {
    Value output = g.make("Dropout", {data});
    if (!needsMask)
      return {output, Value()};
    Value kept = g.scalar(1, g.getBuilder().getI1Type());
    return {output, g.make("Expand", {kept, g.make("Shape", {data})})};
  });
}

/// Before opset 14 the batch could not come first.
static Verdict downgradeRecurrent(Draft &node) {
  if (node.opset >= 14 || !node.getFlag("layout"))
    return Verdict::fits();
  SmallVector<std::pair<StringRef, Value>> inputs;
  for (StringRef name : {"X", "initial_h", "initial_c"})
    if (Value operand = node.getOperand(name))
      inputs.emplace_back(name, operand);
  bool hasY = !cast<OnnxOpInterface>(node.op).getOnnxOutput(0).empty();
  return Verdict::replaceAll([=](DowngradeBuilder &g) mutable {
    Setting swap("perm", {1, 0, 2});
    for (Value &operand : llvm::make_second_range(inputs))
      operand = g.make("Transpose", {operand}, swap);
    SmallVector<Value> results;
    for (Value result : g.rebuild(inputs, {{"layout", 0}})->getResults()) {
      bool isY = hasY && results.empty();
      results.push_back(g.make("Transpose", {result},
                               isY ? Setting("perm", {2, 0, 1, 3}) : swap));
    }
    return results;
  });
}

/// The attribute's default was 1, and the input's is -2.
static Verdict downgradeDft(Draft &node) {
  if (node.opset >= 20 || node.getInput("axis"))
    return Verdict::fits();
  node.set({"axis", node.getRank(node.getOperand("input")).value_or(0) - 2});
  return Verdict::fits();
}

/// The coefficients were fixed, and not at today's defaults.
static Verdict downgradeHammingWindow(Draft &node) {
  if (node.opset >= 29)
    return Verdict::fits();
  for (auto [name, old] :
       {std::pair("alpha", 25.0 / 46), std::pair("beta", 21.0 / 46)}) {
    double value = cast<FloatAttr>(node.getConfig(name)).getValueAsDouble();
    // ONNX's own definition gives six digits.
    if (!(std::abs(value - old) < 1e-6))
      return node.refuseBefore(29, "has other coefficients");
    node.drop(name);
  }
  return Verdict::fits();
}

static Verdict downgradeLabelEncoder(Draft &node) {
  return node.opset < 2 ? node.refuseBefore(2, "has no keys and values")
                        : Verdict::fits();
}

void onnx_ir::addLayerDowngrades(DowngradeTable &table) {
  table["BatchNormalization"] = downgradeBatchNormalization;
  table["DFT"] = downgradeDft;
  table["Dropout"] = downgradeDropout;
  table["Gemm"] = downgradeGemm;
  table["GRU"] = table["LSTM"] = table["RNN"] = downgradeRecurrent;
  table["HammingWindow"] = downgradeHammingWindow;
  table["LabelEncoder"] = downgradeLabelEncoder;
}
