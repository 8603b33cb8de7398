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

// CHECK-LABEL: @integer_layer
// CHECK-NOT:   f32
// CHECK:       tosa.matmul {{.*}} -> tensor<1x2x2xi32>
// CHECK:       tosa.rescale {{.*}} -> tensor<2x2xi8>
// CHECK-NOT:   f32
func.func @integer_layer(%a: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %s = onnx_ir.Constant dense<0.3> : tensor<f32>
  %z = onnx_ir.Constant dense<5> : tensor<i8>
  %0 = onnx_ir.QLinearMatMul %a, %s, %z, %a, %s, %z, %s, %z
      : (tensor<2x2xi8>, tensor<f32>, tensor<i8>, tensor<2x2xi8>, tensor<f32>, tensor<i8>, tensor<f32>, tensor<i8>) -> tensor<2x2xi8>
  onnx_ir.yield %0 : tensor<2x2xi8>
}

// TOSA's own cast rounds the quotient.
// CHECK-LABEL: @into_bytes_and_back
// CHECK-NOT:   tosa.floor
// CHECK:       tosa.cast {{.*}} : (tensor<4xf32>) -> tensor<4xi32>
// CHECK:       tosa.add
// CHECK:       tosa.cast {{.*}} : (tensor<4xi32>) -> tensor<4xi8>
// CHECK:       tosa.cast {{.*}} -> tensor<4xf32>
// CHECK:       tosa.sub
// CHECK:       tosa.mul
func.func @into_bytes_and_back(%x: tensor<4xf32>) -> tensor<4xf32> {
  %s = onnx_ir.Constant dense<0.5> : tensor<f32>
  %z = onnx_ir.Constant dense<5> : tensor<i8>
  %0 = onnx_ir.QuantizeLinear %x, %s, %z : (tensor<4xf32>, tensor<f32>, tensor<i8>) -> tensor<4xi8>
  %1 = onnx_ir.DequantizeLinear %0, %s, %z : (tensor<4xi8>, tensor<f32>, tensor<i8>) -> tensor<4xf32>
  onnx_ir.yield %1 : tensor<4xf32>
}
