//===- Signal.cpp - Fourier transforms and mel filters --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Signal.h"

#include "Conversion/ToLinalg/Axis.h"
#include "Conversion/ToLinalg/Elementary.h"
#include "Conversion/ToLinalg/Movement.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

//===----------------------------------------------------------------------===//
// The fast transform. A last axis holds the real and the imaginary part.
//===----------------------------------------------------------------------===//

/// The `count` powers of a primitive root of unity.
static Tensor getRoots(Emitter &e, Scalar count, Type type, bool isInverse) {
  return e.generate({count, 2}, [&](ArrayRef<Scalar> at) {
    // The smaller angle is the more exact.
    Scalar steps = select(2 * at[0] > count, at[0] - count, at[0]);
    Scalar angle = e.convert(steps, type) / e.convert(count, type) *
                   ((isInverse ? 2 : -2) * llvm::numbers::pi);
    Scalar real = angle.apply<math::CosOp>();
    return select(at[1] == 0, real, sine(e, angle));
  });
}

static Scalar findSmallestFactor(Emitter &e, Scalar number) {
  auto fails = [&](const State &state) {
    return number % state.scalars[0] != 0;
  };
  auto tryNext = [&](const State &state) {
    Scalar guess = state.scalars[0];
    return State{{select(guess * guess > number, number, guess + 1)}};
  };
  return e.whileLoop({{2}}, fails, tryNext).scalars[0];
}

/// `data` interleaves the spectra of `stride` subsequences. Joins each `radix`
/// of them into one.
static Tensor joinSpectra(Emitter &e, const Tensor &data, Axis axis,
                          const Tensor &roots, Scalar stride, Scalar radix) {
  Scalar length = roots.sizes[0], nextStride = stride / radix;
  auto addTerm = [&](ArrayRef<Scalar> total, ArrayRef<Scalar> indices) {
    ArrayRef<Scalar> at = indices.drop_back();
    Scalar term = indices.back(), part = at.back();
    Scalar subsequence = axis.pick(at) % nextStride;
    Scalar frequency = axis.pick(at) - subsequence;
    Scalars from = axis.replace(at, frequency * radix % length + subsequence +
                                        term * nextStride);
    Scalar own = e.extract(data, from);
    from.back() = 1 - part;
    Scalar other = e.extract(data, from), power = term * frequency % length;
    Scalar straight = own * e.extract(roots, {power, 0});
    Scalar crossed = other * e.extract(roots, {power, 1});
    return Scalars{total[0] + straight + select(part == 0, -crossed, crossed)};
  };
  Scalars loops = data.sizes;
  loops.push_back(radix);
  Access output = {e.fill(data.sizes, data.elementType, 0),
                   e.getLoops(data.rank())};
  return e.generic(loops, {}, output, addTerm).front();
}

/// Stockham's algorithm, with one parallel pass for each prime factor of the
/// length. It does not scale the inverse.
static Tensor transform(Emitter &e, const Tensor &signal, Axis axis,
                        Scalar length, bool isInverse) {
  Tensor roots = getRoots(e, length, signal.elementType, isInverse);
  auto isSplit = [](const State &state) { return state.scalars[0] > 1; };
  auto join = [&](const State &state) {
    Scalar stride = state.scalars[0], radix = findSmallestFactor(e, stride);
    Tensor joined =
        joinSpectra(e, state.tensors[0], axis, roots, stride, radix);
    return State{{stride / radix}, {joined}};
  };
  return e.whileLoop({{length}, {signal}}, isSplit, join).tensors[0];
}

//===----------------------------------------------------------------------===//
// DFT and STFT
//===----------------------------------------------------------------------===//

static Scalar requirePositive(Emitter &e, Scalar number, const Twine &name) {
  e.require(number > 0, name + " must be positive");
  return max(number, 1);
}

static void requireRealOrComplex(Emitter &e, const Tensor &signal) {
  e.require((signal.sizes.back() == 1) | (signal.sizes.back() == 2),
            "the last size must be 1 or 2");
}

/// Gives 0 for a sample that does not exist, and for a real one's second part.
static Scalar readSample(Emitter &e, const Tensor &signal, ArrayRef<Scalar> at,
                         Scalar exists = true) {
  auto read = [&] { return State{{e.widen(e.extract(signal, at))}}; };
  Scalar zero = e.convert(0, getComputeType(signal.elementType));
  return e.ifThen(exists & (at.back() < signal.sizes.back()), read, {{zero}})
      .scalars[0];
}

static LogicalResult lowerDFT(DFTOp op, Lowering &l) {
  Tensor input = l.get(op.getInput());
  requireRealOrComplex(l, input);
  Axis axis = Axis::resolve(l, l.index(op.getAxis()), input.rank());
  l.require(axis.getPosition() < input.rank() - 1,
            "the last axis holds the real and imaginary parts");
  bool isToReal = op.getInverse() && op.getOnesided();
  Scalar given = axis.pick(input.sizes), length = l.index(op.getDftLength());
  if (length.isNull())
    length = isToReal ? 2 * (given - 1) : given;
  length = requirePositive(l, length, "the length");

  Scalars sizes = axis.replace(input.sizes, length);
  sizes.back() = 2;
  requireValidSizes(l, sizes);
  Tensor signal = l.generate(sizes, [&](ArrayRef<Scalar> at) {
    Scalar index = axis.pick(at);
    if (!isToReal)
      return readSample(l, input, at, index < given);
    // The upper half of a real signal's spectrum mirrors the lower one.
    Scalar source = min(index, length - index);
    Scalar part =
        readSample(l, input, axis.replace(at, source), source < given);
    return select((source != index) & (at.back() == 1), -part, part);
  });
  Tensor result = transform(l, signal, axis, length, op.getInverse());

  if (op.getOnesided() && !op.getInverse())
    sizes = axis.replace(sizes, length / 2 + 1);
  sizes.back() = isToReal ? 1 : 2;
  result = l.slice(result, Scalars(sizes.size(), 0), sizes);
  if (op.getInverse())
    result = l.map(result, sizes, [&](ArrayRef<Scalar> x) {
      return x[0] / l.convert(length, result.elementType);
    });
  return l.set(op.getOutput(), result);
}

static LogicalResult lowerSTFT(STFTOp op, Lowering &l) {
  Tensor signal = l.get(op.getSignal()), window = l.get(op.getWindow());
  if (signal.rank() == 2)
    signal = l.reshape(signal, {signal.sizes[0], signal.sizes[1], 1});
  requireRealOrComplex(l, signal);
  Scalar step = requirePositive(l, l.index(op.getFrameStep()), "'frame_step'");
  Scalar length = l.index(op.getFrameLength());
  if (length.isNull())
    length = window ? window.sizes[0] : signal.sizes[1];
  if (window)
    l.require(window.sizes[0] == length, "the window must be a frame long");
  length = requirePositive(l, length, "the length of a frame");
  l.require(length <= signal.sizes[1], "the signal is shorter than a frame");

  Scalar numFrames = max(signal.sizes[1] - length, 0) / step + 1;
  Scalars sizes = {signal.sizes[0], numFrames, length, 2};
  Tensor frames = l.generate(sizes, [&](ArrayRef<Scalar> at) {
    Scalar part = readSample(l, signal, {at[0], at[1] * step + at[2], at[3]});
    return window ? part * l.widen(l.extract(window, at[2])) : part;
  });
  Tensor spectra = transform(l, frames, Axis(2), length, /*isInverse=*/false);
  if (op.getOnesided())
    sizes[2] = length / 2 + 1;
  return l.set(op.getOutput(), l.slice(spectra, {0, 0, 0, 0}, sizes));
}

//===----------------------------------------------------------------------===//
// MelWeightMatrix
//===----------------------------------------------------------------------===//

/// The mel scale is linear in the logarithm of this more than the frequency.
static constexpr double kMelKnee = 700;

static LogicalResult lowerMelWeightMatrix(MelWeightMatrixOp op, Lowering &l) {
  Type real = l.getF64Type();
  Scalar numFilters = l.index(op.getNumMelBins());
  Scalar length = l.index(op.getDftLength());
  requireValidSizes(l, {length, numFilters});
  Scalar rate =
      requirePositive(l, l.index(op.getSampleRate()), "'sample_rate'");
  Scalar lower = l.element(op.getLowerEdgeHertz(), real);
  Scalar upper = l.element(op.getUpperEdgeHertz(), real);
  Scalars sizes = {length / 2 + 1, numFilters};

  // The rows at which the filters start, peak and end.
  Scalar growth =
      ((upper + kMelKnee) / (lower + kMelKnee)).apply<math::LogOp>() /
      l.convert(numFilters + 2, real);
  auto getCorner = [&](Scalar index) {
    Scalar gain = (growth * l.convert(index, real)).apply<math::ExpOp>() - 1;
    Scalar hertz = lower + (lower + kMelKnee) * gain;
    Scalar row = hertz * l.convert(length + 1, real);
    return (row / l.convert(rate, real)).apply<math::FloorOp>();
  };
  Scalar top = getCorner(numFilters + 1);
  l.require((lower >= 0) & (lower <= upper) & (top < l.convert(sizes[0], real)),
            "the edges must rise, and lie within the spectrum");
  return l.set(op.getOutput(), l.generate(sizes, [&](ArrayRef<Scalar> at) {
    Scalar row = l.convert(at[0], real), peak = getCorner(at[1] + 1);
    Scalar foot = getCorner(select(row < peak, at[1], at[1] + 2));
    Scalar weight = max((row - foot) / (peak - foot), 0);
    return select(row == peak, 1, select(foot == peak, 0, weight));
  }));
}

namespace mlir::onnx_ir::to_linalg {
void populateSignalRules(Rules &rules) {
  rules.add(lowerDFT);
  rules.add(lowerMelWeightMatrix);
  rules.add(lowerSTFT);
}
} // namespace mlir::onnx_ir::to_linalg
