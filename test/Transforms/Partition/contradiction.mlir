// RUN: not onnx-ir-opt %s --onnx-infer-shapes 2>&1 | FileCheck %s
// CHECK: error: part 'part_0': Add 'sum': {{.*}}2{{.*}}3

func.func @main(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<*xf32> attributes {onnx_ir.host = ["part"]} {
  %0 = call @part_0(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32> loc("part_0")
  onnx_ir.yield %0 : tensor<*xf32>
}
func.func private @part_0(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<*xf32> attributes {onnx_ir.part = "part"} {
  %sum = onnx_ir.Add %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32> loc("sum")
  onnx_ir.yield %sum : tensor<*xf32>
}
