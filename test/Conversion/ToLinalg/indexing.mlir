// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

// The check is outside of any kernel, and the read is safe without it.
// CHECK-LABEL: @embedding
// CHECK:       iterator_types = ["reduction"]} ins(%arg1 : tensor<?xi64>)
// CHECK:       } -> tensor<i32>
// CHECK:       cf.assert {{.*}}an index is out of range
// CHECK:       linalg.generic {{.*}} ins(%arg1 : tensor<?xi64>)
// CHECK:       arith.minsi
// CHECK:       %[[ROW:.*]] = arith.maxsi
// CHECK:       tensor.extract %arg0[%[[ROW]],
func.func @embedding(%table: tensor<9x4xf32>, %ids: tensor<?xi64>) -> tensor<?x4xf32> {
  %0 = onnx_ir.Gather %table, %ids : (tensor<9x4xf32>, tensor<?xi64>) -> tensor<?x4xf32>
  onnx_ir.yield %0 : tensor<?x4xf32>
}

// CHECK-LABEL: @scatter_rows
// CHECK-NOT:   tensor.insert
// CHECK:       linalg.generic {{.*}} ins(%arg0 : tensor<9x4xf32>)
// CHECK:       scf.for
// CHECK:       tensor.extract %arg2
// CHECK-NOT:   tensor.insert
func.func @scatter_rows(%x: tensor<9x4xf32>, %i: tensor<2x1xi64>, %rows: tensor<2x4xf32>) -> tensor<9x4xf32> {
  %0 = onnx_ir.ScatterND %x, %i, %rows : (tensor<9x4xf32>, tensor<2x1xi64>, tensor<2x4xf32>) -> tensor<9x4xf32>
  onnx_ir.yield %0 : tensor<9x4xf32>
}
