//===- ElementTypes.cpp - Casts round an operator -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/Downgrades/Downgrades.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Operators that only compare and pick elements, whatever type holds them.
static constexpr StringLiteral kSelecting[] = {"ArgMax",
                                               "ArgMin",
                                               "Clip",
                                               "Equal",
                                               "GatherND",
                                               "Greater",
                                               "Less",
                                               "GreaterOrEqual",
                                               "Max",
                                               "MaxPool",
                                               "Min",
                                               "LessOrEqual",
                                               "Pad",
                                               "Relu",
                                               "ReverseSequence",
                                               "TopK",
                                               "Unique",
                                               "Where",
                                               "ScatterND",
                                               "Compress"};

/// Operators whose integer results wrap as the cast back does.
static constexpr StringLiteral kWrapping[] = {"Add", "Div", "Mul", "Sub"};

/// Operators whose result depends on how their operands are represented.
static constexpr StringLiteral kConverting[] = {
    "BitCast",          "Cast",           "CastLike",
    "DequantizeLinear", "QuantizeLinear", "QLinearMatMul"};

/// The types in which the op gives the same result as in `type`, best first.
static SmallVector<Type, 2> getWiderTypes(const OpSignature &signature,
                                          Type type) {
  Builder builder(type.getContext());
  StringRef name = signature.onnxName;
  // Runtimes compute in f32 for these anyway.
  if (type.isF16() || type.isBF16())
    return {builder.getF32Type()};
  auto integer = dyn_cast<IntegerType>(type);
  if (!integer || integer.getWidth() > 32)
    return {};

  bool isNarrow = integer.getWidth() < 32;
  Type widerInteger = builder.getIntegerType(isNarrow ? 32 : 64);
  if (signature.movesData || llvm::is_contained(kSelecting, name))
    return {widerInteger,
            isNarrow ? builder.getF32Type() : builder.getF64Type()};
  if (llvm::is_contained(kWrapping, name))
    return {widerInteger};
  // Only an unsigned type's extremes cast back to those of an empty reduction.
  if (integer.getWidth() == 1 && (name == "ReduceMax" || name == "ReduceMin"))
    return {builder.getIntegerType(8, /*isSigned=*/false)};
  return {};
}

/// Casts the operands of the type variable of `field`, and the results back.
static Verdict::Downgrade widen(const Field &field, Type wide,
                                const SmallVector<Type> &resultTypes) {
  return [&field, wide, resultTypes](DowngradeBuilder &g) {
    Operation *op = g.rebuild([&](const Field &other, Value operand) {
      bool isShared = !field.typeVariable.empty() &&
                      other.typeVariable == field.typeVariable;
      return &other == &field || isShared ? g.castTo(operand, wide) : operand;
    });
    SmallVector<Value> results;
    for (auto [result, type] : llvm::zip(op->getResults(), resultTypes))
      results.push_back(g.castTo(result, type));
    return results;
  };
}

Verdict::Downgrade onnx_ir::computeInWiderType(const Draft &node) {
  if (!node.version || node.op->getNumRegions() ||
      !isMemoryEffectFree(node.op) ||
      llvm::is_contained(kConverting, node.signature.onnxName))
    return nullptr;
  SmallVector<Type> resultTypes;
  for (Value result : node.op->getResults())
    resultTypes.push_back(getKnownElementType(node.in.type(result)));
  if (llvm::is_contained(resultTypes, Type()))
    return nullptr;

  for (const Field &field : node.signature.inputs) {
    Value operand = node.getOperand(field.name);
    Type type = operand ? getKnownElementType(node.in.type(operand)) : Type();
    if (!type || !node.lacks(field, node.in.type(operand)))
      continue;
    for (Type wide : getWiderTypes(node.signature, type))
      if (field.allows(UnrankedTensorType::get(wide), node.version))
        return widen(field, wide, resultTypes);
  }
  return nullptr;
}
