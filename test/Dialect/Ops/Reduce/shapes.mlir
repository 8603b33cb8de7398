// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-lift-constants | FileCheck %s --check-prefix=LIFT
// RUN: onnx-ir-opt %s --onnx-lift-constants --onnx-lift-constants | FileCheck %s --check-prefix=LIFT

// CHECK-LABEL: @constant_axes(
// LIFT-LABEL: @constant_axes(
func.func @constant_axes(%x: tensor<?x3x?xf32, #onnx_ir.dims<n, h>>, %any: tensor<*xf32>, %scalar: tensor<f32>) {
  %axes = onnx_ir.Constant dense<[-1, 0]> : tensor<2xi64>
  // CHECK: onnx_ir.ReduceSum {{.*}} -> tensor<1x3x1xf32>
  // LIFT: onnx_ir.ReduceSum %{{[^ ]*}} axes = [0, 2] :
  %a = onnx_ir.ReduceSum %x axes = %axes noop_with_empty_axes = true : (tensor<?x3x?xf32, #onnx_ir.dims<n, h>>, tensor<2xi64>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ReduceMean {{.*}} -> tensor<?x?xf32, #onnx_ir.dims<n, h>>
  // LIFT: onnx_ir.ReduceMean {{.*}} axes = [1] keepdims = false :
  %b = onnx_ir.ReduceMean %x axes = [1, -2] keepdims = false : (tensor<?x3x?xf32, #onnx_ir.dims<n, h>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ReduceMax {{.*}} -> tensor<1x1x1xf32>
  // LIFT: onnx_ir.ReduceMax {{.*}} axes = [0, 1, 2] :
  %c = onnx_ir.ReduceMax %x : (tensor<?x3x?xf32, #onnx_ir.dims<n, h>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ReduceL1 {{.*}} -> tensor<?x3x?xf32, #onnx_ir.dims<n, h>>
  // LIFT: onnx_ir.ReduceL1 {{.*}} axes = [] noop_with_empty_axes = true :
  %d = onnx_ir.ReduceL1 %x noop_with_empty_axes = true : (tensor<?x3x?xf32, #onnx_ir.dims<n, h>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ReduceMin {{.*}} -> tensor<f32>
  %e = onnx_ir.ReduceMin %any keepdims = false : (tensor<*xf32>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ReduceProd {{.*}} -> tensor<f32>
  // LIFT: onnx_ir.ReduceProd {{.*}} axes = [] :
  %f = onnx_ir.ReduceProd %scalar axes = [-1] : (tensor<f32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @run_time_axes(
func.func @run_time_axes(%x: tensor<?x1x3xf32, #onnx_ir.dims<n>>, %one: tensor<1xi64>, %empty: tensor<0xi64>, %some: tensor<?xi64>) {
  // CHECK: onnx_ir.ReduceSum {{.*}} -> tensor<?x1x?xf32, #onnx_ir.dims<u0, u1>>
  %a = onnx_ir.ReduceSum %x axes = %one : (tensor<?x1x3xf32, #onnx_ir.dims<n>>, tensor<1xi64>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ReduceSum {{.*}} -> tensor<?x?xf32, #onnx_ir.dims<u2, u3>>
  %b = onnx_ir.ReduceSum %x axes = %one keepdims = false : (tensor<?x1x3xf32, #onnx_ir.dims<n>>, tensor<1xi64>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ReduceSum {{.*}} -> tensor<f32>
  %c = onnx_ir.ReduceSum %x axes = %empty keepdims = false : (tensor<?x1x3xf32, #onnx_ir.dims<n>>, tensor<0xi64>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ReduceSum {{.*}} -> tensor<*xf32>
  %d = onnx_ir.ReduceSum %x axes = %some keepdims = false : (tensor<?x1x3xf32, #onnx_ir.dims<n>>, tensor<?xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// Both entries may name one axis, as ONNX Runtime allows.
// CHECK-LABEL: @run_time_axes_may_repeat(
func.func @run_time_axes_may_repeat(%matrix: tensor<2x3xf32>, %vector: tensor<3xf32>, %two: tensor<2xi64>) {
  // CHECK: onnx_ir.ReduceSum {{.*}} -> tensor<?x?xf32, #onnx_ir.dims<u0, u1>>
  %a = onnx_ir.ReduceSum %matrix axes = %two : (tensor<2x3xf32>, tensor<2xi64>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ReduceSum {{.*}} -> tensor<*xf32>
  %b = onnx_ir.ReduceSum %matrix axes = %two keepdims = false : (tensor<2x3xf32>, tensor<2xi64>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ReduceSum {{.*}} -> tensor<f32>
  %c = onnx_ir.ReduceSum %vector axes = %two keepdims = false : (tensor<3xf32>, tensor<2xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// CHECK-LABEL: @along_an_axis(
// LIFT-LABEL: @along_an_axis(
func.func @along_an_axis(%x: tensor<?x5xf32, #onnx_ir.dims<n>>, %k: tensor<1xi64>) {
  %last = onnx_ir.Constant dense<-1> : tensor<i32>
  %two = onnx_ir.Constant dense<[2]> : tensor<1xi64>
  // CHECK: onnx_ir.CumSum {{.*}} -> tensor<?x5xf32, #onnx_ir.dims<n>>
  // LIFT: onnx_ir.CumSum %{{[^ ]*}} axis = 1 reverse = true {onnx_ir.lifted_types = {axis = i32}} :
  %a = onnx_ir.CumSum %x axis = %last reverse = true : (tensor<?x5xf32, #onnx_ir.dims<n>>, tensor<i32>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.LogCumSumExp {{.*}} -> tensor<?x5xf32, #onnx_ir.dims<n>>
  // LIFT: onnx_ir.LogCumSumExp {{.*}} axis = 1 :
  %b = onnx_ir.LogCumSumExp %x axis = -1 : (tensor<?x5xf32, #onnx_ir.dims<n>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ArgMax {{.*}} -> tensor<?xi64, #onnx_ir.dims<n>>
  // LIFT: onnx_ir.ArgMax {{.*}} axis = 1 keepdims = false :
  %c = onnx_ir.ArgMax %x axis = -1 keepdims = false : (tensor<?x5xf32, #onnx_ir.dims<n>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.ArgMin {{.*}} -> tensor<1x5xi64>
  %d = onnx_ir.ArgMin %x : (tensor<?x5xf32, #onnx_ir.dims<n>>) -> !onnx_ir.unknown
  // CHECK: onnx_ir.TopK {{.*}} -> (tensor<?x2xf32, #onnx_ir.dims<n>>, tensor<?x2xi64, #onnx_ir.dims<n>>)
  // LIFT: onnx_ir.TopK %{{[^ ]*}} k = 2 axis = 1 :
  %e:2 = onnx_ir.TopK %x k = %two : (tensor<?x5xf32, #onnx_ir.dims<n>>, tensor<1xi64>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  // CHECK: onnx_ir.TopK {{.*}} -> (tensor<?x?xf32, #onnx_ir.dims<n, u0>>, tensor<?x?xi64, #onnx_ir.dims<n, u0>>)
  %f:2 = onnx_ir.TopK %x k = %k : (tensor<?x5xf32, #onnx_ir.dims<n>>, tensor<1xi64>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// CHECK-LABEL: @unique(
// LIFT-LABEL: @unique(
func.func @unique(%x: tensor<?x5xf32, #onnx_ir.dims<n>>) {
  // CHECK: onnx_ir.Unique {{.*}} -> (tensor<?xf32, #onnx_ir.dims<u0>>, tensor<?xi64, #onnx_ir.dims<u0>>, tensor<?xi64, #onnx_ir.dims<5*n>>, tensor<?xi64, #onnx_ir.dims<u0>>)
  %a:4 = onnx_ir.Unique %x : (tensor<?x5xf32, #onnx_ir.dims<n>>) -> (!onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown)
  // CHECK: onnx_ir.Unique {{.*}} -> (tensor<?x?xf32, #onnx_ir.dims<n, u1>>, none, tensor<5xi64>)
  // LIFT: onnx_ir.Unique {{.*}} axis = 1 :
  %b:2 = onnx_ir.Unique %x axis = -1 : (tensor<?x5xf32, #onnx_ir.dims<n>>) -> (!onnx_ir.unknown, none, !onnx_ir.unknown)
  onnx_ir.yield
}
