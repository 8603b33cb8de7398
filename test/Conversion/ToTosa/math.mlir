// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// An extreme divisor is scaled. Nothing rounds the quotient, so it is not refined.
// CHECK-LABEL: @quotient
// CHECK:       tosa.select
// CHECK:       %[[S:.*]] = tosa.select
// CHECK:       %[[A:.*]] = tosa.mul %arg0, %[[S]]
// CHECK:       %[[B:.*]] = tosa.mul %arg1, %[[S]]
// CHECK:       %[[R:.*]] = tosa.reciprocal %[[B]]
// CHECK:       tosa.mul %[[A]], %[[R]]
// CHECK-NOT:   tosa.select
func.func @quotient(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %0 = onnx_ir.Div %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  onnx_ir.yield %0 : tensor<2xf32>
}

// The division by the root is one op.
// CHECK-LABEL: @layer_norm
// CHECK:       tosa.reduce_sum
// CHECK:       tosa.rsqrt
// CHECK-NOT:   tosa.reciprocal
func.func @layer_norm(%a: tensor<2x4xf32>, %b: tensor<4xf32>) -> tensor<2x4xf32> {
  %0 = onnx_ir.LayerNormalization %a, %b : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  onnx_ir.yield %0 : tensor<2x4xf32>
}
