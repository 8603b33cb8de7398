// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

// CHECK-LABEL: @counted
// CHECK:       %[[STACK:.*]] = tensor.empty(%{{.*}}) : tensor<?x2xf32>
// CHECK:       scf.for {{.*}} = %[[STACK]])
// CHECK:       tensor.insert_slice
func.func @counted(%n: tensor<i64>, %yes: tensor<i1>, %x: tensor<2xf32>) -> tensor<?x2xf32> {
  %0 = onnx_ir.Loop %n, %yes : (tensor<i64>, tensor<i1>) -> tensor<?x2xf32> body {
  ^bb0(%i: tensor<i64>, %more: tensor<i1>):
    onnx_ir.yield %more, %x : tensor<i1>, tensor<2xf32>
  }
  onnx_ir.yield %0 : tensor<?x2xf32>
}

// Only the outer loop makes a new stack.
// CHECK-LABEL: @open_ended
// CHECK:       scf.while
// CHECK:       scf.while
// CHECK-NOT:   tensor.empty
// CHECK:       scf.if
// CHECK:       tensor.insert_slice
// CHECK:       tensor.empty(%{{.*}}) : tensor<?x2xf32>
func.func @open_ended(%n: tensor<i64>, %yes: tensor<i1>, %x: tensor<2xf32>, %next: tensor<i1>) -> tensor<?x2xf32> {
  %0 = onnx_ir.Loop %n, %yes : (tensor<i64>, tensor<i1>) -> tensor<?x2xf32> body {
  ^bb0(%i: tensor<i64>, %more: tensor<i1>):
    onnx_ir.yield %next, %x : tensor<i1>, tensor<2xf32>
  }
  onnx_ir.yield %0 : tensor<?x2xf32>
}
