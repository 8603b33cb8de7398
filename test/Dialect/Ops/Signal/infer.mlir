// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-lift-constants | FileCheck %s --check-prefix=LIFT

!u = !onnx_ir.unknown
!real = tensor<4x?x1xf32, #onnx_ir.dims<n>>
!complex = tensor<4x9x2xf32>
!int = tensor<i64>

// CHECK-LABEL: @dft
// CHECK-NEXT: -> tensor<4x?x2xf32, #onnx_ir.dims<n>>
// CHECK-NEXT: -> tensor<4x?x2xf32, #onnx_ir.dims<n floordiv 2 + 1>>
// CHECK-NEXT: -> tensor<4x16x1xf32>
// CHECK-NEXT: -> tensor<?x9x2xf32, #onnx_ir.dims<u0>>
// CHECK-NEXT: -> tensor<4x9x2xf32>
// CHECK-NEXT: -> tensor<4x?x2xf32, #onnx_ir.dims<u1>>
// CHECK-NEXT: -> tensor<*xf32>
// LIFT-LABEL: @dft
// LIFT-NEXT: DFT %{{[^ ]*}} axis = 1 :
// LIFT-NEXT: DFT %{{[^ ]*}} axis = 1 onesided = true :
// LIFT-NEXT: DFT %{{[^ ]*}} axis = 1 inverse = true onesided = true :
// LIFT-NEXT: DFT %{{[^ ]*}} dft_length = %{{[^ ]*}} axis = 0 :
// LIFT: DFT %{{[^ ]*}} axis = -2 : (tensor<*xf32>)
func.func @dft(%x: !real, %z: !complex, %k: !int, %any: tensor<*xf32>) {
  %0 = onnx_ir.DFT %x : (!real) -> !u
  %1 = onnx_ir.DFT %x onesided = true : (!real) -> !u
  %2 = onnx_ir.DFT %z inverse = true onesided = true : (!complex) -> !u
  %3 = onnx_ir.DFT %z dft_length = %k axis = -3 : (!complex, !int) -> !u
  %4 = onnx_ir.DFT %z axis = %k : (!complex, !int) -> !u
  %5 = onnx_ir.DFT %z dft_length = 4 axis = %k : (!complex, !int) -> !u
  %6 = onnx_ir.DFT %any : (tensor<*xf32>) -> !u
  onnx_ir.yield
}

// CHECK-LABEL: @stft
// CHECK-NEXT: -> tensor<4x?x5x2xf32, #onnx_ir.dims<n floordiv 4 - 1>>
// CHECK-NEXT: -> tensor<4x1x9x2xf32>
// CHECK-NEXT: -> tensor<2x3x5x2xf32>
// CHECK-NEXT: -> tensor<4x?x5x2xf32, #onnx_ir.dims<u0>>
// LIFT-LABEL: @stft
// LIFT-NEXT: frame_step = 4 frame_length = 8 :
// LIFT-NEXT: frame_step = 2 frame_length = 9 onesided = false :
func.func @stft(%x: !real, %z: !complex, %flat: tensor<2x17xf32>, %window: tensor<8xf32>, %k: !int) {
  %0 = onnx_ir.STFT %x, %window frame_step = 4 : (!real, tensor<8xf32>) -> !u
  %1 = onnx_ir.STFT %z frame_step = 2 onesided = false : (!complex) -> !u
  %2 = onnx_ir.STFT %flat frame_step = 4 frame_length = 8 : (tensor<2x17xf32>) -> !u
  %3 = onnx_ir.STFT %x, %window frame_step = %k frame_length = %k : (!real, !int, tensor<8xf32>, !int) -> !u
  onnx_ir.yield
}

// CHECK-LABEL: @run_time_sizes
// CHECK-NEXT: -> tensor<?xf64, #onnx_ir.dims<u0>>
// CHECK-NEXT: -> tensor<9x?xf32, #onnx_ir.dims<u1>>
func.func @run_time_sizes(%k: !int, %hertz: tensor<f32>) {
  %0 = onnx_ir.HannWindow size = %k output_datatype = f64 : (!int) -> !u
  %1 = onnx_ir.MelWeightMatrix num_mel_bins = %k dft_length = 16 sample_rate = %k
      lower_edge_hertz = 0.0 : f32 upper_edge_hertz = %hertz : (!int, !int, tensor<f32>) -> !u
  onnx_ir.yield
}
