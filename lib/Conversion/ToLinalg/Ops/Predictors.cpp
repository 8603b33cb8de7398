//===- Predictors.cpp - Linear models and support vectors -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Elementary.h"
#include "Conversion/ToLinalg/Scores.h"
#include "Conversion/ToLinalg/Tables.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static int64_t getLength(DenseArrayAttr list) { return list ? list.size() : 0; }

/// A list as a matrix of `numRows`. Gives null where it makes none.
static Tensor readMatrix(Emitter &e, Attribute list, int64_t numRows,
                         Type type) {
  std::optional<TensorData> data = readTable(list);
  if (!data || numRows < 1 || data->size() % numRows != 0)
    return {};
  return e.convert(e.constant(data->reshape({numRows, data->size() / numRows})),
                   type);
}

/// Adds up `term` over the features, for each sample and each of `rows`.
static Tensor compareRows(Emitter &e, const Tensor &samples, const Tensor &rows,
                          function_ref<Scalar(Scalar, Scalar)> term) {
  Scalar width = rows.sizes[1];
  e.require(samples.sizes[1] == width,
            "a row must have " + Twine(*width.getConstant()) + " features");
  Scalars sizes = {samples.sizes[0], rows.sizes[0]};
  SmallVector<AffineExpr> loops = e.getLoops(3);
  Access inputs[] = {
      {e.wrap(samples.value, samples.elementType, {sizes[0], width}),
       {loops[0], loops[2]}},
      {rows, {loops[1], loops[2]}}};
  Access output = {e.fill(sizes, samples.elementType, 0), {loops[0], loops[1]}};
  auto addTerm = [&](ArrayRef<Scalar> x, ArrayRef<Scalar>) {
    return Scalars{x[2] + term(x[0], x[1])};
  };
  return e.generic({sizes[0], sizes[1], width}, inputs, output, addTerm)
      .front();
}

/// `biases` has no entry, one for all models, or one for each. Gives null where
/// the lists do not fit.
static Tensor applyLinear(Emitter &e, const Tensor &samples, Attribute weights,
                          DenseArrayAttr biases, int64_t numModels) {
  Tensor rows = readMatrix(e, weights, numModels, samples.elementType);
  int64_t numBiases = getLength(biases);
  if (!rows || (numBiases > 1 && numBiases != numModels))
    return {};
  Tensor scores = compareRows(e, samples, rows, std::multiplies());
  if (numBiases == 0)
    return scores;
  return e.map({scores, readMatrix(e, biases, 1, samples.elementType)},
               scores.sizes, [](ArrayRef<Scalar> x) { return x[0] + x[1]; });
}

static constexpr StringLiteral kMisfit = "the lengths of its lists do not fit";

//===----------------------------------------------------------------------===//
// Linear models
//===----------------------------------------------------------------------===//

static LogicalResult lowerLinearRegressor(LinearRegressorOp op, Lowering &l) {
  Tensor scores =
      applyLinear(l, getSamples(l, op.getX()), op.getCoefficientsAttr(),
                  op.getInterceptsAttr(), op.getTargets());
  if (!scores)
    return l.refuse(kMisfit);
  return setScores(l, op.getY(),
                   transformTargets(l, scores, op.getPostTransform()));
}

static LogicalResult lowerLinearClassifier(LinearClassifierOp op, Lowering &l) {
  ArrayRef<int64_t> labels =
      op.getClasslabelsInts().value_or(ArrayRef<int64_t>());
  bool isBinary = getLength(op.getInterceptsAttr()) == 1 && labels.size() == 2;
  Tensor scores =
      applyLinear(l, getSamples(l, op.getX()), op.getCoefficientsAttr(),
                  op.getInterceptsAttr(), isBinary ? 1 : labels.size());
  if (!scores || labels.size() < 2)
    return l.refuse(kMisfit);
  if (isBinary)
    scores = addFirstClass(l, scores);
  (void)l.set(op.getY(), pickLabels(l, scores, labels));
  return setScores(l, op.getZ(),
                   transformScores(l, scores, op.getPostTransform()));
}

//===----------------------------------------------------------------------===//
// Support vector machines
//===----------------------------------------------------------------------===//

/// The kernel of each sample with each support vector, or null.
template <typename OpT>
static Tensor applyKernel(OpT op, Emitter &e, const Tensor &samples,
                          int64_t numVectors) {
  Tensor vectors = readMatrix(e, op.getSupportVectorsAttr(), numVectors,
                              samples.elementType);
  if (!vectors)
    return {};
  SvmKernel kernel = op.getKernelType();
  Tensor sums = compareRows(e, samples, vectors, [&](Scalar x, Scalar y) {
    if (kernel != SvmKernel::Rbf)
      return x * y;
    Scalar difference = x - y;
    return difference * difference;
  });
  if (kernel == SvmKernel::Linear)
    return sums;
  SmallVector<float> parameters(
      op.getKernelParams().value_or(ArrayRef<float>()));
  parameters.resize(3);
  double gamma = parameters[0], bias = parameters[1], degree = parameters[2];
  return e.map(sums, sums.sizes, [&](ArrayRef<Scalar> x) {
    if (kernel == SvmKernel::Rbf)
      return (x[0] * -gamma).apply<math::ExpOp>();
    Scalar affine = x[0] * gamma + bias;
    return kernel == SvmKernel::Poly ? power(e, affine, degree)
                                     : affine.apply<math::TanhOp>();
  });
}

static LogicalResult lowerSVMRegressor(SVMRegressorOp op, Lowering &l) {
  Tensor scores = getSamples(l, op.getX());
  if (op.getNSupports() > 0)
    scores = applyKernel(op, l, scores, op.getNSupports());
  if (scores)
    scores =
        applyLinear(l, scores, op.getCoefficientsAttr(), op.getRhoAttr(), 1);
  if (!scores)
    return l.refuse(kMisfit);
  if (op.getOneClass())
    scores = l.map(scores, scores.sizes, [&](ArrayRef<Scalar> x) {
      return select(x[0] > 0, l.convert(1, scores.elementType), -1);
    });
  // ONNX Runtime applies no `post_transform` here.
  return setScores(l, op.getY(), scores);
}

/// Where the pair of two unequal classes comes among all pairs. For equal ones
/// it gives some pair.
static Scalar getPairIndex(Scalar one, Scalar other, Scalar numClasses) {
  Scalar first = min(one, other), second = max(one, other);
  return max(first * (2 * numClasses - first - 3) / 2 + second - 1, 0);
}

/// A score for each pair of classes, which is positive where the first wins.
/// `starts` has the first vector of each class, and then their number.
static Tensor scorePairs(Emitter &e, const Tensor &kernels,
                         const Tensor &coefficients, const Tensor &biases,
                         ArrayRef<int64_t> starts) {
  SmallVector<int64_t> firsts, seconds;
  for (int64_t first : llvm::seq<int64_t>(starts.size() - 1)) {
    for (int64_t second : llvm::seq<int64_t>(first + 1, starts.size() - 1)) {
      firsts.push_back(first);
      seconds.push_back(second);
    }
  }
  Tensor bounds = makeTable(e, starts);
  Tensor classes[] = {makeTable(e, firsts), makeTable(e, seconds)};
  return e.generate(
      {kernels.sizes[0], firsts.size()}, [&](ArrayRef<Scalar> at) {
        // A class has a row of coefficients for each other class.
        auto addClass = [&](Scalar own, Scalar row, const State &before) {
          Scalar begin = readIndex(e, bounds, own);
          return e.forLoop(
              begin, readIndex(e, bounds, own + 1), before,
              [&](Scalar vector, const State &sum) {
                Scalar kernel = e.extract(kernels, {at[0], vector});
                return State{{sum.scalars[0] +
                              kernel * e.extract(coefficients, {row, vector})}};
              });
        };
        Scalar first = readIndex(e, classes[0], at[1]);
        Scalar second = readIndex(e, classes[1], at[1]);
        State sum =
            addClass(first, second - 1, {{e.extract(biases, {0, at[1]})}});
        return addClass(second, first, sum).scalars[0];
      });
}

static Scalar addUp(Emitter &e, Scalar count, Type type,
                    function_ref<Scalar(Scalar)> term) {
  auto addTerm = [&](Scalar index, const State &sum) {
    return State{{sum.scalars[0] + term(index)}};
  };
  return e.forLoop(0, count, {{e.convert(0, type)}}, addTerm).scalars[0];
}

static Tensor countVotes(Emitter &e, const Tensor &pairs, int64_t numClasses) {
  return e.generate({pairs.sizes[0], numClasses}, [&](ArrayRef<Scalar> at) {
    return addUp(e, numClasses, e.getI64Type(), [&](Scalar other) {
      Scalar pair = getPairIndex(at[1], other, numClasses);
      Scalar firstWins = e.extract(pairs, {at[0], pair}) > 0;
      Scalar wins = select(at[1] < other, firstWins, !firstWins);
      return e.convert(wins & (other != at[1]), e.getI64Type());
    });
  });
}

/// The matrix of each sample whose quadratic form its probabilities minimise.
static Tensor getCouplingForm(SVMClassifierOp op, Emitter &e,
                              const Tensor &pairs, int64_t numClasses) {
  constexpr double kLeastChance = 1e-7;
  Type type = pairs.elementType;
  Tensor slopes = readMatrix(e, op.getProbAAttr(), 1, type);
  Tensor offsets = readMatrix(e, op.getProbBAttr(), 1, type);
  Tensor chances =
      e.map({pairs, slopes, offsets}, pairs.sizes, [](ArrayRef<Scalar> x) {
        Scalar chance = 1 / (1 + (x[0] * x[1] + x[2]).apply<math::ExpOp>());
        return clamp(chance, kLeastChance, 1 - kLeastChance);
      });
  Scalars sizes = {pairs.sizes[0], numClasses, numClasses};
  return e.generate(sizes, [&](ArrayRef<Scalar> at) {
    auto getChanceToLose = [&](Scalar other) {
      Scalar chance =
          e.extract(chances, {at[0], getPairIndex(at[1], other, numClasses)});
      return select(other < at[1], chance, 1 - chance);
    };
    Scalar diagonal = addUp(e, numClasses, type, [&](Scalar other) {
      Scalar chance = getChanceToLose(other);
      return select(other == at[1], 0, chance * chance);
    });
    Scalar chance = getChanceToLose(at[2]);
    return select(at[1] == at[2], diagonal, chance * (chance - 1));
  });
}

/// Couples the pairs' chances by the method of Wu, Lin and Weng. Its steps and
/// its loose tolerance are LIBSVM's, since they show in the result.
static Tensor estimateProbabilities(Emitter &e, const Tensor &form) {
  constexpr int64_t kMaxSweeps = 100;
  Type type = form.elementType;
  Scalar numClasses = form.sizes[1], count = e.convert(numClasses, type);
  Scalars sizes = {form.sizes[0], numClasses};
  // How far each entry of Qp is below p'Qp, which all equal at the minimum.
  auto getGaps = [&](const Tensor &p) {
    Tensor slopes = e.generate(sizes, [&](ArrayRef<Scalar> at) {
      return addUp(e, numClasses, type, [&](Scalar j) {
        Scalar entry = e.extract(form, {at[0], at[1], j});
        return entry * e.extract(p, {at[0], j});
      });
    });
    return e.map(slopes, sizes, [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
      return addUp(e, numClasses, type,
                   [&](Scalar j) {
                     Scalar slope = e.extract(slopes, {at[0], j});
                     return slope * e.extract(p, {at[0], j});
                   }) -
             x[0];
    });
  };
  auto findWorst = [&](const Tensor &gaps, ArrayRef<int64_t> axes) {
    return e.reduce(gaps, axes, e.convert(0, type), [](Scalar x, Scalar worst) {
      Scalar size = x.apply<math::AbsFOp>();
      return select(size > worst, size, worst);
    });
  };
  Scalar tolerance = 0.005 / count;
  auto sweep = [&](const State &before) {
    Tensor errors = findWorst(getGaps(before.tensors[0]), 1);
    auto adjust = [&](Scalar own, const State &state) {
      Tensor gaps = getGaps(state.tensors[0]);
      auto move = [&](ArrayRef<Scalar> p, ArrayRef<Scalar> at) {
        Scalar step = e.extract(gaps, {at[0], own});
        step = step / e.extract(form, {at[0], own, own});
        step = select(e.extract(errors, at[0]) < tolerance, 0, step);
        return select(at[1] == own, p[0] + step, p[0]) / (1 + step);
      };
      return State{{}, {e.map(state.tensors[0], sizes, move)}};
    };
    State after = e.forLoop(0, numClasses, {{}, before.tensors}, adjust);
    Scalar isDone = e.extract(findWorst(errors, 0), {}) < tolerance;
    after.scalars = {select(isDone, 0, before.scalars[0] - 1)};
    return after;
  };
  auto goesOn = [](const State &state) { return state.scalars[0] > 0; };
  return e
      .whileLoop({{kMaxSweeps}, {e.fill(sizes, type, 1 / count)}}, goesOn,
                 sweep)
      .tensors[0];
}

/// Gives the pairs' scores, or null.
static Tensor applyMachines(SVMClassifierOp op, Emitter &e,
                            const Tensor &samples, int64_t numClasses) {
  SmallVector<int64_t> starts = {0};
  int64_t numCoefficients = getLength(op.getCoefficientsAttr());
  for (int64_t count : op.getVectorsPerClass().value_or(ArrayRef<int64_t>())) {
    if (count < 0 || count > numCoefficients)
      return {};
    starts.push_back(starts.back() + count);
  }
  int64_t numPairs = numClasses * (numClasses - 1) / 2;
  Type type = samples.elementType;
  Tensor kernels = applyKernel(op, e, samples, starts.back());
  Tensor coefficients =
      readMatrix(e, op.getCoefficientsAttr(), numClasses - 1, type);
  if (!kernels || !coefficients ||
      !coefficients.sizes[1].isSameAs(starts.back()) ||
      getLength(op.getVectorsPerClassAttr()) != numClasses ||
      getLength(op.getRhoAttr()) != numPairs)
    return {};
  return scorePairs(e, kernels, coefficients,
                    readMatrix(e, op.getRhoAttr(), 1, type), starts);
}

static LogicalResult lowerSVMClassifier(SVMClassifierOp op, Lowering &l) {
  ArrayRef<int64_t> labels =
      op.getClasslabelsInts().value_or(ArrayRef<int64_t>());
  int64_t numClasses = labels.size();
  bool hasVectors =
      llvm::any_of(op.getVectorsPerClass().value_or(ArrayRef<int64_t>()),
                   [](int64_t count) { return count > 0; });
  Tensor scores = getSamples(l, op.getX());
  if (hasVectors)
    scores = applyMachines(op, l, scores, numClasses);
  else if (getLength(op.getRhoAttr()) == 1)
    scores = applyLinear(l, scores, op.getCoefficientsAttr(), op.getRhoAttr(),
                         numClasses);
  else
    return l.refuse("without support vectors, 'rho' must have one entry");
  if (!scores)
    return l.refuse(kMisfit);
  Tensor votes = hasVectors ? countVotes(l, scores, numClasses) : scores;
  (void)l.set(op.getY(), pickLabels(l, votes, labels));

  if (int64_t numSlopes = getLength(op.getProbAAttr());
      hasVectors && numSlopes > 0) {
    if (!scores.sizes[1].isSameAs(numSlopes) ||
        getLength(op.getProbBAttr()) != numSlopes)
      return l.refuse(kMisfit);
    scores =
        estimateProbabilities(l, getCouplingForm(op, l, scores, numClasses));
  } else if (hasVectors && numClasses == 2) {
    scores = addFirstClass(l, scores);
  }
  return setScores(l, op.getZ(),
                   transformScores(l, scores, op.getPostTransform()));
}

namespace mlir::onnx_ir::to_linalg {
void populatePredictorsRules(Rules &rules) {
  rules.add(lowerLinearClassifier);
  rules.add(lowerLinearRegressor);
  rules.add(lowerSVMClassifier);
  rules.add(lowerSVMRegressor);
}
} // namespace mlir::onnx_ir::to_linalg
