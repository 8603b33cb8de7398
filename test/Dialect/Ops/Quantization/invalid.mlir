// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes

func.func @scales(%x: tensor<2x3xf32>, %s: tensor<2xf32>) {
  // expected-error @+1 {{QuantizeLinear: the scale must have the shape 3, but is operand 1 (2)}}
  %0 = onnx_ir.QuantizeLinear %x, %s : (tensor<2x3xf32>, tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @axis(%x: tensor<3xf32>, %s: tensor<3xf32>) {
  // expected-error @+1 {{QuantizeLinear: axis 1 is out of range for rank 1}}
  %0 = onnx_ir.QuantizeLinear %x, %s : (tensor<3xf32>, tensor<3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @blocks(%x: tensor<2x5xi8>, %s: tensor<2x3xf32>, %z: tensor<2x2xi8>) {
  // expected-error @+1 {{DequantizeLinear: the zero point must have the shape 2 x 3, but is operand 2 (2 x 2)}}
  %0 = onnx_ir.DequantizeLinear %x, %s, %z block_size = 2 : (tensor<2x5xi8>, tensor<2x3xf32>, tensor<2x2xi8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @block_size(%x: tensor<f32>) {
  // expected-error @+1 {{QuantizeLinear: block_size must be at least 0, but is -2}}
  %0 = onnx_ir.QuantizeLinear %x, %x block_size = -2 : (tensor<f32>, tensor<f32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @two_types(%x: tensor<f32>, %z: tensor<i8>) {
  // expected-error @+1 {{QuantizeLinear: output_dtype is ui8, but operand 2 (a scalar) holds i8}}
  %0 = onnx_ir.QuantizeLinear %x, %x, %z output_dtype = ui8 : (tensor<f32>, tensor<f32>, tensor<i8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @not_quantized(%x: tensor<f32>) {
  // expected-error @+1 {{QuantizeLinear: 'y' cannot hold f32}}
  %0 = onnx_ir.QuantizeLinear %x, %x output_dtype = f32 : (tensor<f32>, tensor<f32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @rows(%a: tensor<2x3xi8>, %b: tensor<3x4xi8>, %z: tensor<3xi8>) {
  // expected-error @+1 {{MatMulInteger: a value per row must have the shape 2, but is operand 2 (3)}}
  %0 = onnx_ir.MatMulInteger %a, %b, %z : (tensor<2x3xi8>, tensor<3x4xi8>, tensor<3xi8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @two_spellings(%x: tensor<3xui8>) {
  // expected-error @+1 {{Pack: expected either bits from 1 to 8, or a radix}}
  %0 = onnx_ir.Pack %x bits = 2 radix = 3 : (tensor<3xui8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @huge_group(%x: tensor<3xui8>) {
  // expected-error @+1 {{Pack: expected either bits from 1 to 8, or a radix}}
  %0 = onnx_ir.Pack %x radix = 2 group_size = 63 : (tensor<3xui8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @words(%x: tensor<3xui8>) {
  // expected-error @+1 {{Unpack: 9 codes take 4 words, but operand 0 (3) has 3}}
  %0 = onnx_ir.Unpack %x count = 9 bits = 3 : (tensor<3xui8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @format(%x: tensor<18xui8>) {
  // expected-error @+1 {{DequantizePacked: there is no format 'q4'}}
  %0 = onnx_ir.DequantizePacked %x format = "q4" shape = [32] : (tensor<18xui8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @partial_block(%x: tensor<18xui8>) {
  // expected-error @+1 {{DequantizePacked: the shape must end in a multiple of 32}}
  %0 = onnx_ir.DequantizePacked %x format = "gguf:q4_0" shape = [2, 16] : (tensor<18xui8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @bytes(%x: tensor<18xui8>) {
  // expected-error @+1 {{DequantizePacked: the bytes must have the shape 34, but is operand 0 (18)}}
  %0 = onnx_ir.DequantizePacked %x format = "gguf:q8_0" shape = [32] : (tensor<18xui8>) -> !onnx_ir.unknown
  onnx_ir.yield
}
