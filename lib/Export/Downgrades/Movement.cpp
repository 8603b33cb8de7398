//===- Movement.cpp - Shapes and data movement ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/Downgrades/Downgrades.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Whether reading each 0 of the target as "copy that size" changes nothing.
static bool zerosCopyZeros(const Draft &node) {
  const Inference &in = node.in;
  std::optional<Shape> from = in.shape(node.getOperand("data"));
  std::optional<Shape> to = in.shape(node.op->getResult(0));
  std::optional<SmallVector<Dim>> entries = in.dims(node.getInput("shape"));
  if (!to || (entries && entries->size() != to->size()))
    return false;
  for (auto [axis, size] : llvm::enumerate(*to)) {
    bool isNeverZero = in.facts().isLess(0, size) == true ||
                       (entries && (*entries)[axis] == -1);
    Dim copied = from && axis < from->size() ? (*from)[axis] : Dim();
    if (!isNeverZero && !(copied == size) &&
        !(floorDiv(copied, size) * size == copied))
      return false;
  }
  return true;
}

static Verdict downgradeReshape(Draft &node) {
  if (node.opset >= 14 || !node.getFlag("allowzero"))
    return Verdict::fits();
  if (zerosCopyZeros(node)) {
    node.drop("allowzero");
    return Verdict::fits();
  }
  // Gives the data a 0 to copy wherever the target has one, and else a 1.
  Value data = node.getOperand("data");
  Parameter target = node.getInput("shape");
  return Verdict::replace([=](DowngradeBuilder &g) {
    Value shape = g.operand(target);
    Value mask = g.castTo(g.castTo(shape, g.getBuilder().getI1Type()),
                          g.getBuilder().getI64Type());
    Value sizes = g.make("Concat", {mask, g.integers({1})}, {{"axis", 0}});
    Value flat = g.make("Reshape", {data}, {{"shape", {-1}}});
    return g.make("Reshape", {g.make("Expand", {flat, sizes}), shape});
  });
}

static Verdict downgradeShape(Draft &node) {
  if (node.opset >= 15)
    return Verdict::fits();
  Value data = node.getOperand("data");
  int64_t start = node.getInt("start");
  int64_t end = node.getConfig("end") ? node.getInt("end") : INT64_MAX;
  if (start == 0 && end >= node.getRank(data).value_or(kMaxRank)) {
    node.drop("end");
    return Verdict::fits();
  }
  // The earlier ones have been fitted, and so read all axes.
  Value whole;
  for (Operation *user : data.getUsers())
    if (user->getName() == node.op->getName() &&
        user->getBlock() == node.op->getBlock() &&
        user->isBeforeInBlock(node.op))
      whole = user->getResult(0);
  return Verdict::replace([=](DowngradeBuilder &g) {
    return g.make("Slice", {whole ? whole : g.make("Shape", {data})},
                  {{"starts", {start}}, {"ends", {end}}});
  });
}

static Verdict downgradeSlice(Draft &node) {
  if (node.opset < 10 && isAllOnes(node, "steps"))
    node.drop("steps");
  if (node.descendsBelow(11) && node.getInput("axes") && !node.getInts("axes"))
    return node.refuseBefore(11, "needs 'axes' that are never negative");
  return countAxesFromFront(node, "axes", node.getOperand("data"));
}

static Verdict downgradePad(Draft &node) {
  if (node.opset < 19 && node.getMode<PadMode>("mode") == PadMode::Wrap)
    return node.refuseBefore(19, "has no mode 'wrap'");
  if (node.opset >= 18)
    return Verdict::fits();
  if (node.getMode<PadMode>("mode") != PadMode::Constant)
    node.drop("constant_value");
  Value data = node.getOperand("data");
  if (listsAllAxes(node, "axes", data)) {
    node.drop("axes");
    return Verdict::fits();
  }
  std::optional<int64_t> rank = node.getRank(data);
  if (!rank)
    return node.refuseBefore(18, "has no 'axes', and the rank is not known");
  Parameter pads = node.getInput("pads");
  Parameter axes = node.getInput("axes");
  return Verdict::replace([=](DowngradeBuilder &g) -> Value {
    Value zeros = g.integers(SmallVector<int64_t>(*rank, 0));
    Value all = spreadBounds(g, g.operand(pads), g.operand(axes), zeros, zeros);
    return g.rebuild({{"pads", all}, {"axes", Value()}})->getResult(0);
  });
}

/// Writes a Split as a Slice for each part. Without `split`, all parts have the
/// size of the first, and the last Slice stops early by itself.
static Verdict splitBySlicing(const Draft &node) {
  Value input = node.getOperand("input");
  Parameter split = node.getInput("split");
  int64_t axis = node.getInt("axis");
  int64_t count = node.op->getNumResults();
  return Verdict::replaceAll([=](DowngradeBuilder &g) {
    Value sizes = g.operand(split);
    Value chunk;
    if (!sizes)
      chunk = g.make("Div", {g.make("Add", {g.sizeOf(input, axis),
                                            g.integers({count - 1})}),
                             g.integer(count)});
    SmallVector<Value> parts;
    Value start = g.integers({0});
    for (int64_t part = 0; part < count; ++part) {
      Value size = sizes ? g.make("Gather", {sizes, g.integer(part)}) : chunk;
      Value end = g.make("Add", {start, size});
      parts.push_back(g.make("Slice", {input, start, end, g.integers({axis})}));
      start = end;
    }
    return parts;
  });
}

static Verdict downgradeSplit(Draft &node) {
  Value input = node.getOperand("input");
  int64_t count = node.op->getNumResults();
  bool mayBeUneven = node.getConfig("num_outputs") && node.descendsBelow(18);
  node.drop("num_outputs");
  if (node.getInput("split")) {
    if (node.opset < 13 && !node.getInts("split"))
      return splitBySlicing(node);
  } else if (node.opset >= 18) {
    node.set({"num_outputs", count});
  } else if (mayBeUneven) {
    std::optional<Shape> shape = node.in.shape(input);
    auto rank = static_cast<int64_t>(shape ? shape->size() : 0);
    int64_t axis = node.getInt("axis");
    bool isInRange = -rank <= axis && axis < rank;
    Dim size = isInRange ? (*shape)[axis < 0 ? axis + rank : axis] : Dim();
    if (std::optional<int64_t> total = size.getConstant()) {
      SmallVector<int64_t> sizes(count, llvm::divideCeilSigned(*total, count));
      sizes.back() = *total - sizes.front() * (count - 1);
      node.set({"split", ArrayRef(sizes)});
    } else if (!(floorMod(size, count) == 0)) {
      return splitBySlicing(node);
    }
  }
  return countAxesFromFront(node, "axis", input);
}

static Verdict downgradeConstantOfShape(Draft &node) {
  if (node.opset >= 9)
    return Verdict::fits();
  Parameter shape = node.getInput("input");
  std::optional<TensorData> fill =
      getFilled({}, Builder(node.op).getF32Type(), 0);
  if (Attribute value = node.getConfig("value"))
    fill = node.in.constant(Parameter("value", value, Value()));
  if (!fill)
    return Verdict::fits();
  return Verdict::replace([=](DowngradeBuilder &g) {
    return g.make("Expand", {g.constant(fill->reshape({})), g.operand(shape)});
  });
}

static Verdict downgradeConcat(Draft &node) {
  return countAxesFromFront(node, "axis", node.op->getResult(0));
}

static Verdict downgradeFlatten(Draft &node) {
  return countAxesFromFront(node, "axis", node.getOperand("input"));
}

static Verdict downgradeSqueeze(Draft &node) {
  return countAxesFromFront(node, "axes", node.getOperand("data"));
}

static Verdict downgradeUnsqueeze(Draft &node) {
  return countAxesFromFront(node, "axes", node.op->getResult(0));
}

static Verdict downgradeRange(Draft &node) {
  // It bears only on types that came with it.
  Type type = node.in.elementType(node.op->getResult(0));
  if (node.opset < 27 && type && !type.isF16() && !type.isBF16())
    node.drop("stash_type");
  return Verdict::fits();
}

void onnx_ir::addMovementDowngrades(DowngradeTable &table) {
  table["Concat"] = downgradeConcat;
  table["ConstantOfShape"] = downgradeConstantOfShape;
  table["Flatten"] = downgradeFlatten;
  table["Pad"] = downgradePad;
  table["Range"] = downgradeRange;
  table["Reshape"] = downgradeReshape;
  table["Shape"] = downgradeShape;
  table["Slice"] = downgradeSlice;
  table["Split"] = downgradeSplit;
  table["Squeeze"] = downgradeSqueeze;
  table["Unsqueeze"] = downgradeUnsqueeze;
}
