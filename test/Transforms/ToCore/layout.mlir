// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core --mlir-print-local-scope | FileCheck %s

// An axis that is not repeated costs nothing.
// CHECK-LABEL: @tile(
// CHECK:       %[[ONE:.+]] = onnx_ir.Reshape %arg0 {{.*}} -> tensor<?x1x?xf32, #onnx_ir.dims<n, m>>
// CHECK:       %[[COPIES:.+]] = onnx_ir.Expand %[[ONE]] shape = [3, 1]
// CHECK-NOT:   onnx_ir.Expand
// CHECK:       onnx_ir.Reshape %[[COPIES]] {{.*}} -> tensor<?x?xf32, #onnx_ir.dims<n, 3*m>>
func.func @tile(%x: tensor<?x?xf32, #onnx_ir.dims<n, m>>) -> tensor<?x?xf32> {
  %0 = onnx_ir.Tile %x repeats = [1, 3] : (tensor<?x?xf32, #onnx_ir.dims<n, m>>) -> tensor<?x?xf32>
  onnx_ir.yield %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @listed_parts(
// CHECK-NEXT:  onnx_ir.Slice %arg0 starts = [0] ends = [1] axes = [1]
// CHECK-NEXT:  onnx_ir.Slice %arg0 starts = [1] ends = [4] axes = [1]
func.func @listed_parts(%x: tensor<?x4xf32, #onnx_ir.dims<n>>) -> (tensor<?x1xf32>, tensor<?x3xf32>) {
  %0:2 = onnx_ir.Split %x axis = 1 split = [1, 3]
      : (tensor<?x4xf32, #onnx_ir.dims<n>>) -> (tensor<?x1xf32>, tensor<?x3xf32>)
  onnx_ir.yield %0#0, %0#1 : tensor<?x1xf32>, tensor<?x3xf32>
}

// The formulas prove that the parts fit.
// CHECK-LABEL: @halves(
// CHECK-NOT:   onnx_ir.check
// CHECK:       onnx_ir.Slice %arg0 {{.*}} -> tensor<?xf32, #onnx_ir.dims<(n + 1) floordiv 2>>
// CHECK:       onnx_ir.Slice %arg0 {{.*}} -> tensor<?xf32, #onnx_ir.dims<n - (n + 1) floordiv 2>>
func.func @halves(%x: tensor<?xf32, #onnx_ir.dims<n>>) -> (tensor<?xf32>, tensor<?xf32>) {
  %0:2 = onnx_ir.Split %x num_outputs = 2 : (tensor<?xf32, #onnx_ir.dims<n>>) -> (tensor<?xf32>, tensor<?xf32>)
  onnx_ir.yield %0#0, %0#1 : tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: @run_time_parts(
// CHECK:       %[[FITS:.+]] = onnx_ir.check(%arg0, %{{.+}}) "a part does not fit the axis"
// CHECK:       %[[X:.+]] = onnx_ir.check(%[[FITS]], %{{.+}}) "the parts must add up to the axis"
// CHECK:       onnx_ir.Slice %[[X]] {{.*}} -> tensor<?xf32, #onnx_ir.dims<u>>
// CHECK:       onnx_ir.Slice %[[X]] {{.*}} -> tensor<?xf32, #onnx_ir.dims<v>>
func.func @run_time_parts(%x: tensor<?xf32, #onnx_ir.dims<n>>, %s: tensor<2xi64>)
    -> (tensor<?xf32, #onnx_ir.dims<u>>, tensor<?xf32, #onnx_ir.dims<v>>) {
  %0:2 = onnx_ir.Split %x split = %s
      : (tensor<?xf32, #onnx_ir.dims<n>>, tensor<2xi64>) -> (tensor<?xf32, #onnx_ir.dims<u>>, tensor<?xf32, #onnx_ir.dims<v>>)
  onnx_ir.yield %0#0, %0#1 : tensor<?xf32, #onnx_ir.dims<u>>, tensor<?xf32, #onnx_ir.dims<v>>
}
