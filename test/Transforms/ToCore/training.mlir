// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// The step computes in the widest type, and each output keeps its own.
// CHECK-LABEL: @state_in_doubles
// CHECK:       onnx_ir.Where
// CHECK:       %[[VELOCITY:.*]] = onnx_ir.Add {{.*}} -> tensor<3xf64>
// CHECK:       onnx_ir.Sub {{.*}} -> tensor<3xf64>
// CHECK:       %[[WEIGHT:.*]] = onnx_ir.Cast {{.*}}to = f32
// CHECK:       onnx_ir.yield %[[WEIGHT]], %[[VELOCITY]]
func.func @state_in_doubles(%r: tensor<f32>, %t: tensor<i64>, %x: tensor<3xf32>, %v: tensor<3xf64>) -> (tensor<3xf32>, tensor<3xf64>) {
  %0:2 = onnx_ir.Momentum %r, %t, %x, %x, %v alpha = 0.9 beta = 0.5 mode = standard norm_coefficient = 0.1
      : (tensor<f32>, tensor<i64>, tensor<3xf32>, tensor<3xf32>, tensor<3xf64>) -> (tensor<3xf32>, tensor<3xf64>)
  onnx_ir.yield %0#0, %0#1 : tensor<3xf32>, tensor<3xf64>
}
