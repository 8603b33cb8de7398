// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @slice
// CHECK:       tosa.slice %arg0, {{.*}} -> tensor<2x3xf32>
// CHECK-NOT:   tosa.
func.func @slice(%a: tensor<4x5xf32>) -> tensor<2x3xf32> {
  %0 = onnx_ir.Slice %a starts = [1, -3] ends = [3, 5] : (tensor<4x5xf32>) -> tensor<2x3xf32>
  onnx_ir.yield %0 : tensor<2x3xf32>
}

// CHECK-LABEL: @slice_backwards
// CHECK:       tosa.slice {{.*}} -> tensor<1x3x1x1xi8>
// CHECK:       tosa.reverse
func.func @slice_backwards(%a: tensor<6xui8>) -> tensor<3xui8> {
  %0 = onnx_ir.Slice %a starts = [5] ends = [0] steps = [-2] : (tensor<6xui8>) -> tensor<3xui8>
  onnx_ir.yield %0 : tensor<3xui8>
}

// CHECK-LABEL: @concat_with_empty
// CHECK-NOT:   tosa.concat
// CHECK:       tosa.identity %arg1
func.func @concat_with_empty(%a: tensor<0x2xf32>, %b: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = onnx_ir.Concat %a, %b axis = 0 : (tensor<0x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  onnx_ir.yield %0 : tensor<3x2xf32>
}

// CHECK-LABEL: @transpose_of_ones
// CHECK-NOT:   tosa.transpose
// CHECK:       tosa.reshape
func.func @transpose_of_ones(%a: tensor<1x3xf32>) -> tensor<3x1xf32> {
  %0 = onnx_ir.Transpose %a perm = [1, 0] : (tensor<1x3xf32>) -> tensor<3x1xf32>
  onnx_ir.yield %0 : tensor<3x1xf32>
}

// CHECK-LABEL: @crop_and_pad
// CHECK:       tosa.slice {{.*}} -> tensor<3xf32>
// CHECK:       tosa.pad {{.*}} -> tensor<5xf32>
func.func @crop_and_pad(%a: tensor<4xf32>) -> tensor<5xf32> {
  %0 = onnx_ir.Pad %a pads = [-1, 2] : (tensor<4xf32>) -> tensor<5xf32>
  onnx_ir.yield %0 : tensor<5xf32>
}
