//===- Trees.cpp - Ensembles of decision trees ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Forest.h"
#include "Conversion/ToLinalg/Scores.h"
#include "Conversion/ToLinalg/Tables.h"

#include <cmath>
#include <map>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

namespace {
/// The ways in which a feature can relate to a split. A branch has a bit for
/// each, so that all modes run the same code.
enum Outcome : uint8_t { Below = 1, Equal = 2, Above = 4, Missing = 8 };

/// The branches as constants, with a vector for each field.
struct BranchTables {
  BranchTables(Emitter &e, const Forest &forest, Type type);

  Scalar isMember(Emitter &e, Scalar branch, Scalar x) const;
  /// The link that a row of `samples` takes.
  Scalar follow(Emitter &e, Scalar branch, const Tensor &samples,
                Scalar row) const;

  Tensor features, splits, outcomes, links;
  /// Null if no branch tests membership.
  Tensor setStarts, members;
};
} // namespace

/// The outcomes for which a test holds.
static int64_t getOutcomes(NodeMode mode) {
  switch (mode) {
  case NodeMode::BranchLeq:
    return Below | Equal;
  case NodeMode::BranchLt:
    return Below;
  case NodeMode::BranchGte:
    return Above | Equal;
  case NodeMode::BranchGt:
    return Above;
  case NodeMode::BranchEq:
    return Equal;
  case NodeMode::BranchNeq:
    return Below | Above | Missing;
  default:
    return 0;
  }
}

BranchTables::BranchTables(Emitter &e, const Forest &forest, Type type) {
  SmallVector<int64_t> positions, bits, pairs, starts = {0};
  SmallVector<double> values;
  for (const Forest::Branch &branch : forest.branches) {
    positions.push_back(branch.feature);
    values.push_back(branch.split);
    bits.push_back(getOutcomes(branch.mode) |
                   (branch.sendsNaNToTrue ? Missing : 0));
    pairs.append({branch.whenFalse, branch.whenTrue});
    int64_t end = starts.back();
    if (branch.mode == NodeMode::BranchMember)
      while (!std::isnan(forest.members[end++]))
        continue;
    starts.push_back(end);
  }
  features = makeTable(e, positions);
  splits = makeTable(e, values, type);
  outcomes = makeTable(e, bits);
  links = makeTable(e, pairs);
  if (starts.back() == 0)
    return;
  setStarts = makeTable(e, starts);
  members = makeTable(e, forest.members, type);
}

Scalar BranchTables::isMember(Emitter &e, Scalar branch, Scalar x) const {
  auto compare = [&](Scalar member, const State &found) {
    return State{{found.scalars[0] | (e.extract(members, member) == x)}};
  };
  Scalar begin = readIndex(e, setStarts, branch);
  Scalar end = readIndex(e, setStarts, branch + 1);
  return e.forLoop(begin, end, {{e.convert(0, e.getI1Type())}}, compare)
      .scalars[0];
}

Scalar BranchTables::follow(Emitter &e, Scalar branch, const Tensor &samples,
                            Scalar row) const {
  Scalar x =
      e.convert(e.extract(samples, {row, readIndex(e, features, branch)}),
                splits.elementType);
  Scalar split = e.extract(splits, branch);
  Scalar outcome = select(x > split, int{Above}, int{Missing});
  outcome = select(x == split, int{Equal}, outcome);
  outcome = select(x < split, int{Below}, outcome);
  Scalar holds = (readIndex(e, outcomes, branch) & outcome) != 0;
  if (members)
    holds = holds | isMember(e, branch, x);
  return readIndex(e, links, 2 * branch + e.toIndex(holds));
}

/// The leaf of each tree that each sample ends in.
static Tensor findLeaves(Emitter &e, const Forest &forest,
                         const Tensor &samples) {
  int64_t lastFeature = -1;
  for (const Forest::Branch &branch : forest.branches)
    lastFeature = std::max(lastFeature, branch.feature);
  e.require(samples.sizes[1] > lastFeature,
            "a row has no feature " + Twine(lastFeature));
  BranchTables tables(e, forest,
                      forest.isPrecise ? e.getF64Type() : samples.elementType);
  Tensor roots = makeTable(e, forest.roots);
  return e.generate(
      {samples.sizes[0], roots.sizes[0]}, [&](ArrayRef<Scalar> at) {
        auto isBranch = [](const State &link) { return link.scalars[0] >= 0; };
        auto descend = [&](const State &link) {
          return State{{tables.follow(e, link.scalars[0], samples, at[0])}};
        };
        State end =
            e.whileLoop({{readIndex(e, roots, at[1])}}, isBranch, descend);
        return e.convert(-1 - end.scalars[0], e.getI64Type());
      });
}

/// The weights by `leaf * numTargets + target`.
static Dictionary tabulateVotes(Emitter &e, const Forest &forest,
                                int64_t numTargets, Aggregate how, Type type) {
  std::map<int64_t, double> totals;
  for (const Forest::Vote &vote : forest.votes) {
    auto [entry, isNew] =
        totals.try_emplace(vote.leaf * numTargets + vote.target, vote.weight);
    double &total = entry->second;
    if (!isNew)
      total = how == Aggregate::Min   ? std::min(total, vote.weight)
              : how == Aggregate::Max ? std::max(total, vote.weight)
                                      : total + vote.weight;
  }
  TensorData keys =
      toData(e, SmallVector<int64_t>(llvm::make_first_range(totals)));
  return {e, keys,
          TensorData::fromFloats(
              RankedTensorType::get(keys.getShape(), type),
              SmallVector<double>(llvm::make_second_range(totals)))};
}

static FailureOr<Tensor> predict(Lowering &l, const Forest &forest,
                                 Value features, int64_t numTargets,
                                 Aggregate how) {
  if (numTargets < 1 || numTargets > INT32_MAX ||
      llvm::any_of(forest.votes, [&](const Forest::Vote &vote) {
        return vote.target < 0 || vote.target >= numTargets;
      }))
    return l.refuse("a leaf's target is not among the op's");
  if (!llvm::is_contained({int64_t{0}, numTargets},
                          static_cast<int64_t>(forest.baseValues.size())))
    return l.refuse("it needs one base value for each score");
  Tensor samples = getSamples(l, features);
  Type type = samples.elementType;
  Tensor leaves = findLeaves(l, forest, samples);
  Dictionary weights = tabulateVotes(l, forest, numTargets, how, type);

  double none = how == Aggregate::Min   ? HUGE_VAL
                : how == Aggregate::Max ? -HUGE_VAL
                                        : 0;
  auto addTree = [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalar weight = weights.lookUp(l.toIndex(x[0]) * numTargets + at[1], none);
    return Scalars{how == Aggregate::Min   ? min(x[1], weight)
                   : how == Aggregate::Max ? max(x[1], weight)
                                           : x[1] + weight};
  };
  SmallVector<AffineExpr> loops = l.getLoops(3);
  Scalars sizes = {samples.sizes[0], numTargets};
  Access input = {leaves, {loops[0], loops[2]}};
  Access output = {l.fill(sizes, type, none), {loops[0], loops[1]}};
  Tensor totals =
      l.generic({sizes[0], sizes[1], leaves.sizes[1]}, input, output, addTree)
          .front();
  Tensor bases = makeTable(l, forest.baseValues, type);
  return l.map(totals, sizes, [&](ArrayRef<Scalar> x, ArrayRef<Scalar> at) {
    Scalar score = select(x[0] == none, 0, x[0]);
    if (how == Aggregate::Average)
      score = score / leaves.sizes[1];
    return forest.baseValues.empty() ? score : score + l.extract(bases, at[1]);
  });
}

template <typename OpT>
static LogicalResult lowerRegressor(OpT op, Lowering &l) {
  llvm::Expected<Forest> forest = Forest::read(op);
  if (!forest)
    return l.refuse(llvm::toString(forest.takeError()));
  FailureOr<Tensor> scores =
      predict(l, *forest, op.getX(), op.getNTargets().value_or(0),
              op.getAggregateFunction());
  if (failed(scores))
    return failure();
  return setScores(l, op.getY(),
                   transformTargets(l, *scores, op.getPostTransform()));
}

static LogicalResult lowerClassifier(TreeEnsembleClassifierOp op, Lowering &l) {
  llvm::Expected<Forest> forest = Forest::read(op);
  if (!forest)
    return l.refuse(llvm::toString(forest.takeError()));
  ArrayRef<int64_t> labels =
      op.getClasslabelsInt64s().value_or(ArrayRef<int64_t>());
  if (labels.empty())
    return l.refuse("it needs labels that are integers");
  // Where all votes go to one of two classes, they stand for the second.
  bool isBinary =
      labels.size() == 2 &&
      llvm::all_equal(op.getClassIds().value_or(ArrayRef<int64_t>()));
  bool areProbabilities = op.getPostTransform() == PostTransform::None ||
                          op.getPostTransform() == PostTransform::Probit;
  if (isBinary) {
    for (Forest::Vote &vote : forest->votes) {
      vote.target = 0;
      areProbabilities &= vote.weight >= 0;
    }
  }
  FailureOr<Tensor> scores = predict(
      l, *forest, op.getX(), isBinary ? 1 : labels.size(), Aggregate::Sum);
  if (failed(scores))
    return failure();
  if (isBinary)
    scores = addFirstClass(l, *scores, areProbabilities ? 1 : 0);
  (void)l.set(op.getY(), pickLabels(l, *scores, labels));
  return setScores(l, op.getZ(),
                   transformScores(l, *scores, op.getPostTransform()));
}

namespace mlir::onnx_ir::to_linalg {
void populateTreesRules(Rules &rules) {
  rules.add(lowerClassifier);
  rules.add(lowerRegressor<TreeEnsembleOp>);
  rules.add(lowerRegressor<TreeEnsembleRegressorOp>);
}
} // namespace mlir::onnx_ir::to_linalg
