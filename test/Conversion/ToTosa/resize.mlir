// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @bilinear
// CHECK-DAG:   %[[SCALE:.*]] = tosa.const_shape {values = dense<[4, 2, 4, 2]>
// CHECK-DAG:   %[[OFFSET:.*]] = tosa.const_shape {values = dense<-1>
// CHECK-DAG:   %[[BORDER:.*]] = tosa.const_shape {values = dense<1>
// CHECK:       %[[IMAGE:.*]] = tosa.transpose %arg0 {perms = array<i32: 0, 2, 3, 1>}
// CHECK:       tosa.resize %[[IMAGE]], %[[SCALE]], %[[OFFSET]], %[[BORDER]] {mode = BILINEAR}
func.func @bilinear(%a: tensor<1x3x4x4xf32>) -> tensor<1x3x8x8xf32> {
  %0 = onnx_ir.Resize %a sizes = [1, 3, 8, 8] mode = linear : (tensor<1x3x4x4xf32>) -> tensor<1x3x8x8xf32>
  onnx_ir.yield %0 : tensor<1x3x8x8xf32>
}

// CHECK-LABEL: @nearest
// CHECK-DAG:   tosa.const_shape {values = dense<[4, 2, 6, 2]>
// CHECK-DAG:   tosa.const_shape {values = dense<[-1, -3]>
// CHECK:       tosa.resize {{.*}}NEAREST_NEIGHBOR
func.func @nearest(%a: tensor<1x3x4x4xf32>) -> tensor<1x3x8x12xf32> {
  %0 = onnx_ir.Resize %a sizes = [1, 3, 8, 12] coordinate_transformation_mode = asymmetric nearest_mode = floor : (tensor<1x3x4x4xf32>) -> tensor<1x3x8x12xf32>
  onnx_ir.yield %0 : tensor<1x3x8x12xf32>
}

// CHECK-LABEL: @cubic
// CHECK-NOT:   tosa.resize
// CHECK-COUNT-4: tosa.gather {{.*}} -> tensor<12x8x1xf32>
// CHECK:       tosa.add
func.func @cubic(%a: tensor<1x3x4x4xf32>) -> tensor<1x3x4x8xf32> {
  %0 = onnx_ir.Resize %a sizes = [1, 3, 4, 8] mode = cubic : (tensor<1x3x4x4xf32>) -> tensor<1x3x4x8xf32>
  onnx_ir.yield %0 : tensor<1x3x4x8xf32>
}
