// RUN: onnx-ir-opt %s --onnx-fold-constants | FileCheck %s

!any = !onnx_ir.unknown

// CHECK-LABEL: @rounds_to_even_and_clamps(
func.func @rounds_to_even_and_clamps() -> (!any) {
  %x = onnx_ir.Constant dense<[0.5, 1.5, 2.5, -0.5, -300.0, 300.0]> : tensor<6xf32>
  %scale = onnx_ir.Constant dense<1.0> : tensor<f32>
  %zero = onnx_ir.Constant dense<1> : tensor<i8>
  // CHECK{LITERAL}: dense<[1, 3, 3, 1, -128, 127]> : tensor<6xi8>
  %0 = onnx_ir.QuantizeLinear %x, %scale, %zero : (tensor<6xf32>, tensor<f32>, tensor<i8>) -> !any
  onnx_ir.yield %0 : !any
}

// In doubles, the first quotient would round to 3.
// CHECK-LABEL: @divides_in_float32(
func.func @divides_in_float32() -> (!any) {
  %x = onnx_ir.Constant dense<[0.35, 0.45, 1.55, 0.75]> : tensor<4xf32>
  %scale = onnx_ir.Constant dense<0.1> : tensor<1xf32>
  // CHECK{LITERAL}: dense<[4, 4, 15, 8]> : tensor<4xui8>
  %0 = onnx_ir.QuantizeLinear %x, %scale : (tensor<4xf32>, tensor<1xf32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @per_axis(
func.func @per_axis() -> (!any) {
  %x = onnx_ir.Constant dense<[[2.0, 4.0], [6.0, 8.0]]> : tensor<2x2xf32>
  %scale = onnx_ir.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %zero = onnx_ir.Constant dense<[0, 10]> : tensor<2xui8>
  // CHECK{LITERAL}: dense<[[2, 4], [13, 14]]>
  %0 = onnx_ir.QuantizeLinear %x, %scale, %zero axis = -2 : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xui8>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @blocked(
func.func @blocked() -> (!any) {
  %x = onnx_ir.Constant dense<[[2.0, 4.0, 8.0], [-30.0, 3.0, 9.0]]> : tensor<2x3xf32>
  %scale = onnx_ir.Constant dense<[[1.0, 2.0], [3.0, 1.0]]> : tensor<2x2xf32>
  // CHECK{LITERAL}: dense<[[2, 4, 4], [-8, 1, 7]]> : tensor<2x3xi4>
  %0 = onnx_ir.QuantizeLinear %x, %scale block_size = 2 output_dtype = i4 : (tensor<2x3xf32>, tensor<2x2xf32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @float8(
func.func @float8() -> (!any) {
  %x = onnx_ir.Constant dense<[1000.0, -1000.0, 17.0, 0.3]> : tensor<4xf32>
  %scale = onnx_ir.Constant dense<1.0> : tensor<f32>
  // CHECK{LITERAL}: dense<[4.480000e+02, -4.480000e+02, 1.600000e+01, 3.125000e-01]>
  %0 = onnx_ir.QuantizeLinear %x, %scale output_dtype = f8E4M3FN : (tensor<4xf32>, tensor<f32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @half_precision(
func.func @half_precision() -> (!any) {
  %x = onnx_ir.Constant dense<[10.0, 33.0]> : tensor<2xf16>
  %scale = onnx_ir.Constant dense<3.3> : tensor<f16>
  // CHECK{LITERAL}: dense<[3, 10]>
  %0 = onnx_ir.QuantizeLinear %x, %scale : (tensor<2xf16>, tensor<f16>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @precision_matters(
func.func @precision_matters() -> (!any) {
  %x = onnx_ir.Constant dense<213.0> : tensor<1xf16>
  %scale = onnx_ir.Constant dense<3.3> : tensor<f16>
  // CHECK: onnx_ir.QuantizeLinear 
  %0 = onnx_ir.QuantizeLinear %x, %scale : (tensor<1xf16>, tensor<f16>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @nan(
func.func @nan() -> (!any) {
  %zero = onnx_ir.Constant dense<0.0> : tensor<f32>
  // CHECK: onnx_ir.QuantizeLinear 
  %0 = onnx_ir.QuantizeLinear %zero, %zero : (tensor<f32>, tensor<f32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @weights_stay_quantized(
func.func @weights_stay_quantized() -> (!any) {
  %x = onnx_ir.Constant dense<[1, 2]> : tensor<2xi8>
  %scale = onnx_ir.Constant dense<0.5> : tensor<f32>
  // CHECK: onnx_ir.DequantizeLinear 
  %0 = onnx_ir.DequantizeLinear %x, %scale : (tensor<2xi8>, tensor<f32>) -> !any
  onnx_ir.yield %0 : !any
}
