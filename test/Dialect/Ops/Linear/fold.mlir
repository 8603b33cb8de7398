// RUN: onnx-ir-opt %s --onnx-fold-constants | FileCheck %s

!any = !onnx_ir.unknown

// CHECK-LABEL: @broadcast_batches(
func.func @broadcast_batches() -> (!any) {
  %a = onnx_ir.Constant dense<[[[1, 2]], [[3, 4]]]> : tensor<2x1x2xi64>
  %b = onnx_ir.Constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi64>
  // CHECK{LITERAL}: dense<[[[9, 12, 15]], [[19, 26, 33]]]>
  %0 = onnx_ir.MatMul %a, %b : (tensor<2x1x2xi64>, tensor<2x3xi64>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @vector_by_matrices(
func.func @vector_by_matrices() -> (!any) {
  %a = onnx_ir.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %b = onnx_ir.Constant dense<[[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]]> : tensor<2x2x2xf32>
  // CHECK{LITERAL}: dense<[[7.000000e+00, 1.000000e+01], [1.900000e+01, 2.200000e+01]]>
  %0 = onnx_ir.MatMul %a, %b : (tensor<2xf32>, tensor<2x2x2xf32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @integers_are_exact(
func.func @integers_are_exact() -> (!any) {
  %a = onnx_ir.Constant dense<[9007199254740993, 1]> : tensor<2xi64>
  %b = onnx_ir.Constant dense<[1, 2]> : tensor<2xi64>
  // CHECK{LITERAL}: dense<9007199254740995>
  %0 = onnx_ir.MatMul %a, %b : (tensor<2xi64>, tensor<2xi64>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @integers_wrap(
func.func @integers_wrap() -> (!any) {
  %a = onnx_ir.Constant dense<[[65536, 3]]> : tensor<1x2xi32>
  %b = onnx_ir.Constant dense<[65536, -1]> : tensor<2xi32>
  // CHECK{LITERAL}: dense<-3> : tensor<1xi32>
  %0 = onnx_ir.MatMul %a, %b : (tensor<1x2xi32>, tensor<2xi32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @empty_sum(
func.func @empty_sum() -> (!any) {
  %a = onnx_ir.Constant dense<> : tensor<2x0xi32>
  %b = onnx_ir.Constant dense<> : tensor<0x3xi32>
  // CHECK{LITERAL}: dense<0> : tensor<2x3xi32>
  %0 = onnx_ir.MatMul %a, %b : (tensor<2x0xi32>, tensor<0x3xi32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @too_much_work(
func.func @too_much_work() -> (!any) {
  %a = onnx_ir.Constant dense<1.0> : tensor<1000000000000xf32>
  // CHECK: onnx_ir.MatMul 
  %0 = onnx_ir.MatMul %a, %a : (tensor<1000000000000xf32>, tensor<1000000000000xf32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @gemm(
func.func @gemm() -> (!any) {
  %a = onnx_ir.Constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %b = onnx_ir.Constant dense<[[1.0, 0.0], [2.0, -1.0]]> : tensor<2x2xf32>
  %c = onnx_ir.Constant dense<[10.0, 20.0]> : tensor<2xf32>
  // CHECK{LITERAL}: dense<[[2.050000e+01, 3.900000e+01], [2.100000e+01, 3.950000e+01], [2.150000e+01, 4.000000e+01]]>
  %0 = onnx_ir.Gemm %a, %b, %c alpha = 0.5 beta = 2.0 transA = true transB = true : (tensor<2x3xf32>, tensor<2x2xf32>, tensor<2xf32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @gemm_transposes_each_matrix(
func.func @gemm_transposes_each_matrix() -> (!any) {
  %a = onnx_ir.Constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
  %b = onnx_ir.Constant dense<[[10], [1]]> : tensor<2x1xi32>
  // CHECK{LITERAL}: dense<[[[-13], [-24]], [[-57], [-68]]]>
  %0 = onnx_ir.Gemm %a, %b alpha = -1.0 transA = true : (tensor<2x2x2xi32>, tensor<2x1xi32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @gemm_ignores_c_without_beta(
func.func @gemm_ignores_c_without_beta() -> (!any) {
  %a = onnx_ir.Constant dense<3.0> : tensor<1x1xf32>
  %nan = onnx_ir.Constant dense<0x7FC00000> : tensor<1xf32>
  // CHECK{LITERAL}: dense<9.000000e+00>
  %0 = onnx_ir.Gemm %a, %a, %nan beta = 0.0 : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xf32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @fraction_of_integers(
func.func @fraction_of_integers() -> (!any) {
  %a = onnx_ir.Constant dense<3> : tensor<1x1xi32>
  // CHECK: onnx_ir.Gemm 
  %0 = onnx_ir.Gemm %a, %a alpha = 0.5 : (tensor<1x1xi32>, tensor<1x1xi32>) -> !any
  onnx_ir.yield %0 : !any
}
