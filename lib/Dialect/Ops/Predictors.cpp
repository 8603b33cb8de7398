//===- Predictors.cpp - Classifiers and regressors ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Predictors.h"

#include "Dialect/Ops/ConfigLists.h"
#include "Dialect/Ops/Rows.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static constexpr StringRef kLabels[] = {"classlabels_ints",
                                        "classlabels_strings"};

/// Types `scores` as `width` values for each row of `features`.
static LogicalResult setScores(Inference &in, Value scores, Value features,
                               Dim width) {
  FailureOr<Rows> rows = getRows(in, features);
  if (failed(rows))
    return failure();
  return in.setShape(scores, {rows->count, width});
}

/// A classifier gives a label and `width` scores for each row.
template <typename Op>
static LogicalResult inferClassifier(Inference &in, Op op, Type labelType,
                                     Dim width) {
  if (failed(setScores(in, op.getZ(), op.getX(), width)))
    return failure();
  in.setElementType(op.getY(), labelType);
  return in.setShape(op.getY(), in.shape(op.getZ())->front());
}

//===----------------------------------------------------------------------===//
// Linear models
//===----------------------------------------------------------------------===//

LogicalResult LinearClassifierOp::verify() {
  return verifyOneList(*this, kLabels);
}

LogicalResult LinearClassifierOp::infer(Inference &in) {
  ConfigList labels = findList(*this, kLabels);
  int64_t numModels = findList(*this, {"intercepts"}).size;
  // One model that tells two classes apart gives a score to each.
  bool isBinary = numModels == 1 && labels.size == 2;
  return inferClassifier(in, *this, labels.elementType,
                         numModels == 0 || isBinary ? labels.size : numModels);
}

LogicalResult LinearRegressorOp::infer(Inference &in) {
  return setScores(in, getY(), getX(), getTargets());
}

//===----------------------------------------------------------------------===//
// Support vector machines
//===----------------------------------------------------------------------===//

LogicalResult SVMClassifierOp::verify() {
  if (failed(verifyOneList(*this, kLabels)))
    return failure();
  return verifyParallelLists(*this, {"prob_a", "prob_b"});
}

LogicalResult SVMClassifierOp::infer(Inference &in) {
  ConfigList labels = findList(*this, kLabels);
  bool hasVectors =
      llvm::any_of(getVectorsPerClass().value_or(ArrayRef<int64_t>()),
                   [](int64_t count) { return count > 0; });
  Dim width = labels.size;
  // Without probabilities there is a score for each pair of classes.
  if (hasVectors && findList(*this, {"prob_a"}).size == 0)
    width = max(floorDiv(width * (width - 1), 2), 2);
  return inferClassifier(in, *this, labels.elementType, width);
}

LogicalResult SVMRegressorOp::infer(Inference &in) {
  return setScores(in, getY(), getX(), 1);
}

//===----------------------------------------------------------------------===//
// Trees
//===----------------------------------------------------------------------===//

static Dim getWidth(std::optional<int64_t> numTargets) {
  return numTargets ? *numTargets : Dim();
}

/// Checks the tables that have an entry for each node, and for each leaf.
static LogicalResult verifyTrees(Operation *op, ArrayRef<StringRef> leaves) {
  if (failed(verifyParallelLists(op, leaves)))
    return failure();
  return verifyParallelLists(
      op, {"nodes_featureids", "nodes_modes", "nodes_treeids", "nodes_nodeids",
           "nodes_splits", "nodes_values", "nodes_values_as_tensor",
           "nodes_truenodeids", "nodes_trueleafs", "nodes_falsenodeids",
           "nodes_falseleafs"});
}

LogicalResult TreeEnsembleOp::verify() {
  return verifyTrees(*this, {"leaf_targetids", "leaf_weights"});
}

LogicalResult TreeEnsembleOp::infer(Inference &in) {
  return setScores(in, getY(), getX(), getWidth(getNTargets()));
}

static constexpr StringRef kTreeLabels[] = {"classlabels_int64s",
                                            "classlabels_strings"};

LogicalResult TreeEnsembleClassifierOp::verify() {
  if (failed(verifyOneList(*this, kTreeLabels)))
    return failure();
  return verifyTrees(*this, {"class_treeids", "class_nodeids", "class_ids",
                             "class_weights", "class_weights_as_tensor"});
}

LogicalResult TreeEnsembleClassifierOp::infer(Inference &in) {
  ConfigList labels = findList(*this, kTreeLabels);
  return inferClassifier(in, *this, labels.elementType, labels.size);
}

LogicalResult TreeEnsembleRegressorOp::verify() {
  return verifyTrees(*this, {"target_treeids", "target_nodeids", "target_ids",
                             "target_weights", "target_weights_as_tensor"});
}

LogicalResult TreeEnsembleRegressorOp::infer(Inference &in) {
  return setScores(in, getY(), getX(), getWidth(getNTargets()));
}
