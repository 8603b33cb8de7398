//===- Interpolation.cpp - Values between samples -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Interpolation.h"

#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Math.h"

#include <numeric>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::sampling;

//===----------------------------------------------------------------------===//
// Coordinates and indices
//===----------------------------------------------------------------------===//

Expr sampling::operator&(Expr lhs, Expr rhs) { return lhs.apply<AndOp>(rhs); }
Expr sampling::operator|(Expr lhs, Expr rhs) { return lhs.apply<OrOp>(rhs); }

Expr sampling::operator<=(Expr lhs, ExprOrNumber rhs) {
  return lhs.apply<LessOrEqualOp>(rhs.like(lhs));
}

Expr sampling::operator>=(Expr lhs, ExprOrNumber rhs) {
  return rhs.like(lhs) <= lhs;
}

Expr sampling::floor(Expr x) { return x.apply<FloorOp>(); }
Expr sampling::ceil(Expr x) { return x.apply<CeilOp>(); }

Expr sampling::roundHalfAway(Expr x) {
  Expr magnitude = abs(x), below = floor(magnitude);
  Expr rounded = below + (magnitude - below >= 0.5);
  return where(x < 0, -rounded, rounded);
}

Expr sampling::clamp(Expr x, ExprOrNumber lowest, ExprOrNumber highest) {
  return minimum(maximum(x, lowest), highest);
}

Expr sampling::countElements(Expr x, int64_t first) {
  Expr count = x.wrap(x.getReplacement().integers(1));
  for (int64_t axis : x.axesFrom(first))
    count = count * x.size(axis);
  return count;
}

Expr sampling::toColumn(Expr vector, int64_t count) {
  return vector.unsqueeze(llvm::to_vector(llvm::seq<int64_t>(1, count + 1)));
}

/// No index is farther from 0, so that a few can be added up.
static double getFarthestIndex(Type indexType) {
  return indexType.isInteger(32) ? 0x1p29 : 0x1p40;
}

Type sampling::getIndexType(Expr count) {
  Type narrow = IntegerType::get(count.getContext(), 32);
  std::optional<int64_t> known =
      count.getReplacement().in.dim(count).getConstant();
  return known && static_cast<double>(*known) < getFarthestIndex(narrow)
             ? narrow
             : IntegerType::get(count.getContext(), 64);
}

//===----------------------------------------------------------------------===//
// Kernels
//===----------------------------------------------------------------------===//

Type sampling::getBlendType(Type type) {
  Builder builder(type.getContext());
  unsigned widest = type.isInteger() ? 16 : 32;
  return type.getIntOrFloatBitWidth() <= widest ? builder.getF32Type()
                                                : builder.getF64Type();
}

Expr Kernel::weigh(Expr offset) const {
  Expr x = abs(offset);
  if (!slope)
    return maximum(x.scalar(1) - x, 0);
  Expr inner = (x - 1) * ((x * (*slope + 2) - 1) * x - 1);
  Expr outer = (x - 1) * *slope * square(minimum(x, 2) - 2);
  return where(x <= 1, inner, outer);
}

//===----------------------------------------------------------------------===//
// Pixels
//===----------------------------------------------------------------------===//

Pixels::Pixels(Expr image, Outside outside)
    : image(image), border(outside == Outside::Zeros) {
  SmallVector<int64_t> order = image.axesFrom(0);
  std::rotate(order.begin() + 1, order.begin() + 2, order.end());
  table = image.transpose(order);
  if (border) {
    SmallVector<int64_t> pads(order.size(), border);
    pads.front() = pads.back() = 0;
    pads.append(SmallVector<int64_t>(pads));
    table = table.apply<PadOp>({}, {{"pads", pads}});
  }
  Expr numPixels = table.size(0);
  for (int64_t axis : image.axesFrom(2))
    numPixels = numPixels * table.size(axis - 1);
  table = table.reshape({numPixels, image.size(1)});
  indexType = getIndexType(numPixels);
}

Expr Pixels::toIndex(Expr whole) const {
  double far = getFarthestIndex(indexType);
  return where(whole > -far, minimum(whole, far), whole.scalar(-far))
      .to(indexType);
}

Taps Pixels::surround(Expr coordinates, const Kernel &kernel) const {
  Expr below = floor(coordinates), origin = toIndex(below);
  Expr fraction =
      (coordinates - below).to(getBlendType(image.elementType())).unsqueeze(-1);
  Taps taps;
  for (int step = 1 - kernel.getRadius(); step <= kernel.getRadius(); ++step)
    taps.push_back({origin + step, kernel.weigh(fraction - step)});
  return taps;
}

SmallVector<Expr> Pixels::read(Expr batch, ArrayRef<Taps> taps) const {
  Taps corners = {{batch.to(indexType)}};
  for (auto [axis, along] : llvm::zip(image.axesFrom(2), taps)) {
    Expr size = (image.size(axis) + 2 * border).to(indexType);
    Taps before = std::exchange(corners, {});
    for (auto [index, weight] : along) {
      Expr inside = clamp(border ? index + 1 : index, 0, size - 1);
      for (const Tap &corner : before)
        corners.push_back({corner.index * size + inside,
                           corner.weight ? corner.weight * weight : weight});
    }
  }
  return llvm::map_to_vector(corners, [&](const Tap &corner) {
    Expr pixels = table.gather(corner.index);
    return corner.weight ? corner.weight * pixels : pixels;
  });
}

Expr sampling::addUp(ArrayRef<Expr> terms) {
  return std::accumulate(terms.begin() + 1, terms.end(), terms.front());
}

Expr sampling::requirePixels(Expr image, Expr numPoints) {
  return image.requiring((countElements(image) > 0) |
                             equal(numPoints * image.size(1), 0),
                         "the image is empty");
}
