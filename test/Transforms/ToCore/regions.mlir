// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// CHECK-LABEL:   @cells
// CHECK:         onnx_ir.check{{.*}}"a batch index is out of range"
// CHECK-COUNT-2: onnx_ir.Loop
// CHECK:         onnx_ir.Gather {{.*}} -> tensor<4x2x2x3xf32>
func.func @cells(%x: tensor<2x3x8x8xf32>, %rois: tensor<4x5xf32>) -> tensor<4x3x2x2xf32> {
  %0 = onnx_ir.MaxRoiPool %x, %rois pooled_shape = [2, 2] : (tensor<2x3x8x8xf32>, tensor<4x5xf32>) -> tensor<4x3x2x2xf32>
  onnx_ir.yield %0 : tensor<4x3x2x2xf32>
}

// CHECK-LABEL:    @few_points_need_no_loop
// CHECK-NOT:      onnx_ir.Loop
// CHECK-COUNT-16: onnx_ir.Gather {{.*}} -> tensor<?x7x7x3xf32
// CHECK:          yield {{.*}} : tensor<?x3x7x7xf32, #onnx_ir.dims<r>>
func.func @few_points_need_no_loop(%x: tensor<2x3x8x8xf32>, %rois: tensor<?x4xf32, #onnx_ir.dims<r>>, %batch: tensor<?xi64, #onnx_ir.dims<r>>) -> tensor<*xf32> {
  %0 = onnx_ir.RoiAlign %x, %rois, %batch output_height = 7 output_width = 7 sampling_ratio = 2 : (tensor<2x3x8x8xf32>, tensor<?x4xf32, #onnx_ir.dims<r>>, tensor<?xi64, #onnx_ir.dims<r>>) -> tensor<*xf32>
  onnx_ir.yield %0 : tensor<*xf32>
}
