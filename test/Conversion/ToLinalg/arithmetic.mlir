// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt | FileCheck %s

// CHECK-LABEL: @equal_sizes_need_no_broadcast
// CHECK:       linalg.generic {{.*}} ins(%{{.*}}, %{{.*}} : tensor<?x3xf16>, tensor<?x1xf16>)
// CHECK-COUNT-2: arith.extf
// CHECK:       arith.addf {{.*}} : f32
// CHECK:       arith.truncf
// CHECK-NOT:   linalg.generic
func.func @equal_sizes_need_no_broadcast(%a: tensor<?x3xf16, #onnx_ir.dims<n>>,
    %b: tensor<?x1xf16, #onnx_ir.dims<n>>) -> tensor<?x3xf16> {
  %0 = onnx_ir.Add %a, %b : (tensor<?x3xf16, #onnx_ir.dims<n>>, tensor<?x1xf16, #onnx_ir.dims<n>>) -> tensor<?x3xf16>
  onnx_ir.yield %0 : tensor<?x3xf16>
}

// CHECK-LABEL: @only_unknown_divisors_are_checked
// CHECK:       cf.assert {{.*}} divided by zero
// CHECK:       arith.divui
// CHECK-NOT:   cf.assert
// CHECK:       arith.remui
func.func @only_unknown_divisors_are_checked(%a: tensor<3xui8>, %b: tensor<3xui8>) -> tensor<3xui8> {
  %ten = onnx_ir.Constant dense<10> : tensor<ui8>
  %0 = onnx_ir.Div %a, %b : (tensor<3xui8>, tensor<3xui8>) -> tensor<3xui8>
  %1 = onnx_ir.Mod %0, %ten : (tensor<3xui8>, tensor<ui8>) -> tensor<3xui8>
  onnx_ir.yield %1 : tensor<3xui8>
}

// CHECK-LABEL: @square
// CHECK:       arith.mulf %[[X:.*]], %[[X]]
// CHECK-NOT:   math.powf
func.func @square(%x: tensor<3xf32>) -> tensor<3xf32> {
  %two = onnx_ir.Constant dense<2.0> : tensor<f32>
  %0 = onnx_ir.Pow %x, %two : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  onnx_ir.yield %0 : tensor<3xf32>
}
