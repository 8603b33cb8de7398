//===- GridSample.cpp - Sampling at the points of a grid ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Decompose/Interpolation.h"
#include "onnx-ir/Dialect/Ops/Image.h"
#include "onnx-ir/Dialect/Ops/Math.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::sampling;

/// The most samples for one point, each of which is written out.
static constexpr double kMaxSamples = 1024;
static constexpr double kCubicSlope = -0.75;

/// The mirrors lie on the outermost samples, or half a step beyond them.
static Expr reflect(Expr index, Expr size, bool alignCorners) {
  Expr period = maximum(alignCorners ? size * 2 - 2 : size * 2, 1);
  Expr phase = index % period;
  return minimum(phase, -phase + (alignCorners ? period : period - 1));
}

static Expr gridSample(GridSampleOp op, Expr image) {
  Replacement &r = image.getReplacement();
  Expr grid = image.wrap(op.getGrid());
  if (!image.elementType() || !grid.elementType())
    return r.refuse("the element type of an input is not known");
  int64_t numAxes = *image.rank() - 2;
  bool isNearest = op.getMode() == Interpolation::Nearest;
  Kernel kernel = op.getMode() == Interpolation::Cubic
                      ? Kernel::getCubic(kCubicSlope)
                      : Kernel::getTriangle();
  if (!isNearest && !image.elementType().isIntOrFloat())
    return r.refuse("only real numbers are blended");
  if (!isNearest && std::pow(2 * kernel.getRadius(), numAxes) > kMaxSamples)
    return r.refuse("it interpolates along too many axes");

  Expr batch = grid.size(0);
  Outputs sizes = {batch, image.size(1)};
  Expr numPoints = image.wrap(r.integers(1));
  for (int64_t axis : llvm::seq_inclusive<int64_t>(1, numAxes)) {
    sizes.push_back(grid.size(axis));
    numPoints = numPoints * sizes.back();
  }
  grid = grid.widened().reshape({batch, numPoints, r.integers(numAxes)});
  Pixels pixels(requirePixels(image, batch * numPoints),
                op.getPaddingMode() == GridPadding::Zeros
                    ? Pixels::Outside::Zeros
                    : Pixels::Outside::NearestPixel);

  SmallVector<Taps, 3> taps;
  for (int64_t axis : llvm::seq(numAxes)) {
    // A point lists its coordinates from the last axis to the first. Each is -1
    // at one edge, and 1 at the other.
    Expr point = grid.gather(r.integer(numAxes - 1 - axis), 2);
    Expr size = image.size(axis + 2);
    Expr x = op.getAlignCorners() ? (point + 1) * 0.5 * (size - 1)
                                  : ((point + 1) * size - 1) * 0.5;
    taps.push_back(isNearest ? Taps{{pixels.toIndex(x.apply<RoundOp>())}}
                             : pixels.surround(x, kernel));
    if (op.getPaddingMode() == GridPadding::Reflection)
      for (Tap &tap : taps.back())
        tap.index = reflect(tap.index, size, op.getAlignCorners());
  }
  Expr samples = addUp(pixels.read(toColumn(batch.iota(), 1), taps));
  return samples.swapAxes(1, 2).reshape(sizes);
}

void to_core::populateGridSamplePatterns(RewritePatternSet &patterns) {
  addDecomposition<gridSample, Needs::Ranks>(patterns);
}
