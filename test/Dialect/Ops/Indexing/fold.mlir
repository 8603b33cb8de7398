// RUN: onnx-ir-opt %s --onnx-fold-constants | FileCheck %s

// The old value counts once, and the mean of integers is rounded down.
// CHECK-LABEL: @mean
// CHECK: dense<[-2, 9223372036854775807, 5]>
func.func @mean() -> tensor<3xi64> {
  %data = onnx_ir.Constant dense<[1, 9223372036854775807, 5]> : tensor<3xi64>
  %indices = onnx_ir.Constant dense<[0, 0, 1]> : tensor<3xi64>
  %updates = onnx_ir.Constant dense<[-2, -3, 9223372036854775807]> : tensor<3xi64>
  %0 = onnx_ir.ScatterElements %data, %indices, %updates reduction = mean : (tensor<3xi64>, tensor<3xi64>, tensor<3xi64>) -> tensor<3xi64>
  onnx_ir.yield %0 : tensor<3xi64>
}

// CHECK-LABEL: @out_of_range
// CHECK: onnx_ir.GatherND
func.func @out_of_range() -> tensor<1xi64> {
  %data = onnx_ir.Constant dense<[1, 2]> : tensor<2xi64>
  %indices = onnx_ir.Constant dense<2> : tensor<1x1xi64>
  %0 = onnx_ir.GatherND %data, %indices : (tensor<2xi64>, tensor<1x1xi64>) -> tensor<1xi64>
  onnx_ir.yield %0 : tensor<1xi64>
}
