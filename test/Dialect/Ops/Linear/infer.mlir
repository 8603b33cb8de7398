// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-lift-constants | FileCheck %s --check-prefix=LIFT

!any = !onnx_ir.unknown

// CHECK-LABEL: @matmul(
func.func @matmul(
    %x: tensor<?x1x?x8xf32, #onnx_ir.dims<b, s>>,
    %w: tensor<4x8x16xf32>,
    %v: tensor<8xf32>,
    %any: tensor<*xf32>) -> (!any, !any, !any, !any, !any) {
  // CHECK: onnx_ir.MatMul {{.*}} -> tensor<?x4x?x16xf32, #onnx_ir.dims<b, s>>
  %0 = onnx_ir.MatMul %x, %w : (tensor<?x1x?x8xf32, #onnx_ir.dims<b, s>>, tensor<4x8x16xf32>) -> !any
  // CHECK: onnx_ir.MatMul {{.*}} -> tensor<?x1x?xf32, #onnx_ir.dims<b, s>>
  %1 = onnx_ir.MatMul %x, %v : (tensor<?x1x?x8xf32, #onnx_ir.dims<b, s>>, tensor<8xf32>) -> !any
  // CHECK: onnx_ir.MatMul {{.*}} -> tensor<4x16xf32>
  %2 = onnx_ir.MatMul %v, %w : (tensor<8xf32>, tensor<4x8x16xf32>) -> !any
  // CHECK: onnx_ir.MatMul {{.*}} -> tensor<f32>
  %3 = onnx_ir.MatMul %v, %v : (tensor<8xf32>, tensor<8xf32>) -> !any
  // CHECK: onnx_ir.MatMul {{.*}} -> tensor<*xf32>
  %4 = onnx_ir.MatMul %any, %w : (tensor<*xf32>, tensor<4x8x16xf32>) -> !any
  onnx_ir.yield %0, %1, %2, %3, %4 : !any, !any, !any, !any, !any
}

// CHECK-LABEL: @matmul_teaches_inner_sizes(
func.func @matmul_teaches_inner_sizes(
    %past: tensor<?x?x?xf32, #onnx_ir.dims<b, s, past + s>>,
    %values: tensor<?x?x64xf32, #onnx_ir.dims<b, total>>) -> (!any) {
  // CHECK: onnx_ir.MatMul {{.*}} -> tensor<?x?x64xf32, #onnx_ir.dims<b, s>>
  %0 = onnx_ir.MatMul %past, %values : (tensor<?x?x?xf32, #onnx_ir.dims<b, s, past + s>>, tensor<?x?x64xf32, #onnx_ir.dims<b, total>>) -> !any
  // CHECK: onnx_ir.yield{{.*}} where #onnx_ir.relations<past + s == total>
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @gemm(
func.func @gemm(
    %a: tensor<3x?xf32, #onnx_ir.dims<n>>,
    %b: tensor<5x3xf32>,
    %c: tensor<5xf32>,
    %batched: tensor<2x?x3xf32, #onnx_ir.dims<n>>,
    %v: tensor<3xf32>,
    %free: tensor<?x3xf32, #onnx_ir.dims<k>>,
    %rows: tensor<7x1xf32>) -> (!any, !any, !any, !any) {
  // CHECK: onnx_ir.Gemm {{.*}} -> tensor<?x5xf32, #onnx_ir.dims<n>>
  %0 = onnx_ir.Gemm %a, %b, %c alpha = 0.5 transA = true transB = true : (tensor<3x?xf32, #onnx_ir.dims<n>>, tensor<5x3xf32>, tensor<5xf32>) -> !any
  // CHECK: onnx_ir.Gemm {{.*}} -> tensor<2x?x5xf32, #onnx_ir.dims<n>>
  %1 = onnx_ir.Gemm %batched, %b transB = true : (tensor<2x?x3xf32, #onnx_ir.dims<n>>, tensor<5x3xf32>) -> !any
  // CHECK: onnx_ir.Gemm {{.*}} -> tensor<5xf32>
  %2 = onnx_ir.Gemm %v, %b transA = true transB = true : (tensor<3xf32>, tensor<5x3xf32>) -> !any
  // CHECK: onnx_ir.Gemm {{.*}} -> tensor<7x5xf32>
  %3 = onnx_ir.Gemm %free, %b, %rows transB = true : (tensor<?x3xf32, #onnx_ir.dims<k>>, tensor<5x3xf32>, tensor<7x1xf32>) -> !any
  onnx_ir.yield %0, %1, %2, %3 : !any, !any, !any, !any
}

// CHECK-LABEL: @grouped_matmul(
func.func @grouped_matmul(
    %x: tensor<?x8xf32, #onnx_ir.dims<n>>,
    %w: tensor<4x6x8xf32>,
    %picks: tensor<?x2xi64, #onnx_ir.dims<n>>,
    %bias: tensor<4x6xf32>) -> (!any) {
  // CHECK: onnx_ir.GroupedMatMul {{.*}} -> tensor<?x2x6xf32, #onnx_ir.dims<n>>
  %0 = onnx_ir.GroupedMatMul %x, %w, %picks, %bias transB = true : (tensor<?x8xf32, #onnx_ir.dims<n>>, tensor<4x6x8xf32>, tensor<?x2xi64, #onnx_ir.dims<n>>, tensor<4x6xf32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @det(
func.func @det(%x: tensor<?x3x3xf32, #onnx_ir.dims<b>>, %m: tensor<2x2xf32>) -> (!any, !any) {
  // CHECK: onnx_ir.Det {{.*}} -> tensor<?xf32, #onnx_ir.dims<b>>
  %0 = onnx_ir.Det %x : (tensor<?x3x3xf32, #onnx_ir.dims<b>>) -> !any
  // CHECK: onnx_ir.Det {{.*}} -> tensor<f32>
  %1 = onnx_ir.Det %m : (tensor<2x2xf32>) -> !any
  onnx_ir.yield %0, %1 : !any, !any
}

// CHECK-LABEL: @einsum(
// LIFT-LABEL: @einsum(
func.func @einsum(
    %x: tensor<?x?x8xf32, #onnx_ir.dims<b, s>>,
    %y: tensor<2x1x8x4xf32>,
    %square: tensor<?x3x3xf32, #onnx_ir.dims<b>>,
    %m: tensor<2x5xf32>,
    %one: tensor<1x5xf32>,
    %scalar: tensor<f32>,
    %any: tensor<*xf32>) -> (!any, !any, !any, !any, !any, !any, !any) {
  // CHECK: onnx_ir.Einsum {{.*}} -> tensor<2x?x?x4xf32, #onnx_ir.dims<b, s>>
  // LIFT: onnx_ir.Einsum {{.*}}"...ij,...jk->...ik" :
  %0 = onnx_ir.Einsum %x, %y equation = "...ij, ...jk" : (tensor<?x?x8xf32, #onnx_ir.dims<b, s>>, tensor<2x1x8x4xf32>) -> !any
  // CHECK: onnx_ir.Einsum {{.*}} -> tensor<3x?xf32, #onnx_ir.dims<b>>
  // LIFT: onnx_ir.Einsum {{.*}}"...ii->i..." :
  %1 = onnx_ir.Einsum %square equation = "...ii -> i..." : (tensor<?x3x3xf32, #onnx_ir.dims<b>>) -> !any
  // Capitals sort first.
  // CHECK: onnx_ir.Einsum {{.*}} -> tensor<5x2xf32>
  // LIFT: onnx_ir.Einsum {{.*}}"aB->Ba" :
  %2 = onnx_ir.Einsum %m equation = "aB" : (tensor<2x5xf32>) -> !any
  // CHECK: onnx_ir.Einsum {{.*}} -> tensor<2xf32>
  %3 = onnx_ir.Einsum %one, %m equation = "ij,ij->i" : (tensor<1x5xf32>, tensor<2x5xf32>) -> !any
  // CHECK: onnx_ir.Einsum {{.*}} -> tensor<f32>
  %4 = onnx_ir.Einsum %scalar, %m equation = ",ij->" : (tensor<f32>, tensor<2x5xf32>) -> !any
  // CHECK: onnx_ir.Einsum {{.*}} -> tensor<2xf32>
  %5 = onnx_ir.Einsum %any, %m equation = "...j,ij->i" : (tensor<*xf32>, tensor<2x5xf32>) -> !any
  // CHECK: onnx_ir.Einsum {{.*}} -> tensor<*xf32>
  %6 = onnx_ir.Einsum %any, %m equation = "...j,ij->...i" : (tensor<*xf32>, tensor<2x5xf32>) -> !any
  onnx_ir.yield %0, %1, %2, %3, %4, %5, %6 : !any, !any, !any, !any, !any, !any, !any
}
