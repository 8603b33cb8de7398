// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes

func.func @integers(%x: tensor<2xi32>) {
  // expected-error @+1 {{RandomNormalLike: 'output' cannot hold i32}}
  %0 = onnx_ir.RandomNormalLike %x : (tensor<2xi32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @negative_size() {
  // expected-error @+1 {{RandomUniform: the result would have a negative size}}
  %0 = onnx_ir.RandomUniform shape = [-1] : () -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @classes(%x: tensor<2xf32>) {
  // expected-error @+1 {{Multinomial: operand 0 (2) must have rank 2}}
  %0 = onnx_ir.Multinomial %x : (tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @ratio(%x: tensor<2xf32>) {
  // expected-error @+1 {{Dropout: the ratio must be in [0, 1), but is 1}}
  %0 = onnx_ir.Dropout %x ratio = 1.0 : f32 training_mode = true : (tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
