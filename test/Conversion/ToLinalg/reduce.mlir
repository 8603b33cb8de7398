// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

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
