// RUN: onnx-ir-opt %s --onnx-pipeline --onnx-clean-up | FileCheck %s

// Nothing uses `loss` but by its name, and folding would hide what it depends on.
// CHECK: onnx_ir.Identity
// CHECK: onnx_ir.Mul {{.*}} -> tensor<2xf32>
// CHECK: onnx_ir.Gradient {{.*}} -> tensor<2xf32>
func.func @main(%at: tensor<2xf32>) -> !onnx_ir.unknown {
  %w = onnx_ir.Constant dense<3.0> : tensor<2xf32> loc("w")
  %0 = onnx_ir.Identity %w : (tensor<2xf32>) -> !onnx_ir.unknown
  %1 = onnx_ir.Mul %0, %w : (!onnx_ir.unknown, tensor<2xf32>) -> !onnx_ir.unknown loc("loss")
  %2 = onnx_ir.Gradient %at xs = ["w"] y = "loss" : (tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield %2 : !onnx_ir.unknown
}
