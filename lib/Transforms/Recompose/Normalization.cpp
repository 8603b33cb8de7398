//===- Normalization.cpp - Recomposes layer and RMS norms -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A norm is first found with a scale of ones. It then takes in the Casts around
// it, a scale and a bias, one at a time, so that each of them may be missing.

#include "onnx-ir/Dialect/Ops/Normalization.h"

#include "Dialect/Hints.h"
#include "Transforms/Recompose/FormulaReader.h"
#include "Transforms/Recompose/Recompose.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
/// The mean of `data` over all axes from `axis` on.
struct TrailingMean {
  Value data;
  int64_t axis;
};

/// `x / sqrt(mean(x^2) + epsilon)`, times `factor` if there is one.
struct Normalized {
  Value x, factor;
  int64_t axis;
  double epsilon;
  /// How many uses of `x` the formula accounts for.
  unsigned numUses;
};
} // namespace

//===----------------------------------------------------------------------===//
// The formula
//===----------------------------------------------------------------------===//

static std::optional<TrailingMean> readMean(FormulaReader &read,
                                            ReduceMeanOp mean) {
  if (!mean || !mean.getKeepdims())
    return std::nullopt;
  std::optional<Shape> shape = read.in.shape(mean.getData());
  std::optional<SmallVector<int64_t>> axes = read.in.ints(mean.getAxes());
  if (!shape || !axes || axes->empty() || axes->size() > shape->size())
    return std::nullopt;
  int64_t rank = llvm::size(*shape), first = rank - llvm::size(*axes);
  for (int64_t axis = first; axis < rank; ++axis)
    if (!llvm::is_contained(*axes, axis) &&
        !llvm::is_contained(*axes, axis - rank))
      return std::nullopt;
  return TrailingMean{mean.getData(), first};
}

/// Removes a division by a square root from `y`, and gives the radicand.
static Value takeRoot(FormulaReader &read, ScaledProduct &y) {
  for (auto [side, exponent] :
       {std::pair(&y.divisors, 0.5), std::pair(&y.factors, -0.5)}) {
    for (Value &value : *side) {
      auto raised = read.power(value);
      if (raised && raised->second == exponent) {
        side->erase(&value);
        return raised->first;
      }
    }
  }
  return {};
}

static std::optional<Normalized> readNormalized(FormulaReader &read,
                                                Value result) {
  if (!read.hasFusableType())
    return std::nullopt;
  ScaledProduct y = read.product(result);
  Value radicand = takeRoot(read, y);
  if (!radicand || y.coefficient != 1 || !(y.hasFactors(1) || y.hasFactors(2)))
    return std::nullopt;
  auto sum = read.plusNumber(radicand);
  if (!sum || !std::isfinite(sum->second) || sum->second < 0)
    return std::nullopt;
  std::optional<TrailingMean> mean =
      readMean(read, read.inner<ReduceMeanOp>(sum->first));
  if (!mean)
    return std::nullopt;
  ScaledProduct square = read.product(mean->data);
  if (square.coefficient != 1 || !square.hasFactors(2) ||
      !llvm::all_equal(square.factors))
    return std::nullopt;

  Value x = square.factors.front();
  if (llvm::count(y.factors, x) != 1 || !read.keepsRankOf(x))
    return std::nullopt;
  llvm::erase(y.factors, x);
  return Normalized{x, y.factors.empty() ? Value() : y.factors.front(),
                    mean->axis, sum->second,
                    mean->data.getDefiningOp<PowOp>() ? 2U : 3U};
}

/// The `x` of which `norm` takes `x - mean(x)`, or null.
static Value readUncentred(FormulaReader &read, const Normalized &norm) {
  auto difference = read.inner<SubOp>(norm.x, norm.numUses);
  if (!difference)
    return {};
  Value x = difference->getOperand(0);
  std::optional<TrailingMean> mean =
      readMean(read, read.inner<ReduceMeanOp>(difference->getOperand(1)));
  return mean && mean->data == x && mean->axis == norm.axis ? x : Value();
}

/// The sizes of `x` from `axis` on, if a scale can be made for them. ONNX
/// Runtime refuses to normalise no elements.
static std::optional<SmallVector<int64_t>>
getNormalizedSizes(Inference &in, Value x, int64_t axis) {
  constexpr int64_t kMaxScaleSize = 1 << 16;
  std::optional<Shape> shape = in.shape(x);
  if (!shape || axis >= llvm::size(*shape) || axis < -llvm::size(*shape))
    return std::nullopt;
  SmallVector<int64_t> sizes;
  int64_t room = kMaxScaleSize;
  for (Dim size :
       llvm::drop_begin(*shape, axis < 0 ? axis + llvm::size(*shape) : axis)) {
    sizes.push_back(size.getConstant().value_or(0));
    if (sizes.back() <= 0 || sizes.back() > room)
      return std::nullopt;
    room /= sizes.back();
  }
  return sizes;
}

static Value buildOnes(Replacement &r, ArrayRef<int64_t> sizes,
                       Type elementType) {
  return r.constant(
      TensorData::fromFloats(RankedTensorType::get(sizes, elementType), {1.0}));
}

/// Whether `root` is `Div(x, Sqrt(...))` with a Pow for the square, which is
/// the one spelling that ONNX Runtime fuses.
static bool isFusable(Operation *root, const Normalized &norm) {
  return isa<DivOp>(root) && root->getOperand(0) == norm.x &&
         root->getOperand(1).getDefiningOp<SqrtOp>() &&
         llvm::any_of(norm.x.getUsers(), llvm::IsaPred<PowOp>);
}

template <typename NormOp>
static LogicalResult recomposeNorm(Operation *op, Replacement &r) {
  FormulaReader read(r.in, op);
  std::optional<Normalized> norm = readNormalized(read, op->getResult(0));
  if (!norm)
    return r.refuse("it is no division by a root mean square");
  Value uncentred = readUncentred(read, *norm);
  if (std::is_same_v<NormOp, LayerNormalizationOp> != bool(uncentred))
    return r.refuse(uncentred ? "it subtracts the mean"
                              : "it does not subtract the mean");
  Value x = uncentred ? uncentred : norm->x;
  auto sizes = getNormalizedSizes(r.in, x, norm->axis);
  if (!sizes)
    return r.refuse("the normalised sizes are not static, or are 0 or large");
  Value ones = buildOnes(r, *sizes, r.in.elementType(op->getResult(0)));
  Value y = r.op<NormOp>({x, ones},
                         {{"axis", norm->axis}, {"epsilon", norm->epsilon}});
  hintIf(read.isNarrow(), y, attr::kNarrow);
  hintIf(bool(uncentred), y, attr::kTwoPass);
  hintIf(uncentred && isFusable(op, *norm), y, attr::kFusable);
  return r.replaceWith(norm->factor ? r.op<MulOp>({y, norm->factor}) : y);
}

//===----------------------------------------------------------------------===//
// What surrounds it
//===----------------------------------------------------------------------===//

/// The norm that gives only `value`, only to the root, and has no bias yet.
template <typename NormOp>
static NormOp readUnbiased(FormulaReader &read, Value value) {
  auto norm = read.inner<NormOp>(value);
  return norm && norm->getNumOperands() == 2 && norm->getNumResults() == 1
             ? norm
             : NormOp();
}

/// Whether `value` has one element for each of those that `norm` takes
/// together.
template <typename NormOp>
static bool isAffineParameter(Inference &in, NormOp norm, Value value) {
  auto sizes = getNormalizedSizes(in, norm.getX(), norm.getAxis());
  std::optional<Shape> shape = in.shape(value);
  if (!sizes || !shape || shape->size() < sizes->size() ||
      shape->size() > in.shape(norm.getX())->size())
    return false;
  Shape expected(shape->size() - sizes->size(), 1);
  llvm::append_range(expected, *sizes);
  return *shape == expected;
}

template <typename NormOp>
static LogicalResult rebuild(Replacement &r, NormOp norm,
                             ArrayRef<Value> inputs) {
  Value y = r.op<NormOp>(inputs, {{"axis", norm.getAxis()},
                                  {"epsilon", norm.getEpsilonAttr()},
                                  {"stash_type", norm.getStashType()}});
  // With a bias, ONNX Runtime ran its own kernel for the spelling too.
  bool wasFused = inputs.size() == 3 && norm->hasAttr(attr::kFusable);
  hintIf(norm->hasAttr(attr::kNarrow), y, attr::kNarrow);
  for (StringRef hint : {attr::kTwoPass, attr::kFusable})
    hintIf(!wasFused && norm->hasAttr(hint), y, hint);
  return r.replaceWith(y);
}

/// Computing a 16-bit norm in float32 is what `stash_type` says.
template <typename NormOp>
static LogicalResult absorbCasts(CastOp op, Replacement &r) {
  FormulaReader read(r.in, op);
  auto norm = readUnbiased<NormOp>(read, op.getInput());
  if (!norm || !read.hasFusableType() || !norm.getStashType().isF32() ||
      !isFilledWith(r.in, norm->getOperand(1), 1))
    return r.refuse("it does not narrow a float32 norm without scale and bias");
  auto widening = norm->getOperand(0).template getDefiningOp<CastOp>();
  auto sizes = getNormalizedSizes(r.in, norm.getX(), norm.getAxis());
  if (!widening || !sizes || !widening.getTo().isF32() ||
      r.in.elementType(widening.getInput()) != op.getTo())
    return r.refuse("the norm's input is not widened from this type, or has no "
                    "static sizes");
  return rebuild(r, norm,
                 {widening.getInput(), buildOnes(r, *sizes, op.getTo())});
}

template <typename NormOp>
static LogicalResult absorbScale(MulOp op, Replacement &r) {
  FormulaReader read(r.in, op);
  for (unsigned side : {0, 1}) {
    auto norm = readUnbiased<NormOp>(read, op->getOperand(side));
    Value scale = op->getOperand(1 - side);
    if (norm && isFilledWith(r.in, norm->getOperand(1), 1) &&
        isAffineParameter(r.in, norm, scale))
      return rebuild(r, norm, {norm.getX(), scale});
  }
  return r.refuse("it does not scale a norm that has no scale yet");
}

static LogicalResult absorbBias(AddOp op, Replacement &r) {
  FormulaReader read(r.in, op);
  for (unsigned side : {0, 1}) {
    auto norm = readUnbiased<LayerNormalizationOp>(read, op->getOperand(side));
    Value bias = op->getOperand(1 - side);
    if (norm && isAffineParameter(r.in, norm, bias))
      return rebuild(r, norm, {norm.getX(), norm.getScale(), bias});
  }
  return r.refuse("it does not shift a layer norm that has no bias yet");
}

template <typename NormOp>
static void addNorm(RewritePatternSet &patterns, StringRef name) {
  addPattern<DivOp, MulOp>(patterns, name, recomposeNorm<NormOp>);
  addPattern(patterns, name, absorbCasts<NormOp>);
  addPattern(patterns, name, absorbScale<NormOp>);
}

void onnx_ir::populateNormalizationRecompositions(RewritePatternSet &patterns) {
  addNorm<LayerNormalizationOp>(patterns, "recompose-layer-norm");
  addPattern(patterns, "recompose-layer-norm", absorbBias);
  addNorm<RMSNormalizationOp>(patterns, "recompose-rms-norm");
}
