// RUN: split-file %s %t
// RUN: onnx-ir-opt %t/good.mlir --onnx-to-core --onnx-verify-core | FileCheck %s
// RUN: not onnx-ir-opt %t/bad.mlir --onnx-to-core 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not onnx-ir-opt %t/bad.mlir --onnx-to-linalg 2>&1 | FileCheck %s --check-prefix=ERROR

//--- good.mlir
// The leaves are the first nodes, and lead to themselves. One level takes no loop.
// CHECK-LABEL: @stump
// CHECK:       dense<[0, 0, 1, 1, 1, 0]>
// CHECK-NOT:   onnx_ir.Loop
// CHECK:       onnx_ir.GatherElements
// CHECK:       onnx_ir.Less
// CHECK:       onnx_ir.ReduceSum
func.func @stump(%x: tensor<?x1xf32>) -> tensor<?x1xf32> {
  %0 = onnx_ir.TreeEnsembleRegressor %x nodes_treeids = [0, 0, 0] nodes_nodeids = [0, 1, 2] nodes_featureids = [0, 0, 0]
      nodes_modes = [BRANCH_LT, LEAF, LEAF] nodes_values = [0.5, 0.0, 0.0] nodes_truenodeids = [1, 0, 0]
      nodes_falsenodeids = [2, 0, 0] target_treeids = [0, 0] target_nodeids = [1, 2] target_ids = [0, 0]
      target_weights = [1.0, 2.0] n_targets = 1 : (tensor<?x1xf32>) -> tensor<?x1xf32>
  onnx_ir.yield %0 : tensor<?x1xf32>
}

//--- bad.mlir
// ERROR-DAG: 'loop': {{.*}}its nodes make a cycle
// ERROR-DAG: 'dangling': {{.*}}it names a node that does not exist
func.func @broken(%x: tensor<?x1xf32>) -> tensor<?x1xf32> {
  %0 = onnx_ir.TreeEnsembleRegressor %x nodes_treeids = [0] nodes_nodeids = [0] nodes_featureids = [0]
      nodes_modes = [BRANCH_LT] nodes_values = [0.5] nodes_truenodeids = [0] nodes_falsenodeids = [0] n_targets = 1
      : (tensor<?x1xf32>) -> tensor<?x1xf32> loc("loop")
  %1 = onnx_ir.TreeEnsembleRegressor %0 nodes_treeids = [0] nodes_nodeids = [0] nodes_featureids = [0]
      nodes_modes = [BRANCH_LT] nodes_values = [0.5] nodes_truenodeids = [1] nodes_falsenodeids = [2] n_targets = 1
      : (tensor<?x1xf32>) -> tensor<?x1xf32> loc("dangling")
  onnx_ir.yield %1 : tensor<?x1xf32>
}
