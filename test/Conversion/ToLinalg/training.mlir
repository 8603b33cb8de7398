// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt | FileCheck %s

// CHECK-LABEL: @one_kernel_per_output
// CHECK:       linalg.generic
// CHECK:       math.sqrt
// CHECK:       linalg.generic
// CHECK-NOT:   math.sqrt
func.func @one_kernel_per_output(%r: tensor<f32>, %t: tensor<i64>, %x: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %0:2 = onnx_ir.Adagrad %r, %t, %x, %x, %x
      : (tensor<f32>, tensor<i64>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  onnx_ir.yield %0#0, %0#1 : tensor<3xf32>, tensor<3xf32>
}
