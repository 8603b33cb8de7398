// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @rounding_up_pads_the_end
// CHECK:       %[[LAST:.+]] = linalg.transpose ins(%arg0 {{.*}} permutation = [0, 2, 3, 1]
// CHECK:       tensor.pad %[[LAST]] low[0, 0, 0, 0] high[0, 1, 0, 0]
// CHECK:       linalg.pooling_nhwc_max
func.func @rounding_up_pads_the_end(%x: tensor<?x3x5x4xf32>) -> tensor<?x3x3x2xf32> {
  %0 = onnx_ir.MaxPool %x kernel_shape = [2, 2] strides = [2, 2] ceil_mode = true : (tensor<?x3x5x4xf32>) -> tensor<?x3x3x2xf32>
  onnx_ir.yield %0 : tensor<?x3x3x2xf32>
}

// CHECK-LABEL: @constant_divisor
// CHECK:       linalg.pooling_nwc_sum
// CHECK-NOT:   linalg.index
// CHECK:       %[[COUNT:.*]] = arith.constant 3.0
// CHECK:       arith.divf %{{.*}}, %[[COUNT]]
func.func @constant_divisor(%x: tensor<1x2x?xf32>) -> tensor<1x2x?xf32> {
  %0 = onnx_ir.AveragePool %x kernel_shape = [3] : (tensor<1x2x?xf32>) -> tensor<1x2x?xf32>
  onnx_ir.yield %0 : tensor<1x2x?xf32>
}

// No pad can win.
// CHECK-LABEL: @maxima(
// CHECK:       %[[LOWEST:.+]] = arith.constant 0xFF800000
// CHECK:       %[[PADDED:.+]] = tensor.pad %{{.+}} low[0, 1, 0] high[0, 0, 0]
// CHECK:       tensor.yield %[[LOWEST]]
// CHECK:       %[[START:.+]] = linalg.fill ins(%[[LOWEST]] : f32)
// CHECK:       linalg.pooling_nwc_max {{{.*}}strides = dense<2> : {{.*}}} ins(%[[PADDED]], %{{.+}} : tensor<1x7x2xf32>, tensor<3xf32>) outs(%[[START]] :
func.func @maxima(%x: tensor<1x2x6xf32>) -> tensor<1x2x3xf32> {
  %0 = onnx_ir.MaxPool %x kernel_shape = [3] strides = [2] pads = [1, 0] : (tensor<1x2x6xf32>) -> tensor<1x2x3xf32>
  onnx_ir.yield %0 : tensor<1x2x3xf32>
}

// A second pass finds the first element of each window that equals its maximum.
// CHECK-LABEL: @places_of_maxima(
// CHECK:       %[[MAXIMA:.+]] = linalg.pooling_nwc_max
// CHECK:       linalg.generic {{.*}} -> (d0, d2 + d3, d1)>, {{.*}} ["parallel", "parallel", "parallel", "reduction"]} ins(%{{.+}}, %[[MAXIMA]],
// CHECK-NEXT:  ^bb0(%[[X:.+]]: f32, %[[MAXIMUM:.+]]: f32, %{{.+}}: i64, %[[FIRST:.+]]: i64)
// CHECK:       arith.cmpf oeq, %[[X]], %[[MAXIMUM]]
// CHECK:       arith.minsi %[[FIRST]],
// CHECK:       arith.select %{{.+}}, %{{.+}}, %c-1
func.func @places_of_maxima(%x: tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xi64>) {
  %0:2 = onnx_ir.MaxPool %x kernel_shape = [2] : (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xi64>)
  onnx_ir.yield %0#0, %0#1 : tensor<1x2x3xf32>, tensor<1x2x3xi64>
}

// CHECK-LABEL: @pads_do_not_count(
// CHECK:       %[[PADDED:.+]] = tensor.pad %{{.+}} low[0, 1, 0] high[0, 1, 0]
// CHECK:       %[[SUMS:.+]] = linalg.pooling_nwc_sum {{.*}} ins(%[[PADDED]],
// CHECK:       linalg.generic {{.*}} ins(%[[SUMS]] :
// CHECK-NEXT:  ^bb0(%[[SUM:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  linalg.index 1
// CHECK:       %[[TAPS:.+]] = arith.sitofp
// CHECK-NEXT:  arith.divf %[[SUM]], %[[TAPS]]
func.func @pads_do_not_count(%x: tensor<1x2x4xf32>) -> tensor<1x2x4xf32> {
  %0 = onnx_ir.AveragePool %x kernel_shape = [3] pads = [1, 1] : (tensor<1x2x4xf32>) -> tensor<1x2x4xf32>
  onnx_ir.yield %0 : tensor<1x2x4xf32>
}
