// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @pads_follow_the_size
// CHECK:       %[[LAST:.+]] = linalg.transpose ins(%arg0 {{.*}} permutation = [0, 2, 3, 1]
// CHECK:       tensor.pad %[[LAST]] low[0, %{{.*}}, 0, 0] high[0, 1, 1, 0]
// CHECK:       linalg.generic {{.*}} -> (d0, d1 * 2 + d3, d2 * 6 + d4)>
// CHECK:       linalg.contract {{.*}} : tensor<1x?x4x27xf32>, tensor<1x27x4xf32>)
// CHECK:       linalg.transpose {{.*}} permutation = [0, 3, 1, 2]
func.func @pads_follow_the_size(%x: tensor<1x3x?x8xf32>, %w: tensor<4x3x3x3xf32>) -> tensor<1x4x?x4xf32> {
  %0 = onnx_ir.Conv %x, %w strides = [2, 2] auto_pad = SAME_UPPER : (tensor<1x3x?x8xf32>, tensor<4x3x3x3xf32>) -> tensor<1x4x?x4xf32>
  onnx_ir.yield %0 : tensor<1x4x?x4xf32>
}

// A row that is never read keeps the transpose out of the named op.
// CHECK-LABEL: @groups
// CHECK:       tensor.pad %transposed low[0, 0, 0, 0] high[0, 1, 0, 0]
// CHECK:       linalg.depthwise_conv_2d_nhwc_hwc
// CHECK-NOT:   linalg.transpose
// CHECK:       linalg.contract {{.*}} : tensor<2x?x4x4x18xf32>, tensor<2x18x3xf32>) outs(%{{.+}} : tensor<?x4x4x2x3xf32>)
func.func @groups(%x: tensor<?x4x8x8xf32>, %own: tensor<4x1x3x3xf32>, %w: tensor<6x2x3x3xf32>) -> tensor<?x6x4x4xf32> {
  %0 = onnx_ir.Conv %x, %own group = 4 : (tensor<?x4x8x8xf32>, tensor<4x1x3x3xf32>) -> tensor<?x4x6x6xf32>
  %1 = onnx_ir.Conv %0, %w group = 2 : (tensor<?x4x6x6xf32>, tensor<6x2x3x3xf32>) -> tensor<?x6x4x4xf32>
  onnx_ir.yield %1 : tensor<?x6x4x4xf32>
}

// CHECK-LABEL: @negative_pads_crop
// CHECK:       tensor.extract_slice %{{.+}}[0, 2, 0] [1, 5, 1] [1, 1, 1]
// CHECK:       linalg.depthwise_conv_1d_nwc_wc
func.func @negative_pads_crop(%x: tensor<1x1x8xf32>, %w: tensor<1x1x3xf32>) -> tensor<1x1x3xf32> {
  %0 = onnx_ir.Conv %x, %w pads = [-2, -1] : (tensor<1x1x8xf32>, tensor<1x1x3xf32>) -> tensor<1x1x3xf32>
  onnx_ir.yield %0 : tensor<1x1x3xf32>
}

// CHECK-LABEL: @transposed
// CHECK:       linalg.matmul {{.*}} : tensor<2x12xf32>, tensor<2x5xf32>) outs(%{{.*}} : tensor<12x5xf32>)
// CHECK:       linalg.generic {{.*}}"reduction"
// CHECK:       tensor.extract
func.func @transposed(%x: tensor<1x2x5xf32>, %w: tensor<2x4x3xf32>) -> tensor<1x4x11xf32> {
  %0 = onnx_ir.ConvTranspose %x, %w strides = [2] : (tensor<1x2x5xf32>, tensor<2x4x3xf32>) -> tensor<1x4x11xf32>
  onnx_ir.yield %0 : tensor<1x4x11xf32>
}

// CHECK-LABEL: @bias_and_dilations(
// CHECK:       linalg.generic {{.*}} -> (d0, d1 + d2 * 2, d3)>
// CHECK:       linalg.contract {{.*}} : tensor<1x5x6xf32>, tensor<1x6x4xf32>)
// CHECK:       %[[BIAS:.+]] = tensor.expand_shape %arg2 {{.*}} into tensor<4x1xf32>
// CHECK:       linalg.generic {{.*}} -> (d2, 0)>, {{.*}} ins(%{{.+}}, %[[BIAS]] : tensor<1x5x4xf32>,
// CHECK:       ^bb0(%[[A:.+]]: f32, %[[B:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[Y:.+]] = arith.addf %[[A]], %[[B]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @bias_and_dilations(%x: tensor<1x2x9xf32>, %w: tensor<4x2x3xf32>, %b: tensor<4xf32>) -> tensor<1x4x5xf32> {
  %0 = onnx_ir.Conv %x, %w, %b dilations = [2]
      : (tensor<1x2x9xf32>, tensor<4x2x3xf32>, tensor<4xf32>) -> tensor<1x4x5xf32>
  onnx_ir.yield %0 : tensor<1x4x5xf32>
}

// The pads come after the zero point is taken off, and so are zeros.
// CHECK-LABEL: @integers(
// CHECK:       %[[CENTRED:.+]] = linalg.generic {{.*}} ins(%arg0,
// CHECK:       arith.subi {{.*}} : i16
// CHECK:       %[[LAST:.+]] = linalg.transpose ins(%[[CENTRED]] :
// CHECK:       tensor.pad %[[LAST]] low[0, 1, 0, 0] high[0, 0, 0, 0]
// CHECK:       tensor.yield %c0_i16
// CHECK:       linalg.contract {{.*}} : tensor<1x4x3x8xi16>, tensor<1x8x3xi8>) outs(%{{.+}} : tensor<1x4x3x1x3xi32>)
func.func @integers(%x: tensor<1x2x4x4xi8>, %w: tensor<3x2x2x2xi8>, %z: tensor<i8>) -> tensor<1x3x4x3xi32> {
  %0 = onnx_ir.ConvInteger %x, %w, %z pads = [1, 0, 0, 0]
      : (tensor<1x2x4x4xi8>, tensor<3x2x2x2xi8>, tensor<i8>) -> tensor<1x3x4x3xi32>
  onnx_ir.yield %0 : tensor<1x3x4x3xi32>
}

// The filters are rounded up to a whole vector.
// CHECK-LABEL: @sizes_that_suit_the_named_op(
// CHECK:       tensor.extract %arg1
// CHECK:       linalg.conv_2d_nhwc_hwcf {{.*}} : tensor<?x10x9x4xf32>, tensor<3x3x4x16xf32>)
// CHECK:       tensor.extract_slice {{.*}} to tensor<?x7x7x12xf32>
func.func @sizes_that_suit_the_named_op(%x: tensor<?x4x9x9xf32>, %w: tensor<12x4x3x3xf32>) -> tensor<?x12x7x7xf32> {
  %0 = onnx_ir.Conv %x, %w : (tensor<?x4x9x9xf32>, tensor<12x4x3x3xf32>) -> tensor<?x12x7x7xf32>
  onnx_ir.yield %0 : tensor<?x12x7x7xf32>
}

// The image is its own patches, and the filters are cut into panels.
// CHECK-LABEL: @pointwise(
// CHECK:       %[[LAST:.+]] = linalg.transpose ins(%arg0
// CHECK:       linalg.contract {{.*}} ins(%[[LAST]], %{{.+}} : tensor<?x?x?x8xf32>, tensor<2x8x32xf32>)
func.func @pointwise(%x: tensor<?x8x?x?xf32>, %w: tensor<64x8x1x1xf32>) -> tensor<?x64x?x?xf32> {
  %0 = onnx_ir.Conv %x, %w : (tensor<?x8x?x?xf32>, tensor<64x8x1x1xf32>) -> tensor<?x64x?x?xf32>
  onnx_ir.yield %0 : tensor<?x64x?x?xf32>
}

// CHECK-LABEL: @strips(
// CHECK:       linalg.generic {{.*}} -> (d0, d1 * 64 + d3, d2 * 3 + d4)>
// CHECK:       linalg.conv_2d_nhwc_hwcf {dilations = dense<[1, 5]> {{.*}} strides = dense<[2, 1]> {{.*}} : tensor<2x?x74x3xf32>, tensor<2x3x3x16xf32>)
func.func @strips(%x: tensor<2x6x?xf32>, %w: tensor<16x6x3xf32>) -> tensor<2x16x?xf32> {
  %0 = onnx_ir.Conv %x, %w dilations = [5] : (tensor<2x6x?xf32>, tensor<16x6x3xf32>) -> tensor<2x16x?xf32>
  onnx_ir.yield %0 : tensor<2x16x?xf32>
}

// CHECK-LABEL: @long_windows_are_not_copied(
// CHECK:       linalg.conv_1d_nwc_wcf
// CHECK:       linalg.generic {{.*}} -> (d0, d1 + d4, d2, d5)>, {{.*}} "reduction", "reduction"]
func.func @long_windows_are_not_copied(%x: tensor<1x2x99xf32>, %w: tensor<4x2x40xf32>) -> tensor<1x4x21xf32> {
  %0 = onnx_ir.Conv %x, %w : (tensor<1x2x99xf32>, tensor<4x2x40xf32>) -> tensor<1x4x60xf32>
  %1 = onnx_ir.Conv %0, %w group = 2 : (tensor<1x4x60xf32>, tensor<4x2x40xf32>) -> tensor<1x4x21xf32>
  onnx_ir.yield %1 : tensor<1x4x21xf32>
}

// Each of the 4 phases has 2 taps and 3 filters.
// CHECK-LABEL: @transposed_by_phases(
// CHECK:       linalg.contract {{.*}} : tensor<2x6x4xf32>, tensor<1x4x12xf32>)
// CHECK:       tensor.extract_slice %{{.+}}[0, 2, 0] [2, 20, 3] [1, 1, 1] : tensor<2x24x3xf32>
func.func @transposed_by_phases(%x: tensor<2x2x5xf32>, %w: tensor<2x3x8xf32>) -> tensor<2x3x20xf32> {
  %0 = onnx_ir.ConvTranspose %x, %w strides = [4] pads = [2, 2] : (tensor<2x2x5xf32>, tensor<2x3x8xf32>) -> tensor<2x3x20xf32>
  onnx_ir.yield %0 : tensor<2x3x20xf32>
}

// CHECK-LABEL: @channels_stay_last(
// CHECK:       linalg.transpose ins(%arg0
// CHECK-NOT:   linalg.transpose
// CHECK:       tensor.concat dim(3)
// CHECK-NOT:   linalg.transpose
// CHECK:       linalg.pooling_nhwc_max
// CHECK-NEXT:  tensor.empty
// CHECK-NEXT:  linalg.transpose {{.*}} permutation = [0, 3, 1, 2] {{$}}
// CHECK-NEXT:  return
func.func @channels_stay_last(%x: tensor<2x3x5x6xf32>, %w: tensor<4x3x2x2xf32>) -> tensor<2x8x3x4xf32> {
  %0 = onnx_ir.Conv %x, %w : (tensor<2x3x5x6xf32>, tensor<4x3x2x2xf32>) -> tensor<2x4x4x5xf32>
  %1 = onnx_ir.Relu %0 : (tensor<2x4x4x5xf32>) -> tensor<2x4x4x5xf32>
  %2 = onnx_ir.Concat %0, %1 axis = 1 : (tensor<2x4x4x5xf32>, tensor<2x4x4x5xf32>) -> tensor<2x8x4x5xf32>
  %3 = onnx_ir.MaxPool %2 kernel_shape = [2, 2] : (tensor<2x8x4x5xf32>) -> tensor<2x8x3x4xf32>
  onnx_ir.yield %3 : tensor<2x8x3x4xf32>
}
