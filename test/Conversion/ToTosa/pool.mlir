// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @rounding_up
// CHECK:       tosa.max_pool2d {{.*}} pad = array<i64: 0, 1, 0, 0>
func.func @rounding_up(%a: tensor<1x3x5x4xf32>) -> tensor<1x3x3x2xf32> {
  %0 = onnx_ir.MaxPool %a kernel_shape = [2, 2] strides = [2, 2] ceil_mode = true : (tensor<1x3x5x4xf32>) -> tensor<1x3x3x2xf32>
  onnx_ir.yield %0 : tensor<1x3x3x2xf32>
}

// CHECK-LABEL: @counted_pads
// CHECK:       tosa.pad
// CHECK:       tosa.avg_pool2d {{.*}} pad = array<i64: 0, 0, 0, 0>
func.func @counted_pads(%a: tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xf32> {
  %0 = onnx_ir.AveragePool %a kernel_shape = [3, 3] pads = [1, 1, 1, 1] count_include_pad = true : (tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xf32>
  onnx_ir.yield %0 : tensor<1x3x4x4xf32>
}

// CHECK-LABEL: @dilated
// CHECK:       tosa.gather
// CHECK:       tosa.reduce_max
func.func @dilated(%a: tensor<1x3x6xf32>) -> tensor<1x3x4xf32> {
  %0 = onnx_ir.MaxPool %a kernel_shape = [2] dilations = [2] : (tensor<1x3x6xf32>) -> tensor<1x3x4xf32>
  onnx_ir.yield %0 : tensor<1x3x4xf32>
}

// CHECK-LABEL: @maxima(
// CHECK-NEXT:  %[[IMAGE:.+]] = tosa.transpose %arg0 {perms = array<i32: 0, 2, 3, 1>}
// CHECK-NEXT:  %[[MAXIMA:.+]] = tosa.max_pool2d %[[IMAGE]] {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
// CHECK-NEXT:  %[[Y:.+]] = tosa.transpose %[[MAXIMA]] {perms = array<i32: 0, 3, 1, 2>}
// CHECK-NEXT:  return %[[Y]]
func.func @maxima(%x: tensor<1x3x4x4xf32>) -> tensor<1x3x2x2xf32> {
  %0 = onnx_ir.MaxPool %x kernel_shape = [2, 2] strides = [2, 2] : (tensor<1x3x4x4xf32>) -> tensor<1x3x2x2xf32>
  onnx_ir.yield %0 : tensor<1x3x2x2xf32>
}
