//===- Signal.cpp - Fourier transforms and mel filters --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Signal.h"

#include "Transforms/Decompose/Decompose.h"
#include "Transforms/Decompose/Interpolation.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::sampling;

/// An integer parameter in the form of a size, or null for none.
static Expr readSize(Replacement &r, Parameter parameter) {
  if (!parameter)
    return {};
  return Expr(r, r.operand(parameter))
      .to(r.rewriter.getI64Type())
      .reshape(r.integers(1));
}

//===----------------------------------------------------------------------===//
// DFT
//===----------------------------------------------------------------------===//

/// The cosine of `steps` turns divided by `4 * quarter`. The angle is reduced
/// in integers, so that it stays small, and right angles are exact.
static Expr cosine(Expr steps, Expr quarter, Type type) {
  Expr fromZero = abs(steps % (quarter * 4) - quarter * 2) - quarter;
  return (fromZero.to(type) / quarter * (llvm::numbers::pi / 2)).apply<SinOp>();
}

/// The product of the samples, with their parts, and the transform's matrix.
static Expr transformAlong(DFTOp op, Expr x, int64_t axis) {
  Replacement &r = x.getReplacement();
  int64_t last = *x.rank() - 2;
  bool isToReal = op.getInverse() && op.getOnesided();
  Expr parts = x.size(-1), length = readSize(r, op.getDftLength());
  if (!length)
    length = isToReal ? (x.size(axis) - 1) * 2 : x.size(axis);
  x = x.requiring((parts > 0) & (parts < 3), "the last size must be 1 or 2")
          .requiring(length > 0, "the length must be positive")
          .widened();

  // Samples beyond the length are dropped, and missing ones add nothing.
  Expr uniqueBins = length / 2 + 1, used = isToReal ? uniqueBins : length;
  if (!isFilledWith(r.in, x.size(axis) <= used, true))
    x = x.slice(axis, {}, used);
  Expr samples = x.size(axis);
  Expr bins = op.getOnesided() && !op.getInverse() ? uniqueBins : length;
  Expr resultParts = x.wrap(r.integers(isToReal ? 1 : 2));

  // The matrix has the sizes samples x parts x bins x parts. An imaginary part
  // is a quarter of a turn ahead.
  Type indexType = getIndexType((samples + 1) * length * 4);
  auto count = [&](Expr size, int64_t numAfter) {
    return toColumn(size.iota().to(indexType), numAfter);
  };
  Expr sample = count(samples, 3);
  Expr steps = sample * count(bins, 1) * (op.getInverse() ? 4 : -4) +
               (count(parts, 2) - count(resultParts, 0)) * length;
  Expr matrix = cosine(steps, length, x.elementType());
  // The upper half of a real signal's spectrum mirrors the lower one.
  if (isToReal)
    matrix = where((sample > 0) & (sample * 2 < length), matrix * 2, matrix);

  x = x.swapAxes(axis, last);
  Expr y = matmul(x.joinAxes(last),
                  matrix.reshape({samples * parts, bins * resultParts}));
  if (op.getInverse())
    y = y / length;
  Expr batch = x.sizes(llvm::to_vector(llvm::seq(last)));
  return y.reshape({batch, bins, resultParts}).swapAxes(axis, last);
}

/// A branch for each of the axes from `first` on, one of which `axis` is.
static Expr branchOnAxis(DFTOp op, Expr x, Expr axis, int64_t first) {
  Replacement &r = x.getReplacement();
  auto transform = [&] {
    return x.apply<DFTOp>({r.operand(op.getDftLength()), r.integer(first)},
                          getSharedConfig<DFTOp>(op));
  };
  if (first == *x.rank() - 2)
    return transform();
  auto branch = r.opWithOutputs<IfOp>(1, equal(axis, first));
  for (Region &region : branch->getRegions()) {
    OpBuilder::InsertionGuard guard(r.rewriter);
    r.rewriter.createBlock(&region);
    Value y = &region == &branch.getThenBranch()
                  ? transform()
                  : branchOnAxis(op, x, axis, first + 1);
    YieldOp::create(r.rewriter, r.getLoc(), y);
  }
  llvm::consumeError(r.rewriter.getAnalysis().inferOp(branch));
  return x.wrap(branch->getResult(0));
}

static Expr dft(DFTOp op, Expr x) {
  Replacement &r = x.getReplacement();
  if (!isa<FloatType>(x.elementType()))
    return r.refuse("its input holds no floats");
  int64_t rank = *x.rank();
  Expr axis = op.getAxis() ? readSize(r, op.getAxis()) : x.wrap(r.integers(-2));
  if (std::optional<int64_t> known = r.in.dim(axis).getConstant())
    return transformAlong(op, x, *known < 0 ? *known + rank : *known);
  x = x.requiring((axis >= -rank) & (axis < rank), "an axis is out of range");
  axis = where(axis < 0, axis + rank, axis);
  x = x.requiring(axis < rank - 1,
                  "the last axis holds the real and imaginary parts");
  return branchOnAxis(op, x, axis, 0);
}

//===----------------------------------------------------------------------===//
// STFT
//===----------------------------------------------------------------------===//

static Expr stft(STFTOp op, Expr signal) {
  Replacement &r = signal.getReplacement();
  if (signal.rank() == 2)
    signal = signal.unsqueeze(2);
  Expr window = signal.wrap(op.getWindow()), samples = signal.size(1);
  Expr step = readSize(r, op.getFrameStep());
  Expr length = readSize(r, op.getFrameLength());
  if (length && window)
    signal = signal.requiring(equal(window.size(0), length),
                              "the window must be a frame long");
  if (window || !length)
    length = window ? window.size(0) : samples;
  signal =
      signal.requiring(step > 0, "'frame_step' must be positive")
          .requiring(length > 0, "the length of a frame must be positive")
          .requiring(length <= samples, "the signal is shorter than a frame");

  Expr starts = ((samples - length + step) / step).iota() * step;
  Expr frames = signal.gather(toColumn(starts, 1) + length.iota(), 1).widened();
  if (window)
    frames = frames * toColumn(window, 1);
  return frames.apply<DFTOp>({}, {{"onesided", op.getOnesided()}});
}

//===----------------------------------------------------------------------===//
// MelWeightMatrix
//===----------------------------------------------------------------------===//

/// The mel scale is linear in the logarithm of this more than the frequency.
static constexpr double kMelKnee = 700;

static Expr melWeightMatrix(MelWeightMatrixOp op, Expr any) {
  Replacement &r = any.getReplacement();
  Type real = r.rewriter.getF64Type();
  Expr numFilters = readSize(r, op.getNumMelBins());
  Expr length = readSize(r, op.getDftLength()), numRows = length / 2 + 1;
  Expr rate = readSize(r, op.getSampleRate());
  Expr lower = Expr(r, r.operand(op.getLowerEdgeHertz())).to(real);
  Expr upper = Expr(r, r.operand(op.getUpperEdgeHertz())).to(real);
  lower =
      lower.requiring(minimum(length, numFilters) >= 0, "a size is negative")
          .requiring(rate > 0, "'sample_rate' must be positive");

  // The rows at which the filters start, peak and end.
  Expr growth = log((upper + kMelKnee) / (lower + kMelKnee)) / (numFilters + 2);
  auto getCorner = [&](Expr index) {
    Expr hertz = lower + (lower + kMelKnee) * (exp(growth * index) - 1);
    return floor(hertz * (length + 1) / rate);
  };
  Expr row = toColumn(numRows.iota(), 1).to(real);
  row = row.requiring((lower >= 0) & (lower <= upper) &
                          (getCorner(numFilters + 1) < numRows),
                      "the edges must rise, and lie within the spectrum");
  Expr filter = numFilters.iota(), peak = getCorner(filter + 1);
  Expr foot = where(row < peak, getCorner(filter), getCorner(filter + 2));
  Expr slope = maximum((row - foot) / (peak - foot), 0);
  return where(equal(row, peak), 1, where(equal(foot, peak), 0, slope));
}

void to_core::populateSignalPatterns(RewritePatternSet &patterns) {
  addDecomposition<dft, Needs::TypesAndRanks>(patterns);
  addDecomposition<melWeightMatrix>(patterns);
  addDecomposition<stft, Needs::TypesAndRanks>(patterns);
}
