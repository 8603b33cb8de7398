// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @variable_zero_point
// CHECK:       tosa.matmul {{.*}} -> tensor<1x2x4xi32>
// CHECK:       tosa.matmul {{.*}} -> tensor<1x2x4xi32>
// CHECK:       tosa.sub
func.func @variable_zero_point(%a: tensor<2x3xui8>, %b: tensor<3x4xi8>, %c: tensor<ui8>) -> tensor<2x4xi32> {
  %0 = onnx_ir.MatMulInteger %a, %b, %c : (tensor<2x3xui8>, tensor<3x4xi8>, tensor<ui8>) -> tensor<2x4xi32>
  onnx_ir.yield %0 : tensor<2x4xi32>
}

// CHECK-LABEL: @integer_convolution
// CHECK:       tosa.conv2d {{.*}}acc_type = i32
func.func @integer_convolution(%a: tensor<1x2x4x4xi8>, %b: tensor<3x2x2x2xi8>) -> tensor<1x3x3x3xi32> {
  %0 = onnx_ir.ConvInteger %a, %b : (tensor<1x2x4x4xi8>, tensor<3x2x2x2xi8>) -> tensor<1x3x3x3xi32>
  onnx_ir.yield %0 : tensor<1x3x3x3xi32>
}
