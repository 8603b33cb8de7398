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

// CHECK-LABEL: @transpose(
// CHECK-NEXT:  %[[Y:.+]] = tosa.transpose %arg0 {perms = array<i32: 2, 0, 1>}
// CHECK-NEXT:  return %[[Y]]
func.func @transpose(%x: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %0 = onnx_ir.Transpose %x perm = [2, 0, 1] : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  onnx_ir.yield %0 : tensor<4x2x3xf32>
}

// CHECK-LABEL: @expand(
// CHECK:       %[[ALIGNED:.+]] = tosa.reshape %arg0, {{.*}} -> tensor<1x3x1xf32>
// CHECK-NEXT:  %[[REPEATS:.+]] = tosa.const_shape {values = dense<[2, 1, 4]>
// CHECK-NEXT:  %[[Y:.+]] = tosa.tile %[[ALIGNED]], %[[REPEATS]]
// CHECK-NEXT:  return %[[Y]]
func.func @expand(%x: tensor<3x1xf32>) -> tensor<2x3x4xf32> {
  %0 = onnx_ir.Expand %x shape = [2, 1, 4] : (tensor<3x1xf32>) -> tensor<2x3x4xf32>
  onnx_ir.yield %0 : tensor<2x3x4xf32>
}

// CHECK-LABEL: @tile(
// CHECK-NEXT:  %[[REPEATS:.+]] = tosa.const_shape {values = dense<[2, 3]>
// CHECK-NEXT:  %[[Y:.+]] = tosa.tile %arg0, %[[REPEATS]]
// CHECK-NEXT:  return %[[Y]]
func.func @tile(%x: tensor<2x2xf32>) -> tensor<4x6xf32> {
  %0 = onnx_ir.Tile %x repeats = [2, 3] : (tensor<2x2xf32>) -> tensor<4x6xf32>
  onnx_ir.yield %0 : tensor<4x6xf32>
}

// CHECK-LABEL: @concat(
// CHECK-NEXT:  %[[Y:.+]] = tosa.concat %arg0, %arg1 {axis = 1 : i32}
// CHECK-NEXT:  return %[[Y]]
func.func @concat(%a: tensor<2x2xf32>, %b: tensor<2x3xf32>) -> tensor<2x5xf32> {
  %0 = onnx_ir.Concat %a, %b axis = 1 : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<2x5xf32>
  onnx_ir.yield %0 : tensor<2x5xf32>
}

// CHECK-LABEL: @split(
// CHECK-DAG:   %[[ZERO:.+]] = tosa.const_shape {values = dense<0>
// CHECK-DAG:   %[[ONE:.+]] = tosa.const_shape {values = dense<1>
// CHECK-DAG:   %[[THREE:.+]] = tosa.const_shape {values = dense<3>
// CHECK-DAG:   %[[HEAD:.+]] = tosa.slice %arg0, %[[ZERO]], %[[ONE]]
// CHECK-DAG:   %[[TAIL:.+]] = tosa.slice %arg0, %[[ONE]], %[[THREE]]
// CHECK:       return %[[HEAD]], %[[TAIL]]
func.func @split(%x: tensor<4xf32>) -> (tensor<1xf32>, tensor<3xf32>) {
  %0:2 = onnx_ir.Split %x split = [1, 3] : (tensor<4xf32>) -> (tensor<1xf32>, tensor<3xf32>)
  onnx_ir.yield %0#0, %0#1 : tensor<1xf32>, tensor<3xf32>
}

// One period is the data and its inner elements backwards.
// CHECK-LABEL: @pad_with_reflection(
// CHECK:       %[[INNER:.+]] = tosa.slice %arg0, {{.*}} -> tensor<2xf32>
// CHECK:       %[[BACK:.+]] = tosa.reverse %[[INNER]]
// CHECK:       %[[PERIOD:.+]] = tosa.concat %arg0, %[[BACK]]
// CHECK:       %[[START:.+]] = tosa.const_shape {values = dense<4>
// CHECK:       %[[BEFORE:.+]] = tosa.slice %[[PERIOD]], %[[START]]
// CHECK:       tosa.concat %[[BEFORE]], %arg0
func.func @pad_with_reflection(%x: tensor<4xf32>) -> tensor<6xf32> {
  %0 = onnx_ir.Pad %x pads = [2, 0] mode = reflect : (tensor<4xf32>) -> tensor<6xf32>
  onnx_ir.yield %0 : tensor<6xf32>
}
