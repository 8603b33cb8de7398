// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

// The list has room for 2 picks in each of 4 classes.
// CHECK: linalg.fill {{.*}} -> tensor<8x3xi64>
// CHECK: tensor.insert
// CHECK: tensor.extract_slice {{.*}} : tensor<8x3xi64> to tensor<?x3xi64>
func.func @main(%boxes: tensor<1x9x4xf32>, %scores: tensor<1x4x9xf32>) -> tensor<?x3xi64> {
  %0 = onnx_ir.NonMaxSuppression %boxes, %scores max_output_boxes_per_class = 2
      : (tensor<1x9x4xf32>, tensor<1x4x9xf32>) -> tensor<?x3xi64>
  onnx_ir.yield %0 : tensor<?x3xi64>
}
