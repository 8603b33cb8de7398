// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @bilinear
// CHECK:       tosa.resize {{.*}}BILINEAR
func.func @bilinear(%a: tensor<1x3x4x4xf32>) -> tensor<1x3x8x8xf32> {
  %0 = onnx_ir.Resize %a sizes = [1, 3, 8, 8] mode = linear : (tensor<1x3x4x4xf32>) -> tensor<1x3x8x8xf32>
  onnx_ir.yield %0 : tensor<1x3x8x8xf32>
}

// CHECK-LABEL: @nearest
// CHECK:       tosa.resize {{.*}}NEAREST_NEIGHBOR
func.func @nearest(%a: tensor<1x3x4x4xf32>) -> tensor<1x3x8x12xf32> {
  %0 = onnx_ir.Resize %a sizes = [1, 3, 8, 12] coordinate_transformation_mode = asymmetric nearest_mode = floor : (tensor<1x3x4x4xf32>) -> tensor<1x3x8x12xf32>
  onnx_ir.yield %0 : tensor<1x3x8x12xf32>
}

// CHECK-LABEL: @cubic
// CHECK-NOT:   tosa.resize
// CHECK:       tosa.gather {{.*}} -> tensor<12x32x1xf32>
// CHECK:       tosa.reduce_sum
func.func @cubic(%a: tensor<1x3x4x4xf32>) -> tensor<1x3x4x8xf32> {
  %0 = onnx_ir.Resize %a sizes = [1, 3, 4, 8] mode = cubic : (tensor<1x3x4x4xf32>) -> tensor<1x3x4x8xf32>
  onnx_ir.yield %0 : tensor<1x3x4x8xf32>
}
