// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @softmax
// CHECK:       tosa.reduce_max
// CHECK-NOT:   tosa.select
// CHECK:       tosa.exp
// CHECK:       tosa.reduce_sum
func.func @softmax(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = onnx_ir.Softmax %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  onnx_ir.yield %0 : tensor<2x3xf32>
}

// CHECK-LABEL: @sum_of_halves
// CHECK:       tosa.reduce_sum {{.*}} -> tensor<2x1xf32>
func.func @sum_of_halves(%a: tensor<2x3xf16>) -> tensor<2x1xf16> {
  %0 = onnx_ir.ReduceSum %a axes = [1] : (tensor<2x3xf16>) -> tensor<2x1xf16>
  onnx_ir.yield %0 : tensor<2x1xf16>
}

// CHECK-LABEL: @sum_of_nothing
// CHECK:       tosa.const{{.*}}dense<0.000000e+00>
// CHECK-NOT:   tosa.reduce_sum
func.func @sum_of_nothing(%a: tensor<2x0xf32>) -> tensor<2x1xf32> {
  %0 = onnx_ir.ReduceSum %a axes = [1] : (tensor<2x0xf32>) -> tensor<2x1xf32>
  onnx_ir.yield %0 : tensor<2x1xf32>
}

// CHECK-LABEL: @arg_min
// CHECK:       tosa.negate
// CHECK:       tosa.argmax {{.*}} -> tensor<3xi32>
func.func @arg_min(%a: tensor<2x3xf32>) -> tensor<1x3xi64> {
  %0 = onnx_ir.ArgMin %a : (tensor<2x3xf32>) -> tensor<1x3xi64>
  onnx_ir.yield %0 : tensor<1x3xi64>
}
