// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt | FileCheck %s

// CHECK-LABEL: @functions
// CHECK:       math.log1p
// CHECK:       math.roundeven
// CHECK:       math.erf
func.func @functions(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = onnx_ir.Log1p %x : (tensor<?xf32>) -> tensor<?xf32>
  %1 = onnx_ir.Round %0 : (tensor<?xf32>) -> tensor<?xf32>
  %2 = onnx_ir.Erf %1 : (tensor<?xf32>) -> tensor<?xf32>
  onnx_ir.yield %2 : tensor<?xf32>
}
