// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

// CHECK-LABEL: @slice
// CHECK:       tensor.extract_slice %arg0[0, 1] [%{{.*}}, 3] [1, 2]
func.func @slice(%x: tensor<?x7xf32>) -> tensor<?x3xf32> {
  %0 = onnx_ir.Slice %x starts = [1] ends = [99] axes = [1] steps = [2] : (tensor<?x7xf32>) -> tensor<?x3xf32>
  onnx_ir.yield %0 : tensor<?x3xf32>
}

// CHECK-LABEL: @crop_and_pad
// CHECK:       %[[KEPT:.*]] = tensor.extract_slice %arg0[0, 2] [%{{.*}}, 5] [1, 1]
// CHECK:       tensor.pad %[[KEPT]] low[1, 0] high[0, 3]
func.func @crop_and_pad(%x: tensor<?x7xf32>) -> tensor<?x8xf32> {
  %0 = onnx_ir.Pad %x pads = [1, -2, 0, 3] : (tensor<?x7xf32>) -> tensor<?x8xf32>
  onnx_ir.yield %0 : tensor<?x8xf32>
}

// CHECK-LABEL: @join
// CHECK:       %[[JOINED:.*]] = tensor.concat dim(0) %arg0, %arg2
// CHECK:       linalg.transpose ins(%[[JOINED]]
func.func @join(%x: tensor<?x2xf32>, %none: tensor<0x2xf32>, %y: tensor<3x2xf32>) -> tensor<2x?xf32> {
  %0 = onnx_ir.Concat %x, %none, %y axis = 0 : (tensor<?x2xf32>, tensor<0x2xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  %1 = onnx_ir.Transpose %0 : (tensor<?x2xf32>) -> tensor<2x?xf32>
  onnx_ir.yield %1 : tensor<2x?xf32>
}
