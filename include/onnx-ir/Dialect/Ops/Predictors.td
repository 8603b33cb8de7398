//===- Predictors.td - Classifiers and regressors ----------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_PREDICTORS_TD
#define ONNX_IR_DIALECT_OPS_PREDICTORS_TD

include "onnx-ir/Dialect/OpBase.td"

// Takes a row of features for each sample, or one row as a vector.
class PredictorOp<string name, list<int> opsets> : OnnxOp<name, opsets> {
  let domain = "ai.onnx.ml";
  let inputs = (ins OneOf<[Float32, Float64, Int32, Int64]>:$X);
}

class ClassifierOp<string name, list<int> opsets> : PredictorOp<name, opsets> {
  let outputs = (outs OneOf<[Int64, String]>:$Y, Float32Value:$Z);
  let hasVerifier = 1;
}

class RegressorOp<string name, list<int> opsets> : PredictorOp<name, opsets> {
  let outputs = (outs Float32Value:$Y);
}

def ScoreTransform : Default<Mode<PostTransform>, "PostTransform::None">;

def LinearClassifierOp : ClassifierOp<"LinearClassifier", [1]> {
  let summary = "Each row's label and scores under a linear model";
  let config = (ins Floats:$coefficients, Opt<Floats>:$intercepts,
    Opt<Ints>:$classlabels_ints, Opt<Texts>:$classlabels_strings,
    Default<Flag, "false">:$multi_class, ScoreTransform:$post_transform);
}

def LinearRegressorOp : RegressorOp<"LinearRegressor", [1]> {
  let summary = "Each row's targets under a linear model";
  let config = (ins Opt<Floats>:$coefficients, Opt<Floats>:$intercepts,
    Default<Int, "1">:$targets, ScoreTransform:$post_transform);
}

defvar SupportVectorFields = (ins
  Default<Mode<SvmKernel>, "SvmKernel::Linear">:$kernel_type,
  Opt<Floats>:$kernel_params, Opt<Floats>:$support_vectors,
  Opt<Floats>:$coefficients, Opt<Floats>:$rho, ScoreTransform:$post_transform);

def SVMClassifierOp : ClassifierOp<"SVMClassifier", [1]> {
  let summary = "Each row's label and scores under a support vector machine";
  let config = !con(SupportVectorFields, (ins Opt<Ints>:$vectors_per_class,
    Opt<Floats>:$prob_a, Opt<Floats>:$prob_b, Opt<Ints>:$classlabels_ints,
    Opt<Texts>:$classlabels_strings));
}

def SVMRegressorOp : RegressorOp<"SVMRegressor", [1]> {
  let summary = "Each row's target under a support vector machine";
  let config = !con(SupportVectorFields, (ins Default<Int, "0">:$n_supports,
    Default<Flag, "false">:$one_class));
}

def TreeEnsembleOp : PredictorOp<"TreeEnsemble", [5]> {
  let summary = "Each row's targets, combined from the leaves of decision trees";
  defvar T = TypeVar<"T", [IeeeFloats]>;
  let inputs = (ins T:$X);
  let config = (ins Opt<Int>:$n_targets,
    Default<NumberedMode<Aggregate>, "Aggregate::Sum">:$aggregate_function,
    Default<NumberedMode<PostTransform>, "PostTransform::None">:$post_transform,
    Ints:$tree_roots, Ints:$nodes_featureids, Tensor:$nodes_modes,
    Tensor:$nodes_splits, Ints:$nodes_truenodeids, Ints:$nodes_trueleafs,
    Ints:$nodes_falsenodeids, Ints:$nodes_falseleafs,
    Opt<Ints>:$nodes_missing_value_tracks_true, Opt<Tensor>:$nodes_hitrates,
    Opt<Tensor>:$membership_values, Ints:$leaf_targetids, Tensor:$leaf_weights);
  let outputs = (outs T:$Y);
  let hasVerifier = 1;
}

defvar TreeNodeFields = (ins Opt<Ints>:$nodes_treeids, Opt<Ints>:$nodes_nodeids,
  Opt<Ints>:$nodes_featureids, Opt<ModeList<NodeMode>>:$nodes_modes,
  Opt<Floats>:$nodes_values, Since<3, Opt<Tensor>>:$nodes_values_as_tensor,
  Opt<Ints>:$nodes_truenodeids, Opt<Ints>:$nodes_falsenodeids,
  Opt<Ints>:$nodes_missing_value_tracks_true, Opt<Floats>:$nodes_hitrates,
  Since<3, Opt<Tensor>>:$nodes_hitrates_as_tensor, Opt<Floats>:$base_values,
  Since<3, Opt<Tensor>>:$base_values_as_tensor, ScoreTransform:$post_transform);

def TreeEnsembleClassifierOp
    : ClassifierOp<"TreeEnsembleClassifier", [1, 3, 5]> {
  let summary = "Each row's label and scores, by the votes of decision trees";
  let deprecatedSince = 5;
  let config = !con(TreeNodeFields, (ins Opt<Ints>:$class_treeids,
    Opt<Ints>:$class_nodeids, Opt<Ints>:$class_ids, Opt<Floats>:$class_weights,
    Since<3, Opt<Tensor>>:$class_weights_as_tensor,
    Opt<Ints>:$classlabels_int64s, Opt<Texts>:$classlabels_strings));
}

def TreeEnsembleRegressorOp : RegressorOp<"TreeEnsembleRegressor", [1, 3, 5]> {
  let summary = "Each row's targets, by the votes of decision trees";
  let deprecatedSince = 5;
  let config = !con(TreeNodeFields, (ins Opt<Ints>:$target_treeids,
    Opt<Ints>:$target_nodeids, Opt<Ints>:$target_ids,
    Opt<Floats>:$target_weights, Since<3, Opt<Tensor>>:$target_weights_as_tensor,
    Opt<Int>:$n_targets,
    Default<Mode<Aggregate>, "Aggregate::Sum">:$aggregate_function));
  let hasVerifier = 1;
}

#endif // ONNX_IR_DIALECT_OPS_PREDICTORS_TD
