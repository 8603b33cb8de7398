//===- Image.cpp - Rules of grids, regions and boxes ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Image.h"

#include "Dialect/Ops/ExpectedShape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Grids
//===----------------------------------------------------------------------===//

LogicalResult GridSampleOp::infer(Inference &in) {
  if (failed(in.requireRankAtLeast(getX(), 3)) ||
      failed(in.requireRankAtLeast(getGrid(), 3)))
    return failure();
  std::optional<Shape> image = in.shape(getX());
  if (std::optional<Shape> points = in.shape(getGrid()); points && !image)
    image = Shape(points->size());
  if (!image)
    return success();

  int64_t rank = image->size();
  Shape grid(rank);
  grid.front() = image->front();
  grid.back() = rank - 2;
  if (failed(unifyShape(in, getGrid(), "grid", grid)))
    return failure();
  Shape shape = {grid.front(), (*image)[1]};
  shape.append(grid.begin() + 1, grid.end() - 1);
  return in.setShape(getY(), shape);
}

LogicalResult AffineGridOp::infer(Inference &in) {
  Dim batch, rows, columns;
  if (failed(matchShape(in, getTheta(), "theta", {&batch, &rows, &columns})))
    return failure();
  std::optional<SmallVector<Dim>> size = in.dims(getSize());
  if (!size && (rows == 2 || rows == 3))
    size.emplace(*rows.getConstant() + 2);
  if (!size)
    return success();
  if (size->size() != 4 && size->size() != 5)
    return in.error() << "size must have 4 or 5 entries, but has "
                      << size->size();

  int64_t spatialRank = size->size() - 2;
  Shape theta = {size->front(), spatialRank, spatialRank + 1};
  if (failed(unifyShape(in, getTheta(), "theta", theta)))
    return failure();
  Shape shape = {theta.front()};
  shape.append(size->begin() + 2, size->end());
  shape.push_back(spatialRank);
  return in.setShape(getGrid(), shape);
}

//===----------------------------------------------------------------------===//
// Regions
//===----------------------------------------------------------------------===//

LogicalResult RoiAlignOp::verify() {
  if (getOutputHeight() < 1 || getOutputWidth() < 1)
    return emitNodeError(*this)
           << "output_height and output_width must be at least 1, but are "
           << getOutputHeight() << " and " << getOutputWidth();
  if (getSamplingRatio() < 0)
    return emitNodeError(*this) << "sampling_ratio must be at least 0, but is "
                                << getSamplingRatio();
  return success();
}

LogicalResult RoiAlignOp::infer(Inference &in) {
  FailureOr<Shape> image = in.shapeOfRank(getX(), 4);
  Dim regions, coordinates = 4;
  if (failed(image) ||
      failed(matchShape(in, getRois(), "rois", {&regions, &coordinates})) ||
      failed(matchShape(in, getBatchIndices(), "batch_indices", {&regions})))
    return failure();
  return in.setShape(
      getY(), {regions, (*image)[1], getOutputHeight(), getOutputWidth()});
}

LogicalResult MaxRoiPoolOp::verify() {
  ArrayRef<int64_t> cells = getPooledShape();
  if (cells.size() != 2 || cells[0] < 1 || cells[1] < 1)
    return emitNodeError(*this)
           << "pooled_shape must be two positive sizes, but is [" << cells
           << "]";
  return success();
}

LogicalResult MaxRoiPoolOp::infer(Inference &in) {
  FailureOr<Shape> image = in.shapeOfRank(getX(), 4);
  Dim regions, indexAndCoordinates = 5;
  if (failed(image) || failed(matchShape(in, getRois(), "rois",
                                         {&regions, &indexAndCoordinates})))
    return failure();
  ArrayRef<int64_t> cells = getPooledShape();
  return in.setShape(getY(), {regions, (*image)[1], cells[0], cells[1]});
}

//===----------------------------------------------------------------------===//
// NonMaxSuppression and ImageDecoder
//===----------------------------------------------------------------------===//

LogicalResult NonMaxSuppressionOp::infer(Inference &in) {
  Dim batch, classes, boxes, coordinates = 4;
  if (failed(matchShape(in, getBoxes(), "boxes",
                        {&batch, &boxes, &coordinates})) ||
      failed(matchShape(in, getScores(), "scores", {&batch, &classes, &boxes})))
    return failure();
  Parameter limit = getMaxOutputBoxesPerClass();
  bool selectsNone = !limit || in.dim(limit) == 0;
  Value result = getSelectedIndices();
  return in.setShape(result,
                     {selectsNone ? 0 : in.dataDependentSize(result, 0), 3});
}

/// Without `score_threshold`, no score is too low, so it has no default.
void NonMaxSuppressionOp::complete(Inference &) {
  if (!getMaxOutputBoxesPerClass())
    setStaticMaxOutputBoxesPerClass(0);
  if (!getIouThreshold())
    setStaticIouThresholdAttr(Builder(getContext()).getF32FloatAttr(0));
}

LogicalResult ImageDecoderOp::infer(Inference &in) {
  if (failed(in.shapeOfRank(getEncodedStream(), 1)))
    return failure();
  return in.setShape(getImage(),
                     {in.dataDependentSize(getImage(), 0),
                      in.dataDependentSize(getImage(), 1),
                      getPixelFormat() == PixelFormat::Grayscale ? 1 : 3});
}
