// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// Zeros complete the last window, and the size keeps its formula.
// CHECK-LABEL: @rounding_up
// CHECK-SAME:  -> tensor<1x2x?xf32, #onnx_ir.dims<[[SIZE:.*]]>>
// CHECK:       onnx_ir.Pad {{.*}}pads = [0, 0, 0, 0, 0, 1]
// CHECK:       onnx_ir.AveragePool {{.*}} -> tensor<1x2x?xf32, #onnx_ir.dims<[[SIZE]]>>
// CHECK:       onnx_ir.Sqrt
func.func @rounding_up(%x: tensor<1x2x?xf32, #onnx_ir.dims<n>>) -> tensor<*xf32> {
  %0 = onnx_ir.LpPool %x kernel_shape = [3] strides = [2] ceil_mode = true : (tensor<1x2x?xf32, #onnx_ir.dims<n>>) -> tensor<*xf32>
  onnx_ir.yield %0 : tensor<*xf32>
}

// CHECK-LABEL: @channels
// CHECK:       onnx_ir.Abs
// CHECK-NEXT:  onnx_ir.ReduceSum {{.*}}axes = [2, 3]
// CHECK-NEXT:  onnx_ir.yield
func.func @channels(%x: tensor<1x2x3x4xf32>) -> tensor<1x2x1x1xf32> {
  %0 = onnx_ir.GlobalLpPool %x p = 1 : (tensor<1x2x3x4xf32>) -> tensor<1x2x1x1xf32>
  onnx_ir.yield %0 : tensor<1x2x1x1xf32>
}
