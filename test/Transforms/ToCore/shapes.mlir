// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @size(
// CHECK:       %[[SIZES:.+]] = onnx_ir.Shape %arg0
// CHECK:       onnx_ir.ReduceProd %[[SIZES]] {{.*}} -> tensor<i64>
func.func @size(%x: tensor<?x3xf32, #onnx_ir.dims<n>>) -> tensor<i64> {
  %0 = onnx_ir.Size %x : (tensor<?x3xf32, #onnx_ir.dims<n>>) -> tensor<i64>
  onnx_ir.yield %0 : tensor<i64>
}

// CHECK-LABEL: @constant_of_shape(
// CHECK:       %[[VALUE:.+]] = onnx_ir.Constant dense<7> : tensor<i8>
// CHECK:       onnx_ir.Expand %[[VALUE]] shape = %arg0 {{.*}} -> tensor<?x?xi8, #onnx_ir.dims<u, v>>
func.func @constant_of_shape(%s: tensor<2xi64>) -> tensor<?x?xi8, #onnx_ir.dims<u, v>> {
  %0 = onnx_ir.ConstantOfShape input = %s value = dense<7> : tensor<1xi8>
      : (tensor<2xi64>) -> tensor<?x?xi8, #onnx_ir.dims<u, v>>
  onnx_ir.yield %0 : tensor<?x?xi8, #onnx_ir.dims<u, v>>
}

// CHECK-LABEL: @one_dynamic_size(
// CHECK-NEXT:  onnx_ir.Reshape %arg0 shape = [-1, 4] {{.*}} -> tensor<?x4xf32, #onnx_ir.dims<m*n>>
func.func @one_dynamic_size(%x: tensor<?x?x4xf32, #onnx_ir.dims<n, m>>) -> tensor<?x4xf32> {
  %0 = onnx_ir.Flatten %x axis = 2 : (tensor<?x?x4xf32, #onnx_ir.dims<n, m>>) -> tensor<?x4xf32>
  onnx_ir.yield %0 : tensor<?x4xf32>
}

// CHECK-LABEL: @two_dynamic_sizes(
// CHECK:       onnx_ir.Reshape %arg0 shape = %{{.+}} allowzero = true {{.*}} -> tensor<?x?xf32, #onnx_ir.dims<n, 4*m>>
func.func @two_dynamic_sizes(%x: tensor<?x?x4xf32, #onnx_ir.dims<n, m>>) -> tensor<?x?xf32> {
  %0 = onnx_ir.Flatten %x axis = 1 : (tensor<?x?x4xf32, #onnx_ir.dims<n, m>>) -> tensor<?x?xf32>
  onnx_ir.yield %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @squeeze(
// CHECK-NOT:   onnx_ir.check
// CHECK:       onnx_ir.Reshape %arg0 shape = %{{.+}} allowzero = true {{.*}} -> tensor<?x?xf32, #onnx_ir.dims<n, m>>
func.func @squeeze(%x: tensor<?x1x?xf32, #onnx_ir.dims<n, m>>) -> tensor<?x?xf32> {
  %0 = onnx_ir.Squeeze %x axes = [1] : (tensor<?x1x?xf32, #onnx_ir.dims<n, m>>) -> tensor<?x?xf32>
  onnx_ir.yield %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @unsqueeze(
// CHECK-NOT:   onnx_ir.check
// CHECK:       onnx_ir.Reshape %arg0 shape = %{{.+}} allowzero = true {{.*}} -> tensor<?x1x?xf32, #onnx_ir.dims<n, m>>
func.func @unsqueeze(%x: tensor<?x?xf32, #onnx_ir.dims<n, m>>) -> tensor<?x1x?xf32> {
  %0 = onnx_ir.Unsqueeze %x axes = [1] : (tensor<?x?xf32, #onnx_ir.dims<n, m>>) -> tensor<?x1x?xf32>
  onnx_ir.yield %0 : tensor<?x1x?xf32>
}

// CHECK-LABEL: @run_time_axes(
// CHECK:       onnx_ir.check{{.*}} "an axis is out of range"
// CHECK:       onnx_ir.check{{.*}} "an axis is listed twice"
// CHECK:       onnx_ir.Reshape %arg0 {{.*}} -> tensor<?x?x?xf32, #onnx_ir.dims<u, v, w>>
func.func @run_time_axes(%x: tensor<?x2xf32, #onnx_ir.dims<n>>, %axes: tensor<1xi64>)
    -> tensor<?x?x?xf32, #onnx_ir.dims<u, v, w>> {
  %0 = onnx_ir.Unsqueeze %x axes = %axes
      : (tensor<?x2xf32, #onnx_ir.dims<n>>, tensor<1xi64>) -> tensor<?x?x?xf32, #onnx_ir.dims<u, v, w>>
  onnx_ir.yield %0 : tensor<?x?x?xf32, #onnx_ir.dims<u, v, w>>
}
