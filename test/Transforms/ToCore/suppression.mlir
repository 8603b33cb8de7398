// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// The loop has room for 2 picks in each of 4 classes.
// CHECK-LABEL: @main
// CHECK:       onnx_ir.Loop
// CHECK:         onnx_ir.ReduceMax
// CHECK:         onnx_ir.yield {{.*}}, tensor<1x4x9xi1>, tensor<1x4x2xi64>
// CHECK:       onnx_ir.NonZero
func.func @main(%boxes: tensor<1x9x4xf32>, %scores: tensor<1x4x9xf32>) -> tensor<?x3xi64> {
  %0 = onnx_ir.NonMaxSuppression %boxes, %scores max_output_boxes_per_class = 2
      : (tensor<1x9x4xf32>, tensor<1x4x9xf32>) -> tensor<?x3xi64>
  onnx_ir.yield %0 : tensor<?x3xi64>
}

// The number of picks keeps its symbol, though the test of scores makes another.
// CHECK-LABEL: @symbol
// CHECK:       onnx_ir.NonZero
// CHECK:       onnx_ir.Loop
// CHECK:       onnx_ir.NonZero {{.*}} -> tensor<3x?xi64, #onnx_ir.dims<picked>>
// CHECK:       onnx_ir.yield {{.*}} : tensor<?x3xi64, #onnx_ir.dims<picked>>
func.func @symbol(%boxes: tensor<1x9x4xf32>, %scores: tensor<1x4x9xf32>) -> tensor<?x3xi64> {
  %0 = onnx_ir.NonMaxSuppression %boxes, %scores max_output_boxes_per_class = 2 score_threshold = 0.5
      : (tensor<1x9x4xf32>, tensor<1x4x9xf32>) -> tensor<?x3xi64, #onnx_ir.dims<picked>>
  onnx_ir.yield %0 : tensor<?x3xi64, #onnx_ir.dims<picked>>
}
