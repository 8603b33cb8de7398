// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt | FileCheck %s

// CHECK-LABEL: @direct_and_decomposed
// CHECK:       arith.maximumf
// CHECK:       math.exp
// CHECK:       arith.divf
// CHECK:       arith.mulf
func.func @direct_and_decomposed(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = onnx_ir.Relu %x : (tensor<?xf32>) -> tensor<?xf32>
  %1 = onnx_ir.Swish %0 : (tensor<?xf32>) -> tensor<?xf32>
  onnx_ir.yield %1 : tensor<?xf32>
}
