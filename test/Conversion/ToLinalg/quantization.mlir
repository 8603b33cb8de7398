// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt | FileCheck %s

// CHECK-LABEL: @whole_blocks_are_an_axis
// CHECK:       arith.uitofp
// CHECK:       ins(%{{.*}} : tensor<8x2x32xf32>, tensor<8x2x1xf32>)
// CHECK:       arith.mulf
// CHECK:       tensor.collapse_shape
func.func @whole_blocks_are_an_axis(%x: tensor<8x64xui4>, %scale: tensor<8x2xf32>) -> tensor<8x64xf32> {
  %0 = onnx_ir.DequantizeLinear %x, %scale block_size = 32 : (tensor<8x64xui4>, tensor<8x2xf32>) -> tensor<8x64xf32>
  onnx_ir.yield %0 : tensor<8x64xf32>
}

// CHECK-LABEL: @division_in_half_precision
// CHECK:       arith.divf
// CHECK:       arith.truncf %{{.*}} : f32 to f16
// CHECK:       math.roundeven
func.func @division_in_half_precision(%x: tensor<?xf32>, %scale: tensor<f32>) -> tensor<?xui8> {
  %0 = onnx_ir.QuantizeLinear %x, %scale precision = f16 : (tensor<?xf32>, tensor<f32>) -> tensor<?xui8>
  onnx_ir.yield %0 : tensor<?xui8>
}

// IREE keeps a weight in bytes only if one kernel widens and scales it.
// CHECK-LABEL: @one_kernel_for_a_weight
// CHECK:       linalg.generic {{.*}} ins(%{{.*}} : tensor<3xi8>,
// CHECK-NEXT:  ^bb0
// CHECK-NEXT:  arith.sitofp
// CHECK-NEXT:  arith.subf
// CHECK-NEXT:  arith.mulf
func.func @one_kernel_for_a_weight() -> tensor<3xf32> {
  %codes = onnx_ir.Constant dense<[1, -2, 3]> : tensor<3xi8>
  %scale = onnx_ir.Constant dense<0.5> : tensor<f32>
  %zero = onnx_ir.Constant dense<5> : tensor<i8>
  %0 = onnx_ir.DequantizeLinear %codes, %scale, %zero : (tensor<3xi8>, tensor<f32>, tensor<i8>) -> tensor<3xf32>
  onnx_ir.yield %0 : tensor<3xf32>
}

// The pads stand for the zero point, so that is subtracted first.
// CHECK-LABEL: @integer_convolution
// CHECK:       arith.extui %{{.*}} : i8 to i16
// CHECK:       arith.subi %{{.*}} : i16
// CHECK:       tensor.pad
// CHECK:       linalg.contract {{.*}} : tensor<1x4x3x8xi16>, tensor<1x8x3xi8>) outs(%{{.*}} : tensor<1x4x3x1x3xi32>)
func.func @integer_convolution(%x: tensor<1x2x4x4xui8>, %w: tensor<3x2x2x2xi8>, %zero: tensor<ui8>) -> tensor<1x3x4x3xi32> {
  %0 = onnx_ir.ConvInteger %x, %w, %zero pads = [1, 0, 0, 0]
      : (tensor<1x2x4x4xui8>, tensor<3x2x2x2xi8>, tensor<ui8>) -> tensor<1x3x4x3xi32>
  onnx_ir.yield %0 : tensor<1x3x4x3xi32>
}

// CHECK-LABEL: @zero_points_of_rows_and_columns
// CHECK:       ins(%{{.*}} : tensor<2x3xi8>, tensor<2x1xi8>) outs(%{{.*}} : tensor<2x3xi16>)
// CHECK:       ins(%{{.*}} : tensor<3x4xi8>, tensor<4xi8>) outs(%{{.*}} : tensor<3x4xi16>)
// CHECK:       linalg.matmul {{.*}} : tensor<2x3xi16>, tensor<3x4xi16>) outs(%{{.*}} : tensor<2x4xi32>)
func.func @zero_points_of_rows_and_columns(%a: tensor<2x3xui8>, %b: tensor<3x4xi8>, %rows: tensor<2xui8>, %columns: tensor<4xi8>)
    -> tensor<2x4xi32> {
  %0 = onnx_ir.MatMulInteger %a, %b, %rows, %columns
      : (tensor<2x3xui8>, tensor<3x4xi8>, tensor<2xui8>, tensor<4xi8>) -> tensor<2x4xi32>
  onnx_ir.yield %0 : tensor<2x4xi32>
}
