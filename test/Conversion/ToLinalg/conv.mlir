// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @pads_follow_the_size
// CHECK:       tensor.pad %arg0 low[0, 0, %{{.*}}, 0] high[0, 0, 1, 1]
// CHECK:       linalg.conv_2d_nchw_fchw {{.*}}strides = dense<2>
func.func @pads_follow_the_size(%x: tensor<1x3x?x8xf32>, %w: tensor<4x3x3x3xf32>) -> tensor<1x4x?x4xf32> {
  %0 = onnx_ir.Conv %x, %w strides = [2, 2] auto_pad = SAME_UPPER : (tensor<1x3x?x8xf32>, tensor<4x3x3x3xf32>) -> tensor<1x4x?x4xf32>
  onnx_ir.yield %0 : tensor<1x4x?x4xf32>
}

// CHECK-LABEL: @groups
// CHECK-NOT:   tensor.pad
// CHECK:       linalg.depthwise_conv_2d_nchw_chw
// CHECK:       linalg.conv_2d_ngchw_gfchw
func.func @groups(%x: tensor<?x4x8x8xf32>, %own: tensor<4x1x3x3xf32>, %w: tensor<6x2x3x3xf32>) -> tensor<?x6x4x4xf32> {
  %0 = onnx_ir.Conv %x, %own group = 4 : (tensor<?x4x8x8xf32>, tensor<4x1x3x3xf32>) -> tensor<?x4x6x6xf32>
  %1 = onnx_ir.Conv %0, %w group = 2 : (tensor<?x4x6x6xf32>, tensor<6x2x3x3xf32>) -> tensor<?x6x4x4xf32>
  onnx_ir.yield %1 : tensor<?x6x4x4xf32>
}

// CHECK-LABEL: @negative_pads_crop
// CHECK:       tensor.extract_slice %arg0[0, 0, 2] [1, 1, 5] [1, 1, 1]
// CHECK:       linalg.conv_1d_ncw_fcw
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
// CHECK:       %[[SUMS:.+]] = linalg.conv_1d_ncw_fcw {dilations = dense<2> : {{.*}}, strides = dense<1> : {{.*}}} ins(%arg0, %arg1 :
// CHECK:       %[[BIAS:.+]] = tensor.expand_shape %arg2 {{.*}} into tensor<4x1xf32>
// CHECK:       linalg.generic {{.*}} -> (d1, 0)>, {{.*}} ins(%[[SUMS]], %[[BIAS]] :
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
// CHECK:       %[[PADDED:.+]] = tensor.pad %[[CENTRED]] low[0, 0, 1, 0] high[0, 0, 0, 0]
// CHECK:       tensor.yield %c0_i16
// CHECK:       linalg.conv_2d_nchw_fchw {{.*}} ins(%[[PADDED]], %arg1 : {{.*}}) outs(%{{.+}} : tensor<1x3x4x3xi32>)
func.func @integers(%x: tensor<1x2x4x4xi8>, %w: tensor<3x2x2x2xi8>, %z: tensor<i8>) -> tensor<1x3x4x3xi32> {
  %0 = onnx_ir.ConvInteger %x, %w, %z pads = [1, 0, 0, 0]
      : (tensor<1x2x4x4xi8>, tensor<3x2x2x2xi8>, tensor<i8>) -> tensor<1x3x4x3xi32>
  onnx_ir.yield %0 : tensor<1x3x4x3xi32>
}
