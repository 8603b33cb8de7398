//===- Forest.cpp - Decision trees in one form ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Decompose/Classical/Forest.h"

#include "Transforms/Decompose/Classical/Tables.h"

#include <cmath>
#include <map>
#include <set>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::classical;

static llvm::Error reject(const char *reason) {
  return llvm::createStringError(reason);
}

static constexpr const char *kUnevenTables = "its tables differ in length";
static constexpr const char *kBadLink = "it names a node that does not exist";

static SmallVector<double> readFloats(ArrayRef<Attribute> lists) {
  std::optional<TensorData> data = readTable(lists);
  return data ? data->getFloats() : SmallVector<double>();
}

static bool holdsDoubles(Attribute list) {
  std::optional<TensorData> data = readTable(list);
  return data && data->getElementType().isF64();
}

template <typename... Lists>
static bool haveOneLength(const Lists &...lists) {
  return llvm::all_equal({static_cast<size_t>(lists.size())...});
}

/// Takes away the branches that no other leads to, a level at a time. Gives
/// the number of levels, or nothing if a cycle is left.
static std::optional<int64_t> countLevels(ArrayRef<Forest::Branch> branches) {
  SmallVector<int64_t> numParents(branches.size()), free;
  for (const Forest::Branch &branch : branches)
    for (int64_t link : {branch.whenTrue, branch.whenFalse})
      if (link >= 0)
        ++numParents[link];
  for (auto [position, count] : llvm::enumerate(numParents))
    if (count == 0)
      free.push_back(position);
  int64_t numLevels = 0;
  for (size_t i = 0; i < free.size(); ++numLevels)
    for (size_t end = free.size(); i < end; ++i)
      for (int64_t link :
           {branches[free[i]].whenTrue, branches[free[i]].whenFalse})
        if (link >= 0 && --numParents[link] == 0)
          free.push_back(link);
  if (free.size() != branches.size())
    return std::nullopt;
  return numLevels;
}

static llvm::Expected<Forest> check(Forest forest) {
  int64_t numSets = 0;
  for (const Forest::Branch &branch : forest.branches) {
    if (branch.feature < 0)
      return reject("the position of a feature is negative");
    numSets += branch.mode == NodeMode::BranchMember;
  }
  if (numSets !=
      llvm::count_if(forest.members, [](double x) { return std::isnan(x); }))
    return reject("it needs one set for each test of membership");
  std::optional<int64_t> depth = countLevels(forest.branches);
  if (!depth)
    return reject("its nodes make a cycle");
  forest.depth = *depth;
  return forest;
}

llvm::Expected<Forest> Forest::read(TreeEnsembleOp op) {
  SmallVector<double> modes = readFloats(op.getNodesModesAttr());
  SmallVector<double> splits = readFloats(op.getNodesSplitsAttr());
  SmallVector<double> weights = readFloats(op.getLeafWeightsAttr());
  ArrayRef<int64_t> tracks = orEmpty(op.getNodesMissingValueTracksTrue());
  if (!haveOneLength(modes, splits, op.getNodesFeatureids(),
                     op.getNodesTruenodeids(), op.getNodesTrueleafs(),
                     op.getNodesFalsenodeids(), op.getNodesFalseleafs()) ||
      !haveOneLength(weights, op.getLeafTargetids()))
    return reject(kUnevenTables);

  bool isLinked = true;
  auto link = [&](int64_t position, bool isLeaf) {
    isLinked &=
        static_cast<size_t>(position) < (isLeaf ? weights : modes).size();
    return isLeaf ? ~position : position;
  };
  Forest forest;
  for (int64_t root : op.getTreeRoots())
    forest.roots.push_back(link(root, /*isLeaf=*/false));
  for (auto [i, mode] : llvm::enumerate(modes)) {
    if (!(mode >= 0 && mode < static_cast<double>(NodeMode::Leaf)))
      return reject("a node has an unknown mode");
    forest.branches.push_back(
        {op.getNodesFeatureids()[i],
         static_cast<NodeMode>(static_cast<int>(mode)), splits[i],
         link(op.getNodesTruenodeids()[i], op.getNodesTrueleafs()[i]),
         link(op.getNodesFalsenodeids()[i], op.getNodesFalseleafs()[i]),
         i < tracks.size() && tracks[i] != 0});
  }
  if (!isLinked)
    return reject(kBadLink);
  forest.numLeaves = weights.size();
  for (int64_t leaf : llvm::seq(forest.numLeaves))
    forest.votes.push_back({leaf, op.getLeafTargetids()[leaf], weights[leaf]});
  forest.members = readFloats(op.getMembershipValuesAttr());
  forest.isPrecise = holdsDoubles(op.getNodesSplitsAttr());
  return check(std::move(forest));
}

namespace {
/// The tables with an entry for each vote, which the older ops name apart.
struct VoteTables {
  ArrayRef<int64_t> trees, nodes, targets;
  SmallVector<double> weights;
};
} // namespace

/// The older ops list leaves among the nodes, and name each by two ids.
template <typename OpT>
static llvm::Expected<Forest> readByIds(OpT op, const VoteTables &votes) {
  ArrayRef<int64_t> trees = orEmpty(op.getNodesTreeids()),
                    nodes = orEmpty(op.getNodesNodeids()),
                    features = orEmpty(op.getNodesFeatureids()),
                    whenTrue = orEmpty(op.getNodesTruenodeids()),
                    whenFalse = orEmpty(op.getNodesFalsenodeids()),
                    tracks = orEmpty(op.getNodesMissingValueTracksTrue());
  SmallVector<double> splits =
      readFloats({op.getNodesValuesAttr(), op.getNodesValuesAsTensorAttr()});
  SmallVector<NodeMode> modes;
  if (ArrayAttr list = op.getNodesModesAttr())
    for (auto mode : list.getAsRange<NodeModeAttr>())
      modes.push_back(mode.getValue());
  if (!haveOneLength(trees, nodes, features, whenTrue, whenFalse, splits,
                     modes) ||
      !haveOneLength(votes.trees, votes.nodes, votes.targets, votes.weights))
    return reject(kUnevenTables);

  Forest forest;
  std::map<std::pair<int64_t, int64_t>, int64_t> links;
  std::set<int64_t> seenTrees;
  int64_t numBranches = 0;
  for (int64_t i : llvm::seq<int64_t>(modes.size())) {
    int64_t link =
        modes[i] == NodeMode::Leaf ? ~forest.numLeaves++ : numBranches++;
    if (!links.try_emplace({trees[i], nodes[i]}, link).second)
      return reject("two nodes have the same ids");
    if (seenTrees.insert(trees[i]).second)
      forest.roots.push_back(link);
  }
  bool isLinked = true;
  auto link = [&](int64_t tree, int64_t node) {
    auto found = links.find({tree, node});
    isLinked &= found != links.end();
    return isLinked ? found->second : 0;
  };
  for (auto [i, mode] : llvm::enumerate(modes))
    if (mode != NodeMode::Leaf)
      forest.branches.push_back(
          {features[i], mode, splits[i], link(trees[i], whenTrue[i]),
           link(trees[i], whenFalse[i]), i < tracks.size() && tracks[i] != 0});
  for (auto [i, weight] : llvm::enumerate(votes.weights))
    if (int64_t voter = link(votes.trees[i], votes.nodes[i]); voter < 0)
      forest.votes.push_back({~voter, votes.targets[i], weight});
  if (!isLinked)
    return reject(kBadLink);
  forest.baseValues =
      readFloats({op.getBaseValuesAttr(), op.getBaseValuesAsTensorAttr()});
  forest.isPrecise = holdsDoubles(op.getNodesValuesAsTensorAttr());
  return check(std::move(forest));
}

llvm::Expected<Forest> Forest::read(TreeEnsembleClassifierOp op) {
  return readByIds(op,
                   {orEmpty(op.getClassTreeids()),
                    orEmpty(op.getClassNodeids()), orEmpty(op.getClassIds()),
                    readFloats({op.getClassWeightsAttr(),
                                op.getClassWeightsAsTensorAttr()})});
}

llvm::Expected<Forest> Forest::read(TreeEnsembleRegressorOp op) {
  return readByIds(op,
                   {orEmpty(op.getTargetTreeids()),
                    orEmpty(op.getTargetNodeids()), orEmpty(op.getTargetIds()),
                    readFloats({op.getTargetWeightsAttr(),
                                op.getTargetWeightsAsTensorAttr()})});
}
