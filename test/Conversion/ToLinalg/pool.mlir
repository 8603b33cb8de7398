// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt | FileCheck %s

// CHECK-LABEL: @rounding_up_pads_the_end
// CHECK:       tensor.pad %arg0 low[0, 0, 0, 0] high[0, 0, 1, 0]
// CHECK:       linalg.pooling_nchw_max
func.func @rounding_up_pads_the_end(%x: tensor<?x3x5x4xf32>) -> tensor<?x3x3x2xf32> {
  %0 = onnx_ir.MaxPool %x kernel_shape = [2, 2] strides = [2, 2] ceil_mode = true : (tensor<?x3x5x4xf32>) -> tensor<?x3x3x2xf32>
  onnx_ir.yield %0 : tensor<?x3x3x2xf32>
}

// CHECK-LABEL: @constant_divisor
// CHECK:       linalg.pooling_ncw_sum
// CHECK-NOT:   linalg.index
// CHECK:       %[[COUNT:.*]] = arith.constant 3.0
// CHECK:       arith.divf %{{.*}}, %[[COUNT]]
func.func @constant_divisor(%x: tensor<1x2x?xf32>) -> tensor<1x2x?xf32> {
  %0 = onnx_ir.AveragePool %x kernel_shape = [3] : (tensor<1x2x?xf32>) -> tensor<1x2x?xf32>
  onnx_ir.yield %0 : tensor<1x2x?xf32>
}
