// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

// CHECK-LABEL: @static_sizes
// CHECK-NOT:   scf.if
// CHECK:       %[[STACK:.*]] = tensor.empty() : tensor<3x2xf32>
// CHECK:       scf.for {{.*}} = %[[STACK]])
// CHECK-NOT:   scf.if
// CHECK:       tensor.insert_slice
func.func @static_sizes(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = onnx_ir.Scan %x num_scan_inputs = 1 : (tensor<3x2xf32>) -> tensor<3x2xf32> body {
  ^bb0(%row: tensor<2xf32>):
    onnx_ir.yield %row : tensor<2xf32>
  }
  onnx_ir.yield %0 : tensor<3x2xf32>
}

// With a dynamic size, a carried tensor is made in a branch of its own. The
// stack is still filled in place.
// CHECK-LABEL: @counted
// CHECK:       %[[FIRST:.*]] = scf.if {{.*}} -> (tensor<?x2xf32>)
// CHECK:       scf.while (%{{.*}} = %[[FIRST]],
// CHECK:       ^bb0(%[[STACK:.*]]: tensor<?x2xf32>
// CHECK:       scf.if
// CHECK-NEXT:  tensor.insert_slice %{{.*}} into %[[STACK]]
func.func @counted(%n: tensor<i64>, %yes: tensor<i1>, %x: tensor<2xf32>) -> tensor<?x2xf32> {
  %0 = onnx_ir.Loop %n, %yes : (tensor<i64>, tensor<i1>) -> tensor<?x2xf32> body {
  ^bb0(%i: tensor<i64>, %more: tensor<i1>):
    onnx_ir.yield %more, %x : tensor<i1>, tensor<2xf32>
  }
  onnx_ir.yield %0 : tensor<?x2xf32>
}

// Only the outer loop makes a new stack.
// CHECK-LABEL: @open_ended
// CHECK:       scf.while {{.*}}tensor<?x2xf32>
// CHECK:       scf.while {{.*}}tensor<?x2xf32>
// CHECK-NOT:   tensor.empty({{.*}}) : tensor<?x2xf32>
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

// CHECK-LABEL: @branch(
// CHECK-NEXT:  %[[CONDITION:.+]] = tensor.extract %arg0[]
// CHECK-NEXT:  %[[Y:.+]] = scf.if %[[CONDITION]] -> (tensor<2xf32>)
// CHECK:       %[[NEGATED:.+]] = linalg.generic {{.*}} ins(%arg1 :
// CHECK:       scf.yield %[[NEGATED]]
// CHECK-NEXT:  } else {
// CHECK-NEXT:  scf.yield %arg1
// CHECK:       return %[[Y]]
func.func @branch(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = onnx_ir.If %c : (tensor<i1>) -> tensor<2xf32> then_branch {
    %1 = onnx_ir.Neg %x : (tensor<2xf32>) -> tensor<2xf32>
    onnx_ir.yield %1 : tensor<2xf32>
  } else_branch {
    onnx_ir.yield %x : tensor<2xf32>
  }
  onnx_ir.yield %0 : tensor<2xf32>
}
