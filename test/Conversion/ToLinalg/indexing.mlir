// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse --mlir-print-local-scope | FileCheck %s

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

// A constant index needs neither a check nor a kernel.
// CHECK-LABEL: @one_row(
// CHECK-NEXT:  %[[ROW:.+]] = tensor.extract_slice %arg0[7, 0] [1, 4] [1, 1]
// CHECK-NEXT:  %[[Y:.+]] = tensor.collapse_shape %[[ROW]]
// CHECK-NEXT:  return %[[Y]]
func.func @one_row(%x: tensor<9x4xf32>) -> tensor<4xf32> {
  %i = onnx_ir.Constant dense<-2> : tensor<i64>
  %0 = onnx_ir.Gather %x, %i : (tensor<9x4xf32>, tensor<i64>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @elements(
// CHECK:       cf.assert {{.*}}an index is out of range
// CHECK:       linalg.generic {{.*}} ["parallel", "parallel"]} ins(%arg1 : tensor<3x2xi64>)
// CHECK:       %[[ROW:.+]] = linalg.index 0
// CHECK-NEXT:  %[[INDEX:.+]] = arith.index_cast
// CHECK:       %[[FROM_BACK:.+]] = arith.cmpi slt, %[[INDEX]], %c0
// CHECK:       %[[TURNED:.+]] = arith.addi %[[INDEX]], %c5
// CHECK-NEXT:  %[[PLACE:.+]] = arith.select %[[FROM_BACK]], %[[TURNED]], %[[INDEX]]
// CHECK:       %[[LOWERED:.+]] = arith.minsi %[[PLACE]], %c4
// CHECK-NEXT:  %[[COLUMN:.+]] = arith.maxsi %[[LOWERED]], %c0
// CHECK-NEXT:  tensor.extract %arg0[%[[ROW]], %[[COLUMN]]]
func.func @elements(%x: tensor<3x5xf32>, %i: tensor<3x2xi64>) -> tensor<3x2xf32> {
  %0 = onnx_ir.GatherElements %x, %i axis = 1 : (tensor<3x5xf32>, tensor<3x2xi64>) -> tensor<3x2xf32>
  onnx_ir.yield %0 : tensor<3x2xf32>
}

// The updates are sorted by target, and each element adds up its own run of them.
// CHECK-LABEL: @scatter_sums(
// CHECK:       cf.assert {{.*}}an index is out of range
// CHECK:       %[[ORDER:.+]]:2 = scf.while {{.*}} -> (tensor<3x2xi64>, index)
// CHECK:       %[[RUNS:.+]] = linalg.generic {{.*}} outs(%{{.+}} : tensor<3x6xi64>)
// CHECK:       linalg.generic {{.*}} ["parallel", "parallel"]} ins(%arg0 : tensor<3x5xf32>)
// CHECK-NEXT:  ^bb0(%[[OLD:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[ROW:.+]] = linalg.index 0
// CHECK-NEXT:  %[[COLUMN:.+]] = linalg.index 1
// CHECK-NEXT:  tensor.extract %[[RUNS]][%[[ROW]], %[[COLUMN]]]
// CHECK:       scf.for %[[PLACE:.+]] = {{.*}} iter_args(%[[SUM:.+]] = %[[OLD]])
// CHECK-NEXT:  tensor.extract %[[ORDER]]#0[%[[ROW]], %[[PLACE]]]
// CHECK:       %[[UPDATE:.+]] = tensor.extract %arg2[%[[ROW]],
// CHECK-NEXT:  arith.addf %[[SUM]], %[[UPDATE]]
func.func @scatter_sums(%x: tensor<3x5xf32>, %i: tensor<3x2xi64>, %u: tensor<3x2xf32>) -> tensor<3x5xf32> {
  %0 = onnx_ir.ScatterElements %x, %i, %u axis = 1 reduction = add
      : (tensor<3x5xf32>, tensor<3x2xi64>, tensor<3x2xf32>) -> tensor<3x5xf32>
  onnx_ir.yield %0 : tensor<3x5xf32>
}

// Each result bisects the running count of the elements that are not zero.
// CHECK-LABEL: @non_zero(
// CHECK:       arith.cmpf une
// CHECK:       tensor.collapse_shape {{.*}} into tensor<6xi1>
// CHECK:       %[[RANKS:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
// CHECK:       %[[TOTAL:.+]] = linalg.generic {{.*}} ["reduction"]}
// CHECK:       tensor.extract %[[TOTAL]][]
// CHECK-NEXT:  %[[COUNT:.+]] = arith.index_cast
// CHECK:       scf.while
// CHECK:       tensor.extract %[[RANKS]]
// CHECK:       tensor.empty(%[[COUNT]]) : tensor<2x?xi64>
// CHECK:       %[[COLUMN:.+]] = arith.remsi %[[PLACE:.+]], %c3
// CHECK-NEXT:  %[[ROW:.+]] = arith.divsi %[[PLACE]], %c3
// CHECK:       arith.select %{{.+}}, %[[COLUMN]], %[[ROW]]
func.func @non_zero(%x: tensor<2x3xf32>) -> tensor<2x?xi64> {
  %0 = onnx_ir.NonZero %x : (tensor<2x3xf32>) -> tensor<2x?xi64>
  onnx_ir.yield %0 : tensor<2x?xi64>
}
