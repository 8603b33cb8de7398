// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core --mlir-print-local-scope | FileCheck %s

// The number of rows keeps its symbol.
// CHECK-LABEL: @compress(
// CHECK-NEXT:  %[[FOUND:.+]] = onnx_ir.NonZero %arg1
// CHECK-NEXT:  %[[LIST:.+]] = onnx_ir.Reshape %[[FOUND]] shape = [-1]
// CHECK-NEXT:  onnx_ir.Gather %arg0, %[[LIST]] {{.*}} -> tensor<?x4xf32, #onnx_ir.dims<kept>>
func.func @compress(%x: tensor<?x4xf32, #onnx_ir.dims<n>>, %c: tensor<?xi1, #onnx_ir.dims<n>>)
    -> tensor<?x4xf32, #onnx_ir.dims<kept>> {
  %0 = onnx_ir.Compress %x, %c axis = 0
      : (tensor<?x4xf32, #onnx_ir.dims<n>>, tensor<?xi1, #onnx_ir.dims<n>>) -> tensor<?x4xf32, #onnx_ir.dims<kept>>
  onnx_ir.yield %0 : tensor<?x4xf32, #onnx_ir.dims<kept>>
}

// CHECK-LABEL: @complex_triangle(
// CHECK:       %[[ZERO:.+]] = onnx_ir.Constant dense<(0.0
// CHECK:       %[[MASK:.+]] = onnx_ir.Constant dense<{{\[}}[true, true], [false, true]]>
// CHECK:       onnx_ir.Where %[[MASK]], %arg0, %[[ZERO]]
func.func @complex_triangle(%x: tensor<2x2xcomplex<f32>>) -> tensor<2x2xcomplex<f32>> {
  %0 = onnx_ir.Trilu %x : (tensor<2x2xcomplex<f32>>) -> tensor<2x2xcomplex<f32>>
  onnx_ir.yield %0 : tensor<2x2xcomplex<f32>>
}
