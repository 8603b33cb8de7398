//===- Images.cpp - Old operators on images -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Upgrades/Upgrade.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Image.h"
#include "onnx-ir/Dialect/Ops/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;
using llvm::Expected;

/// "bilinear" and "bicubic" lost their prefix when other ranks were allowed.
static Error renameInterpolation(Node &node, GraphBuilder &g) {
  auto mode = dyn_cast_if_present<StringAttr>(node.attributes.get("mode"));
  if (mode && mode.getValue().starts_with("bi"))
    node.attributes.set(
        "mode", node.builder.getStringAttr(mode.getValue().drop_front(2)));
  return Error::success();
}

static Error makeExponentInteger(Node &node, GraphBuilder &g) {
  Expected<Attribute> p = node.take("p", AttrKind::Float);
  if (!p || !*p)
    return p.takeError();
  llvm::APSInt integer(64, /*isUnsigned=*/false);
  bool isExact = false;
  cast<FloatAttr>(*p).getValue().convertToInteger(
      integer, APFloat::rmTowardZero, &isExact);
  if (!isExact)
    return makeError("attribute 'p' must be a whole number, but is {0}",
                     cast<FloatAttr>(*p).getValueAsDouble());
  node.set({"p", integer.getExtValue()});
  return Error::success();
}

static Error keepRoisUnshifted(Node &node, GraphBuilder &g) {
  node.set(
      {"coordinate_transformation_mode", RoiCoordinateMode::OutputHalfPixel});
  return Error::success();
}

/// Makes the node a Resize that samples at `index / scale`.
static void resizeBy(Node &node, Value input, Value scales,
                     NearestMode rounding) {
  node.become<ResizeOp>();
  node.inputs = {input, /*roi=*/Value(), scales};
  node.set({"coordinate_transformation_mode", CoordinateMode::Asymmetric});
  node.set({"nearest_mode", rounding});
}

/// Whether some scale may lie strictly between `low` and `high`.
static bool mayHaveScale(Value scales, double low, double high) {
  std::optional<TensorData> data = expectedToOptional(TensorData::get(scales));
  if (!data || !data->getElementType().isF32() || data->size() > kMaxRank)
    return true;
  return llvm::any_of(data->getFloats(), [&](double scale) {
    return low < scale && scale < high;
  });
}

/// The nearest element was the one below on an axis that grows, and the one
/// above on an axis that shrinks.
static Error upgradeResize(Node &node, GraphBuilder &g) {
  if (Error error = node.requireInputs(2))
    return error;
  Value input = node.inputs[0];
  Value scales = node.inputs[1];
  auto mode = dyn_cast_if_present<StringAttr>(node.attributes.get("mode"));
  if (!mayHaveScale(scales, 0, 1) ||
      (mode && !mode.getValue().equals_insensitive("nearest"))) {
    resizeBy(node, input, scales, NearestMode::Floor);
    return Error::success();
  }
  if (!mayHaveScale(scales, 1, HUGE_VAL)) {
    resizeBy(node, input, scales, NearestMode::Ceil);
    return Error::success();
  }

  auto resize = [&](Value x, Value factors, NearestMode rounding) {
    return g.op<ResizeOp>(
        {x, /*roi=*/Value(), factors},
        {{"coordinate_transformation_mode", CoordinateMode::Asymmetric},
         {"nearest_mode", rounding}});
  };
  Value one = g.scalar(1, node.builder.getF32Type());
  Value shrinking = g.op<MinOp>({scales, one});
  Value growing = g.op<MaxOp>({scales, one});
  Value shrunk = resize(input, shrinking, NearestMode::Ceil);
  if (!mayHaveScale(scales, 1, 2)) {
    resizeBy(node, shrunk, growing, NearestMode::Floor);
    return Error::success();
  }
  // ONNX Runtime skips a Resize that keeps all sizes, as slight growth may. So
  // the axes that shrank are doubled with it, and then halved.
  Value doubling =
      g.op<AddOp>({g.op<CeilOp>({g.op<SubOp>({one, shrinking})}), one});
  Value grown =
      resize(shrunk, g.op<MulOp>({growing, doubling}), NearestMode::Floor);
  resizeBy(node, grown, g.op<DivOp>({one, doubling}), NearestMode::Ceil);
  return Error::success();
}

static Error upsampleByInput(Node &node, GraphBuilder &g) {
  if (Error error = node.requireInputs(2))
    return error;
  resizeBy(node, node.inputs[0], node.inputs[1], NearestMode::Floor);
  return renameInterpolation(node, g);
}

static Error upsampleByAttribute(Node &node, GraphBuilder &g) {
  if (Error error = node.requireInputs(1))
    return error;
  Expected<Attribute> scales = node.takeRequired("scales", AttrKind::Floats);
  if (!scales)
    return scales.takeError();
  node.inputs.push_back(g.constant(llvm::cantFail(TensorData::get(*scales))));
  return upsampleByInput(node, g);
}

static Error upsampleHeightAndWidth(Node &node, GraphBuilder &g) {
  SmallVector<float> scales = {1, 1};
  for (StringRef name : {"height_scale", "width_scale"}) {
    Expected<Attribute> scale = node.takeRequired(name, AttrKind::Float);
    if (!scale)
      return scale.takeError();
    scales.push_back(cast<FloatAttr>(*scale).getValue().convertToFloat());
  }
  node.attributes.set("scales", node.builder.getDenseF32ArrayAttr(scales));
  return upsampleByAttribute(node, g);
}

ArrayRef<Upgrade> onnx_ir::getImageUpgrades() {
  static constexpr Upgrade upgrades[] = {
      {"GlobalLpPool", 2, makeExponentInteger},
      {"GridSample", 20, renameInterpolation},
      {"LpPool", 2, makeExponentInteger},
      {"Resize", 11, upgradeResize},
      {"RoiAlign", 16, keepRoisUnshifted},
      {"Upsample", 7, upsampleHeightAndWidth},
      {"Upsample", 9, upsampleByAttribute},
      {"Upsample", kEveryOpset, upsampleByInput},
  };
  return upgrades;
}
