// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// Keys that lie close together index a table, in which the last of equal ones counts.
// CHECK-LABEL: @main
// CHECK:       dense<[20, -1, -1, -1, 30, -1]>
// CHECK-NOT:   onnx_ir.Less
// CHECK:       onnx_ir.Gather
func.func @main(%x: tensor<?xi64>) -> tensor<?xi64> {
  %0 = onnx_ir.LabelEncoder %x keys_int64s = [5, 1, 5] values_int64s = [10, 20, 30] : (tensor<?xi64>) -> tensor<?xi64>
  onnx_ir.yield %0 : tensor<?xi64>
}

// Other keys are sorted for a bisection.
// CHECK-LABEL:   @sparse
// CHECK-DAG:     dense<[1, 70, 500, 900]>
// CHECK-DAG:     dense<[20, 50, 30, 40, -1]>
// CHECK-COUNT-2: onnx_ir.Less
// CHECK-NOT:     onnx_ir.Less
func.func @sparse(%x: tensor<?xi64>) -> tensor<?xi64> {
  %0 = onnx_ir.LabelEncoder %x keys_int64s = [500, 1, 500, 900, 70] values_int64s = [10, 20, 30, 40, 50]
      : (tensor<?xi64>) -> tensor<?xi64>
  onnx_ir.yield %0 : tensor<?xi64>
}
