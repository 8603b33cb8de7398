//===- Signal.cpp - Fourier transforms and windows ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Signal.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

/// Objects to a parameter that is known to be below `least`.
static LogicalResult requireAtLeast(Inference &in, Parameter parameter,
                                    int64_t least) {
  Dim value = in.dim(parameter);
  if (in.facts().isLess(value, least) == true)
    return in.error() << "'" << parameter.getName() << "' must be at least "
                      << least << ", but is " << value;
  return success();
}

/// Objects to a last axis that holds neither real nor complex numbers.
static LogicalResult requireRealOrComplex(Inference &in, Value signal,
                                          Dim numParts) {
  if (in.facts().isEqual(numParts, 1) == false &&
      in.facts().isEqual(numParts, 2) == false)
    return in.error() << "the last size of " << signal << " must be 1 or 2";
  return success();
}

/// The frequencies of a real signal that do not mirror others.
static Dim getNumUniqueBins(Dim length) { return floorDiv(length, 2) + 1; }

//===----------------------------------------------------------------------===//
// DFT
//===----------------------------------------------------------------------===//

static constexpr int64_t kLastSignalAxis = -2;

static std::optional<int64_t> getSignalAxis(Inference &in, DFTOp op) {
  return op.getAxis() ? in.dim(op.getAxis()).getConstant() : kLastSignalAxis;
}

/// The number of samples, where the input has `size` entries along the axis.
static Dim getSignalLength(Inference &in, DFTOp op, Dim size) {
  if (op.getDftLength())
    return in.dim(op.getDftLength());
  return op.getInverse() && op.getOnesided() ? 2 * (size - 1) : size;
}

LogicalResult DFTOp::infer(Inference &in) {
  if (failed(in.requireRankAtLeast(getInput(), 2)) ||
      failed(requireAtLeast(in, getDftLength(), 1)))
    return failure();
  std::optional<Shape> shape = in.shape(getInput());
  if (!shape)
    return success();
  if (failed(requireRealOrComplex(in, getInput(), shape->back())))
    return failure();
  shape->back() = getInverse() && getOnesided() ? 1 : 2;

  auto transform = [&](Dim size) {
    Dim length = getSignalLength(in, *this, size);
    return getOnesided() && !getInverse() ? getNumUniqueBins(length) : length;
  };
  std::optional<int64_t> given = getSignalAxis(in, *this);
  if (!given) {
    // Any axis may be the one, so only a size that would stay is known.
    for (Dim &size : MutableArrayRef<Dim>(*shape).drop_back())
      if (!(transform(size) == size))
        size = Dim();
    return in.setShape(getOutput(), *shape);
  }
  int64_t rank = shape->size();
  FailureOr<int64_t> axis = in.axis(*given, rank);
  if (failed(axis))
    return failure();
  if (*axis == rank - 1)
    return in.error() << "axis " << *given << " of " << getInput()
                      << " holds the real and imaginary parts";
  (*shape)[*axis] = transform((*shape)[*axis]);
  return in.setShape(getOutput(), *shape);
}

void DFTOp::complete(Inference &in) {
  if (!getAxis())
    setStaticAxis(kLastSignalAxis);
  std::optional<Shape> shape = in.shape(getInput());
  if (!shape || !getStaticAxis())
    return;
  int64_t axis = *in.axis(*getStaticAxis(), shape->size());
  setStaticAxis(axis);
  Dim length = getSignalLength(in, *this, (*shape)[axis]);
  // ONNX Runtime implies another length than the spec for this transform.
  bool isDisputed = getInverse() && getOnesided();
  if (!getDftLength() && !isDisputed && length.getConstant() > 0)
    setStaticDftLength(length.getConstant());
}

//===----------------------------------------------------------------------===//
// STFT
//===----------------------------------------------------------------------===//

static FailureOr<Dim> getSamplesPerFrame(Inference &in, STFTOp op,
                                         Dim signalLength) {
  Dim length = in.dim(op.getFrameLength());
  if (!op.getWindow())
    return op.getFrameLength() ? length : signalLength;
  FailureOr<Shape> window = in.shapeOfRank(op.getWindow(), 1);
  if (failed(window))
    return failure();
  if (!in.unify(length, window->front()))
    return in.error() << "a frame has " << length << " samples, but "
                      << op.getWindow() << " has " << window->front();
  return length;
}

LogicalResult STFTOp::infer(Inference &in) {
  // PyTorch exports a real signal without the axis of its parts.
  Shape signal = in.shape(getSignal()).value_or(Shape(3));
  if (signal.size() == 2)
    signal.push_back(1);
  if (signal.size() != 3)
    return in.error() << getSignal() << " must have rank 2 or 3";
  if (failed(requireRealOrComplex(in, getSignal(), signal[2])) ||
      failed(requireAtLeast(in, getFrameStep(), 1)) ||
      failed(requireAtLeast(in, getFrameLength(), 1)))
    return failure();

  FailureOr<Dim> length = getSamplesPerFrame(in, *this, signal[1]);
  if (failed(length))
    return failure();
  if (in.facts().isLess(signal[1], *length) == true)
    return in.error() << "a frame has " << *length << " samples, but "
                      << getSignal() << " has only " << signal[1];
  Dim numFrames = floorDiv(signal[1] - *length, in.dim(getFrameStep())) + 1;
  Dim numBins = getOnesided() ? getNumUniqueBins(*length) : *length;
  return in.setShape(getOutput(), {signal[0], numFrames, numBins, 2});
}

void STFTOp::complete(Inference &in) {
  Shape signal = in.shape(getSignal()).value_or(Shape(3));
  Dim length = getSamplesPerFrame(in, *this, signal[1]).value_or(Dim());
  if (!getFrameLength() && length.getConstant() > 0)
    setStaticFrameLength(length.getConstant());
}

//===----------------------------------------------------------------------===//
// Windows
//===----------------------------------------------------------------------===//

template <typename Op>
static LogicalResult inferWindow(Inference &in, Op op) {
  if (failed(requireAtLeast(in, op.getSize(), 0)))
    return failure();
  in.setElementType(op.getOutput(), op.getOutputDatatype());
  return in.setShape(op.getOutput(), in.dim(op.getSize()));
}

/// Computes `a0 - a1 cos(t) + a2 cos(2t)`.
static LogicalResult evaluateWindow(Inference &in, Value result,
                                    bool isPeriodic, double a0, double a1,
                                    double a2 = 0) {
  RankedTensorType type = in.staticType(result);
  int64_t period = type.getNumElements() - (isPeriodic ? 0 : 1);
  // As integers, the peak would be 0 or 1 by how a runtime rounds.
  if (period < 1 || !isa<FloatType>(type.getElementType()))
    return failure();
  SmallVector<double> values;
  for (int64_t i : llvm::seq(type.getNumElements())) {
    double t = 2 * llvm::numbers::pi * static_cast<double>(i) /
               static_cast<double>(period);
    values.push_back(a0 - a1 * std::cos(t) + a2 * std::cos(2 * t));
  }
  return in.setConstant(result, TensorData::fromFloats(type, values));
}

LogicalResult BlackmanWindowOp::infer(Inference &in) {
  return inferWindow(in, *this);
}

LogicalResult BlackmanWindowOp::evaluate(Inference &in) {
  return evaluateWindow(in, getOutput(), getPeriodic(), 0.42, 0.5, 0.08);
}

LogicalResult HammingWindowOp::infer(Inference &in) {
  return inferWindow(in, *this);
}

LogicalResult HammingWindowOp::evaluate(Inference &in) {
  return evaluateWindow(in, getOutput(), getPeriodic(), getAlpha(), getBeta());
}

LogicalResult HannWindowOp::infer(Inference &in) {
  return inferWindow(in, *this);
}

LogicalResult HannWindowOp::evaluate(Inference &in) {
  return evaluateWindow(in, getOutput(), getPeriodic(), 0.5, 0.5);
}

//===----------------------------------------------------------------------===//
// MelWeightMatrix
//===----------------------------------------------------------------------===//

LogicalResult MelWeightMatrixOp::infer(Inference &in) {
  if (failed(requireAtLeast(in, getNumMelBins(), 0)) ||
      failed(requireAtLeast(in, getDftLength(), 0)) ||
      failed(requireAtLeast(in, getSampleRate(), 1)))
    return failure();
  in.setElementType(getOutput(), getOutputDatatype());
  return in.setShape(getOutput(), {getNumUniqueBins(in.dim(getDftLength())),
                                   in.dim(getNumMelBins())});
}

/// The rows at which the filters start, peak and end. Each filter shares two of
/// its three with the next.
static FailureOr<SmallVector<int64_t>> getFilterCorners(Inference &in,
                                                        MelWeightMatrixOp op,
                                                        int64_t numRows,
                                                        int64_t numFilters) {
  auto read = [&](Parameter parameter) {
    std::optional<SmallVector<double>> values = in.floats(parameter);
    return values && values->size() == 1 ? values->front() : std::nan("");
  };
  auto toMel = [](double hertz) { return 2595 * std::log10(1 + hertz / 700); };
  auto toHertz = [](double mel) {
    return 700 * (std::pow(10, mel / 2595) - 1);
  };

  double first = toMel(read(op.getLowerEdgeHertz()));
  double step = (toMel(read(op.getUpperEdgeHertz())) - first) /
                static_cast<double>(numFilters + 2);
  double length = read(op.getDftLength()), rate = read(op.getSampleRate());
  SmallVector<int64_t> corners;
  for (int64_t i : llvm::seq(numFilters + 2)) {
    double hertz = toHertz(first + step * static_cast<double>(i));
    double row = std::floor((length + 1) * hertz / rate);
    bool isInside = step >= 0 && row >= 0 && row < static_cast<double>(numRows);
    if (!isInside)
      return failure();
    corners.push_back(static_cast<int64_t>(row));
  }
  return corners;
}

LogicalResult MelWeightMatrixOp::evaluate(Inference &in) {
  RankedTensorType type = in.staticType(getOutput());
  int64_t numFilters = type.getDimSize(1);
  FailureOr<SmallVector<int64_t>> corners =
      getFilterCorners(in, *this, type.getDimSize(0), numFilters);
  if (failed(corners) || !isa<FloatType>(type.getElementType()))
    return failure();

  SmallVector<double> weights(type.getNumElements());
  for (int64_t filter : llvm::seq(numFilters)) {
    int64_t start = (*corners)[filter], peak = (*corners)[filter + 1],
            end = (*corners)[filter + 2];
    weights[peak * numFilters + filter] = 1;
    for (int64_t row = start; row < end; ++row) {
      int64_t foot = row < peak ? start : end;
      weights[row * numFilters + filter] =
          static_cast<double>(row - foot) / static_cast<double>(peak - foot);
    }
  }
  return in.setConstant(getOutput(), TensorData::fromFloats(type, weights));
}
