// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-lift-constants | FileCheck %s --check-prefix=LIFT

func.func @fused_matmul(%a: tensor<?x?x4x8xf32, #onnx_ir.dims<s, b>>, %b: tensor<?x4x?x8xf32, #onnx_ir.dims<b, t>>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.FusedMatMul {{.*}} alpha = 5.000000e-01 transB = true transBatchA = true : {{.*}} -> tensor<?x4x?x?xf32, #onnx_ir.dims<b, s, t>>
  %0 = onnx_ir.ort.FusedMatMul %a, %b alpha = 5.000000e-01 transB = true transBatchA = true : (tensor<?x?x4x8xf32, #onnx_ir.dims<s, b>>, tensor<?x4x?x8xf32, #onnx_ir.dims<b, t>>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @fused_gemm(%a: tensor<?x8xf32, #onnx_ir.dims<n>>, %b: tensor<4x8xf32>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.FusedGemm {{.*}} transB = true activation = Relu : {{.*}} -> tensor<?x4xf32, #onnx_ir.dims<n>>
  %0 = onnx_ir.ort.FusedGemm %a, %b transB = true activation = Relu : (tensor<?x8xf32, #onnx_ir.dims<n>>, tensor<4x8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @fused_conv(%a: tensor<?x3x?xf32, #onnx_ir.dims<n, t>>, %b: tensor<8x3x3xf32>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.FusedConv {{.*}} activation = Relu : {{.*}} -> tensor<?x8x?xf32, #onnx_ir.dims<n, t - 2>>
  // LIFT: onnx_ir.ort.FusedConv {{.*}} kernel_shape = [3] strides = [1] pads = [0, 0] dilations = [1]
  %0 = onnx_ir.ort.FusedConv %a, %b activation = Relu : (tensor<?x3x?xf32, #onnx_ir.dims<n, t>>, tensor<8x3x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @quantize(%a: tensor<?x3xf32, #onnx_ir.dims<n>>, %b: tensor<f32>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.QuantizeLinear {{.*}} : {{.*}} -> tensor<?x3xui8, #onnx_ir.dims<n>>
  // LIFT: onnx_ir.ort.QuantizeLinear {{.*}} axis = 1
  %0 = onnx_ir.ort.QuantizeLinear %a, %b : (tensor<?x3xf32, #onnx_ir.dims<n>>, tensor<f32>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @dequantize(%a: tensor<?x3xi16, #onnx_ir.dims<n>>, %b: tensor<3xf16>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.DequantizeLinear {{.*}} axis = -1 : {{.*}} -> tensor<?x3xf16, #onnx_ir.dims<n>>
  // LIFT: onnx_ir.ort.DequantizeLinear {{.*}} axis = 1
  %0 = onnx_ir.ort.DequantizeLinear %a, %b axis = -1 : (tensor<?x3xi16, #onnx_ir.dims<n>>, tensor<3xf16>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @dynamic_quantize(%a: tensor<?x8xf32, #onnx_ir.dims<n>>, %b: tensor<8x4xi8>, %c: tensor<4xf32>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.DynamicQuantizeMatMul {{.*}} : {{.*}} -> tensor<?x4xf32, #onnx_ir.dims<n>>
  %0 = onnx_ir.ort.DynamicQuantizeMatMul %a, %b, %c, none, %c : (tensor<?x8xf32, #onnx_ir.dims<n>>, tensor<8x4xi8>, tensor<4xf32>, tensor<4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @float_gemm(%a: tensor<?x8xui8, #onnx_ir.dims<n>>, %b: tensor<f32>, %c: tensor<ui8>, %d: tensor<8x4xui8>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.QGemm {{.*}} : {{.*}} -> tensor<?x4xf32, #onnx_ir.dims<n>>
  %0 = onnx_ir.ort.QGemm %a, %b, %c, %d, %b, %c : (tensor<?x8xui8, #onnx_ir.dims<n>>, tensor<f32>, tensor<ui8>, tensor<8x4xui8>, tensor<f32>, tensor<ui8>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @quantized_gemm(%a: tensor<?x8xui8, #onnx_ir.dims<n>>, %b: tensor<f32>, %c: tensor<ui8>, %d: tensor<8x4xui8>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.QGemm {{.*}} : {{.*}} -> tensor<?x4xui8, #onnx_ir.dims<n>>
  %0 = onnx_ir.ort.QGemm %a, %b, %c, %d, %b, %c, none, %b, %c : (tensor<?x8xui8, #onnx_ir.dims<n>>, tensor<f32>, tensor<ui8>, tensor<8x4xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @n_bits(%a: tensor<?x?x40xf16, #onnx_ir.dims<b, s>>, %b: tensor<8x2x16xui8>, %c: tensor<16xf16>, %d: tensor<8xui8>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.MatMulNBits {{.*}} K = 40 N = 8 block_size = 32 : {{.*}} -> tensor<?x?x8xf16, #onnx_ir.dims<b, s>>
  %0 = onnx_ir.ort.MatMulNBits %a, %b, %c, %d K = 40 N = 8 block_size = 32 : (tensor<?x?x40xf16, #onnx_ir.dims<b, s>>, tensor<8x2x16xui8>, tensor<16xf16>, tensor<8xui8>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @unknown_rank(%a: tensor<*xf32>, %b: tensor<64xui8>, %c: tensor<8xf32>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.MatMulBnb4 {{.*}} K = 16 N = 8 block_size = 16 quant_type = NF4 : {{.*}} -> tensor<*xf32>
  %0 = onnx_ir.ort.MatMulBnb4 %a, %b, %c K = 16 N = 8 block_size = 16 quant_type = NF4 : (tensor<*xf32>, tensor<64xui8>, tensor<8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @gather(%a: tensor<9x32xui8>, %b: tensor<?x?xi64, #onnx_ir.dims<b, s>>, %c: tensor<9x2xf32>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.GatherBlockQuantized {{.*}} quantize_axis = -1 block_size = 32 : {{.*}} -> tensor<?x?x64xf32, #onnx_ir.dims<b, s>>
  // LIFT: onnx_ir.ort.GatherBlockQuantized {{.*}} %{{[^ ]+}} block_size = 32
  %0 = onnx_ir.ort.GatherBlockQuantized %a, %b, %c quantize_axis = -1 block_size = 32 : (tensor<9x32xui8>, tensor<?x?xi64, #onnx_ir.dims<b, s>>, tensor<9x2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @add(%a: tensor<?x1xui8, #onnx_ir.dims<n>>, %b: tensor<f32>, %c: tensor<ui8>, %d: tensor<?xui8, #onnx_ir.dims<m>>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.QLinearAdd {{.*}} : {{.*}} -> tensor<?x?xui8, #onnx_ir.dims<n, m>>
  %0 = onnx_ir.ort.QLinearAdd %a, %b, %c, %d, %b, %c, %b : (tensor<?x1xui8, #onnx_ir.dims<n>>, tensor<f32>, tensor<ui8>, tensor<?xui8, #onnx_ir.dims<m>>, tensor<f32>, tensor<ui8>, tensor<f32>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @concat(%a: tensor<f32>, %b: tensor<ui8>, %c: tensor<2x?xui8, #onnx_ir.dims<n>>, %d: tensor<2x3xui8>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.QLinearConcat {{.*}} axis = -1 : {{.*}} -> tensor<2x?xui8, #onnx_ir.dims<n + 3>>
  // LIFT: onnx_ir.ort.QLinearConcat {{.*}} axis = 1
  %0 = onnx_ir.ort.QLinearConcat %a, %b, %c, %a, %b, %d, %a, %b axis = -1 : (tensor<f32>, tensor<ui8>, tensor<2x?xui8, #onnx_ir.dims<n>>, tensor<f32>, tensor<ui8>, tensor<2x3xui8>, tensor<f32>, tensor<ui8>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @softmax(%a: tensor<2x?xui8, #onnx_ir.dims<n>>, %b: tensor<f32>, %c: tensor<ui8>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.QLinearSoftmax {{.*}} opset = 13 : {{.*}} -> tensor<2x?xui8, #onnx_ir.dims<n>>
  // LIFT: onnx_ir.ort.QLinearSoftmax {{.*}} axis = 1
  %0 = onnx_ir.ort.QLinearSoftmax %a, %b, %c, %b, %c opset = 13 : (tensor<2x?xui8, #onnx_ir.dims<n>>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @global_pool(%a: tensor<?x?x?x3xui8, #onnx_ir.dims<n, h, w>>, %b: tensor<f32>, %c: tensor<ui8>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.QLinearGlobalAveragePool {{.*}} channels_last = true : {{.*}} -> tensor<?x1x1x3xui8, #onnx_ir.dims<n>>
  %0 = onnx_ir.ort.QLinearGlobalAveragePool %a, %b, %c, %b, %c channels_last = true : (tensor<?x?x?x3xui8, #onnx_ir.dims<n, h, w>>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @conv(%a: tensor<?x?x?x3xui8, #onnx_ir.dims<n, h, w>>, %b: tensor<f32>, %c: tensor<ui8>, %d: tensor<8x3x3x1xui8>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.QLinearConv {{.*}} channels_last = true : {{.*}} -> tensor<?x?x?x8xui8, #onnx_ir.dims<n, h - 2, w>>
  %0 = onnx_ir.ort.QLinearConv %a, %b, %c, %d, %b, %c, %b, %c channels_last = true : (tensor<?x?x?x3xui8, #onnx_ir.dims<n, h, w>>, tensor<f32>, tensor<ui8>, tensor<8x3x3x1xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}

func.func @max_pool(%a: tensor<1x5x4x3xi8>) -> !onnx_ir.unknown {
  // CHECK: onnx_ir.ort.NhwcMaxPool {{.*}} kernel_shape = [2, 2] strides = [2, 2] auto_pad = SAME_UPPER : {{.*}} -> tensor<1x3x2x3xi8>
  // LIFT: onnx_ir.ort.NhwcMaxPool {{.*}} pads = [0, 0, 1, 0]
  %0 = onnx_ir.ort.NhwcMaxPool %a kernel_shape = [2, 2] strides = [2, 2] auto_pad = SAME_UPPER : (tensor<1x5x4x3xi8>) -> !onnx_ir.unknown
  onnx_ir.yield %0 : !onnx_ir.unknown
}
