// RUN: onnx-ir-opt %s --onnx-to-tosa | mlir-opt --tosa-validate | FileCheck %s

// CHECK-LABEL: @softmax
// CHECK:       tosa.reduce_max
// CHECK-NOT:   tosa.select
// CHECK:       tosa.exp
// CHECK:       tosa.reduce_sum
func.func @softmax(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = onnx_ir.Softmax %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  onnx_ir.yield %0 : tensor<2x3xf32>
}

// CHECK-LABEL: @sum_of_halves
// CHECK:       tosa.reduce_sum {{.*}} -> tensor<2x1xf32>
func.func @sum_of_halves(%a: tensor<2x3xf16>) -> tensor<2x1xf16> {
  %0 = onnx_ir.ReduceSum %a axes = [1] : (tensor<2x3xf16>) -> tensor<2x1xf16>
  onnx_ir.yield %0 : tensor<2x1xf16>
}

// CHECK-LABEL: @sum_of_nothing
// CHECK:       tosa.const{{.*}}dense<0.000000e+00>
// CHECK-NOT:   tosa.reduce_sum
func.func @sum_of_nothing(%a: tensor<2x0xf32>) -> tensor<2x1xf32> {
  %0 = onnx_ir.ReduceSum %a axes = [1] : (tensor<2x0xf32>) -> tensor<2x1xf32>
  onnx_ir.yield %0 : tensor<2x1xf32>
}

// CHECK-LABEL: @arg_min
// CHECK:       tosa.negate
// CHECK:       tosa.argmax {{.*}} -> tensor<3xi32>
func.func @arg_min(%a: tensor<2x3xf32>) -> tensor<1x3xi64> {
  %0 = onnx_ir.ArgMin %a : (tensor<2x3xf32>) -> tensor<1x3xi64>
  onnx_ir.yield %0 : tensor<1x3xi64>
}

// CHECK-LABEL: @mean(
// CHECK-NEXT:  %[[ROWS:.+]] = tosa.reduce_sum %arg0 {axis = 3 : i32}
// CHECK-NEXT:  %[[SUM:.+]] = tosa.reduce_sum %[[ROWS]] {axis = 2 : i32}
// CHECK-NEXT:  %[[EIGHTH:.+]] = "tosa.const"() <{values = dense<1.250000e-01>
// CHECK:       %[[Y:.+]] = tosa.mul %[[SUM]], %[[EIGHTH]]
// CHECK-NEXT:  return %[[Y]]
func.func @mean(%x: tensor<1x8x2x4xf32>) -> tensor<1x8x1x1xf32> {
  %0 = onnx_ir.ReduceMean %x axes = [2, 3] : (tensor<1x8x2x4xf32>) -> tensor<1x8x1x1xf32>
  onnx_ir.yield %0 : tensor<1x8x1x1xf32>
}

// CHECK-LABEL: @product(
// CHECK-NEXT:  %[[Y:.+]] = tosa.reduce_product %arg0 {axis = 1 : i32}
// CHECK-NEXT:  return %[[Y]]
func.func @product(%x: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %0 = onnx_ir.ReduceProd %x axes = [1] : (tensor<2x3xf32>) -> tensor<2x1xf32>
  onnx_ir.yield %0 : tensor<2x1xf32>
}

// Upstream's lowering never gives minus infinity by itself.
// CHECK-LABEL: @greatest(
// CHECK:       %[[LOWEST:.+]] = "tosa.const"() <{values = dense<0xFF800000>
// CHECK:       %[[IS_LOWEST:.+]] = tosa.equal %arg0, %[[LOWEST]]
// CHECK:       %[[ALL:.+]] = tosa.reduce_all %[[IS_LOWEST]] {axis = 1 : i32}
// CHECK:       %[[MAXIMUM:.+]] = tosa.reduce_max %arg0 {axis = 1 : i32}
// CHECK:       tosa.select %[[ALL]], %[[LOWEST]], %[[MAXIMUM]]
func.func @greatest(%x: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %0 = onnx_ir.ReduceMax %x axes = [1] : (tensor<2x3xf32>) -> tensor<2x1xf32>
  onnx_ir.yield %0 : tensor<2x1xf32>
}

// CHECK-LABEL: @least(
// CHECK-NEXT:  %[[Y:.+]] = tosa.reduce_min %arg0 {axis = 0 : i32}
// CHECK-NEXT:  return %[[Y]]
func.func @least(%x: tensor<2x3xi32>) -> tensor<1x3xi32> {
  %0 = onnx_ir.ReduceMin %x axes = [0] : (tensor<2x3xi32>) -> tensor<1x3xi32>
  onnx_ir.yield %0 : tensor<1x3xi32>
}

// Each round adds what lies twice as far back.
// CHECK-LABEL: @running_sum(
// CHECK:       %[[BY_ONE:.+]] = tosa.pad %arg0, {{.*}} -> tensor<5xf32>
// CHECK:       %[[BEFORE:.+]] = tosa.slice %[[BY_ONE]]
// CHECK:       %[[PAIRS:.+]] = tosa.add %arg0, %[[BEFORE]]
// CHECK:       %[[BY_TWO:.+]] = tosa.pad %[[PAIRS]], {{.*}} -> tensor<6xf32>
// CHECK:       %[[EARLIER:.+]] = tosa.slice %[[BY_TWO]]
// CHECK-NEXT:  %[[Y:.+]] = tosa.add %[[PAIRS]], %[[EARLIER]]
// CHECK-NEXT:  return %[[Y]]
func.func @running_sum(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.CumSum %x axis = 0 : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @last_maximum(
// CHECK:       %[[BACKWARDS:.+]] = tosa.reverse %arg0 {axis = 1 : i32}
// CHECK:       %[[FROM_BACK:.+]] = tosa.argmax %[[BACKWARDS]] {axis = 1 : i32}
// CHECK:       %[[LAST:.+]] = "tosa.const"() <{values = dense<2>
// CHECK:       tosa.sub %[[LAST]], %[[FROM_BACK]]
func.func @last_maximum(%x: tensor<2x3xf32>) -> tensor<2xi64> {
  %0 = onnx_ir.ArgMax %x axis = 1 keepdims = false select_last_index = true : (tensor<2x3xf32>) -> tensor<2xi64>
  onnx_ir.yield %0 : tensor<2xi64>
}

// Each trip takes the first of the best elements that are left.
// CHECK-LABEL: @top_two(
// CHECK:       tosa.while_loop
// CHECK:       } do {
// CHECK-NEXT:  ^bb0(%[[IS_LEFT:.+]]: tensor<1x5xi1>,
// CHECK:       %[[LEFT:.+]] = tosa.select %[[IS_LEFT]],
// CHECK:       tosa.reduce_max %[[LEFT]] {axis = 1 : i32}
// CHECK:       %[[FIRST:.+]] = tosa.reduce_min
// CHECK:       tosa.equal %[[FIRST]],
// CHECK:       tosa.scatter
// CHECK:       %[[DATA:.+]] = tosa.reshape %arg0, {{.*}} -> tensor<1x5x1xf32>
// CHECK:       tosa.gather %[[DATA]],
func.func @top_two(%x: tensor<1x5xf32>) -> (tensor<1x2xf32>, tensor<1x2xi64>) {
  %0:2 = onnx_ir.TopK %x k = 2 : (tensor<1x5xf32>) -> (tensor<1x2xf32>, tensor<1x2xi64>)
  onnx_ir.yield %0#0, %0#1 : tensor<1x2xf32>, tensor<1x2xi64>
}
