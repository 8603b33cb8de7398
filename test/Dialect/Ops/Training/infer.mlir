// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s

!u = !onnx_ir.unknown

// CHECK-LABEL: @optimizers
func.func @optimizers(%r: tensor<f32>, %t: tensor<i64>, %a: tensor<?xf32, #onnx_ir.dims<n>>, %b: tensor<2xf64>, %one: tensor<1xf64>) {
  // CHECK-NEXT: -> (tensor<?xf32, #onnx_ir.dims<n>>, tensor<2xf64>, tensor<?xf32, #onnx_ir.dims<n>>, tensor<2xf64>)
  %0:4 = onnx_ir.Adagrad %r, %t, %a, %b, %a, %b, %a, %one : (tensor<f32>, tensor<i64>, tensor<?xf32, #onnx_ir.dims<n>>, tensor<2xf64>, tensor<?xf32, #onnx_ir.dims<n>>, tensor<2xf64>, tensor<?xf32, #onnx_ir.dims<n>>, tensor<1xf64>) -> (!u, !u, !u, !u)
  // CHECK-NEXT: -> (tensor<2xf64>, tensor<2xf64>, tensor<2xf64>)
  %1:3 = onnx_ir.Adam %r, %t, %b, %b, %b, %b : (tensor<f32>, tensor<i64>, tensor<2xf64>, tensor<2xf64>, tensor<2xf64>, tensor<2xf64>) -> (!u, !u, !u)
  // CHECK-NEXT: -> (tensor<2xf64>, tensor<2xf64>)
  %2:2 = onnx_ir.Momentum %r, %t, %one, %one, %b alpha = 0.9 beta = 1.0 mode = nesterov norm_coefficient = 0.0 : (tensor<f32>, tensor<i64>, tensor<1xf64>, tensor<1xf64>, tensor<2xf64>) -> (!u, !u)
  onnx_ir.yield
}
