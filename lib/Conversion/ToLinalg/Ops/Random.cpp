//===- Random.cpp - Operators that draw numbers ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A draw is a hash of the seed, the trips of the loops around it, and the
// element's position. The module's random state stands in for a missing seed.

#include "onnx-ir/Dialect/Ops/Random.h"

#include "Conversion/ToLinalg/Convert.h"
#include "Conversion/ToLinalg/RandomState.h"
#include "onnx-ir/Conversion/ToLinalg/Lowering.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/bit.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace {
/// The SplitMix64 generator, whose outputs can be had in any order.
class Stream {
public:
  Stream(Lowering &l, Operation *op, std::optional<uint64_t> seed);

  /// Gives a multiple of 2^-`bits` in [0, 1), as a `type`.
  Scalar getUniform(Scalar position, Type type, int bits) const {
    Scalar word = hash(key, e->convert(position, key.getType()));
    return e->convert(word >> (64 - bits), type) * std::ldexp(1.0, -bits);
  }
  Scalar getUniform(Scalar position, Type type) const {
    return getUniform(position, type, getPrecision(type));
  }

  static int getPrecision(Type type) {
    return static_cast<int>(cast<FloatType>(type).getFPMantissaWidth());
  }

private:
  static Scalar hash(Scalar key, Scalar counter) {
    Scalar z = key + (counter + 1) * 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  Emitter *e;
  Scalar key;
};
} // namespace

Stream::Stream(Lowering &l, Operation *op, std::optional<uint64_t> seed)
    : e(&l) {
  Type word = l.getIntegerType(64, /*isSigned=*/false);
  key = hash(l.convert(seed ? Scalar(*seed) : readRandomState(l), word), 0);
  for (Scalar trip : l.getTrips())
    if (!trip.isLiteral())
      key = hash(key, l.convert(trip, word));
  // Ops without a seed are told apart by their places.
  for (; !seed && !isa<func::FuncOp>(op); op = op->getParentOp())
    key = hash(hash(key, op->getParentRegion()->getRegionNumber()),
               std::distance(op->getBlock()->begin(), op->getIterator()));
}

static std::optional<uint64_t> getBits(std::optional<float> seed) {
  if (!seed)
    return std::nullopt;
  return llvm::bit_cast<uint32_t>(*seed);
}

/// Fills the op's result with what `draw` makes of each position.
static LogicalResult
lowerDraws(Operation *op, Lowering &l, std::optional<float> seed,
           function_ref<Scalar(const Stream &, Scalar)> draw) {
  Stream stream(l, op, getBits(seed));
  Value result = op->getResult(0);
  Scalars sizes = l.sizesOf(result);
  return l.set(result, l.generate(sizes, [&](ArrayRef<Scalar> at) {
    return l.convert(draw(stream, linearize(at, sizes)),
                     Lowering::elementTypeOf(result));
  }));
}

template <typename OpT>
static LogicalResult lowerUniform(OpT op, Lowering &l) {
  Type type = Lowering::elementTypeOf(op.getOutput());
  double low = op.getLow(), range = op.getHigh() - low;
  // More bits than the result has could round up to 1.
  int bits = Stream::getPrecision(type);
  auto draw = [&](const Stream &stream, Scalar position) {
    return stream.getUniform(position, getComputeType(type), bits) * range +
           low;
  };
  return lowerDraws(op, l, op.getSeed(), draw);
}

/// The Box-Muller transform.
template <typename OpT>
static LogicalResult lowerNormal(OpT op, Lowering &l) {
  Type type = getComputeType(Lowering::elementTypeOf(op.getOutput()));
  double mean = op.getMean(), scale = op.getScale();
  auto draw = [&](const Stream &stream, Scalar position) {
    Scalar tail = 1 - stream.getUniform(2 * position, type);
    Scalar turn = stream.getUniform(2 * position + 1, type);
    Scalar radius = (-2 * tail.apply<math::LogOp>()).apply<math::SqrtOp>();
    Scalar cosine = (turn * (2 * llvm::numbers::pi)).apply<math::CosOp>();
    return radius * cosine * scale + mean;
  };
  return lowerDraws(op, l, op.getSeed(), draw);
}

/// Takes the class whose score is the greatest once Gumbel noise is added.
static LogicalResult lowerMultinomial(MultinomialOp op, Lowering &l) {
  Tensor scores = l.get(op.getInput());
  Type type = getComputeType(scores.elementType);
  Scalar classes = scores.sizes[1];
  l.require(classes > 0, "there is no class to draw");
  auto draw = [&](const Stream &stream, Scalar position) {
    Scalar row = position / op.getSampleSize();
    auto compete = [&](Scalar index, const State &best) {
      Scalar tail = 1 - stream.getUniform(position * classes + index, type);
      // Finite noise never lets a score of minus infinity win.
      Scalar wait = max(-tail.apply<math::LogOp>(), 0x1p-60);
      Scalar score =
          l.widen(l.extract(scores, {row, index})) - wait.apply<math::LogOp>();
      Scalar wins = score > best.scalars[1];
      return State{{select(wins, index, best.scalars[0]),
                    select(wins, score, best.scalars[1])}};
    };
    State none = {{0, l.convert(Scalar(-INFINITY), type)}};
    return l.forLoop(0, classes, none, compete).scalars[0];
  };
  return lowerDraws(op, l, op.getSeed(), draw);
}

static LogicalResult lowerDropout(DropoutOp op, Lowering &l) {
  Tensor data = l.get(op.getData());
  if (!op.isRandom()) {
    if (op.getMask())
      (void)l.set(op.getMask(), l.fill(data.sizes, l.getI1Type(), true));
    return l.set(op.getOutput(), data);
  }

  Stream stream(l, op, op.getSeed());
  Type type = getComputeType(data.elementType);
  Scalar isTraining = l.element(op.getTrainingMode(), l.getI1Type());
  Scalar ratio = select(isTraining, l.element(op.getRatio(), type), 0);
  l.require((ratio >= 0) & (ratio < 1), "the ratio must be in [0, 1)");
  Tensor mask = l.generate(data.sizes, [&](ArrayRef<Scalar> at) {
    return stream.getUniform(linearize(at, data.sizes), type) >= ratio;
  });
  (void)l.set(op.getMask(), mask);
  auto drop = [&](ArrayRef<Scalar> x) {
    Scalar kept = select(x[1], l.widen(x[0]) / (1 - ratio), 0);
    return castElement(l, kept, data.elementType, /*saturate=*/false);
  };
  return l.set(op.getOutput(), l.map({data, mask}, data.sizes, drop));
}

namespace mlir::onnx_ir::to_linalg {
void populateRandomRules(Rules &rules) {
  rules.add(lowerDropout);
  rules.add(lowerMultinomial);
  rules.add(lowerNormal<RandomNormalLikeOp>);
  rules.add(lowerNormal<RandomNormalOp>);
  rules.add(lowerUniform<RandomUniformLikeOp>);
  rules.add(lowerUniform<RandomUniformOp>);
}
} // namespace mlir::onnx_ir::to_linalg
