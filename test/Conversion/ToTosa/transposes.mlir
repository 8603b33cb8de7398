// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @between_pools
// CHECK:       tosa.max_pool2d
// CHECK-NOT:   tosa.transpose
// CHECK:       tosa.concat {{.*}}axis = 3
// CHECK-NOT:   tosa.transpose
// CHECK:       tosa.pad {{.*}} -> tensor<5x7x6xf32>
// CHECK-NOT:   tosa.transpose
// CHECK:       tosa.reduce_sum {{.*}}axis = 1
// CHECK-NOT:   tosa.transpose
// CHECK:       tosa.max_pool2d
func.func @between_pools(%x: tensor<1x3x5x6xf32>) -> tensor<1x6x1x6xf32> {
  %0 = onnx_ir.MaxPool %x kernel_shape = [2, 2] : (tensor<1x3x5x6xf32>) -> tensor<1x3x4x5xf32>
  %1 = onnx_ir.Relu %0 : (tensor<1x3x4x5xf32>) -> tensor<1x3x4x5xf32>
  %2 = onnx_ir.Concat %0, %1 axis = 1 : (tensor<1x3x4x5xf32>, tensor<1x3x4x5xf32>) -> tensor<1x6x4x5xf32>
  %3 = onnx_ir.Pad %2 pads = [0, 0, 1, 2, 0, 0, 0, 0] : (tensor<1x6x4x5xf32>) -> tensor<1x6x5x7xf32>
  %4 = onnx_ir.ReduceSum %3 axes = [2] : (tensor<1x6x5x7xf32>) -> tensor<1x6x1x7xf32>
  %5 = onnx_ir.MaxPool %4 kernel_shape = [1, 2] : (tensor<1x6x1x7xf32>) -> tensor<1x6x1x6xf32>
  onnx_ir.yield %5 : tensor<1x6x1x6xf32>
}
