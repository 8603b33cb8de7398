//===- Random.cpp - All draws from uniform ones ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Random.h"
#include "Transforms/Decompose/Classical/Masks.h"
#include "Transforms/Decompose/Classical/Repetition.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::classical;

/// Draws from [0, 1), in `f64` for results of that type, and else in `f32`.
static Expr drawUniform(Expr sizes, Type resultType, FloatAttr seed) {
  Type type =
      resultType.isF64() ? resultType : Float32Type::get(sizes.getContext());
  return sizes.filled(0, type).apply<RandomUniformLikeOp>({}, {{"seed", seed}});
}

static Expr randomUniform(RandomUniformOp op, Expr none) {
  Replacement &r = none.getReplacement();
  return Expr(r, r.integers(op.getShape()))
      .filled(0, r.rewriter.getF32Type())
      .apply<RandomUniformLikeOp>({}, getSharedConfig<RandomUniformLikeOp>(op));
}

/// The Box-Muller transform. One op draws both of its numbers, since two with
/// one seed would draw the same.
template <typename OpT>
static Expr drawNormal(OpT op, Expr sizes) {
  Replacement &r = sizes.getReplacement();
  Type type = r.in.elementType(op.getOutput());
  if (!type)
    return r.refuse("the element type of its output is not known");
  Expr pairs =
      drawUniform(sizes.concat(r.integers(2), 0), type, op.getSeedAttr());
  Expr radius = sqrt(log(-pairs.gather(r.integer(0), -1) + 1) * -2);
  Expr angle = pairs.gather(r.integer(1), -1) * (2 * llvm::numbers::pi);
  return radius * angle.apply<CosOp>() * op.getScale() + op.getMean();
}

static Expr randomNormal(RandomNormalOp op, Expr none) {
  return drawNormal(op,
                    none.wrap(none.getReplacement().integers(op.getShape())));
}

static Expr randomNormalLike(RandomNormalLikeOp op, Expr input) {
  return drawNormal(op, input.sizes());
}

/// Takes the class whose score is the greatest once Gumbel noise is added.
static Expr multinomial(MultinomialOp op, Expr scores) {
  // The noise of a block of samples is at most this many times the scores.
  constexpr int64_t kMaxBlock = 64;
  Replacement &r = scores.getReplacement();
  Expr batch = scores.size(0), classes = scores.size(1);
  int64_t count = op.getSampleSize(), block = std::min(count, kMaxBlock);
  if (scores.dim(1) == 0)
    return r.refuse("there is no class to draw");
  scores = scores.widened().requiring(classes > 0, "there is no class to draw");
  auto drawBlock = [&](Expr) {
    Expr sizes = batch.concat({r.integers(block), classes}, 0);
    Expr draws = drawUniform(sizes, scores.elementType(), op.getSeedAttr());
    // Finite noise never lets a score of minus infinity win.
    Expr noise = -log(maximum(-log(-draws + 1), 0x1p-60));
    return (noise + scores.unsqueeze(1))
        .apply<ArgMaxOp>({}, {{"axis", 2}, {"keepdims", false}});
  };
  if (count == block)
    return drawBlock({});
  return joinColumns(r, llvm::divideCeilSigned(count, block), drawBlock)
      .slice(1, {}, r.integers(count));
}

/// Only Dropout's seed is an integer. A float holds what a prime below 2^24
/// leaves of it.
static FloatAttr getFloatSeed(DropoutOp op) {
  constexpr int64_t kPrime = 16777213;
  std::optional<int64_t> seed = op.getSeed();
  return seed ? Builder(op).getF32FloatAttr(*seed % kPrime) : FloatAttr();
}

static Outputs dropout(DropoutOp op, Expr data) {
  Replacement &r = data.getReplacement();
  Expr sizes = data.sizes();
  if (!op.isRandom() || r.in.dim(op.getTrainingMode()) == 0 ||
      r.in.floats(op.getRatio()) == SmallVector<double>{0})
    return {data, sizes.filled(1, r.rewriter.getI1Type())};
  if (failed(requireKnown(op, r, Needs::Types)))
    return {};

  Expr x = data.widened();
  Expr ratio = op.getRatio() ? readScalar(r, op.getRatio()) : x.scalar(0.5);
  ratio = where(readScalar(r, op.getTrainingMode()), ratio, x.scalar(0));
  Expr isNegative = ratio < 0;
  Expr isValid = both(negation(isNegative), ratio < 1);
  ratio = ratio.requiring(isValid, "the ratio must be in [0, 1)");
  Expr isDropped =
      drawUniform(sizes, x.elementType(), getFloatSeed(op)) < ratio;
  Expr output = where(isDropped, 0, x / (-ratio + 1));
  if (data.elementType().getIntOrFloatBitWidth() <= 8)
    output = output.apply<CastOp>(
        {}, {{"to", data.elementType()}, {"saturate", false}});
  return {output, negation(isDropped)};
}

void to_core::populateRandomPatterns(RewritePatternSet &patterns) {
  addDecomposition<dropout, Needs::Nothing>(patterns);
  addDecomposition<multinomial, Needs::TypesAndRanks>(patterns);
  addDecomposition<randomNormal>(patterns);
  addDecomposition<randomNormalLike, Needs::Nothing>(patterns);
  addDecomposition<randomUniform>(patterns);
}
