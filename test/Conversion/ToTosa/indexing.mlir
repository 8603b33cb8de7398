// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// Negative indices are turned round first.
// CHECK-LABEL: @gather
// CHECK:       tosa.select
// CHECK:       tosa.gather {{.*}} : (tensor<1x9x4xf32>, tensor<1x6xi32>)
func.func @gather(%a: tensor<9x4xf32>, %b: tensor<2x3xi64>) -> tensor<2x3x4xf32> {
  %0 = onnx_ir.Gather %a, %b : (tensor<9x4xf32>, tensor<2x3xi64>) -> tensor<2x3x4xf32>
  onnx_ir.yield %0 : tensor<2x3x4xf32>
}

// CHECK-LABEL: @scatter
// CHECK-NOT:   tosa.while_loop
// CHECK:       tosa.scatter {{.*}} -> tensor<1x9x4xf32>
func.func @scatter(%a: tensor<9x4xf32>, %b: tensor<2x1xi64>, %c: tensor<2x4xf32>) -> tensor<9x4xf32> {
  %0 = onnx_ir.ScatterND %a, %b, %c : (tensor<9x4xf32>, tensor<2x1xi64>, tensor<2x4xf32>) -> tensor<9x4xf32>
  onnx_ir.yield %0 : tensor<9x4xf32>
}

// An index may repeat here, which tosa.scatter does not allow.
// CHECK-LABEL: @scatter_sum
// CHECK:       tosa.while_loop
// CHECK:       tosa.add {{.*}} -> tensor<4xf32>
// CHECK:       tosa.scatter
func.func @scatter_sum(%a: tensor<9x4xf32>, %b: tensor<2x1xi64>, %c: tensor<2x4xf32>) -> tensor<9x4xf32> {
  %0 = onnx_ir.ScatterND %a, %b, %c reduction = add : (tensor<9x4xf32>, tensor<2x1xi64>, tensor<2x4xf32>) -> tensor<9x4xf32>
  onnx_ir.yield %0 : tensor<9x4xf32>
}
