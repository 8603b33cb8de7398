// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @static_mean(
// CHECK:       %[[WIDE:.+]] = onnx_ir.Cast %arg0 to = f32
// CHECK:       %[[SUM:.+]] = onnx_ir.ReduceSum %[[WIDE]] axes = [1]
// CHECK:       %[[COUNT:.+]] = onnx_ir.Constant dense<4.0
// CHECK:       %[[MEAN:.+]] = onnx_ir.Div %[[SUM]], %[[COUNT]]
// CHECK:       onnx_ir.Cast %[[MEAN]] to = f16
func.func @static_mean(%x: tensor<?x4xf16, #onnx_ir.dims<n>>) -> tensor<?x1xf16> {
  %0 = onnx_ir.ReduceMean %x axes = [1] : (tensor<?x4xf16, #onnx_ir.dims<n>>) -> tensor<?x1xf16>
  onnx_ir.yield %0 : tensor<?x1xf16>
}

// The count may be beyond the integers that a float holds.
// CHECK-LABEL: @dynamic_mean(
// CHECK-NOT:   onnx_ir.premises
// CHECK:       %[[SUM:.+]] = onnx_ir.ReduceSum %arg0 axes = [0, 1]
// CHECK:       %[[COUNT:.+]] = onnx_ir.ReduceProd
// CHECK:       %[[DIVISOR:.+]] = onnx_ir.Cast %[[COUNT]] to = f32
// CHECK:       onnx_ir.Div %[[SUM]], %[[DIVISOR]]
func.func @dynamic_mean(%x: tensor<?x?xf32, #onnx_ir.dims<n, m>>) -> tensor<1x1xf32> {
  %0 = onnx_ir.ReduceMean %x axes = [0, 1] : (tensor<?x?xf32, #onnx_ir.dims<n, m>>) -> tensor<1x1xf32>
  onnx_ir.yield %0 : tensor<1x1xf32>
}

// A negation would overflow at -128.
// CHECK-LABEL: @place_of_minimum(
// CHECK:       %[[MINUS_ONE:.+]] = onnx_ir.Constant dense<-1> : tensor<i8>
// CHECK:       %[[KEYS:.+]] = onnx_ir.Sub %[[MINUS_ONE]], %arg0
// CHECK:       onnx_ir.ArgMax %[[KEYS]] axis = 1
func.func @place_of_minimum(%x: tensor<2x3xi8>) -> tensor<2x1xi64> {
  %0 = onnx_ir.ArgMin %x axis = 1 : (tensor<2x3xi8>) -> tensor<2x1xi64>
  onnx_ir.yield %0 : tensor<2x1xi64>
}
