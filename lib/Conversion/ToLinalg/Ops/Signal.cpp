//===- Signal.cpp - The fast Fourier transform ----------------------------===//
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

// A last axis holds the real and the imaginary part.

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

/// Gives 0 for a sample that does not exist, and for a real one's second part.
static Scalar readSample(Emitter &e, const Tensor &signal, ArrayRef<Scalar> at,
                         Scalar exists) {
  auto read = [&] { return State{{e.widen(e.extract(signal, at))}}; };
  Scalar zero = e.convert(0, getComputeType(signal.elementType));
  return e.ifThen(exists & (at.back() < signal.sizes.back()), read, {{zero}})
      .scalars[0];
}

/// Up to here, the product with the transform's matrix is faster.
static constexpr int64_t kMaxShortLength = 1024;

/// A fast path for a long or dynamic length, along a constant axis.
static LogicalResult lowerDFT(DFTOp op, Lowering &l) {
  if (!op.getStaticAxis())
    return l.refuse("its axis is not constant");
  Axis axis(*op.getStaticAxis());
  Tensor input = l.get(op.getInput());
  bool isToReal = op.getInverse() && op.getOnesided();
  Scalar given = axis.pick(input.sizes), length = l.index(op.getDftLength());
  if (length.isNull())
    length = isToReal ? 2 * (given - 1) : given;
  if (length.getConstant().value_or(INT64_MAX) <= kMaxShortLength)
    return l.refuse("it is short");
  l.require((input.sizes.back() == 1) | (input.sizes.back() == 2),
            "the last size must be 1 or 2");
  l.require(length > 0, "the length must be positive");
  length = max(length, 1);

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

namespace mlir::onnx_ir::to_linalg {
void populateSignalRules(Rules &rules) { rules.add(lowerDFT); }
} // namespace mlir::onnx_ir::to_linalg
