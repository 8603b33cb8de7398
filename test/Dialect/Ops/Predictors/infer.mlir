// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s
// The shapes are those that ONNX Runtime gives.

!u = !onnx_ir.unknown

// CHECK-LABEL: @linear
func.func @linear(%x: tensor<?x1xf32, #onnx_ir.dims<n>>, %row: tensor<1xf64>) {
  // CHECK-NEXT: -> (tensor<?x!onnx_ir.string, #onnx_ir.dims<n>>, tensor<?x2xf32, #onnx_ir.dims<n>>)
  %0:2 = onnx_ir.LinearClassifier %x coefficients = [1.0] intercepts = [0.0] classlabels_strings = ["no", "yes"] : (tensor<?x1xf32, #onnx_ir.dims<n>>) -> (!u, !u)
  // CHECK-NEXT: -> (tensor<1xi64>, tensor<1x3xf32>)
  %1:2 = onnx_ir.LinearClassifier %row coefficients = [1.0, 2.0, 3.0] intercepts = [0.0, 0.0, 0.0] classlabels_ints = [0, 1, 2] : (tensor<1xf64>) -> (!u, !u)
  // CHECK-NEXT: -> tensor<?x2xf32, #onnx_ir.dims<n>>
  %2 = onnx_ir.LinearRegressor %x coefficients = [1.0, 2.0] targets = 2 : (tensor<?x1xf32, #onnx_ir.dims<n>>) -> !u
  onnx_ir.yield
}

// CHECK-LABEL: @support_vectors
func.func @support_vectors(%x: tensor<?x1xf32, #onnx_ir.dims<n>>, %row: tensor<1xf64>) {
  // CHECK-NEXT: -> (tensor<?xi64, #onnx_ir.dims<n>>, tensor<?x4xf32, #onnx_ir.dims<n>>)
  %0:2 = onnx_ir.SVMClassifier %x classlabels_ints = [0, 1, 2, 3] : (tensor<?x1xf32, #onnx_ir.dims<n>>) -> (!u, !u)
  // CHECK-NEXT: -> (tensor<?xi64, #onnx_ir.dims<n>>, tensor<?x2xf32, #onnx_ir.dims<n>>)
  %1:2 = onnx_ir.SVMClassifier %x vectors_per_class = [1, 1] classlabels_ints = [0, 1] : (tensor<?x1xf32, #onnx_ir.dims<n>>) -> (!u, !u)
  // CHECK-NEXT: -> (tensor<?xi64, #onnx_ir.dims<n>>, tensor<?x6xf32, #onnx_ir.dims<n>>)
  %2:2 = onnx_ir.SVMClassifier %x vectors_per_class = [1, 1, 1, 1] classlabels_ints = [0, 1, 2, 3] : (tensor<?x1xf32, #onnx_ir.dims<n>>) -> (!u, !u)
  // CHECK-NEXT: -> (tensor<?xi64, #onnx_ir.dims<n>>, tensor<?x4xf32, #onnx_ir.dims<n>>)
  %3:2 = onnx_ir.SVMClassifier %x vectors_per_class = [1, 1, 1, 1] prob_a = [1.0] prob_b = [1.0] classlabels_ints = [0, 1, 2, 3] : (tensor<?x1xf32, #onnx_ir.dims<n>>) -> (!u, !u)
  // CHECK-NEXT: -> tensor<1x1xf32>
  %4 = onnx_ir.SVMRegressor %row kernel_type = RBF : (tensor<1xf64>) -> !u
  onnx_ir.yield
}

// CHECK-LABEL: @trees
func.func @trees(%x: tensor<?x1xf32, #onnx_ir.dims<n>>, %row: tensor<1xf64>) {
  // CHECK-NEXT: -> (tensor<?xi64, #onnx_ir.dims<n>>, tensor<?x2xf32, #onnx_ir.dims<n>>)
  %0:2 = onnx_ir.TreeEnsembleClassifier %x nodes_modes = [LEAF] classlabels_int64s = [0, 1] : (tensor<?x1xf32, #onnx_ir.dims<n>>) -> (!u, !u)
  // CHECK-NEXT: -> tensor<1x3xf32>
  %1 = onnx_ir.TreeEnsembleRegressor %row n_targets = 3 aggregate_function = MAX : (tensor<1xf64>) -> !u
  // CHECK-NEXT: -> tensor<1x2xf64>
  %2 = onnx_ir.TreeEnsemble %row n_targets = 2 tree_roots = [0] nodes_featureids = [0] nodes_modes = dense<0> : tensor<1xui8>
      nodes_splits = dense<0.5> : tensor<1xf64> nodes_truenodeids = [0] nodes_trueleafs = [1] nodes_falsenodeids = [0]
      nodes_falseleafs = [1] leaf_targetids = [0] leaf_weights = dense<1.0> : tensor<1xf64> : (tensor<1xf64>) -> !u
  onnx_ir.yield
}
