// RUN: onnx-ir-opt %s --onnx-infer-shapes --split-input-file --verify-diagnostics

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{the last size of operand 0 (2 x 3) must be 1 or 2}}
  %0 = onnx_ir.DFT %x : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x8x1xf32>) {
  // expected-error @below {{axis -1 of operand 0 (2 x 8 x 1) holds the real and imaginary parts}}
  %0 = onnx_ir.DFT %x axis = -1 : (tensor<2x8x1xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x8x1xf32>) {
  // expected-error @below {{'dft_length' must be at least 1, but is 0}}
  %0 = onnx_ir.DFT %x dft_length = 0 : (tensor<2x8x1xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<8xf32>) {
  // expected-error @below {{operand 0 (8) must have rank 2 or 3}}
  %0 = onnx_ir.STFT %x frame_step = 1 : (tensor<8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x8x1xf32>) {
  // expected-error @below {{'frame_step' must be at least 1, but is 0}}
  %0 = onnx_ir.STFT %x frame_step = 0 : (tensor<2x8x1xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x8x1xf32>) {
  // expected-error @below {{a frame has 9 samples, but operand 0 (2 x 8 x 1) has only 8}}
  %0 = onnx_ir.STFT %x frame_step = 1 frame_length = 9 : (tensor<2x8x1xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x8x1xf32>, %w: tensor<3xf32>) {
  // expected-error @below {{a frame has 4 samples, but operand 1 (3) has 3}}
  %0 = onnx_ir.STFT %x, %w frame_step = 1 frame_length = 4 : (tensor<2x8x1xf32>, tensor<3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main() {
  // expected-error @below {{'size' must be at least 0, but is -1}}
  %0 = onnx_ir.HannWindow size = -1 : () -> !onnx_ir.unknown
  onnx_ir.yield
}
