// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @flatten
// CHECK:       tosa.reshape %arg0, {{.*}} -> tensor<2x12xf16>
func.func @flatten(%a: tensor<2x3x4xf16>) -> tensor<2x12xf16> {
  %0 = onnx_ir.Flatten %a : (tensor<2x3x4xf16>) -> tensor<2x12xf16>
  onnx_ir.yield %0 : tensor<2x12xf16>
}

// CHECK-LABEL: @shape
// CHECK:       tosa.const{{.*}}dense<[2, 3]> : tensor<2xi64>
func.func @shape(%a: tensor<2x3xf32>) -> tensor<2xi64> {
  %0 = onnx_ir.Shape %a : (tensor<2x3xf32>) -> tensor<2xi64>
  onnx_ir.yield %0 : tensor<2xi64>
}
