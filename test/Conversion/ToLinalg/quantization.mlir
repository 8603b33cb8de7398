// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt | FileCheck %s

// CHECK-LABEL: @whole_blocks_are_an_axis
// CHECK:       ins(%{{.*}} : tensor<8x2x32xi4>, tensor<8x2x1xf32>)
// CHECK:       arith.uitofp
// CHECK:       arith.mulf
// CHECK:       tensor.collapse_shape
func.func @whole_blocks_are_an_axis(%x: tensor<8x64xui4>, %scale: tensor<8x2xf32>) -> tensor<8x64xf32> {
  %0 = onnx_ir.DequantizeLinear %x, %scale block_size = 32 : (tensor<8x64xui4>, tensor<8x2xf32>) -> tensor<8x64xf32>
  onnx_ir.yield %0 : tensor<8x64xf32>
}

// CHECK-LABEL: @division_in_half_precision
// CHECK:       arith.divf
// CHECK-NEXT:  arith.truncf %{{.*}} : f32 to f16
// CHECK:       math.roundeven
func.func @division_in_half_precision(%x: tensor<?xf32>, %scale: tensor<f32>) -> tensor<?xui8> {
  %0 = onnx_ir.QuantizeLinear %x, %scale precision = f16 : (tensor<?xf32>, tensor<f32>) -> tensor<?xui8>
  onnx_ir.yield %0 : tensor<?xui8>
}
