// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-lift-constants | FileCheck %s --check-prefix=LIFT
// RUN: onnx-ir-opt %s --onnx-lift-constants --onnx-lift-constants | FileCheck %s --check-prefix=LIFT

// CHECK-LABEL: @conv(
// LIFT-LABEL: @conv(
func.func @conv(%x: tensor<?x4x?x10xf32, #onnx_ir.dims<n, h>>, %w: tensor<6x2x3x3xf32>, %b: tensor<6xf32>) {
  // CHECK: onnx_ir.Conv {{.*}} -> tensor<?x6x?x5xf32, #onnx_ir.dims<n, (h + 1) floordiv 2>>
  // LIFT: onnx_ir.Conv {{.*}} kernel_shape = [3, 3] strides = [2, 2] pads = [1, 1, 1, 1] dilations = [1, 1] group = 2 :
  %a = onnx_ir.Conv %x, %w, %b group = 2 strides = [2, 2] pads = [1, 1, 1, 1] : (tensor<?x4x?x10xf32, #onnx_ir.dims<n, h>>, tensor<6x2x3x3xf32>, tensor<6xf32>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.Conv {{.*}} -> tensor<?x6x?x4xf32, #onnx_ir.dims<n, h - 4>>
  // LIFT: onnx_ir.Conv {{.*}} strides = [1, 1] pads = [0, 0, 0, 0] dilations = [2, 3] group = 2 :
  %c = onnx_ir.Conv %x, %w group = 2 dilations = [2, 3] auto_pad = VALID : (tensor<?x4x?x10xf32, #onnx_ir.dims<n, h>>, tensor<6x2x3x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @same_pads(
// LIFT-LABEL: @same_pads(
func.func @same_pads(%x: tensor<1x1x?xf32, #onnx_ir.dims<h>>, %fixed: tensor<1x1x8xf32>, %w1: tensor<1x1x1xf32>, %w4: tensor<1x1x4xf32>) {
  // With a stride of 1, the pads do not depend on the size.
  // CHECK: onnx_ir.Conv {{.*}} -> tensor<1x1x?xf32, #onnx_ir.dims<h>>
  // LIFT: onnx_ir.Conv {{.*}} pads = [1, 2] dilations = [1] :
  %a = onnx_ir.Conv %x, %w4 auto_pad = SAME_UPPER : (tensor<1x1x?xf32, #onnx_ir.dims<h>>, tensor<1x1x4xf32>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.Conv {{.*}} -> tensor<1x1x?xf32, #onnx_ir.dims<h>>
  // LIFT: onnx_ir.Conv {{.*}} pads = [5, 4] dilations = [3] :
  %b = onnx_ir.Conv %x, %w4 auto_pad = SAME_LOWER dilations = [3] : (tensor<1x1x?xf32, #onnx_ir.dims<h>>, tensor<1x1x4xf32>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.Conv {{.*}} -> tensor<1x1x?xf32, #onnx_ir.dims<(h + 1) floordiv 2>>
  // LIFT: onnx_ir.Conv {{.*}} strides = [2] dilations = [1] auto_pad = SAME_UPPER :
  %c = onnx_ir.Conv %x, %w4 auto_pad = SAME_UPPER strides = [2] : (tensor<1x1x?xf32, #onnx_ir.dims<h>>, tensor<1x1x4xf32>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.Conv {{.*}} -> tensor<1x1x3xf32>
  // LIFT: onnx_ir.Conv {{.*}} strides = [3] pads = [1, 1] dilations = [1] :
  %d = onnx_ir.Conv %fixed, %w4 auto_pad = SAME_LOWER strides = [3] : (tensor<1x1x8xf32>, tensor<1x1x4xf32>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.Conv {{.*}} -> tensor<1x1x?xf32, #onnx_ir.dims<(h + 1) floordiv 2>>
  // LIFT: onnx_ir.Conv {{.*}} strides = [2] pads = [0, 0] dilations = [1] :
  %e = onnx_ir.Conv %x, %w1 auto_pad = SAME_UPPER strides = [2] : (tensor<1x1x?xf32, #onnx_ir.dims<h>>, tensor<1x1x1xf32>) -> !onnx_ir.unknown
  // Runtimes disagree on where these windows start.
  // CHECK: onnx_ir.Conv {{.*}} -> tensor<1x1x2xf32>
  // LIFT: onnx_ir.Conv {{.*}} strides = [4] dilations = [1] auto_pad = SAME_UPPER :
  %f = onnx_ir.Conv %fixed, %w1 auto_pad = SAME_UPPER strides = [4] : (tensor<1x1x8xf32>, tensor<1x1x1xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @unknown_operands(
// LIFT-LABEL: @unknown_operands(
func.func @unknown_operands(%any: tensor<*xf32>, %x: tensor<1x?x9xf32, #onnx_ir.dims<c>>, %w: tensor<?x3x?xf32, #onnx_ir.dims<m, k>>) {
  // CHECK: onnx_ir.Conv {{.*}} -> tensor<?x?x?xf32, #onnx_ir.dims<u0, m, u1>>
  %a = onnx_ir.Conv %any, %w : (tensor<*xf32>, tensor<?x3x?xf32, #onnx_ir.dims<m, k>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.Conv {{.*}} -> tensor<1x?x?xf32, #onnx_ir.dims<m, 10 - k>>
  // LIFT: onnx_ir.Conv {{[^=]*}} strides = [1] pads = [0, 0] dilations = [1] :
  %b = onnx_ir.Conv %x, %w : (tensor<1x?x9xf32, #onnx_ir.dims<c>>, tensor<?x3x?xf32, #onnx_ir.dims<m, k>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.Conv {{.*}} -> tensor<*xf32>
  %c = onnx_ir.Conv %any, %any : (tensor<*xf32>, tensor<*xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @transpose(
// LIFT-LABEL: @transpose(
func.func @transpose(%x: tensor<?x4x?xf32, #onnx_ir.dims<n, h>>, %fixed: tensor<1x4x3xf32>, %w: tensor<4x3x3xf32>) {
  // CHECK: onnx_ir.ConvTranspose {{.*}} -> tensor<?x6x?xf32, #onnx_ir.dims<n, 2*h>>
  %a = onnx_ir.ConvTranspose %x, %w group = 2 strides = [2] pads = [1, 1] output_padding = [1] : (tensor<?x4x?xf32, #onnx_ir.dims<n, h>>, tensor<4x3x3xf32>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ConvTranspose {{.*}} -> tensor<?x3x?xf32, #onnx_ir.dims<n, 2*h>>
  // LIFT: onnx_ir.ConvTranspose {{.*}} pads = [0, 1] dilations = [1] output_padding = [0] :
  %b = onnx_ir.ConvTranspose %x, %w strides = [2] auto_pad = SAME_UPPER : (tensor<?x4x?xf32, #onnx_ir.dims<n, h>>, tensor<4x3x3xf32>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ConvTranspose {{.*}} -> tensor<1x3x6xf32>
  // LIFT: onnx_ir.ConvTranspose {{.*}} pads = [1, 0] dilations = [1] output_padding = [0] :
  %c = onnx_ir.ConvTranspose %fixed, %w strides = [2] output_shape = [6] : (tensor<1x4x3xf32>, tensor<4x3x3xf32>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ConvTranspose {{.*}} -> tensor<1x3x8xf32>
  // LIFT: onnx_ir.ConvTranspose {{.*}} pads = [0, 0] dilations = [1] output_padding = [1] :
  %d = onnx_ir.ConvTranspose %fixed, %w strides = [2] output_shape = [1, 3, 8] : (tensor<1x4x3xf32>, tensor<4x3x3xf32>) -> !onnx_ir.unknown
  // An output_padding must stay below the stride.
  // CHECK: onnx_ir.ConvTranspose {{.*}} -> tensor<1x3x9xf32>
  // LIFT: onnx_ir.ConvTranspose {{.*}} strides = [2] dilations = [1] output_padding = [0] output_shape = [9] :
  %e = onnx_ir.ConvTranspose %fixed, %w strides = [2] output_shape = [9] : (tensor<1x4x3xf32>, tensor<4x3x3xf32>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ConvTranspose {{.*}} -> tensor<?x3x6xf32, #onnx_ir.dims<n>>
  // LIFT: onnx_ir.ConvTranspose {{.*}} strides = [2] dilations = [1] output_padding = [0] output_shape = [6] :
  %f = onnx_ir.ConvTranspose %x, %w strides = [2] output_shape = [6] : (tensor<?x4x?xf32, #onnx_ir.dims<n, h>>, tensor<4x3x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @quantised(
func.func @quantised(%x: tensor<1x2x5xui8>, %w: tensor<4x2x2xi8>, %s: tensor<f32>, %scales: tensor<4xf32>, %zx: tensor<ui8>, %zw: tensor<4xi8>) {
  // CHECK: onnx_ir.ConvInteger {{.*}} -> tensor<1x4x4xi32>
  %a = onnx_ir.ConvInteger %x, %w, none, %zw : (tensor<1x2x5xui8>, tensor<4x2x2xi8>, tensor<4xi8>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.QLinearConv {{.*}} -> tensor<1x4x4xui8>
  %b = onnx_ir.QLinearConv %x, %s, %zx, %w, %scales, %zw, %s, %zx : (tensor<1x2x5xui8>, tensor<f32>, tensor<ui8>, tensor<4x2x2xi8>, tensor<4xf32>, tensor<4xi8>, tensor<f32>, tensor<ui8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @deform(
func.func @deform(%x: tensor<?x4x6x6xf32, #onnx_ir.dims<n>>, %w: tensor<5x4x2x2xf32>, %offset: tensor<3x16x5x5xf32>, %mask: tensor<3x8x5x5xf32>) {
  // CHECK: onnx_ir.DeformConv {{.*}} -> tensor<3x5x5x5xf32>
  %a = onnx_ir.DeformConv %x, %w, %offset, none, %mask offset_group = 2 : (tensor<?x4x6x6xf32, #onnx_ir.dims<n>>, tensor<5x4x2x2xf32>, tensor<3x16x5x5xf32>, tensor<3x8x5x5xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @causal(
func.func @causal(%x: tensor<?x8x?xf32, #onnx_ir.dims<n, t>>, %w: tensor<8x1x4xf32>) {
  // CHECK: onnx_ir.CausalConvWithState {{.*}} -> (tensor<?x8x?xf32, #onnx_ir.dims<n, t>>, tensor<?x8x6xf32, #onnx_ir.dims<n>>)
  %a:2 = onnx_ir.CausalConvWithState %x, %w activation = silu dilation = 2 : (tensor<?x8x?xf32, #onnx_ir.dims<n, t>>, tensor<8x1x4xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// CHECK-LABEL: @col2im(
// LIFT-LABEL: @col2im(
func.func @col2im(%x: tensor<?x12x9xf32, #onnx_ir.dims<n>>, %sizes: tensor<2xi64>) {
  // CHECK: onnx_ir.Col2Im {{.*}} -> tensor<?x3x4x4xf32, #onnx_ir.dims<n>>
  // LIFT: onnx_ir.Col2Im {{.*}} strides = [1, 1] pads = [0, 0, 0, 0] dilations = [1, 1] :
  %a = onnx_ir.Col2Im %x image_shape = [4, 4] block_shape = [2, 2] : (tensor<?x12x9xf32, #onnx_ir.dims<n>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.Col2Im {{.*}} -> tensor<?x2x?x?xf32, #onnx_ir.dims<n, u0, u1>>
  %b = onnx_ir.Col2Im %x image_shape = %sizes block_shape = [2, 3] : (tensor<?x12x9xf32, #onnx_ir.dims<n>>, tensor<2xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}
