// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// CHECK-LABEL: @a_trip_for_each_column
// CHECK:       onnx_ir.Loop
// CHECK:       onnx_ir.ArgMax
// CHECK:       onnx_ir.GatherElements
// CHECK:       yield {{.*}} : tensor<?xf32, #onnx_ir.dims<b>>
func.func @a_trip_for_each_column(%x: tensor<?x?x?xf32, #onnx_ir.dims<b, n, n>>) -> tensor<*xf32> {
  %0 = onnx_ir.Det %x : (tensor<?x?x?xf32, #onnx_ir.dims<b, n, n>>) -> tensor<*xf32>
  onnx_ir.yield %0 : tensor<*xf32>
}
