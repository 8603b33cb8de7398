//===- Trees.cpp - Tree ensembles as gathers ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// All samples go down all trees together, a level at a time. A leaf leads to
// itself, so each walk has ended after as many steps as the deepest tree needs.

#include "Transforms/Decompose/Classical/Forest.h"
#include "Transforms/Decompose/Classical/Masks.h"
#include "Transforms/Decompose/Classical/Repetition.h"
#include "Transforms/Decompose/Classical/Scores.h"
#include "Transforms/Decompose/Classical/Tables.h"
#include "Transforms/Decompose/Decompose.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Reduce.h"

#include <cmath>
#include <map>
#include <set>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::classical;

/// The leaves come first among the nodes, and then the branches.
static int64_t getNode(const Forest &forest, int64_t link) {
  return link < 0 ? ~link : forest.numLeaves + link;
}

namespace {
/// The sets of the branches that test membership.
class Sets {
public:
  Sets(Replacement &r, const Forest &forest, Type type);

  Expr contain(Expr nodes, Expr x) const;

private:
  /// The number of each value that is a member of any set, or else `radix - 1`.
  std::optional<Dictionary> numbers;
  /// Whether `node * radix + number` is a member.
  std::optional<Dictionary> pairs;
  int64_t radix;
};

/// The nodes as constants, with a vector for each field.
class Nodes {
public:
  /// `type` is that in which features are compared.
  Nodes(Replacement &r, const Forest &forest, Type type);

  /// Takes a step from `nodes`, which has a row for each sample.
  Expr follow(Expr nodes, Expr samples) const;

private:
  Expr test(NodeMode mode, Expr nodes, Expr x, Expr split) const;

  Expr features, splits, links;
  /// Null where all branches have one mode, and where none sends NaN to true.
  Expr modes, sendsNaNToTrue;
  std::set<NodeMode> usedModes;
  std::optional<Sets> sets;
};
} // namespace

Sets::Sets(Replacement &r, const Forest &forest, Type type)
    : radix(forest.members.size() + 1) {
  SmallVector<double> members = toData(forest.members, type).getFloats();
  std::map<double, int64_t> numbering;
  SmallVector<int64_t> keys;
  const double *member = members.begin();
  for (auto [link, branch] : llvm::enumerate(forest.branches)) {
    if (branch.mode != NodeMode::BranchMember)
      continue;
    for (; !std::isnan(*member); ++member)
      keys.push_back(
          getNode(forest, link) * radix +
          numbering.try_emplace(*member, numbering.size()).first->second);
    ++member;
  }
  SmallVector<double> values(llvm::make_first_range(numbering));
  SmallVector<int64_t> digits(llvm::make_second_range(numbering));
  digits.push_back(radix - 1);
  SmallVector<int64_t> flags(keys.size(), 1);
  flags.push_back(0);
  Type i64 = r.rewriter.getI64Type();
  numbers.emplace(r, toData(values, type), toData(digits, i64));
  pairs.emplace(r, toData(keys, i64), toData(flags, r.rewriter.getI32Type()));
}

Expr Sets::contain(Expr nodes, Expr x) const {
  Expr number = numbers->lookUp(x);
  return pairs->lookUp(nodes.to(number.elementType()) * radix + number) > 0;
}

Nodes::Nodes(Replacement &r, const Forest &forest, Type type) {
  SmallVector<int64_t> positions(forest.numLeaves), codes = positions,
                                                    flags = positions, pairs;
  SmallVector<double> values(forest.numLeaves);
  for (int64_t leaf : llvm::seq(forest.numLeaves))
    pairs.append(2, leaf);
  for (const Forest::Branch &branch : forest.branches) {
    positions.push_back(branch.feature);
    values.push_back(branch.split);
    codes.push_back(static_cast<int64_t>(branch.mode));
    flags.push_back(branch.sendsNaNToTrue);
    pairs.append(
        {getNode(forest, branch.whenFalse), getNode(forest, branch.whenTrue)});
    usedModes.insert(branch.mode);
  }
  Type i32 = r.rewriter.getI32Type();
  features = makeTable(r, positions, i32);
  splits = makeTable(r, values, type);
  links = makeTable(r, pairs, i32);
  if (usedModes.size() > 1)
    modes = makeTable(r, codes, i32);
  if (llvm::is_contained(flags, 1))
    sendsNaNToTrue = makeTable(r, flags, i32);
  if (usedModes.count(NodeMode::BranchMember))
    sets.emplace(r, forest, type);
}

Expr Nodes::test(NodeMode mode, Expr nodes, Expr x, Expr split) const {
  switch (mode) {
  case NodeMode::BranchLeq:
    return x.apply<LessOrEqualOp>(split);
  case NodeMode::BranchLt:
    return x < split;
  case NodeMode::BranchGte:
    return split.apply<LessOrEqualOp>(x);
  case NodeMode::BranchGt:
    return split < x;
  case NodeMode::BranchEq:
    return equal(x, split);
  case NodeMode::BranchNeq:
    return negation(equal(x, split));
  default:
    return sets->contain(nodes, x);
  }
}

Expr Nodes::follow(Expr nodes, Expr samples) const {
  Expr x =
      samples.apply<GatherElementsOp>(features.gather(nodes), {{"axis", 1}})
          .to(splits.elementType());
  Expr split = splits.gather(nodes), holds;
  Expr ownModes = modes ? modes.gather(nodes) : Expr();
  for (NodeMode mode : usedModes) {
    Expr passes = test(mode, nodes, x, split);
    if (ownModes)
      passes = both(passes, equal(ownModes, static_cast<int>(mode)));
    holds = holds ? either(holds, passes) : passes;
  }
  if (sendsNaNToTrue) {
    Expr isMissing = isNaN(x);
    holds = either(holds, both(isMissing, sendsNaNToTrue.gather(nodes) > 0));
  }
  return links.gather(nodes * 2 + holds);
}

/// The leaf of each tree that each sample ends in.
static Expr findLeaves(const Forest &forest, Expr samples) {
  Replacement &r = samples.getReplacement();
  int64_t lastFeature = -1;
  for (const Forest::Branch &branch : forest.branches)
    lastFeature = std::max(lastFeature, branch.feature);
  std::string tooShort = "a row has no feature " + std::to_string(lastFeature);
  if (lastFeature >= samples.dim(1).getConstant().value_or(INT32_MAX))
    return r.refuse(tooShort);
  Expr sizes = samples.size(0);
  sizes = sizes.concat(r.integers(forest.roots.size()), 0);
  samples = samples.requiring(samples.size(1) > lastFeature, tooShort);

  Nodes nodes(r, forest,
              forest.isPrecise ? r.rewriter.getF64Type()
                               : samples.elementType());
  auto roots = llvm::map_to_vector(
      forest.roots, [&](int64_t link) { return getNode(forest, link); });
  Expr start =
      makeTable(r, roots, r.rewriter.getI32Type()).apply<ExpandOp>(sizes);
  return repeat(Expr(r, r.integer(forest.depth)), start,
                [&](Expr, Expr now) { return nodes.follow(now, samples); });
}

/// What a leaf gives to a target for which it has no vote.
static double getNoVote(Aggregate how) {
  return how == Aggregate::Min   ? kInfinity
         : how == Aggregate::Max ? -kInfinity
                                 : 0;
}

/// The weights by `target * numLeaves + leaf`.
static Dictionary tabulateVotes(Replacement &r, const Forest &forest,
                                Aggregate how, Type type) {
  std::map<int64_t, double> totals;
  for (const Forest::Vote &vote : forest.votes) {
    int64_t key = vote.target * forest.numLeaves + vote.leaf;
    double &total = totals.try_emplace(key, getNoVote(how)).first->second;
    total = how == Aggregate::Min   ? std::min(total, vote.weight)
            : how == Aggregate::Max ? std::max(total, vote.weight)
                                    : total + vote.weight;
  }
  SmallVector<int64_t> keys(llvm::make_first_range(totals));
  SmallVector<double> weights(llvm::make_second_range(totals));
  weights.push_back(getNoVote(how));
  return {r, toData(keys, r.rewriter.getI64Type()), toData(weights, type)};
}

/// Combines the columns of `weights`, of which each tree has one.
static Expr aggregate(Expr weights, Aggregate how) {
  if (how == Aggregate::Sum)
    return weights.sum(1);
  if (how == Aggregate::Average)
    return weights.mean(1);
  Expr extreme = how == Aggregate::Max
                     ? weights.max(1)
                     : weights.apply<ReduceMinOp>({}, {{"axes", {1}}});
  return where(equal(extreme, getNoVote(how)), 0, extreme);
}

static Expr predict(const Forest &forest, Expr features, int64_t numTargets,
                    Aggregate how) {
  Replacement &r = features.getReplacement();
  if (numTargets < 1 || numTargets > INT32_MAX ||
      llvm::any_of(forest.votes, [&](const Forest::Vote &vote) {
        return vote.target < 0 || vote.target >= numTargets;
      }))
    return r.refuse("a leaf's target is not among the op's");
  if (!llvm::is_contained({int64_t{0}, numTargets},
                          static_cast<int64_t>(forest.baseValues.size())))
    return r.refuse("it needs one base value for each score");
  Expr samples = getSamples(features), leaves = findLeaves(forest, samples);
  if (!leaves)
    return {};
  Type type = samples.elementType();
  Dictionary weights = tabulateVotes(r, forest, how, type);
  Expr scores = joinColumns(r, numTargets, [&](Expr target) {
    return aggregate(weights.lookUp(target * forest.numLeaves + leaves), how);
  });
  return forest.baseValues.empty()
             ? scores
             : scores + makeTable(r, forest.baseValues, type);
}

template <typename OpT>
static Expr regressor(OpT op, Expr x) {
  llvm::Expected<Forest> forest = Forest::read(op);
  if (!forest)
    return x.getReplacement().refuse(llvm::toString(forest.takeError()));
  Expr targets = predict(*forest, x, op.getNTargets().value_or(0),
                         op.getAggregateFunction());
  return targets ? transformTargets(targets, op.getPostTransform()) : Expr();
}

static Outputs classifier(TreeEnsembleClassifierOp op, Expr x) {
  Replacement &r = x.getReplacement();
  llvm::Expected<Forest> forest = Forest::read(op);
  if (!forest)
    return r.refuse(llvm::toString(forest.takeError()));
  ArrayRef<int64_t> labels = orEmpty(op.getClasslabelsInt64s());
  if (labels.empty())
    return r.refuse("it needs labels that are integers");
  // Where all votes go to one of two classes, they stand for the second.
  bool isBinary =
      labels.size() == 2 && llvm::all_equal(orEmpty(op.getClassIds()));
  bool areProbabilities = op.getPostTransform() == PostTransform::None ||
                          op.getPostTransform() == PostTransform::Probit;
  if (isBinary) {
    for (Forest::Vote &vote : forest->votes) {
      vote.target = 0;
      areProbabilities &= vote.weight >= 0;
    }
  }
  Expr scores =
      predict(*forest, x, isBinary ? 1 : labels.size(), Aggregate::Sum);
  if (!scores)
    return {};
  if (isBinary)
    scores = addFirstClass(scores, areProbabilities ? 1 : 0);
  return classify(op, scores, labels, scores, op.getPostTransform());
}

void to_core::populateTreesPatterns(RewritePatternSet &patterns) {
  constexpr Needs kNeeds = Needs::TypesAndRanks;
  addDecomposition<classifier, kNeeds>(patterns);
  addDecomposition<regressor<TreeEnsembleOp>, kNeeds>(patterns);
  addDecomposition<regressor<TreeEnsembleRegressorOp>, kNeeds>(patterns);
}
