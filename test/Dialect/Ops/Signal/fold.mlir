// RUN: onnx-ir-opt %s --onnx-fold-constants | FileCheck %s

!u = !onnx_ir.unknown

// CHECK-LABEL: @windows
// CHECK-NEXT: dense<[0.000000e+00, 5.000000e-01, 1.000000e+00, 5.000000e-01]> : tensor<4xf32>
// CHECK-NEXT: dense<[5.000000e-01, 1.000000e+00, 5.000000e-01]> : tensor<3xf64>
// CHECK-NEXT: dense<[{{-?}}0.000000e+00, 3.400880e-01, 1.000000e+00, 3.400880e-01]> : tensor<4xf16>
func.func @windows() -> (!u, !u, !u) {
  %0 = onnx_ir.HannWindow size = 4 : () -> !u
  %1 = onnx_ir.HammingWindow size = 3 periodic = false output_datatype = f64 alpha = 0.75 beta = 0.25 : () -> !u
  %2 = onnx_ir.BlackmanWindow size = 4 output_datatype = f16 : () -> !u
  onnx_ir.yield %0, %1, %2 : !u, !u, !u
}

// The values are ONNX Runtime's.
// CHECK-LABEL: @mel
// CHECK-NEXT: dense<{{\[}}[1.000000e+00, 0.000000e+00], [5.000000e-01, 5.000000e-01], [0.000000e+00, 1.000000e+00], [0.000000e+00, 5.000000e-01]{{(, \[0.000000e\+00, 0.000000e\+00\])+}}]> : tensor<9x2xf32>
func.func @mel() -> !u {
  %0 = onnx_ir.MelWeightMatrix num_mel_bins = 2 dft_length = 16 sample_rate = 8192
      lower_edge_hertz = 0.0 : f32 upper_edge_hertz = 4096.0 : f32 : () -> !u
  onnx_ir.yield %0 : !u
}

// A period of 0, integer weights, a huge window, and filters beyond the spectrum.
// CHECK-LABEL: @left_to_run
// CHECK-NOT: Constant
func.func @left_to_run() -> (!u, !u, !u, !u) {
  %0 = onnx_ir.HannWindow size = 1 periodic = false : () -> !u
  %1 = onnx_ir.HannWindow size = 4 output_datatype = i32 : () -> !u
  %2 = onnx_ir.HannWindow size = 1000000000000 : () -> !u
  %3 = onnx_ir.MelWeightMatrix num_mel_bins = 2 dft_length = 16 sample_rate = 8
      lower_edge_hertz = 0.0 : f32 upper_edge_hertz = 4096.0 : f32 : () -> !u
  onnx_ir.yield %0, %1, %2, %3 : !u, !u, !u, !u
}
