// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-lift-constants | FileCheck %s --check-prefix=LIFT

!any = !onnx_ir.unknown

// CHECK-LABEL: @quantize(
// LIFT-LABEL: @quantize(
func.func @quantize(
    %x: tensor<?x?xf32, #onnx_ir.dims<n, c>>,
    %one: tensor<f32>,
    %scales: tensor<3xf32>,
    %zeros: tensor<3xi8>,
    %blocks: tensor<?x2xf32, #onnx_ir.dims<n>>,
    %maybe_one: tensor<?xf32, #onnx_ir.dims<k>>) -> (!any, !any, !any, !any, !any, !any) {
  // CHECK: onnx_ir.QuantizeLinear {{.*}} -> tensor<?x3xui8, #onnx_ir.dims<n>>
  // LIFT: onnx_ir.QuantizeLinear {{.*}}output_dtype = ui8 precision = f32 :
  %0 = onnx_ir.QuantizeLinear %x, %one : (tensor<?x?xf32, #onnx_ir.dims<n, c>>, tensor<f32>) -> !any
  // CHECK: onnx_ir.QuantizeLinear {{.*}} -> tensor<?x3xi8, #onnx_ir.dims<n>>
  // LIFT: onnx_ir.QuantizeLinear {{.*}}%arg3 output_dtype = i8 precision = f32 :
  %1 = onnx_ir.QuantizeLinear %x, %scales, %zeros axis = -1 : (tensor<?x?xf32, #onnx_ir.dims<n, c>>, tensor<3xf32>, tensor<3xi8>) -> !any
  // CHECK: onnx_ir.QuantizeLinear {{.*}} -> tensor<?x3xi4, #onnx_ir.dims<n>>
  %2 = onnx_ir.QuantizeLinear %x, %blocks block_size = 2 output_dtype = i4 : (tensor<?x?xf32, #onnx_ir.dims<n, c>>, tensor<?x2xf32, #onnx_ir.dims<n>>) -> !any
  // One scale has no axis, and teaches nothing.
  // CHECK: onnx_ir.QuantizeLinear {{.*}} -> tensor<?x3xui8, #onnx_ir.dims<n>>
  %3 = onnx_ir.QuantizeLinear %x, %one axis = 7 : (tensor<?x?xf32, #onnx_ir.dims<n, c>>, tensor<f32>) -> !any
  // CHECK: onnx_ir.QuantizeLinear {{.*}} -> tensor<?x3xui8, #onnx_ir.dims<n>>
  %4 = onnx_ir.QuantizeLinear %x, %maybe_one axis = 0 : (tensor<?x?xf32, #onnx_ir.dims<n, c>>, tensor<?xf32, #onnx_ir.dims<k>>) -> !any
  // CHECK: onnx_ir.DynamicQuantizeLinear {{.*}} -> (tensor<?x3xui8, #onnx_ir.dims<n>>, tensor<f32>, tensor<ui8>)
  %5:3 = onnx_ir.DynamicQuantizeLinear %x : (tensor<?x?xf32, #onnx_ir.dims<n, c>>) -> (!any, !any, !any)
  onnx_ir.yield %0, %1, %2, %3, %4, %5#0 : !any, !any, !any, !any, !any, !any
}

// CHECK-LABEL: @dequantize(
// LIFT-LABEL: @dequantize(
func.func @dequantize(
    %x: tensor<4x?xi8, #onnx_ir.dims<n>>,
    %scales: tensor<4xf16>,
    %power: tensor<1xf8E8M0FNU>) -> (!any, !any) {
  // CHECK: onnx_ir.DequantizeLinear {{.*}} -> tensor<4x?xf16, #onnx_ir.dims<n>>
  // LIFT: onnx_ir.DequantizeLinear {{.*}}axis = 0 output_dtype = f16 :
  %0 = onnx_ir.DequantizeLinear %x, %scales axis = -2 : (tensor<4x?xi8, #onnx_ir.dims<n>>, tensor<4xf16>) -> !any
  // CHECK: onnx_ir.DequantizeLinear {{.*}} -> tensor<4x?xbf16, #onnx_ir.dims<n>>
  %1 = onnx_ir.DequantizeLinear %x, %power output_dtype = bf16 : (tensor<4x?xi8, #onnx_ir.dims<n>>, tensor<1xf8E8M0FNU>) -> !any
  onnx_ir.yield %0, %1 : !any, !any
}

// CHECK-LABEL: @products(
func.func @products(
    %a: tensor<?x2x4xui8, #onnx_ir.dims<b>>,
    %w: tensor<4x3xi8>,
    %rows: tensor<?x2x1xui8, #onnx_ir.dims<b>>,
    %columns: tensor<3xi8>,
    %scale: tensor<f32>,
    %zero: tensor<1xui8>) -> (!any, !any, !any) {
  // CHECK: onnx_ir.MatMulInteger {{.*}} -> tensor<?x2x3xi32, #onnx_ir.dims<b>>
  %0 = onnx_ir.MatMulInteger %a, %w, %rows, %columns : (tensor<?x2x4xui8, #onnx_ir.dims<b>>, tensor<4x3xi8>, tensor<?x2x1xui8, #onnx_ir.dims<b>>, tensor<3xi8>) -> !any
  // CHECK: onnx_ir.MatMulInteger {{.*}} -> tensor<?x2x3xi32, #onnx_ir.dims<b>>
  %1 = onnx_ir.MatMulInteger %a, %w, none, %columns : (tensor<?x2x4xui8, #onnx_ir.dims<b>>, tensor<4x3xi8>, tensor<3xi8>) -> !any
  // CHECK: onnx_ir.QLinearMatMul {{.*}} -> tensor<?x2x3xui8, #onnx_ir.dims<b>>
  %2 = onnx_ir.QLinearMatMul %a, %scale, %zero, %w, %scale, %columns, %scale, %zero : (tensor<?x2x4xui8, #onnx_ir.dims<b>>, tensor<f32>, tensor<1xui8>, tensor<4x3xi8>, tensor<f32>, tensor<3xi8>, tensor<f32>, tensor<1xui8>) -> !any
  onnx_ir.yield %0, %1, %2 : !any, !any, !any
}

// CHECK-LABEL: @packing(
// LIFT-LABEL: @packing(
func.func @packing(
    %x: tensor<?x11xui8, #onnx_ir.dims<n>>,
    %words: tensor<?x5xui8, #onnx_ir.dims<n>>,
    %count: tensor<i64>,
    %bytes: tensor<36xui8>) -> (!any, !any, !any, !any, !any, !any) {
  %eleven = onnx_ir.Constant dense<11> : tensor<i64>
  // CHECK: onnx_ir.Pack {{.*}} -> tensor<?x5xui8, #onnx_ir.dims<n>>
  // LIFT: onnx_ir.Pack {{.*}}axis = 1 bits = 3 :
  %0 = onnx_ir.Pack %x bits = 3 : (tensor<?x11xui8, #onnx_ir.dims<n>>) -> !any
  // CHECK: onnx_ir.Pack {{.*}} -> tensor<?x3xui8, #onnx_ir.dims<n>>
  %1 = onnx_ir.Pack %x radix = 3 group_size = 5 : (tensor<?x11xui8, #onnx_ir.dims<n>>) -> !any
  // CHECK: onnx_ir.Pack {{.*}} -> tensor<?x11xui32, #onnx_ir.dims<(n + 7) floordiv 8>>
  %2 = onnx_ir.Pack %x axis = 0 bits = 4 output_type = ui32 : (tensor<?x11xui8, #onnx_ir.dims<n>>) -> !any
  // CHECK: onnx_ir.Unpack {{.*}} -> tensor<?x11xui8, #onnx_ir.dims<n>>
  // LIFT: onnx_ir.Unpack {{.*}}count = 11 axis = 1 bits = 3 :
  %3 = onnx_ir.Unpack %words count = %eleven bits = 3 : (tensor<?x5xui8, #onnx_ir.dims<n>>, tensor<i64>) -> !any
  // CHECK: onnx_ir.Unpack {{.*}} -> tensor<?x?xui8, #onnx_ir.dims<n, u0>>
  %4 = onnx_ir.Unpack %words count = %count bits = 3 : (tensor<?x5xui8, #onnx_ir.dims<n>>, tensor<i64>) -> !any
  // CHECK: onnx_ir.DequantizePacked {{.*}} -> tensor<2x32xf16>
  %5 = onnx_ir.DequantizePacked %bytes format = "gguf:q4_0" shape = [2, 32] output_dtype = f16 : (tensor<36xui8>) -> !any
  onnx_ir.yield %0, %1, %2, %3, %4, %5 : !any, !any, !any, !any, !any, !any
}
