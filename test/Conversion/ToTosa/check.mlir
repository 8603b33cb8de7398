// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// TOSA cannot fail a run.
// CHECK-LABEL: @forwarded(
// CHECK-NEXT:  %[[Y:.+]] = tosa.identity %arg0
// CHECK-NEXT:  return %[[Y]]
func.func @forwarded(%x: tensor<4xf32>, %ok: tensor<2xi1>) -> tensor<4xf32> {
  %0 = onnx_ir.check(%x, %ok) "both must hold" : (tensor<4xf32>, tensor<2xi1>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}
