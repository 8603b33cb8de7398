// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @broadcast
// CHECK:       %[[B:.*]] = tosa.reshape %arg1, {{.*}} -> tensor<1x3xf16>
// CHECK:       tosa.add %arg0, %[[B]]
func.func @broadcast(%a: tensor<2x3xf16>, %b: tensor<3xf16>) -> tensor<2x3xf16> {
  %0 = onnx_ir.Add %a, %b : (tensor<2x3xf16>, tensor<3xf16>) -> tensor<2x3xf16>
  onnx_ir.yield %0 : tensor<2x3xf16>
}

// TOSA has no arithmetic below 32 bits, and its cast extends a sign.
// CHECK-LABEL: @bytes
// CHECK:       tosa.bitwise_and
// CHECK:       tosa.intdiv {{.*}} -> tensor<2xi32>
// CHECK:       tosa.cast {{.*}} -> tensor<2xi8>
func.func @bytes(%a: tensor<2xui8>, %b: tensor<2xui8>) -> tensor<2xui8> {
  %0 = onnx_ir.Div %a, %b : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  onnx_ir.yield %0 : tensor<2xui8>
}

// CHECK-LABEL: @relu
// CHECK:       tosa.clamp %arg0 {max_val = 0x7F800000 : f32, min_val = 0.000000e+00 : f32}
func.func @relu(%a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = onnx_ir.Relu %a : (tensor<2xf32>) -> tensor<2xf32>
  onnx_ir.yield %0 : tensor<2xf32>
}
