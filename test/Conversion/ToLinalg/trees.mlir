// RUN: onnx-ir-opt %s --onnx-to-linalg=keep-unsupported | FileCheck %s
// RUN: not onnx-ir-opt %s --onnx-to-linalg 2>&1 | FileCheck %s --check-prefix=ERROR

// A link to a leaf is negative.
// CHECK-LABEL: @stump
// CHECK:       arith.constant dense<[-3, -2]>
// CHECK:       linalg.generic
// CHECK:       scf.while
// CHECK:       iterator_types = ["parallel", "parallel", "reduction"]
func.func @stump(%x: tensor<?x1xf32>) -> tensor<?x1xf32> {
  %0 = onnx_ir.TreeEnsembleRegressor %x nodes_treeids = [0, 0, 0] nodes_nodeids = [0, 1, 2] nodes_featureids = [0, 0, 0]
      nodes_modes = [BRANCH_LT, LEAF, LEAF] nodes_values = [0.5, 0.0, 0.0] nodes_truenodeids = [1, 0, 0]
      nodes_falsenodeids = [2, 0, 0] target_treeids = [0, 0] target_nodeids = [1, 2] target_ids = [0, 0]
      target_weights = [1.0, 2.0] n_targets = 1 : (tensor<?x1xf32>) -> tensor<?x1xf32>
  onnx_ir.yield %0 : tensor<?x1xf32>
}

// ERROR-DAG: 'loop': its nodes make a cycle
// ERROR-DAG: 'dangling': it names a node that does not exist
func.func @broken(%x: tensor<?x1xf32>) -> tensor<?x1xf32> {
  %0 = onnx_ir.TreeEnsembleRegressor %x nodes_treeids = [0] nodes_nodeids = [0] nodes_featureids = [0]
      nodes_modes = [BRANCH_LT] nodes_values = [0.5] nodes_truenodeids = [0] nodes_falsenodeids = [0] n_targets = 1
      : (tensor<?x1xf32>) -> tensor<?x1xf32> loc("loop")
  %1 = onnx_ir.TreeEnsembleRegressor %0 nodes_treeids = [0] nodes_nodeids = [0] nodes_featureids = [0]
      nodes_modes = [BRANCH_LT] nodes_values = [0.5] nodes_truenodeids = [1] nodes_falsenodeids = [2] n_targets = 1
      : (tensor<?x1xf32>) -> tensor<?x1xf32> loc("dangling")
  onnx_ir.yield %1 : tensor<?x1xf32>
}
