// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @single_indices(
// CHECK-NEXT:  %[[INDICES:.+]] = onnx_ir.Reshape %arg1 shape = [-1]
// CHECK-NEXT:  onnx_ir.Gather %arg0, %[[INDICES]] {{.*}} -> tensor<?x4xf32, #onnx_ir.dims<k>>
func.func @single_indices(%x: tensor<?x4xf32, #onnx_ir.dims<n>>, %i: tensor<?x1xi64, #onnx_ir.dims<k>>)
    -> tensor<?x4xf32> {
  %0 = onnx_ir.GatherND %x, %i
      : (tensor<?x4xf32, #onnx_ir.dims<n>>, tensor<?x1xi64, #onnx_ir.dims<k>>) -> tensor<?x4xf32>
  onnx_ir.yield %0 : tensor<?x4xf32>
}

// A tuple with an index out of range names the row after the last.
// CHECK-LABEL: @pairs(
// CHECK:       %[[COUNT:.+]] = onnx_ir.ReduceProd
// CHECK:       %[[ROWS:.+]] = onnx_ir.Reshape %arg0 {{.*}} -> tensor<?x4xf32, #onnx_ir.dims<m*n>>
// CHECK:       onnx_ir.Mul
// CHECK-NEXT:  %[[ROW:.+]] = onnx_ir.Add
// CHECK-NEXT:  onnx_ir.Where %{{.+}}, %[[ROW]], %[[COUNT]]
// CHECK:       onnx_ir.Gather %[[ROWS]], {{.*}} -> tensor<?x4xf32, #onnx_ir.dims<k>>
func.func @pairs(%x: tensor<?x?x4xf32, #onnx_ir.dims<n, m>>, %i: tensor<?x2xi64, #onnx_ir.dims<k>>)
    -> tensor<?x4xf32> {
  %0 = onnx_ir.GatherND %x, %i
      : (tensor<?x?x4xf32, #onnx_ir.dims<n, m>>, tensor<?x2xi64, #onnx_ir.dims<k>>) -> tensor<?x4xf32>
  onnx_ir.yield %0 : tensor<?x4xf32>
}

// CHECK-LABEL: @scatter(
// CHECK:       %[[INDICES:.+]] = onnx_ir.Expand {{.*}} -> tensor<?x4xi64, #onnx_ir.dims<k>>
// CHECK:       onnx_ir.ScatterElements %arg0, %[[INDICES]], %arg2 reduction = add
func.func @scatter(%x: tensor<?x4xf32, #onnx_ir.dims<n>>, %i: tensor<?x1xi64, #onnx_ir.dims<k>>, %u: tensor<?x4xf32, #onnx_ir.dims<k>>)
    -> tensor<?x4xf32> {
  %0 = onnx_ir.ScatterND %x, %i, %u reduction = add
      : (tensor<?x4xf32, #onnx_ir.dims<n>>, tensor<?x1xi64, #onnx_ir.dims<k>>, tensor<?x4xf32, #onnx_ir.dims<k>>) -> tensor<?x4xf32>
  onnx_ir.yield %0 : tensor<?x4xf32>
}
