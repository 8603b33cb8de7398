// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @one_pass
// CHECK:       linalg.generic {{.*}}["parallel", "reduction"]{{.*}} outs({{.*}} : tensor<?xf32>, tensor<?xi64>)
// CHECK-NOT:   linalg.generic
func.func @one_pass(%x: tensor<?x8xf32>) -> tensor<?xi64> {
  %0 = onnx_ir.ArgMax %x axis = 1 keepdims = false : (tensor<?x8xf32>) -> tensor<?xi64>
  onnx_ir.yield %0 : tensor<?xi64>
}

// CHECK-LABEL: @merge_sort
// CHECK:       scf.while {{.*}}tensor<?x100xi64>
// CHECK:       linalg.generic {{.*}}["parallel", "parallel"]
// CHECK:       scf.while
// CHECK:       tensor.extract_slice {{.*}} to tensor<?x5xi64>
func.func @merge_sort(%x: tensor<?x100xf32>) -> tensor<?x5xi64> {
  %0:2 = onnx_ir.TopK %x k = 5 : (tensor<?x100xf32>) -> (tensor<?x5xf32>, tensor<?x5xi64>)
  onnx_ir.yield %0#1 : tensor<?x5xi64>
}

// An equal element wins too.
// CHECK-LABEL: @last_maximum(
// CHECK:       linalg.generic {{.*}} -> (d0, d1)>, {{.*}} -> (d0)>, {{.*}} -> (d0)>], iterator_types = ["parallel", "reduction"]}
// CHECK-NEXT:  ^bb0(%[[X:.+]]: i32, %[[BEST:.+]]: i32, %[[PLACE:.+]]: i64)
// CHECK-NEXT:  %[[I:.+]] = linalg.index 1
// CHECK:       %[[IS_FIRST:.+]] = arith.cmpi eq, %[[I]], %c0
// CHECK-NEXT:  %[[BEATS:.+]] = arith.cmpi sle, %[[BEST]], %[[X]]
// CHECK-NEXT:  %[[WINS:.+]] = arith.ori %[[IS_FIRST]], %[[BEATS]]
// CHECK-NEXT:  arith.select %[[WINS]], %[[X]], %[[BEST]]
// CHECK-NEXT:  %[[HERE:.+]] = arith.index_cast %[[I]]
// CHECK-NEXT:  arith.select %[[WINS]], %[[HERE]], %[[PLACE]]
func.func @last_maximum(%x: tensor<2x3xi32>) -> tensor<2xi64> {
  %0 = onnx_ir.ArgMax %x axis = 1 keepdims = false select_last_index = true : (tensor<2x3xi32>) -> tensor<2xi64>
  onnx_ir.yield %0 : tensor<2xi64>
}

// CHECK-LABEL: @smallest(
// CHECK:       cf.assert {{.*}}'k' must be between 0 and the size of the axis
// CHECK:       %[[K:.+]] = arith.minsi %{{.+}}, %c8
// CHECK:       %[[ORDER:.+]]:2 = scf.while {{.*}} -> (tensor<8xi64>, index)
// CHECK:       %[[PLACES:.+]] = tensor.extract_slice %[[ORDER]]#0[0] [%[[K]]] [1]
// CHECK:       %[[VALUES:.+]] = linalg.generic {{.*}} ins(%[[PLACES]] : tensor<?xi64>)
// CHECK:       tensor.extract %arg0
// CHECK:       return %[[VALUES]], %[[PLACES]]
func.func @smallest(%x: tensor<8xf32>, %k: tensor<1xi64>) -> (tensor<?xf32>, tensor<?xi64>) {
  %0:2 = onnx_ir.TopK %x k = %k largest = false : (tensor<8xf32>, tensor<1xi64>) -> (tensor<?xf32>, tensor<?xi64>)
  onnx_ir.yield %0#0, %0#1 : tensor<?xf32>, tensor<?xi64>
}
