// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-lift-constants | FileCheck %s --check-prefix=LIFT
// RUN: onnx-ir-opt %s --onnx-lift-constants --onnx-lift-constants | FileCheck %s --check-prefix=LIFT

// CHECK-LABEL: @scales(
// LIFT-LABEL: @scales(
func.func @scales(%x: tensor<?x?x?x?xf32, #onnx_ir.dims<h, h, h, h>>, %fixed: tensor<10x10xf32>, %scales: tensor<2xf32>) {
  // CHECK: onnx_ir.Resize {{.*}} -> tensor<?x?x?x?xf32, #onnx_ir.dims<h, 2*h, h floordiv 2, h + h floordiv 2>>
  %a = onnx_ir.Resize %x scales = [1.0, 2.0, 0.5, 1.5] : (tensor<?x?x?x?xf32, #onnx_ir.dims<h, h, h, h>>) -> !onnx_ir.unknown
  // Float32 rounds the product of a size and 0.7: 10 becomes 7.
  // CHECK: onnx_ir.Resize {{.*}} -> tensor<?x?x?x?xf32, #onnx_ir.dims<h, h, h, u0>>
  // LIFT: onnx_ir.Resize {{.*}} axes = [3] :
  %b = onnx_ir.Resize %x scales = [0.7] axes = [-1] : (tensor<?x?x?x?xf32, #onnx_ir.dims<h, h, h, h>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.Resize {{.*}} -> tensor<7x2xf32>
  // LIFT: onnx_ir.Resize {{.*}} axes = [0, 1] :
  %c = onnx_ir.Resize %fixed scales = [0.7, 0.25] : (tensor<10x10xf32>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.Resize {{.*}} -> tensor<?x?x?x?xf32, #onnx_ir.dims<h, h, u1, u2>>
  %d = onnx_ir.Resize %x scales = %scales axes = [2, 3] : (tensor<?x?x?x?xf32, #onnx_ir.dims<h, h, h, h>>, tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @sizes(
// LIFT-LABEL: @sizes(
func.func @sizes(%x: tensor<?x20x30xf32, #onnx_ir.dims<n>>, %any: tensor<*xf32>) {
  %empty = onnx_ir.Constant dense<> : tensor<0xf32>
  %sizes = onnx_ir.Constant dense<[2, 4, 6]> : tensor<3xi64>
  // CHECK: onnx_ir.Resize {{.*}} -> tensor<2x4x6xf32>
  // LIFT: onnx_ir.Resize %{{[^ ]*}} sizes = [2, 4, 6] axes = [0, 1, 2] mode = linear :
  %a = onnx_ir.Resize %x roi = %empty scales = %empty sizes = %sizes mode = linear : (tensor<?x20x30xf32, #onnx_ir.dims<n>>, tensor<0xf32>, tensor<0xf32>, tensor<3xi64>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.Resize {{.*}} -> tensor<?x5x7xf32, #onnx_ir.dims<n>>
  %b = onnx_ir.Resize %x sizes = [7, 7] axes = [1, 2] keep_aspect_ratio_policy = not_larger : (tensor<?x20x30xf32, #onnx_ir.dims<n>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.Resize {{.*}} -> tensor<?x7x11xf32, #onnx_ir.dims<n>>
  %c = onnx_ir.Resize %x sizes = [7, 7] axes = [1, 2] keep_aspect_ratio_policy = not_smaller : (tensor<?x20x30xf32, #onnx_ir.dims<n>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.Resize {{.*}} -> tensor<3x4xf32>
  %d = onnx_ir.Resize %any sizes = [3, 4] : (tensor<*xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @grids(
func.func @grids(%x: tensor<?x3x8x8xf32, #onnx_ir.dims<n>>, %theta: tensor<?x2x3xf32, #onnx_ir.dims<n>>, %pair: tensor<2x2x3xf32>, %size: tensor<?xi64>) {
  // CHECK: onnx_ir.AffineGrid {{.*}} -> tensor<?x?x?x2xf32, #onnx_ir.dims<n, u0, u1>>
  %a = onnx_ir.AffineGrid %theta size = %size : (tensor<?x2x3xf32, #onnx_ir.dims<n>>, tensor<?xi64>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.GridSample {{.*}} -> tensor<?x3x?x?xf32, #onnx_ir.dims<n, u0, u1>>
  %b = onnx_ir.GridSample %x, %a padding_mode = border : (tensor<?x3x8x8xf32, #onnx_ir.dims<n>>, !onnx_ir.unknown) -> !onnx_ir.unknown
  // CHECK: onnx_ir.AffineGrid {{.*}} -> tensor<2x5x6x2xf32>
  %c = onnx_ir.AffineGrid %pair size = [2, 3, 5, 6] : (tensor<2x2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @regions(
func.func @regions(%x: tensor<1x3x8x8xf32>, %boxes: tensor<?x4xf32, #onnx_ir.dims<r>>, %images: tensor<?xi64, #onnx_ir.dims<r>>, %rois: tensor<?x5xf32, #onnx_ir.dims<r>>) {
  // CHECK: onnx_ir.RoiAlign {{.*}} -> tensor<?x3x2x7xf32, #onnx_ir.dims<r>>
  %a = onnx_ir.RoiAlign %x, %boxes, %images output_height = 2 output_width = 7 mode = max : (tensor<1x3x8x8xf32>, tensor<?x4xf32, #onnx_ir.dims<r>>, tensor<?xi64, #onnx_ir.dims<r>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.MaxRoiPool {{.*}} -> tensor<?x3x2x4xf32, #onnx_ir.dims<r>>
  %b = onnx_ir.MaxRoiPool %x, %rois pooled_shape = [2, 4] : (tensor<1x3x8x8xf32>, tensor<?x5xf32, #onnx_ir.dims<r>>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @suppression(
// LIFT-LABEL: @suppression(
func.func @suppression(%boxes: tensor<1x6x4xf32>, %scores: tensor<1x2x6xf32>) {
  // CHECK: onnx_ir.NonMaxSuppression {{.*}} -> tensor<?x3xi64, #onnx_ir.dims<u0>>
  // LIFT: onnx_ir.NonMaxSuppression {{.*}} max_output_boxes_per_class = 3 iou_threshold = 0.0{{[0e+]*}} :
  %a = onnx_ir.NonMaxSuppression %boxes, %scores max_output_boxes_per_class = 3 : (tensor<1x6x4xf32>, tensor<1x2x6xf32>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.NonMaxSuppression {{.*}} -> tensor<0x3xi64>
  %b = onnx_ir.NonMaxSuppression %boxes, %scores : (tensor<1x6x4xf32>, tensor<1x2x6xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @decoder(
func.func @decoder(%file: tensor<100xui8>) {
  // CHECK: onnx_ir.ImageDecoder {{.*}} -> tensor<?x?x3xui8, #onnx_ir.dims<u0, u1>>
  %a = onnx_ir.ImageDecoder %file : (tensor<100xui8>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ImageDecoder {{.*}} -> tensor<?x?x1xui8, #onnx_ir.dims<u2, u3>>
  %b = onnx_ir.ImageDecoder %file pixel_format = Grayscale : (tensor<100xui8>) -> !onnx_ir.unknown
  onnx_ir.yield
}
