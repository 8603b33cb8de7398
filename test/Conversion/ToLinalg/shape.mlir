// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

// The formulas prove that the number of elements stays.
// CHECK-LABEL: @heads
// CHECK-NOT:   cf.assert
// CHECK:       tensor.expand_shape %arg0 {{\[}}[0], [1], [2, 3]]
func.func @heads(%x: tensor<?x?x8xf32>) -> tensor<?x?x2x4xf32> {
  %0 = onnx_ir.Reshape %x shape = [0, 0, 2, 4] : (tensor<?x?x8xf32>) -> tensor<?x?x2x4xf32>
  onnx_ir.yield %0 : tensor<?x?x2x4xf32>
}

// CHECK-LABEL: @run_time_shape
// CHECK:       cf.assert {{.*}}the shape does not fit the number of elements
// CHECK:       tensor.reshape
func.func @run_time_shape(%x: tensor<?xf32>, %shape: tensor<2xi64>) -> tensor<?x?xf32> {
  %0 = onnx_ir.Reshape %x shape = %shape : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  onnx_ir.yield %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @unit_axes
// CHECK-NOT:   tensor.collapse_shape
// CHECK:       tensor.expand_shape %arg0 {{\[}}[0, 1], [2, 3]]
func.func @unit_axes(%x: tensor<?x?xf32>) -> tensor<1x?x?x1xf32> {
  %0 = onnx_ir.Unsqueeze %x axes = [0, 3] : (tensor<?x?xf32>) -> tensor<1x?x?x1xf32>
  onnx_ir.yield %0 : tensor<1x?x?x1xf32>
}
