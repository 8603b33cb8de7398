//===- Predictors.cpp - Linear models and support vector machines ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Classical/Masks.h"
#include "Transforms/Decompose/Classical/Repetition.h"
#include "Transforms/Decompose/Classical/Scores.h"
#include "Transforms/Decompose/Classical/Tables.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Logic.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::classical;

static constexpr StringLiteral kMisfit = "the lengths of its lists do not fit";

static int64_t getLength(DenseArrayAttr list) { return list ? list.size() : 0; }

/// A list as a matrix of `numRows`, in the element type of `like`. Refuses a
/// list that makes none.
static Expr readMatrix(Attribute list, int64_t numRows, Expr like) {
  Replacement &r = like.getReplacement();
  std::optional<TensorData> data = readTable(list);
  if (!data || numRows < 1 || data->size() % numRows != 0)
    return r.refuse(kMisfit);
  return Expr(r, r.constant(data->reshape({numRows, data->size() / numRows})))
      .to(like.elementType());
}

/// Holds `samples` to the width of `rows`, and gives them that static width.
static Expr matchWidth(Expr samples, Expr rows) {
  int64_t width = *rows.dim(1).getConstant();
  if (samples.dim(1) == width)
    return samples;
  std::string misfit = "a row must have " + std::to_string(width) + " features";
  if (samples.dim(1).getConstant())
    return samples.getReplacement().refuse(misfit);
  samples = samples.requiring(equal(samples.size(1), width), misfit);
  return samples.gather(rows.size(1).iota(), 1);
}

//===----------------------------------------------------------------------===//
// Linear models
//===----------------------------------------------------------------------===//

/// `biases` has no entry, one for all models, or one for each.
static Expr applyLinear(Expr samples, Attribute weights, DenseArrayAttr biases,
                        int64_t numModels) {
  int64_t numBiases = getLength(biases);
  if (numBiases > 1 && numBiases != numModels)
    return samples.getReplacement().refuse(kMisfit);
  Expr rows = readMatrix(weights, numModels, samples);
  samples = rows ? matchWidth(samples, rows) : Expr();
  if (!samples)
    return {};
  Expr scores = matmul(samples, rows.swapAxes(0, 1));
  return numBiases == 0 ? scores : scores + readMatrix(biases, 1, scores);
}

static Expr linearRegressor(LinearRegressorOp op, Expr x) {
  Expr targets = applyLinear(getSamples(x), op.getCoefficientsAttr(),
                             op.getInterceptsAttr(), op.getTargets());
  return targets ? transformTargets(targets, op.getPostTransform()) : Expr();
}

static Outputs linearClassifier(LinearClassifierOp op, Expr x) {
  ArrayRef<int64_t> labels = orEmpty(op.getClasslabelsInts());
  if (labels.size() < 2)
    return x.getReplacement().refuse("it needs two or more integer labels");
  bool isBinary = getLength(op.getInterceptsAttr()) == 1 && labels.size() == 2;
  Expr scores =
      applyLinear(getSamples(x), op.getCoefficientsAttr(),
                  op.getInterceptsAttr(), isBinary ? 1 : labels.size());
  if (!scores)
    return {};
  if (isBinary)
    scores = addFirstClass(scores);
  return classify(op, scores, labels, scores, op.getPostTransform());
}

//===----------------------------------------------------------------------===//
// Kernels
//===----------------------------------------------------------------------===//

/// The squared distance of each sample from each column. A matrix product would
/// lose the digits of a short one, so this adds up the differences, for a block
/// of features at a time.
static Expr getSquaredDistances(Expr samples, Expr vectors) {
  constexpr int64_t kBlock = 32;
  Replacement &r = samples.getReplacement();
  int64_t numBlocks = (*vectors.dim(0).getConstant() - 1) / kBlock;
  auto addUp = [](Expr some, Expr others) {
    return square(some.unsqueeze(2) - others).sum(1).squeeze(1);
  };
  if (numBlocks == 0)
    return addUp(samples, vectors);
  Expr count(r, r.integers(numBlocks)), end = count * kBlock;
  Expr rest = samples.slice(1, end, {});
  rest = addUp(rest, vectors.slice(0, end, {}));
  samples = samples.slice(1, {}, end).splitAxis(1, count);
  vectors = vectors.slice(0, {}, end).splitAxis(0, count);
  return repeat(count, rest, [&](Expr block, Expr total) {
    Expr some = samples.gather(block, 1);
    return total + addUp(some, vectors.gather(block));
  });
}

/// The kernel of each sample with each support vector.
template <typename OpT>
static Expr applyKernel(OpT op, Expr samples, int64_t numVectors) {
  Expr vectors = readMatrix(op.getSupportVectorsAttr(), numVectors, samples);
  samples = vectors ? matchWidth(samples, vectors) : Expr();
  if (!samples)
    return {};
  SmallVector<float> parameters(
      op.getKernelParams().value_or(ArrayRef<float>()));
  parameters.resize(3);
  double gamma = parameters[0], bias = parameters[1], degree = parameters[2];
  vectors = vectors.swapAxes(0, 1);
  SvmKernel kernel = op.getKernelType();
  if (kernel == SvmKernel::Rbf)
    return exp(getSquaredDistances(samples, vectors) * -gamma);
  Expr products = matmul(samples, vectors);
  if (kernel == SvmKernel::Linear)
    return products;
  Expr affine = products * gamma + bias;
  return kernel == SvmKernel::Poly ? affine.apply<PowOp>(affine.scalar(degree))
                                   : tanh(affine);
}

/// ONNX Runtime applies no `post_transform` here.
static Expr svmRegressor(SVMRegressorOp op, Expr x) {
  Expr scores = getSamples(x);
  if (op.getNSupports() > 0)
    scores = applyKernel(op, scores, op.getNSupports());
  if (scores)
    scores = applyLinear(scores, op.getCoefficientsAttr(), op.getRhoAttr(), 1);
  if (!scores || !op.getOneClass())
    return scores;
  Expr isInside = scores > 0;
  return where(isInside, 1, scores.scalar(-1));
}

//===----------------------------------------------------------------------===//
// A machine for each pair of classes
//===----------------------------------------------------------------------===//

/// Calls `visit` with each two classes, in the order of their scores.
static void forEachPair(int64_t numClasses,
                        function_ref<void(int64_t, int64_t)> visit) {
  for (int64_t first : llvm::seq(numClasses))
    for (int64_t second : llvm::seq(first + 1, numClasses))
      visit(first, second);
}

/// `width` zeros for each row of `like`.
static Expr makeZeros(Expr like, int64_t width) {
  Expr count = like.size(0);
  return count.concat(like.getReplacement().integers(width), 0)
      .filled(0, like.elementType());
}

/// A score for each pair of classes, which is positive where the first wins.
static Expr scorePairs(SVMClassifierOp op, Expr samples, int64_t numClasses) {
  Replacement &r = samples.getReplacement();
  ArrayRef<int64_t> counts = orEmpty(op.getVectorsPerClass());
  int64_t numCoefficients = getLength(op.getCoefficientsAttr());
  if (static_cast<int64_t>(counts.size()) != numClasses ||
      getLength(op.getRhoAttr()) != numClasses * (numClasses - 1) / 2 ||
      *llvm::min_element(counts) < 0 ||
      *llvm::max_element(counts) > numCoefficients ||
      llvm::sum_of(counts) * (numClasses - 1) != numCoefficients)
    return r.refuse(kMisfit);
  // A class's vectors have a row of coefficients for each other class.
  Expr rows = readMatrix(op.getCoefficientsAttr(), numClasses - 1, samples);
  Expr kernels = rows ? applyKernel(op, samples, llvm::sum_of(counts)) : Expr();
  if (!kernels)
    return {};

  SmallVector<Value> parts;
  int64_t start = 0;
  for (int64_t count : counts) {
    if (count == 0) {
      parts.push_back(makeZeros(kernels, numClasses - 1));
      continue;
    }
    Value from = r.integers(start), to = r.integers(start += count);
    Expr own = kernels.slice(1, from, to);
    parts.push_back(matmul(own, rows.slice(1, from, to).swapAxes(0, 1)));
  }
  Expr sums = samples.wrap(parts[0]).concat(ArrayRef(parts).drop_front(), 1);
  SmallVector<int64_t> ofFirsts, ofSeconds;
  forEachPair(numClasses, [&](int64_t first, int64_t second) {
    ofFirsts.push_back(first * (numClasses - 1) + second - 1);
    ofSeconds.push_back(second * (numClasses - 1) + first);
  });
  Expr scores = sums.gather(r.integers(ofFirsts), 1);
  scores = scores + sums.gather(r.integers(ofSeconds), 1);
  return scores + readMatrix(op.getRhoAttr(), 1, scores);
}

/// Takes the chance of each pair's first class to win. Gives a matrix for each
/// sample, with the chance of a row's class to beat a column's, or 0 for
/// itself.
static Expr arrangeChances(Expr chances, int64_t numClasses) {
  Replacement &r = chances.getReplacement();
  int64_t numPairs = numClasses * (numClasses - 1) / 2, pair = 0;
  SmallVector<int64_t> sources(numClasses * numClasses, 2 * numPairs);
  forEachPair(numClasses, [&](int64_t first, int64_t second) {
    sources[first * numClasses + second] = pair;
    sources[second * numClasses + first] = numPairs + pair++;
  });
  TensorData table = toData(sources, r.rewriter.getI64Type());
  Expr all = chances.concat({-chances + 1, makeZeros(chances, 1)}, 1);
  return all.gather(r.constant(table.reshape({numClasses, numClasses})), 1);
}

/// Couples the pairs' chances by the method of Wu, Lin and Weng. Its steps and
/// its loose tolerance are LIBSVM's, since they show in the result.
static Expr estimateProbabilities(Expr pairChances, int64_t numClasses) {
  constexpr double kLeastChance = 1e-7, kTolerance = 0.005, kMaxSweeps = 100;
  Expr losses = arrangeChances(minimum(maximum(pairChances, kLeastChance),
                                       1 - kLeastChance),
                               numClasses)
                    .swapAxes(1, 2);
  // The probabilities p, a column for each sample, minimise p'Qp.
  Expr count = losses.size(1), classes = count.iota();
  Expr column = classes.unsqueeze(1), diagonal = square(losses).sum(2);
  Expr form = losses * (losses - 1);
  form = where(equal(column, classes), diagonal, form);
  // How far each entry of Qp is below p'Qp, which all equal at the minimum.
  auto getGaps = [&](Expr p) {
    Expr slopes = matmul(form, p);
    return (slopes * p).sum(1) - slopes;
  };
  auto isUnsettled = [&](Expr p) {
    Expr tolerance = p.scalar(kTolerance / static_cast<double>(numClasses));
    return tolerance.apply<LessOrEqualOp>(abs(getGaps(p)).max(1));
  };
  auto sweep = [&](Expr, ArrayRef<Expr> state) {
    Expr isSettled = negation(state[1]);
    Expr next = repeat(count, state[0], [&](Expr own, Expr p) {
      Expr step = (getGaps(p) / diagonal).gather(own.unsqueeze(0), 1);
      step = where(isSettled, 0, step);
      p = p + step * equal(column, own);
      return p / (step + 1);
    });
    return Exprs{next, isUnsettled(next)};
  };
  Expr even = diagonal.sizes().filled(1 / static_cast<double>(numClasses),
                                      form.elementType());
  Exprs start = {even, isUnsettled(even)};
  return repeatWhile(
             count.scalar(kMaxSweeps), start,
             [](ArrayRef<Expr> state) { return state[1]; }, sweep)[0]
      .squeeze(2);
}

static Outputs svmClassifier(SVMClassifierOp op, Expr x) {
  Replacement &r = x.getReplacement();
  ArrayRef<int64_t> labels = orEmpty(op.getClasslabelsInts());
  int64_t numClasses = labels.size();
  if (labels.empty())
    return r.refuse("it needs labels that are integers");
  if (llvm::none_of(orEmpty(op.getVectorsPerClass()),
                    [](int64_t count) { return count > 0; })) {
    if (getLength(op.getRhoAttr()) != 1)
      return r.refuse("without support vectors, 'rho' must have one entry");
    Expr scores = applyLinear(getSamples(x), op.getCoefficientsAttr(),
                              op.getRhoAttr(), numClasses);
    return scores ? classify(op, scores, labels, scores, op.getPostTransform())
                  : Outputs();
  }

  Expr scores = scorePairs(op, getSamples(x), numClasses);
  if (!scores)
    return {};
  Expr wins = (scores > 0).to(scores.elementType());
  Expr votes = arrangeChances(wins, numClasses).sum(2).squeeze(2);
  if (int64_t numSlopes = getLength(op.getProbAAttr())) {
    if (numSlopes != getLength(op.getRhoAttr()) ||
        numSlopes != getLength(op.getProbBAttr()))
      return r.refuse(kMisfit);
    scores = scores * readMatrix(op.getProbAAttr(), 1, scores);
    scores = scores + readMatrix(op.getProbBAttr(), 1, scores);
    scores = estimateProbabilities((-scores).apply<SigmoidOp>(), numClasses);
  } else if (numClasses == 2) {
    scores = addFirstClass(scores);
  }
  return classify(op, votes, labels, scores, op.getPostTransform());
}

void to_core::populatePredictorsPatterns(RewritePatternSet &patterns) {
  constexpr Needs kNeeds = Needs::TypesAndRanks;
  addDecomposition<linearClassifier, kNeeds>(patterns);
  addDecomposition<linearRegressor, kNeeds>(patterns);
  addDecomposition<svmClassifier, kNeeds>(patterns);
  addDecomposition<svmRegressor, kNeeds>(patterns);
}
