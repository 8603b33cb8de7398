// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-lift-constants | FileCheck %s --check-prefix=LIFT
// RUN: onnx-ir-opt %s --onnx-lift-constants --onnx-lift-constants | FileCheck %s --check-prefix=LIFT

// CHECK-LABEL: @pools(
// LIFT-LABEL: @pools(
func.func @pools(%x: tensor<?x3x?xf32, #onnx_ir.dims<n, h>>, %any: tensor<*xf32>) {
  // CHECK: onnx_ir.MaxPool {{.*}} -> (tensor<?x3x?xf32, #onnx_ir.dims<n, (h + 1) floordiv 2>>, tensor<?x3x?xi64, #onnx_ir.dims<n, (h + 1) floordiv 2>>)
  %a:2 = onnx_ir.MaxPool %x kernel_shape = [3] strides = [2] pads = [1, 1] : (tensor<?x3x?xf32, #onnx_ir.dims<n, h>>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  // CHECK: onnx_ir.AveragePool {{.*}} -> tensor<?x3x?xf32, #onnx_ir.dims<n, h floordiv 2>>
  // LIFT: onnx_ir.AveragePool {{.*}} strides = [2] pads = [0, 0] dilations = [1] :
  %b = onnx_ir.AveragePool %x kernel_shape = [2] strides = [2] : (tensor<?x3x?xf32, #onnx_ir.dims<n, h>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.LpPool {{.*}} -> tensor<?x3x?xf32, #onnx_ir.dims<n, h>>
  // LIFT: onnx_ir.LpPool {{.*}} pads = [1, 1] dilations = [1] p = 3 :
  %c = onnx_ir.LpPool %x kernel_shape = [3] auto_pad = SAME_UPPER p = 3 : (tensor<?x3x?xf32, #onnx_ir.dims<n, h>>) -> !onnx_ir.unknown
  // ONNX Runtime refuses explicit pads as large as the kernel.
  // CHECK: onnx_ir.AveragePool {{.*}} -> tensor<?x3x?xf32, #onnx_ir.dims<n, h>>
  // LIFT: onnx_ir.AveragePool {{.*}} strides = [1] dilations = [4] auto_pad = SAME_UPPER :
  %d = onnx_ir.AveragePool %x kernel_shape = [2] dilations = [4] auto_pad = SAME_UPPER : (tensor<?x3x?xf32, #onnx_ir.dims<n, h>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.LpPool {{.*}} -> tensor<?x?x?xf32, #onnx_ir.dims<u0, u1, u2>>
  %e = onnx_ir.LpPool %any kernel_shape = [2] : (tensor<*xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @ceil_mode(
func.func @ceil_mode(%x: tensor<1x1x?xf32, #onnx_ir.dims<h>>, %four: tensor<1x1x4xf32>, %two: tensor<1x1x2xf32>) {
  // CHECK: onnx_ir.AveragePool {{.*}} -> tensor<1x1x?xf32, #onnx_ir.dims<(h + 1) floordiv 2>>
  %a = onnx_ir.AveragePool %x kernel_shape = [2] strides = [2] ceil_mode = true : (tensor<1x1x?xf32, #onnx_ir.dims<h>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.AveragePool {{.*}} -> tensor<1x1x?xf32, #onnx_ir.dims<h floordiv 2>>
  %b = onnx_ir.AveragePool %x kernel_shape = [3] strides = [2] ceil_mode = true : (tensor<1x1x?xf32, #onnx_ir.dims<h>>) -> !onnx_ir.unknown
  // A last window that would start past the input is dropped.
  // CHECK: onnx_ir.AveragePool {{.*}} -> tensor<1x1x?xf32, #onnx_ir.dims<(h + 1) floordiv 2>>
  %c = onnx_ir.AveragePool %x kernel_shape = [1] strides = [2] ceil_mode = true : (tensor<1x1x?xf32, #onnx_ir.dims<h>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.AveragePool {{.*}} -> tensor<1x1x2xf32>
  %d = onnx_ir.AveragePool %four kernel_shape = [3] strides = [3] pads = [1, 1] ceil_mode = true : (tensor<1x1x4xf32>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.AveragePool {{.*}} -> tensor<1x1x1xf32>
  %e = onnx_ir.AveragePool %two kernel_shape = [3] strides = [3] pads = [1, 1] ceil_mode = true : (tensor<1x1x2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// The size is that which ONNX Runtime gives.
// CHECK-LABEL: @larger_than_the_input(
func.func @larger_than_the_input(%x: tensor<1x1x6xf32>) {
  // CHECK: onnx_ir.AveragePool {{.*}} -> tensor<1x1x1xf32>
  %a = onnx_ir.AveragePool %x kernel_shape = [7] strides = [7] : (tensor<1x1x6xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @unpool(
// LIFT-LABEL: @unpool(
func.func @unpool(%x: tensor<?x3x?xf32, #onnx_ir.dims<n, h>>, %i: tensor<?x3x?xi64, #onnx_ir.dims<n, h>>, %sizes: tensor<3xi64>) {
  // CHECK: onnx_ir.MaxUnpool {{.*}} -> tensor<?x3x?xf32, #onnx_ir.dims<n, 2*h>>
  // LIFT: onnx_ir.MaxUnpool {{.*}} strides = [2] pads = [0, 0] :
  %a = onnx_ir.MaxUnpool %x, %i kernel_shape = [2] strides = [2] : (tensor<?x3x?xf32, #onnx_ir.dims<n, h>>, tensor<?x3x?xi64, #onnx_ir.dims<n, h>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.MaxUnpool {{.*}} -> tensor<2x3x5xf32>
  %b = onnx_ir.MaxUnpool %x, %i output_shape = [2, 3, 5] kernel_shape = [2] : (tensor<?x3x?xf32, #onnx_ir.dims<n, h>>, tensor<?x3x?xi64, #onnx_ir.dims<n, h>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.MaxUnpool {{.*}} -> tensor<?x?x?xf32, #onnx_ir.dims<u0, u1, u2>>
  %c = onnx_ir.MaxUnpool %x, %i output_shape = %sizes kernel_shape = [2] : (tensor<?x3x?xf32, #onnx_ir.dims<n, h>>, tensor<?x3x?xi64, #onnx_ir.dims<n, h>>, tensor<3xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @global(
func.func @global(%x: tensor<?x3x?x5xf32, #onnx_ir.dims<n, h>>) {
  // CHECK: onnx_ir.GlobalAveragePool {{.*}} -> tensor<?x3x1x1xf32, #onnx_ir.dims<n>>
  %a = onnx_ir.GlobalAveragePool %x : (tensor<?x3x?x5xf32, #onnx_ir.dims<n, h>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.GlobalMaxPool {{.*}} -> tensor<?x3x1x1xf32, #onnx_ir.dims<n>>
  %b = onnx_ir.GlobalMaxPool %x : (tensor<?x3x?x5xf32, #onnx_ir.dims<n, h>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.GlobalLpPool {{.*}} -> tensor<?x3x1x1xf32, #onnx_ir.dims<n>>
  %c = onnx_ir.GlobalLpPool %x : (tensor<?x3x?x5xf32, #onnx_ir.dims<n, h>>) -> !onnx_ir.unknown
  onnx_ir.yield
}
