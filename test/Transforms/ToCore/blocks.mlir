// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// CHECK-LABEL:   @deformed
// CHECK-COUNT-2: onnx_ir.Gather {{.*}} -> tensor<1x3x5x2xf32>
// CHECK:         onnx_ir.MatMul {{.*}} -> tensor<1x1x4x5xf32>
func.func @deformed(%x: tensor<1x2x7xf32>, %w: tensor<4x2x3xf32>, %offset: tensor<1x3x5xf32>) -> tensor<1x4x5xf32> {
  %0 = onnx_ir.DeformConv %x, %w, %offset : (tensor<1x2x7xf32>, tensor<4x2x3xf32>, tensor<1x3x5xf32>) -> tensor<1x4x5xf32>
  onnx_ir.yield %0 : tensor<1x4x5xf32>
}

// CHECK-LABEL: @patches_have_one_term_for_a_pixel
// CHECK:       onnx_ir.Gather {{.*}} -> tensor<?x3x1x8x8xf32
// CHECK:       yield {{.*}} : tensor<?x3x8x8xf32, #onnx_ir.dims<n>>
func.func @patches_have_one_term_for_a_pixel(%x: tensor<?x48x4xf32, #onnx_ir.dims<n>>) -> tensor<*xf32> {
  %0 = onnx_ir.Col2Im %x image_shape = [8, 8] block_shape = [4, 4] strides = [4, 4] : (tensor<?x48x4xf32, #onnx_ir.dims<n>>) -> tensor<*xf32>
  onnx_ir.yield %0 : tensor<*xf32>
}

// CHECK-LABEL: @overlapping_windows
// CHECK:       onnx_ir.check{{.*}}"an index is out of range"
// CHECK:       onnx_ir.ScatterElements {{.*}} reduction = max
// CHECK:       yield {{.*}}dims<2*t + 1>
func.func @overlapping_windows(%x: tensor<1x2x?xf32, #onnx_ir.dims<t>>, %i: tensor<1x2x?xi64, #onnx_ir.dims<t>>) -> tensor<*xf32> {
  %0 = onnx_ir.MaxUnpool %x, %i kernel_shape = [3] strides = [2] : (tensor<1x2x?xf32, #onnx_ir.dims<t>>, tensor<1x2x?xi64, #onnx_ir.dims<t>>) -> tensor<*xf32>
  onnx_ir.yield %0 : tensor<*xf32>
}
