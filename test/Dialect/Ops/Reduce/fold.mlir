// RUN: onnx-ir-opt %s --onnx-pipeline | FileCheck %s --check-prefix=FOLD

// FOLD-LABEL: @integers(
func.func @integers()
    -> (!onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown) {
  %x = onnx_ir.Constant dense<[[-3, 4, -6], [1, 2, 2]]> : tensor<2x3xi32>
  // FOLD-NEXT{LITERAL}: dense<[[-2, 6, -4]]> : tensor<1x3xi32>
  %r0 = onnx_ir.ReduceSum %x axes = [0] : (tensor<2x3xi32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<[13, 5]> : tensor<2xi32>
  %r1 = onnx_ir.ReduceL1 %x axes = [1] keepdims = false : (tensor<2x3xi32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<[7, 3]> : tensor<2xi32>
  %r2 = onnx_ir.ReduceL2 %x axes = [1] keepdims = false : (tensor<2x3xi32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<[-1, 1]> : tensor<2xi32>
  %r3 = onnx_ir.ReduceMean %x axes = [1] keepdims = false : (tensor<2x3xi32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<[72, 4]> : tensor<2xi32>
  %r4 = onnx_ir.ReduceProd %x axes = [1] keepdims = false : (tensor<2x3xi32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<[61, 9]> : tensor<2xi32>
  %r5 = onnx_ir.ReduceSumSquare %x axes = [1] keepdims = false : (tensor<2x3xi32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<[-6, 1]> : tensor<2xi32>
  %r6 = onnx_ir.ReduceMin %x axes = [1] keepdims = false : (tensor<2x3xi32>) -> !onnx_ir.unknown
  onnx_ir.yield %r0, %r1, %r2, %r3, %r4, %r5, %r6 : !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown
}

// FOLD-LABEL: @wide_integers(
func.func @wide_integers()
    -> (!onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown) {
  %x = onnx_ir.Constant dense<[1152921504606846977, 2]> : tensor<2xi64>
  %u = onnx_ir.Constant dense<[18446744073709551615, 3]> : tensor<2xui64>
  // FOLD-NEXT: dense<1152921504606846979> : tensor<i64>
  %r0 = onnx_ir.ReduceSum %x keepdims = false : (tensor<2xi64>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<18446744073709551615> : tensor<ui64>
  %r1 = onnx_ir.ReduceMax %u keepdims = false : (tensor<2xui64>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<2> : tensor<ui64>
  %r2 = onnx_ir.ReduceL1 %u keepdims = false : (tensor<2xui64>) -> !onnx_ir.unknown
  onnx_ir.yield %r0, %r1, %r2 : !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown
}

// FOLD-LABEL: @floats(
func.func @floats()
    -> (!onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown) {
  %x = onnx_ir.Constant dense<[3.0, -4.0]> : tensor<2xf32>
  %large = onnx_ir.Constant dense<[1000.0, 0.0]> : tensor<2xf32>
  %halves = onnx_ir.Constant dense<0.5> : tensor<2xf32>
  // FOLD-NEXT: dense<5.000000e+00> : tensor<f32>
  %r0 = onnx_ir.ReduceL2 %x keepdims = false : (tensor<2xf32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<-5.000000e-01> : tensor<f32>
  %r1 = onnx_ir.ReduceMean %x keepdims = false : (tensor<2xf32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<1.000000e+03> : tensor<f32>
  %r2 = onnx_ir.ReduceLogSumExp %large keepdims = false : (tensor<2xf32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<0.000000e+00> : tensor<f32>
  %r3 = onnx_ir.ReduceLogSum %halves keepdims = false : (tensor<2xf32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<[3.000000e+00, 4.000000e+00]> : tensor<2xf32>
  %r4 = onnx_ir.ReduceL1 %x noop_with_empty_axes = true : (tensor<2xf32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<1.000000e+03> : tensor<2xf32>
  %r5 = onnx_ir.LogCumSumExp %large : (tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield %r0, %r1, %r2, %r3, %r4, %r5 : !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown
}

// FOLD-LABEL: @empty_sets(
func.func @empty_sets()
    -> (!onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown) {
  %i = onnx_ir.Constant dense<> : tensor<0xi32>
  %f = onnx_ir.Constant dense<> : tensor<0xf32>
  %b = onnx_ir.Constant dense<> : tensor<0xi1>
  // FOLD-NEXT: dense<0> : tensor<i32>
  %r0 = onnx_ir.ReduceSum %i keepdims = false : (tensor<0xi32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<1> : tensor<i32>
  %r1 = onnx_ir.ReduceProd %i keepdims = false : (tensor<0xi32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<-2147483648> : tensor<i32>
  %r2 = onnx_ir.ReduceMax %i keepdims = false : (tensor<0xi32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<0x7F800000> : tensor<f32>
  %r3 = onnx_ir.ReduceMin %f keepdims = false : (tensor<0xf32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<0xFF800000> : tensor<f32>
  %r4 = onnx_ir.ReduceLogSumExp %f keepdims = false : (tensor<0xf32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<true> : tensor<i1>
  %r5 = onnx_ir.ReduceMin %b keepdims = false : (tensor<0xi1>) -> !onnx_ir.unknown
  onnx_ir.yield %r0, %r1, %r2, %r3, %r4, %r5 : !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown
}

// FOLD-LABEL: @running_totals(
func.func @running_totals()
    -> (!onnx_ir.unknown, !onnx_ir.unknown) {
  %x = onnx_ir.Constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi64>
  // FOLD-NEXT{LITERAL}: dense<[[1, 2, 3], [5, 7, 9]]> : tensor<2x3xi64>
  %r0 = onnx_ir.CumSum %x axis = 0 : (tensor<2x3xi64>) -> !onnx_ir.unknown
  // FOLD-NEXT{LITERAL}: dense<[[6, 3, 1], [30, 6, 1]]> : tensor<2x3xi64>
  %r1 = onnx_ir.CumProd %x axis = -1 exclusive = true reverse = true : (tensor<2x3xi64>) -> !onnx_ir.unknown
  onnx_ir.yield %r0, %r1 : !onnx_ir.unknown, !onnx_ir.unknown
}

// FOLD-LABEL: @rankings(
func.func @rankings()
    -> (!onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown) {
  %x = onnx_ir.Constant dense<[[1, 3, 2, 3], [0, -1, 5, -1]]> : tensor<2x4xi32>
  // FOLD-NEXT: dense<[1, 2]> : tensor<2xi64>
  %r0 = onnx_ir.ArgMax %x axis = 1 keepdims = false : (tensor<2x4xi32>) -> !onnx_ir.unknown
  // FOLD-NEXT: dense<[0, 3]> : tensor<2xi64>
  %r1 = onnx_ir.ArgMin %x axis = 1 select_last_index = true keepdims = false : (tensor<2x4xi32>) -> !onnx_ir.unknown
  // FOLD-NEXT{LITERAL}: dense<[[3, 3, 2], [5, 0, -1]]> : tensor<2x3xi32>
  // FOLD-NEXT{LITERAL}: dense<[[1, 3, 2], [2, 0, 1]]> : tensor<2x3xi64>
  %r2:2 = onnx_ir.TopK %x k = 3 : (tensor<2x4xi32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield %r0, %r1, %r2#0, %r2#1 : !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown
}

// FOLD-LABEL: @unique(
func.func @unique()
    -> (!onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown) {
  %x = onnx_ir.Constant dense<[[2, 1], [1, 1], [2, 1], [0, 7]]> : tensor<4x2xi32>
  // FOLD-NEXT{LITERAL}: dense<[[2, 1], [1, 1], [0, 7]]> : tensor<3x2xi32>
  // FOLD-NEXT: dense<[0, 1, 3]> : tensor<3xi64>
  // FOLD-NEXT: dense<[0, 1, 0, 2]> : tensor<4xi64>
  // FOLD-NEXT: dense<[2, 1, 1]> : tensor<3xi64>
  %r0:4 = onnx_ir.Unique %x axis = 0 sorted = false : (tensor<4x2xi32>) -> (!onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown)
  // FOLD-NEXT: dense<[0, 1, 2, 7]> : tensor<4xi32>
  // FOLD-NEXT: dense<[6, 1, 0, 7]> : tensor<4xi64>
  // FOLD-NEXT: dense<[2, 1, 1, 1, 2, 1, 0, 3]> : tensor<8xi64>
  // FOLD-NEXT: dense<[1, 4, 2, 1]> : tensor<4xi64>
  %r1:4 = onnx_ir.Unique %x : (tensor<4x2xi32>) -> (!onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield %r0#0, %r0#1, %r0#2, %r0#3, %r1#0, %r1#1, %r1#2, %r1#3 : !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown
}

// Runtimes differ on NaNs and on the order of unsorted results, and a huge splat
// would take too long.
// FOLD-LABEL: @left_to_run(
// FOLD: onnx_ir.ReduceMax
// FOLD: onnx_ir.TopK
// FOLD: onnx_ir.ReduceSum
func.func @left_to_run()
    -> (!onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown) {
  %nan = onnx_ir.Constant dense<[1.0, 0x7FC00000]> : tensor<2xf32>
  %x = onnx_ir.Constant dense<[1, 3, 2]> : tensor<3xi32>
  %huge = onnx_ir.Constant dense<1.0> : tensor<1099511627776xf32>
  %r0 = onnx_ir.ReduceMax %nan : (tensor<2xf32>) -> !onnx_ir.unknown
  %r1:2 = onnx_ir.TopK %x k = 2 sorted = false : (tensor<3xi32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  %r2 = onnx_ir.ReduceSum %huge : (tensor<1099511627776xf32>) -> !onnx_ir.unknown
  onnx_ir.yield %r0, %r1#0, %r1#1, %r2 : !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown
}
