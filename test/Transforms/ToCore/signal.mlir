// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// CHECK-LABEL: @frames_times_a_matrix
// CHECK:       onnx_ir.check{{.*}}"the signal is shorter than a frame"
// CHECK:       onnx_ir.Gather {{.*}} -> tensor<1x?x8x1xf32
// CHECK:       onnx_ir.MatMul {{.*}}, tensor<8x10xf32>)
// CHECK:       yield {{.*}} : tensor<1x?x5x2xf32, #onnx_ir.dims<t floordiv 4 - 1>>
func.func @frames_times_a_matrix(%x: tensor<1x?x1xf32, #onnx_ir.dims<t>>) -> tensor<*xf32> {
  %0 = onnx_ir.STFT %x frame_step = 4 frame_length = 8 : (tensor<1x?x1xf32, #onnx_ir.dims<t>>) -> tensor<*xf32>
  onnx_ir.yield %0 : tensor<*xf32>
}

// CHECK-LABEL: @a_branch_for_each_axis
// CHECK:       onnx_ir.If
// CHECK:       onnx_ir.MatMul {{.*}}, tensor<6x6xf32>)
// CHECK:       onnx_ir.MatMul {{.*}}, tensor<10x10xf32>)
func.func @a_branch_for_each_axis(%x: tensor<3x5x2xf32>, %axis: tensor<i64>) -> tensor<3x5x2xf32> {
  %0 = onnx_ir.DFT %x axis = %axis : (tensor<3x5x2xf32>, tensor<i64>) -> tensor<3x5x2xf32>
  onnx_ir.yield %0 : tensor<3x5x2xf32>
}

// CHECK-LABEL: @filters
// CHECK:       onnx_ir.check{{.*}}"the edges must rise, and lie within the spectrum"
// CHECK:       yield {{.*}} : tensor<9x4xf32>
func.func @filters(%upper: tensor<f32>) -> tensor<*xf32> {
  %0 = onnx_ir.MelWeightMatrix num_mel_bins = 4 dft_length = 16 sample_rate = 8000 lower_edge_hertz = 0.0 : f32 upper_edge_hertz = %upper : (tensor<f32>) -> tensor<*xf32>
  onnx_ir.yield %0 : tensor<*xf32>
}
