// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

// CHECK-LABEL: @embedding
// CHECK:       linalg.generic {{.*}} ins(%arg1 : tensor<?xi64>)
// CHECK:       cf.assert {{.*}}an index is out of range
// CHECK:       tensor.extract %arg0
func.func @embedding(%table: tensor<9x4xf32>, %ids: tensor<?xi64>) -> tensor<?x4xf32> {
  %0 = onnx_ir.Gather %table, %ids : (tensor<9x4xf32>, tensor<?xi64>) -> tensor<?x4xf32>
  onnx_ir.yield %0 : tensor<?x4xf32>
}

// CHECK-LABEL: @scatter_rows
// CHECK:       scf.for {{.*}} iter_args(%[[INTO:.*]] = %arg0)
// CHECK:       tensor.insert_slice %{{.*}} into %[[INTO]][%{{.*}}, 0] [1, 4]
func.func @scatter_rows(%x: tensor<9x4xf32>, %i: tensor<2x1xi64>, %rows: tensor<2x4xf32>) -> tensor<9x4xf32> {
  %0 = onnx_ir.ScatterND %x, %i, %rows : (tensor<9x4xf32>, tensor<2x1xi64>, tensor<2x4xf32>) -> tensor<9x4xf32>
  onnx_ir.yield %0 : tensor<9x4xf32>
}
