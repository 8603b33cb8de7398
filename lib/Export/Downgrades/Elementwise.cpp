//===- Elementwise.cpp - Arithmetic and casts -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/Downgrades/Downgrades.h"

#include <limits>

using namespace mlir;
using namespace mlir::onnx_ir;

/// No wider type holds these, so no cast gets round a version that lacks them.
static bool isWidestInteger(Type type) { return type && type.isInteger(64); }

/// Min, Max, Sum and Mean broadcast from opset 8 on.
static Verdict requireEqualShapes(Draft &node) {
  if (node.opset >= 8 || node.op->getNumOperands() == 1)
    return Verdict::fits();
  std::optional<Shape> first = node.in.shape(node.op->getOperand(0));
  for (Value operand : node.op->getOperands()) {
    std::optional<Shape> shape = node.in.shape(operand);
    bool ranksDiffer = first && shape && first->size() != shape->size();
    bool isEqual = first && shape && llvm::equal(*first, *shape);
    if (ranksDiffer || (!isEqual && node.descendsBelow(8)))
      return node.refuseBefore(8, "does not broadcast");
  }
  return Verdict::fits();
}

static Verdict downgradeMinOrMax(Draft &node) {
  if (node.opset >= 12 ||
      !isWidestInteger(node.in.elementType(node.op->getResult(0))))
    return requireEqualShapes(node);
  StringRef beats = node.signature.onnxName == "Max" ? "Greater" : "Less";
  return Verdict::replace([op = node.op, beats](DowngradeBuilder &g) {
    Value best = op->getOperand(0);
    for (Value next : op->getOperands().drop_front())
      best = g.make("Where", {g.make(beats, {next, best}), next, best});
    return best;
  });
}

static Verdict downgradeRelu(Draft &node) {
  Value x = node.getOperand("X");
  Type type = node.in.elementType(x);
  if (node.opset >= 14 || !isWidestInteger(type))
    return Verdict::fits();
  return Verdict::replace([=](DowngradeBuilder &g) {
    return g.make("Max", {x, g.scalar(0, type)});
  });
}

/// Whether an attribute, which is an f32, can hold a bound.
static bool fitsAttribute(const Draft &node, Parameter bound) {
  if (!bound)
    return true;
  std::optional<SmallVector<double>> values = node.in.floats(bound);
  return values && values->size() == 1 &&
         static_cast<float>(values->front()) == values->front();
}

static Verdict downgradeClip(Draft &node) {
  Value input = node.getOperand("input");
  Type type = node.in.elementType(input);
  Parameter min = node.getInput("min");
  Parameter max = node.getInput("max");
  bool lacksType = node.opset < 12 && isWidestInteger(type);
  bool lacksBounds = node.opset < 11 &&
                     !(fitsAttribute(node, min) && fitsAttribute(node, max));
  if (type && (lacksType || lacksBounds)) {
    return Verdict::replace([=](DowngradeBuilder &g) {
      auto limit = [&](StringRef opType, Value x, Parameter bound) {
        if (!bound)
          return x;
        Value scalar = g.make("Reshape", {g.operand(bound), g.integers({})});
        return g.make(opType, {x, g.castTo(scalar, type)});
      };
      return limit("Min", limit("Max", input, min), max);
    });
  }

  // The attributes' defaults are the limits of f32, which would cut an f64.
  if (node.opset < 11 && type && type.isF64()) {
    float infinity = std::numeric_limits<float>::infinity();
    if (!min)
      node.spell("min", Builder(node.op).getF32FloatAttr(-infinity));
    if (!max)
      node.spell("max", Builder(node.op).getF32FloatAttr(infinity));
  }
  return Verdict::fits();
}

/// Before opset 12 both operands were floats of one type.
static Verdict downgradePow(Draft &node) {
  Value x = node.getOperand("X");
  Value y = node.getOperand("Y");
  Type base = node.in.elementType(x);
  Type exponent = node.in.elementType(y);
  if (node.opset >= 12)
    return Verdict::fits();
  if (!base || !exponent)
    return node.descendsBelow(12)
               ? node.refuseBefore(12, "needs operands of one known type")
               : Verdict::fits();
  if (base == exponent && isa<FloatType>(base))
    return Verdict::fits();
  if (isWidestInteger(base) && isa<IntegerType>(exponent))
    return node.refuseBefore(12, "takes no 64-bit integers");

  // Runtimes raise mixed types in f64, which a small whole exponent can spare.
  std::optional<SmallVector<double>> powers = node.in.floats(y);
  bool isExact =
      isa<FloatType>(base) && powers && llvm::all_of(*powers, [](double power) {
        return std::abs(power) <= 256 && power == std::trunc(power);
      });
  Type common = isExact ? base : Builder(node.op).getF64Type();
  return Verdict::replace([=](DowngradeBuilder &g) {
    return g.castTo(g.make("Pow", {g.castTo(x, common), g.castTo(y, common)}),
                    base);
  });
}

static Verdict downgradeMod(Draft &node) {
  if (node.descendsBelow(28) && !node.getFlag("fmod") &&
      isa_and_present<FloatType>(node.in.elementType(node.getOperand("A"))))
    return node.refuseBefore(28, "takes floats only with 'fmod'");
  return Verdict::fits();
}

/// Before opset 28 only unsigned integers shift, and only by less than their
/// width.
static Verdict downgradeBitShift(Draft &node) {
  Value input = node.getOperand("X"), amount = node.getOperand("Y");
  Type type = node.in.elementType(input);
  if (node.opset < 11 || node.opset >= 28 || !type || !type.isSignlessInteger())
    return Verdict::fits();
  Attribute direction = node.getConfig("direction");
  bool isRight =
      node.getMode<ShiftDirection>("direction") == ShiftDirection::Right;
  return Verdict::replace([=](DowngradeBuilder &g) {
    unsigned width = type.getIntOrFloatBitWidth();
    Type wide = g.getBuilder().getIntegerType(std::max(width, 32U));
    Type bits =
        g.getBuilder().getIntegerType(std::max(width, 32U), /*isSigned=*/false);
    Value x = g.castTo(input, wide), y = g.castTo(amount, wide);
    Value zero = g.scalar(0, wide), minusOne = g.scalar(-1, wide);
    Value isInRange =
        g.make("And", {g.make("Greater", {y, minusOne}),
                       g.make("Less", {y, g.scalar(width, wide)})});
    auto shift = [&](Value value) {
      Value by = g.castTo(g.make("Where", {isInRange, y, zero}), bits);
      Value shifted = g.make("BitShift", {g.castTo(value, bits), by},
                             {{"direction", direction}});
      return g.make("Where", {isInRange, g.castTo(shifted, wide), zero});
    };
    if (!isRight)
      return g.castTo(shift(x), type);

    // A negative number's complement fills with zeros where it fills with ones.
    Value isNegative = g.make("Less", {x, zero});
    auto complement = [&](Value value) {
      return g.make("Where",
                    {isNegative, g.make("Sub", {minusOne, value}), value});
    };
    return g.castTo(complement(shift(complement(x))), type);
  });
}

/// Before opset 24 an infinity became NaN in the FNUZ types, where any other
/// large number saturates.
static bool mayLoseInfinity(const Draft &node) {
  Type from = node.in.elementType(node.getOperand("input"));
  Type to = node.in.elementType(node.op->getResult(0));
  return node.descendsBelow(24) && node.getFlag("saturate") &&
         isa_and_present<Float8E4M3FNUZType, Float8E5M2FNUZType>(to) &&
         (!from || isa<FloatType>(from)) && !node.op->hasAttr(kOperandsAdapted);
}

static Verdict castFiniteNumbers(const Draft &node) {
  Value input = node.getOperand("input");
  Builder builder(node.op);
  Type from = node.in.elementType(input);
  Type type =
      from && !from.isF64() ? builder.getF32Type() : builder.getF64Type();
  return Verdict::replace([=](DowngradeBuilder &g) -> Value {
    Value x = g.castTo(input, type);
    Value high = g.scalar(std::numeric_limits<float>::max(), type);
    Value low = g.scalar(std::numeric_limits<float>::lowest(), type);
    // Unlike Clip, these keep a NaN in every runtime.
    x = g.make("Where", {g.make("Greater", {x, high}), high, x});
    x = g.make("Where", {g.make("Less", {x, low}), low, x});
    Operation *op = g.rebuild({{"input", x}});
    op->setDiscardableAttr(kOperandsAdapted, g.getBuilder().getUnitAttr());
    return op->getResult(0);
  });
}

static Verdict downgradeCast(Draft &node) {
  if (node.opset >= 19 && mayLoseInfinity(node))
    return castFiniteNumbers(node);

  // Each setting came with the only types that it bears on.
  if (node.opset < 19)
    node.drop("saturate");
  if (node.opset < 24)
    node.drop("round_mode");
  return Verdict::fits();
}

static Verdict downgradeCastLike(Draft &node) {
  Value input = node.getOperand("input");
  Type type = node.in.elementType(node.getOperand("target_type"));
  if (node.opset >= 15 || !type)
    return downgradeCast(node);
  return Verdict::replace(
      [=](DowngradeBuilder &g) { return g.castTo(input, type); });
}

void onnx_ir::addElementwiseDowngrades(DowngradeTable &table) {
  table["BitShift"] = downgradeBitShift;
  table["Cast"] = downgradeCast;
  table["CastLike"] = downgradeCastLike;
  table["Clip"] = downgradeClip;
  table["Max"] = table["Min"] = downgradeMinOrMax;
  table["Mean"] = table["Sum"] = requireEqualShapes;
  table["Mod"] = downgradeMod;
  table["Pow"] = downgradePow;
  table["Relu"] = downgradeRelu;
}
