// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @trimmed_pads
// CHECK-NOT:   tosa.slice
// CHECK:       tosa.conv2d {{.*}} pad = array<i64: 1, 0, 1, 1>
func.func @trimmed_pads(%a: tensor<1x3x8x7xf32>, %b: tensor<4x3x3x3xf32>) -> tensor<1x4x4x4xf32> {
  %0 = onnx_ir.Conv %a, %b strides = [2, 2] pads = [1, 1, 1, 1] : (tensor<1x3x8x7xf32>, tensor<4x3x3x3xf32>) -> tensor<1x4x4x4xf32>
  onnx_ir.yield %0 : tensor<1x4x4x4xf32>
}

// CHECK-LABEL: @cropped
// CHECK:       tosa.slice {{.*}} -> tensor<1x3x7xf32>
// CHECK:       tosa.conv2d {{.*}} -> tensor<1x1x3x4xf32>
func.func @cropped(%a: tensor<1x3x8xf32>, %b: tensor<4x3x3xf32>) -> tensor<1x4x3xf32> {
  %0 = onnx_ir.Conv %a, %b strides = [2] : (tensor<1x3x8xf32>, tensor<4x3x3xf32>) -> tensor<1x4x3xf32>
  onnx_ir.yield %0 : tensor<1x4x3xf32>
}

// CHECK-LABEL: @depthwise
// CHECK:       tosa.depthwise_conv2d {{.*}}acc_type = f32{{.*}} tensor<3x3x3x2xf16>
func.func @depthwise(%a: tensor<1x3x5x5xf16>, %b: tensor<6x1x3x3xf16>) -> tensor<1x6x3x3xf16> {
  %0 = onnx_ir.Conv %a, %b group = 3 : (tensor<1x3x5x5xf16>, tensor<6x1x3x3xf16>) -> tensor<1x6x3x3xf16>
  onnx_ir.yield %0 : tensor<1x6x3x3xf16>
}

// CHECK-LABEL: @grouped_volume
// CHECK:       tosa.conv3d
// CHECK:       tosa.conv3d
// CHECK:       tosa.concat {{.*}}axis = 4
func.func @grouped_volume(%a: tensor<1x4x3x3x3xf32>, %b: tensor<6x2x2x2x2xf32>) -> tensor<1x6x2x2x2xf32> {
  %0 = onnx_ir.Conv %a, %b group = 2 : (tensor<1x4x3x3x3xf32>, tensor<6x2x2x2x2xf32>) -> tensor<1x6x2x2x2xf32>
  onnx_ir.yield %0 : tensor<1x6x2x2x2xf32>
}

// CHECK-LABEL: @transposed
// CHECK:       tosa.transpose_conv2d {{.*}} out_pad = array<i64: -1, 0, -1, -1>
func.func @transposed(%a: tensor<1x2x3x3xf32>, %b: tensor<2x4x3x3xf32>) -> tensor<1x4x6x5xf32> {
  %0 = onnx_ir.ConvTranspose %a, %b strides = [2, 2] pads = [1, 1, 1, 1] output_padding = [1, 0] : (tensor<1x2x3x3xf32>, tensor<2x4x3x3xf32>) -> tensor<1x4x6x5xf32>
  onnx_ir.yield %0 : tensor<1x4x6x5xf32>
}
