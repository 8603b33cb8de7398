// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @integers(
// CHECK:       %[[BETA:.+]] = onnx_ir.Constant dense<-2>
// CHECK:       %[[BIAS:.+]] = onnx_ir.Mul %arg2, %[[BETA]]
// CHECK:       %[[ALPHA:.+]] = onnx_ir.Constant dense<3>
// CHECK:       %[[SCALED:.+]] = onnx_ir.Mul %arg0, %[[ALPHA]]
// CHECK:       %[[PRODUCT:.+]] = onnx_ir.MatMul %[[SCALED]], %arg1
// CHECK:       onnx_ir.Add %[[PRODUCT]], %[[BIAS]]
func.func @integers(%a: tensor<2x3xi32>, %b: tensor<3x4xi32>, %c: tensor<4xi32>) -> tensor<2x4xi32> {
  %0 = onnx_ir.Gemm %a, %b, %c alpha = 3.0 beta = -2.0
      : (tensor<2x3xi32>, tensor<3x4xi32>, tensor<4xi32>) -> tensor<2x4xi32>
  onnx_ir.yield %0 : tensor<2x4xi32>
}
