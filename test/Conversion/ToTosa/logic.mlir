// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @less
// CHECK:       tosa.greater %arg1, %arg0
func.func @less(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xi1> {
  %0 = onnx_ir.Less %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  onnx_ir.yield %0 : tensor<2xi1>
}

// CHECK-LABEL: @less_unsigned
// CHECK:       tosa.bitwise_xor
// CHECK:       tosa.greater
func.func @less_unsigned(%a: tensor<2xui64>, %b: tensor<2xui64>) -> tensor<2xi1> {
  %0 = onnx_ir.Less %a, %b : (tensor<2xui64>, tensor<2xui64>) -> tensor<2xi1>
  onnx_ir.yield %0 : tensor<2xi1>
}

// CHECK-LABEL: @truncating_cast
// CHECK:       %[[T:.*]] = tosa.select
// CHECK:       tosa.cast %[[T]]
func.func @truncating_cast(%a: tensor<2xf32>) -> tensor<2xi32> {
  %0 = onnx_ir.Cast %a to = i32 : (tensor<2xf32>) -> tensor<2xi32>
  onnx_ir.yield %0 : tensor<2xi32>
}

// CHECK-LABEL: @mask
// CHECK:       tosa.const{{.*}}dense<[false, true, false]>
func.func @mask(%a: tensor<3xi1>) -> tensor<3xi1> {
  %0 = onnx_ir.Constant dense<[false, true, false]> : tensor<3xi1>
  %1 = onnx_ir.And %a, %0 : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  onnx_ir.yield %1 : tensor<3xi1>
}
