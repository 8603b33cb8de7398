// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse --mlir-print-local-scope | FileCheck %s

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

// CHECK-LABEL: @sizes(
// CHECK:       %[[SIZE:.+]] = tensor.dim %arg0, %c1
// CHECK:       %[[NUMBER:.+]] = arith.index_cast %[[SIZE]]
// CHECK:       tensor.from_elements %[[NUMBER]], %c5_i64 : tensor<2xi64>
func.func @sizes(%x: tensor<2x?x5xf32>) -> tensor<2xi64> {
  %0 = onnx_ir.Shape %x start = 1 : (tensor<2x?x5xf32>) -> tensor<2xi64>
  onnx_ir.yield %0 : tensor<2xi64>
}

// CHECK-LABEL: @collapse(
// CHECK-NEXT:  %[[Y:.+]] = tensor.collapse_shape %arg0 {{\[}}[0, 1], [2]]
// CHECK-NEXT:  return %[[Y]]
func.func @collapse(%x: tensor<?x?x4xf32>) -> tensor<?x4xf32> {
  %0 = onnx_ir.Flatten %x axis = 2 : (tensor<?x?x4xf32>) -> tensor<?x4xf32>
  onnx_ir.yield %0 : tensor<?x4xf32>
}

// CHECK-LABEL: @squeeze(
// CHECK-NEXT:  %[[Y:.+]] = tensor.collapse_shape %arg0 {{\[}}[0, 1], [2]]
// CHECK-NEXT:  return %[[Y]]
func.func @squeeze(%x: tensor<?x1x?xf32>) -> tensor<?x?xf32> {
  %0 = onnx_ir.Squeeze %x axes = [1] : (tensor<?x1x?xf32>) -> tensor<?x?xf32>
  onnx_ir.yield %0 : tensor<?x?xf32>
}

// The count is (limit - start - 1) / delta + 1, or 0.
// CHECK-LABEL: @range(
// CHECK:       %[[LIMIT:.+]] = tensor.extract %arg0[]
// CHECK:       %[[SPAN:.+]] = arith.subi %[[LIMIT]], %c2_i64
// CHECK:       %[[INNER:.+]] = arith.subi %[[SPAN]], %c1_i64
// CHECK:       %[[STEPS:.+]] = arith.divui %[[INNER]], %c3_i64
// CHECK:       %[[COUNT:.+]] = arith.addi %[[STEPS]], %c1_i64
// CHECK:       %[[RISES:.+]] = arith.cmpi sgt, %[[LIMIT]], %c2_i64
// CHECK:       arith.select %[[RISES]], %[[COUNT]], %c0_i64
// CHECK:       cf.assert {{.*}}the result is too large
// CHECK:       linalg.index 0
// CHECK:       %[[OFFSET:.+]] = arith.muli %{{.+}}, %c3_i64
// CHECK-NEXT:  %[[Y:.+]] = arith.addi %[[OFFSET]], %c2_i64
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @range(%n: tensor<i64>) -> tensor<?xi64> {
  %s = onnx_ir.Constant dense<2> : tensor<i64>
  %d = onnx_ir.Constant dense<3> : tensor<i64>
  %0 = onnx_ir.Range start = %s limit = %n delta = %d : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  onnx_ir.yield %0 : tensor<?xi64>
}
