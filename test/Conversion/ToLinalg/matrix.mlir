// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

// CHECK-LABEL: @eye
// CHECK:       %[[N:.*]] = tensor.dim
// CHECK:       arith.subi {{.*}} : i64
// CHECK:       arith.cmpi eq
// CHECK:       tensor.empty(%[[N]]) : tensor<?x3xf16>
// CHECK:       arith.uitofp
func.func @eye(%x: tensor<?x3xf32>) -> tensor<?x3xf16> {
  %0 = onnx_ir.EyeLike %x k = 1 dtype = f16 : (tensor<?x3xf32>) -> tensor<?x3xf16>
  onnx_ir.yield %0 : tensor<?x3xf16>
}

// CHECK-LABEL: @lower_triangle
// CHECK:       %[[CLEARED:.*]] = linalg.generic {{.*}} ins(%arg1, %{{.*}} : tensor<i64>, tensor<3x3xi64>)
// CHECK:       arith.cmpi slt
// CHECK:       linalg.generic {{.*}} ins(%[[CLEARED]], %{{.*}}, %arg0 : tensor<3x3xi1>, tensor<i8>, tensor<2x3x3xi8>)
// CHECK:       arith.select
func.func @lower_triangle(%x: tensor<2x3x3xui8>, %k: tensor<i64>) -> tensor<2x3x3xui8> {
  %0 = onnx_ir.Trilu %x k = %k upper = false : (tensor<2x3x3xui8>, tensor<i64>) -> tensor<2x3x3xui8>
  onnx_ir.yield %0 : tensor<2x3x3xui8>
}
