// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes

func.func @batch_rank(%a: tensor<2x2xf32>, %b: tensor<2x2x2xf32>) {
  // expected-error @+1 {{(2 x 2) must have rank 3 or more}}
  %0 = onnx_ir.ort.FusedMatMul %a, %b transBatchB = true : (tensor<2x2xf32>, tensor<2x2x2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @batch_ranks(%a: tensor<2x2x2x2xf32>, %b: tensor<2x2x2xf32>) {
  // expected-error @+1 {{(2 x 2 x 2) must have the same rank}}
  %0 = onnx_ir.ort.FusedMatMul %a, %b transBatchA = true : (tensor<2x2x2x2xf32>, tensor<2x2x2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @inner_sizes(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>) {
  // expected-error @+1 {{has 2 columns, but operand 1 (3 x 4) has 3 rows}}
  %0 = onnx_ir.ort.FusedMatMul %a, %b transA = true : (tensor<2x3xf32>, tensor<3x4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @parameters(%a: tensor<1x1x4xf32>, %b: tensor<1x1x2xf32>) {
  // expected-error @+1 {{activation_params must have 2 entries for Clip, but has 0}}
  %0 = onnx_ir.ort.FusedConv %a, %b activation = Clip : (tensor<1x1x4xf32>, tensor<1x1x2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @addend(%a: tensor<1x1x4xf32>, %b: tensor<1x1x2xf32>, %c: tensor<3xf32>) {
  // expected-error @+1 {{Z must have the shape 1 x 1 x 3, but is}}
  %0 = onnx_ir.ort.FusedConv %a, %b, none, %c : (tensor<1x1x4xf32>, tensor<1x1x2xf32>, tensor<3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @bias(%a: tensor<2x8xf32>, %b: tensor<8x4xi8>, %c: tensor<f32>, %d: tensor<3xf32>) {
  // expected-error @+1 {{(8 x 4) has 4 columns, but the bias is}}
  %0 = onnx_ir.ort.DynamicQuantizeMatMul %a, %b, %c, none, %d : (tensor<2x8xf32>, tensor<8x4xi8>, tensor<f32>, tensor<3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @gemm_scales(%a: tensor<2x8xui8>, %b: tensor<f32>, %c: tensor<ui8>, %d: tensor<4x8xui8>, %e: tensor<8xf32>) {
  // expected-error @+1 {{(8) must have one element, or one for each of the 4 output channels}}
  %0 = onnx_ir.ort.QGemm %a, %b, %c, %d, %e, %c transB = true : (tensor<2x8xui8>, tensor<f32>, tensor<ui8>, tensor<4x8xui8>, tensor<8xf32>, tensor<ui8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @scale(%a: tensor<2xui8>, %b: tensor<2xf32>, %c: tensor<f32>, %d: tensor<ui8>) {
  // expected-error @+1 {{(2) must have one element}}
  %0 = onnx_ir.ort.QLinearMul %a, %b, none, %a, %c, %d, %c : (tensor<2xui8>, tensor<2xf32>, tensor<2xui8>, tensor<f32>, tensor<ui8>, tensor<f32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @softmax_axis(%a: tensor<2xui8>, %b: tensor<f32>, %c: tensor<ui8>) {
  // expected-error @+1 {{axis 1}}
  %0 = onnx_ir.ort.QLinearSoftmax %a, %b, %c, %b, %c axis = 1 opset = 13 : (tensor<2xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @triples(%a: tensor<f32>, %b: tensor<ui8>, %c: tensor<2xui8>) {
  // expected-error @+1 {{expected three inputs for each tensor to join, but found 2}}
  %0 = onnx_ir.ort.QLinearConcat %a, %b, %c, %a axis = 0 : (tensor<f32>, tensor<ui8>, tensor<2xui8>, tensor<f32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @part_type(%a: tensor<f32>, %b: tensor<ui8>, %c: tensor<2xi8>) {
  // expected-error @+1 {{(2) must hold ui8, but holds i8}}
  %0 = onnx_ir.ort.QLinearConcat %a, %b, %c, %a, %b axis = 0 : (tensor<f32>, tensor<ui8>, tensor<2xi8>, tensor<f32>, tensor<ui8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @channels(%a: tensor<1x3x4x5xui8>, %b: tensor<f32>, %c: tensor<ui8>, %d: tensor<8x3x1x1xui8>) {
  // expected-error @+1 {{the weights take 3 input channels, but operand 0 (1 x 3 x 4 x 5) has 5}}
  %0 = onnx_ir.ort.QLinearConv %a, %b, %c, %d, %b, %c, %b, %c channels_last = true : (tensor<1x3x4x5xui8>, tensor<f32>, tensor<ui8>, tensor<8x3x1x1xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @bits(%a: tensor<2x32xf32>, %b: tensor<8x1x16xui8>, %c: tensor<8xf32>) {
  // expected-error @+1 {{bits must be 2, 4 or 8, but is 0}}
  %0 = onnx_ir.ort.MatMulNBits %a, %b, %c K = 32 N = 8 block_size = 32 bits = 0 : (tensor<2x32xf32>, tensor<8x1x16xui8>, tensor<8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @block_size(%a: tensor<2x32xf32>, %b: tensor<8x1x16xui8>, %c: tensor<8xf32>) {
  // expected-error @+1 {{block_size must be a power of 2 from 16 on, but is 24}}
  %0 = onnx_ir.ort.MatMulNBits %a, %b, %c K = 32 N = 8 block_size = 24 : (tensor<2x32xf32>, tensor<8x1x16xui8>, tensor<8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @rows(%a: tensor<2x32xf32>, %b: tensor<8x1x16xui8>, %c: tensor<8xf32>) {
  // expected-error @+1 {{N must be at least 1, but is -8}}
  %0 = onnx_ir.ort.MatMulNBits %a, %b, %c K = 32 N = -8 block_size = 32 : (tensor<2x32xf32>, tensor<8x1x16xui8>, tensor<8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @codes(%a: tensor<2x32xf32>, %b: tensor<8x1x16xui8>, %c: tensor<8xf32>) {
  // expected-error @+1 {{B must have 256 elements, but is}}
  %0 = onnx_ir.ort.MatMulNBits %a, %b, %c K = 32 N = 8 block_size = 32 bits = 8 : (tensor<2x32xf32>, tensor<8x1x16xui8>, tensor<8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @zero_points(%a: tensor<2x32xf32>, %b: tensor<8x1x16xui8>, %c: tensor<8xf32>, %d: tensor<4xui8>) {
  // expected-error @+1 {{zero_points must have 8 elements, but is}}
  %0 = onnx_ir.ort.MatMulNBits %a, %b, %c, %d K = 32 N = 8 block_size = 32 : (tensor<2x32xf32>, tensor<8x1x16xui8>, tensor<8xf32>, tensor<4xui8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @groups(%a: tensor<2x32xf32>, %b: tensor<8x1x16xui8>, %c: tensor<8xf32>, %d: tensor<4xi32>) {
  // expected-error @+1 {{g_idx must have 32 elements, but is}}
  %0 = onnx_ir.ort.MatMulNBits %a, %b, %c, none, %d K = 32 N = 8 block_size = 32 : (tensor<2x32xf32>, tensor<8x1x16xui8>, tensor<8xf32>, tensor<4xi32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @features(%a: tensor<2x32xf32>, %b: tensor<128xui8>, %c: tensor<8xf32>) {
  // expected-error @+1 {{the weights take 8 features, but operand 0 (2 x 32) has 32}}
  %0 = onnx_ir.ort.MatMulBnb4 %a, %b, %c K = 32 N = 8 block_size = 32 quant_type = FP4 transB = false : (tensor<2x32xf32>, tensor<128xui8>, tensor<8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @quant_type(%a: tensor<2x32xf32>, %b: tensor<128xui8>, %c: tensor<8xf32>) {
  // expected-error @+1 {{expected 'quant_type' to be one of FP4, NF4}}
  %0 = onnx_ir.ort.MatMulBnb4 %a, %b, %c K = 32 N = 8 block_size = 32 quant_type = 2 : (tensor<2x32xf32>, tensor<128xui8>, tensor<8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @byte_axes(%a: tensor<9x16xui8>, %b: tensor<2xi64>, %c: tensor<9x1xf32>) {
  // expected-error @+1 {{quantize_axis the last, but they are 0 and 0}}
  %0 = onnx_ir.ort.GatherBlockQuantized %a, %b, %c quantize_axis = 0 : (tensor<9x16xui8>, tensor<2xi64>, tensor<9x1xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @scales(%a: tensor<9x16xui8>, %b: tensor<2xi64>, %c: tensor<9x1xf32>) {
  // expected-error @+1 {{scales must have the shape 9 x 2, but is}}
  %0 = onnx_ir.ort.GatherBlockQuantized %a, %b, %c block_size = 16 : (tensor<9x16xui8>, tensor<2xi64>, tensor<9x1xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
