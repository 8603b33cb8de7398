//===- Windows.cpp - Pools, convolutions and sampling ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/Window.h"
#include "Export/Downgrades/Downgrades.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Image.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Pools and convolutions
//===----------------------------------------------------------------------===//

/// Leaves out what the version lacks and what has no effect.
static Verdict downgradePool(Draft &node) {
  auto isLacking = [&](StringRef name) {
    const Field *field = node.signature.findStored(name);
    return field && node.version < field->since;
  };
  if (isLacking("dilations") && isAllOnes(node, "dilations"))
    node.drop("dilations");
  if (isLacking("ceil_mode") &&
      (!node.getConfig("strides") || isAllOnes(node, "strides")))
    node.drop("ceil_mode");
  // It came with the indices, which it orders.
  if (isLacking("storage_order"))
    node.drop("storage_order");
  return Verdict::fits();
}

/// Before opset 19, ONNX Runtime also counts what a window has beyond the pads.
static Verdict downgradeAveragePool(Draft &node) {
  if (!node.crosses(19) || !node.getFlag("ceil_mode") ||
      !node.getFlag("count_include_pad"))
    return downgradePool(node);
  std::optional<Window> window = Window::get(
      node.op, WindowKind::Pool, node.in.shape(node.getOperand("X")));
  auto staysInside = [&](const WindowAxis &axis) {
    return node.in.facts().isLessOrEqual(
               (axis.output - 1) * axis.stride + axis.getExtent(),
               axis.padBegin + axis.input + axis.padEnd) == true;
  };
  if (window && llvm::all_of(window->getAxes(), staysInside))
    return downgradePool(node);
  if (node.opset >= 19)
    return node.refuseFrom(
        19, "counts a window that overhangs differently in ONNX Runtime");
  if (!window ||
      !llvm::all_of(window->getPads(), [](Dim pad) { return pad == 0; }))
    return node.refuseBefore(
        19, "counts a window that overhangs differently in ONNX Runtime");
  node.drop("count_include_pad");
  return downgradePool(node);
}

/// Version 1 puts the odd one of implied pads on the other side.
static Verdict downgradeConvTranspose(Draft &node) {
  auto autoPad = node.getMode<AutoPad>("auto_pad");
  if (node.descendsBelow(11) &&
      (node.getConfig("output_shape") || autoPad == AutoPad::SameUpper ||
       autoPad == AutoPad::SameLower))
    return node.refuseBefore(11, "implies other pads");
  return Verdict::fits();
}

//===----------------------------------------------------------------------===//
// Sampling
//===----------------------------------------------------------------------===//

static Verdict downgradeGridSample(Draft &node) {
  if (node.opset >= 20)
    return Verdict::fits();
  if (node.descendsBelow(20) && node.getRank(node.getOperand("X")) != 4)
    return node.refuseBefore(20, "takes only images of rank 4");
  // "linear" was "bilinear", and is the default under both names.
  if (node.getMode<Interpolation>("mode") == Interpolation::Cubic)
    node.spell("mode", Builder(node.op).getStringAttr("bicubic"));
  return Verdict::fits();
}

static Verdict downgradeRoiAlign(Draft &node) {
  if (node.opset >= 16)
    return Verdict::fits();
  if (node.getMode<RoiCoordinateMode>("coordinate_transformation_mode") !=
      RoiCoordinateMode::OutputHalfPixel)
    return node.refuseBefore(16, "has no mode 'half_pixel'");
  node.drop("coordinate_transformation_mode");
  return Verdict::fits();
}

//===----------------------------------------------------------------------===//
// Resize
//===----------------------------------------------------------------------===//

static CoordinateMode getCoordinateMode(const Draft &node) {
  return node.getMode<CoordinateMode>("coordinate_transformation_mode");
}

/// An empty tensor also stands for an omitted input of Resize.
static Parameter getUnlessEmpty(const Draft &node, StringRef name) {
  Parameter input = node.getInput(name);
  std::optional<Elements> elements = node.in.elements(input);
  return elements && elements->empty() ? Parameter(Value()) : input;
}

/// Gives `roi`, and `scales` or `sizes`, an entry for every axis.
static Verdict resizeAllAxes(const Draft &node) {
  Value x = node.getOperand("X");
  std::optional<int64_t> rank = node.getRank(x);
  if (!rank)
    return node.refuseBefore(18, "has no 'axes', and the rank is not known");
  if (node.getMode<AspectRatioPolicy>("keep_aspect_ratio_policy") !=
      AspectRatioPolicy::Stretch)
    return node.refuseBefore(18, "cannot keep the aspect ratio");
  SmallVector<int64_t> axisList = *node.getInts("axes");
  Parameter roi = getUnlessEmpty(node, "roi");
  Parameter scales = getUnlessEmpty(node, "scales");
  Parameter sizes = getUnlessEmpty(node, "sizes");
  if (getCoordinateMode(node) != CoordinateMode::TfCropAndResize)
    roi = Value();

  return Verdict::replace([=](DowngradeBuilder &g) -> Value {
    Value axes = g.integers(axisList);
    auto fill = [&](Value like, double value) {
      Type type = getKnownElementType(like.getType());
      return g.constant(
          getFilled(*rank, type ? type : g.getBuilder().getF32Type(), value));
    };
    Value allRoi = g.operand(roi);
    Value allScales = g.operand(scales);
    Value allSizes = g.operand(sizes);
    if (roi)
      allRoi = spreadBounds(g, allRoi, axes, fill(allRoi, 0), fill(allRoi, 1));
    if (scales)
      allScales =
          g.make("ScatterElements", {fill(allScales, 1), axes, allScales});
    if (sizes)
      allSizes =
          g.make("ScatterElements", {g.make("Shape", {x}), axes, allSizes});
    return g
        .rebuild({{"roi", allRoi}, {"scales", allScales}, {"sizes", allSizes}},
                 {{"axes", Attribute()}})
        ->getResult(0);
  });
}

/// Whether all scales pass `test`. A model from before `version` has been
/// through that test, so only there may they be unknown.
static bool areAllScales(const Draft &node, int version,
                         function_ref<bool(double)> test) {
  std::optional<SmallVector<double>> scales =
      node.in.floats(node.getInput("scales"));
  return scales ? llvm::all_of(*scales, test) : !node.descendsBelow(version);
}

/// Whether the op samples at `position / scale`, rounding the way that version
/// 10 does: down where it enlarges, and up where it shrinks.
static bool samplesLikeVersion10(const Draft &node) {
  auto mode = node.getMode<Interpolation>("mode");
  auto rounding = node.getMode<NearestMode>("nearest_mode");
  CoordinateMode coordinates = getCoordinateMode(node);
  if (mode != Interpolation::Nearest)
    return mode == Interpolation::Linear &&
           coordinates == CoordinateMode::Asymmetric;
  if (coordinates == CoordinateMode::HalfPixel)
    return rounding != NearestMode::Floor && rounding != NearestMode::Ceil &&
           areAllScales(node, 11, [](double s) { return s == std::trunc(s); });
  if (coordinates != CoordinateMode::Asymmetric)
    return false;
  if (rounding == NearestMode::Ceil)
    return areAllScales(node, 11, [](double s) { return s <= 1; });
  return rounding == NearestMode::Floor &&
         areAllScales(node, 11, [](double s) { return s >= 1; });
}

/// Import makes three of a nearest Resize-10 whose scales are not constant. For
/// the last of them, this gives the input and the scales of the model's node.
static std::optional<std::pair<Value, Value>> findSplitResize(Operation *op) {
  auto last = cast<ResizeOp>(op);
  auto middle = last.getX().getDefiningOp<ResizeOp>();
  auto first = middle ? middle.getX().getDefiningOp<ResizeOp>() : ResizeOp();
  if (!first || !first.getDynamicScales() || !getValueName(first).empty() ||
      !getValueName(middle).empty())
    return std::nullopt;
  auto shrinking = first.getDynamicScales().getDefiningOp<MinOp>();
  if (!shrinking || !getValueName(shrinking).empty())
    return std::nullopt;
  return std::pair(first.getX(), shrinking->getOperand(0));
}

static Verdict resizeByScalesAlone(Draft &node) {
  if (node.opset == 10 && node.isAtOwnOpset())
    if (auto whole = findSplitResize(node.op))
      return Verdict::replace([whole](DowngradeBuilder &g) -> Value {
        return g.rebuild({{"X", whole->first}, {"scales", whole->second}})
            ->getResult(0);
      });
  if (getUnlessEmpty(node, "sizes"))
    return node.refuseBefore(11, "has no input 'sizes'");
  if (!samplesLikeVersion10(node))
    return node.refuseBefore(11, "samples at other positions");
  for (StringRef name :
       {"roi", "sizes", "coordinate_transformation_mode", "cubic_coeff_a",
        "exclude_outside", "extrapolation_value", "nearest_mode"})
    node.drop(name);
  if (node.opset == 10)
    return Verdict::fits();

  if (!areAllScales(node, 10, [](double scale) { return scale >= 1; }))
    return node.refuseBefore(10, "is Upsample, which cannot shrink");
  node.writeAs("Upsample");
  if (node.opset == 9)
    return Verdict::fits();
  std::optional<SmallVector<double>> scales =
      node.in.floats(node.getInput("scales"));
  if (!scales)
    return node.refuseBefore(9, "needs a constant for 'scales'");
  node.spell("scales", Builder(node.op).getDenseF32ArrayAttr(
                           llvm::to_vector_of<float>(*scales)));
  return Verdict::fits();
}

/// Opset 13 dropped this mode, whose positions are half a pixel further on.
/// A model that has it all the same keeps it, since ONNX Runtime still runs it.
static Verdict replaceHalfPixelForNearest(Draft &node) {
  if (node.getMode<Interpolation>("mode") != Interpolation::Nearest ||
      node.getMode<NearestMode>("nearest_mode") != NearestMode::Floor)
    return node.refuseFrom(13, "has no mode 'tf_half_pixel_for_nn'");
  node.set({"coordinate_transformation_mode", CoordinateMode::HalfPixel});
  node.set({"nearest_mode", NearestMode::RoundPreferCeil});
  return Verdict::fits();
}

static Verdict downgradeResize(Draft &node) {
  CoordinateMode coordinates = getCoordinateMode(node);
  if (node.opset < 19 && coordinates == CoordinateMode::HalfPixelSymmetric)
    return node.refuseBefore(19, "has no mode 'half_pixel_symmetric'");
  if (node.opset < 18) {
    if (node.getMode<Interpolation>("mode") == Interpolation::Nearest)
      node.drop("antialias");
    if (!getUnlessEmpty(node, "sizes"))
      node.drop("keep_aspect_ratio_policy");
    if (!listsAllAxes(node, "axes", node.getOperand("X")))
      return resizeAllAxes(node);
    node.drop("axes");
  }
  if (node.opset >= 13)
    return coordinates == CoordinateMode::TfHalfPixelForNn && node.crosses(13)
               ? replaceHalfPixelForNearest(node)
               : Verdict::fits();
  if (node.opset < 11)
    return resizeByScalesAlone(node);
  for (StringRef name : {"roi", "scales"})
    if (!node.getInput(name))
      node.setInput(name, getFilled({0}, Builder(node.op).getF32Type(), 0));
  return Verdict::fits();
}

void onnx_ir::addWindowDowngrades(DowngradeTable &table) {
  table["AveragePool"] = downgradeAveragePool;
  table["LpPool"] = table["MaxPool"] = downgradePool;
  table["ConvTranspose"] = downgradeConvTranspose;
  table["GridSample"] = downgradeGridSample;
  table["Resize"] = downgradeResize;
  table["RoiAlign"] = downgradeRoiAlign;
}
