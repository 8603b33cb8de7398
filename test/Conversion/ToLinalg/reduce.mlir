// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @halves_add_up_in_f32
// CHECK:       arith.addf {{.*}} : f32
// CHECK:       scf.for {{.*}} -> (f32, f32)
// CHECK:       iterator_types = ["parallel", "reduction"]
// CHECK:       arith.addf {{.*}} : f32
// CHECK:       arith.divf
// CHECK:       arith.truncf
func.func @halves_add_up_in_f32(%x: tensor<?x?xf16>) -> tensor<?x1xf16> {
  %0 = onnx_ir.ReduceMean %x axes = [-1] : (tensor<?x?xf16>) -> tensor<?x1xf16>
  onnx_ir.yield %0 : tensor<?x1xf16>
}

// CHECK-LABEL: @run_time_axes
// CHECK:       cf.assert {{.*}}an axis is out of range
// CHECK:       iterator_types = ["parallel", "parallel", "reduction"]
// CHECK:       arith.maxui
func.func @run_time_axes(%x: tensor<4x5xui8>, %axes: tensor<1xi64>) -> tensor<?x?xui8> {
  %0 = onnx_ir.ReduceMax %x axes = %axes : (tensor<4x5xui8>, tensor<1xi64>) -> tensor<?x?xui8>
  onnx_ir.yield %0 : tensor<?x?xui8>
}

// CHECK-LABEL: @running_sum_in_parallel_passes
// CHECK-NOT:   scf.while
// CHECK:       iterator_types = ["parallel", "parallel"]
// CHECK-NOT:   {{tensor.insert|scf.while}}
func.func @running_sum_in_parallel_passes(%x: tensor<2x?xi64>) -> tensor<2x?xi64> {
  %0 = onnx_ir.CumSum %x axis = 1 : (tensor<2x?xi64>) -> tensor<2x?xi64>
  onnx_ir.yield %0 : tensor<2x?xi64>
}

// CHECK-LABEL: @sum(
// CHECK:       %[[ZERO:.+]] = arith.constant 0.0
// CHECK:       %[[START:.+]] = linalg.fill ins(%[[ZERO]] : f32)
// CHECK-NEXT:  linalg.generic {{.*}} -> (d0, d1, d2)>, {{.*}} -> (d1)>], iterator_types = ["reduction", "parallel", "reduction"]}
// CHECK-SAME:  outs(%[[START]] : tensor<3xf32>)
// CHECK:       ^bb0(%[[X:.+]]: f32, %[[PARTIAL:.+]]: f32)
// CHECK-NEXT:  %[[Y:.+]] = arith.addf %[[X]], %[[PARTIAL]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @sum(%x: tensor<2x3x4xf32>) -> tensor<3xf32> {
  %0 = onnx_ir.ReduceSum %x axes = [0, 2] keepdims = false : (tensor<2x3x4xf32>) -> tensor<3xf32>
  onnx_ir.yield %0 : tensor<3xf32>
}

// CHECK-LABEL: @product(
// CHECK:       linalg.fill ins(%c1_i32 : i32)
// CHECK-NEXT:  %[[ALL:.+]] = linalg.generic {{.*}} -> (d0)>], iterator_types = ["parallel", "reduction"]}
// CHECK:       ^bb0(%[[X:.+]]: i32, %[[PARTIAL:.+]]: i32)
// CHECK-NEXT:  %[[Y:.+]] = arith.muli %[[X]], %[[PARTIAL]]
// CHECK-NEXT:  linalg.yield %[[Y]]
// CHECK:       tensor.expand_shape %[[ALL]] {{.*}} into tensor<2x1xi32>
func.func @product(%x: tensor<2x3xi32>) -> tensor<2x1xi32> {
  %0 = onnx_ir.ReduceProd %x axes = [1] : (tensor<2x3xi32>) -> tensor<2x1xi32>
  onnx_ir.yield %0 : tensor<2x1xi32>
}

// CHECK-LABEL: @greatest(
// CHECK:       %[[MINUS_INFINITY:.+]] = arith.constant 0xFF800000
// CHECK:       linalg.fill ins(%[[MINUS_INFINITY]] : f32)
// CHECK:       ^bb0(%[[X:.+]]: f32, %[[PARTIAL:.+]]: f32)
// CHECK-NEXT:  %[[Y:.+]] = arith.maximumf %[[X]], %[[PARTIAL]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @greatest(%x: tensor<2x3xf32>) -> tensor<2xf32> {
  %0 = onnx_ir.ReduceMax %x axes = [1] keepdims = false : (tensor<2x3xf32>) -> tensor<2xf32>
  onnx_ir.yield %0 : tensor<2xf32>
}

// CHECK-LABEL: @least(
// CHECK:       linalg.fill ins(%c127_i8 : i8)
// CHECK-NEXT:  linalg.generic {{.*}} -> (d1)>], iterator_types = ["reduction", "parallel"]}
// CHECK:       ^bb0(%[[X:.+]]: i8, %[[PARTIAL:.+]]: i8)
// CHECK-NEXT:  %[[Y:.+]] = arith.minsi %[[X]], %[[PARTIAL]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @least(%x: tensor<2x3xi8>) -> tensor<3xi8> {
  %0 = onnx_ir.ReduceMin %x axes = [0] keepdims = false : (tensor<2x3xi8>) -> tensor<3xi8>
  onnx_ir.yield %0 : tensor<3xi8>
}

// An exclusive sum is the inclusive one of the place before.
// CHECK-LABEL: @short_running_sum(
// CHECK:       %[[SUMS:.+]] = linalg.generic
// CHECK:       %[[I:.+]] = linalg.index 0
// CHECK:       %[[END:.+]] = arith.addi %[[I]], %c1
// CHECK:       scf.for %[[J:.+]] = %c0 to %[[END]] step %c1 iter_args(%[[PARTIAL:.+]] = %{{.+}})
// CHECK-NEXT:  %[[X:.+]] = tensor.extract %arg0[%[[J]]]
// CHECK-NEXT:  arith.addf %[[PARTIAL]], %[[X]]
// CHECK:       %[[BEFORE:.+]] = arith.addi %{{.+}}, %c-1
// CHECK:       %[[EXISTS:.+]] = arith.cmpi eq, %[[AT:.+]], %[[BEFORE]]
// CHECK-NEXT:  %[[SUM:.+]] = tensor.extract %[[SUMS]][%[[AT]]]
// CHECK:       arith.select %[[EXISTS]], %[[SUM]],
func.func @short_running_sum(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = onnx_ir.CumSum %x axis = 0 exclusive = true : (tensor<8xf32>) -> tensor<8xf32>
  onnx_ir.yield %0 : tensor<8xf32>
}
