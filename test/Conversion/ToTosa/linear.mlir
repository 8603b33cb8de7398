// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @shared_matrix
// CHECK-NOT:   tosa.tile
// CHECK:       tosa.matmul {{.*}} -> tensor<1x6x5xf32>
func.func @shared_matrix(%a: tensor<2x3x4xf32>, %b: tensor<4x5xf32>) -> tensor<2x3x5xf32> {
  %0 = onnx_ir.MatMul %a, %b : (tensor<2x3x4xf32>, tensor<4x5xf32>) -> tensor<2x3x5xf32>
  onnx_ir.yield %0 : tensor<2x3x5xf32>
}

// CHECK-LABEL: @batches
// CHECK:       tosa.tile
// CHECK:       tosa.matmul {{.*}} -> tensor<12x3x5xf32>
func.func @batches(%a: tensor<2x1x3x4xf16>, %b: tensor<6x4x5xf16>) -> tensor<2x6x3x5xf16> {
  %0 = onnx_ir.MatMul %a, %b : (tensor<2x1x3x4xf16>, tensor<6x4x5xf16>) -> tensor<2x6x3x5xf16>
  onnx_ir.yield %0 : tensor<2x6x3x5xf16>
}

// `tosa.matmul` takes no integers of 32 bits.
// CHECK-LABEL: @integers(
// CHECK:       %[[LHS:.+]] = tosa.reshape %arg0, {{.*}} -> tensor<1x2x3x1xi32>
// CHECK:       %[[RHS:.+]] = tosa.reshape %arg1, {{.*}} -> tensor<1x1x3x4xi32>
// CHECK:       %[[PRODUCTS:.+]] = tosa.mul %[[LHS]], %[[RHS]]
// CHECK:       tosa.reduce_sum %[[PRODUCTS]] {axis = 2 : i32}
func.func @integers(%a: tensor<2x3xi32>, %b: tensor<3x4xi32>) -> tensor<2x4xi32> {
  %0 = onnx_ir.MatMul %a, %b : (tensor<2x3xi32>, tensor<3x4xi32>) -> tensor<2x4xi32>
  onnx_ir.yield %0 : tensor<2x4xi32>
}
