// RUN: onnx-ir-opt %s --onnx-clean-up | FileCheck %s

!u = !onnx_ir.unknown

// The result keeps its name, and an op of unknown effects stays.
// CHECK-LABEL: @main
// CHECK-SAME: -> (tensor<2xf32> {onnx_ir.name = "y"})
// CHECK-NEXT: onnx_ir.custom "com.example" "Print"
// CHECK-NEXT: onnx_ir.yield %{{.*}} : tensor<2xf32>
func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32> {onnx_ir.name = "y"}) {
  %one = onnx_ir.Constant dense<1.0> : tensor<f32>
  %dead = onnx_ir.Add %x, %one : (tensor<2xf32>, tensor<f32>) -> !u
  %noise = onnx_ir.RandomUniformLike %dead : (!u) -> !u
  %printed = onnx_ir.custom "com.example" "Print"(%x) : (tensor<2xf32>) -> !u
  %y = onnx_ir.Identity %x : (tensor<2xf32>) -> !u
  onnx_ir.yield %y : !u
}
