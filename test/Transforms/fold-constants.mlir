// RUN: onnx-ir-opt %s --onnx-fold-constants | FileCheck %s --check-prefixes=CHECK,DEFAULT
// RUN: onnx-ir-opt %s --onnx-fold-constants=fold-cap=16 | FileCheck %s --check-prefixes=CHECK,SMALL

!u = !onnx_ir.unknown

// CHECK-LABEL: @splats_stay_splats
// CHECK-NEXT: onnx_ir.Constant dense<4.000000e+00> : tensor<1048576x1048576xf32>
// CHECK-NEXT: onnx_ir.yield
func.func @splats_stay_splats() -> !u {
  %two = onnx_ir.Constant dense<2.0> : tensor<f32>
  %huge = onnx_ir.Expand %two shape = [1048576, 1048576] : (tensor<f32>) -> !u
  %turned = onnx_ir.Transpose %huge : (!u) -> !u
  %square = onnx_ir.Mul %turned, %two : (!u, tensor<f32>) -> !u
  onnx_ir.yield %square : !u
}

// CHECK-LABEL: @growth_is_capped
// DEFAULT: onnx_ir.Constant {{.*}} : tensor<8x2xf32>
// SMALL: onnx_ir.Expand {{.*}} shape = [8, 1]
// CHECK: onnx_ir.Expand {{.*}} shape = [10000, 1]
func.func @growth_is_capped() -> (!u, !u) {
  %row = onnx_ir.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %few = onnx_ir.Expand %row shape = [8, 1] : (tensor<2xf32>) -> !u
  %many = onnx_ir.Expand %row shape = [10000, 1] : (tensor<2xf32>) -> !u
  onnx_ir.yield %few, %many : !u, !u
}

// A result may take the place of a constant that dies, but not of a shared one.
// SMALL-LABEL: @shared_weights_stay_shared
// SMALL: onnx_ir.Constant dense<[-1, -2, -3, -4]>
// SMALL-NEXT: onnx_ir.Neg
func.func @shared_weights_stay_shared() -> (!u, !u, !u) {
  %own = onnx_ir.Constant dense<[1, 2, 3, 4]> : tensor<4xi64>
  %shared = onnx_ir.Constant dense<[5, 6, 7, 8]> : tensor<4xi64>
  %a = onnx_ir.Neg %own : (tensor<4xi64>) -> !u
  %b = onnx_ir.Neg %shared : (tensor<4xi64>) -> !u
  onnx_ir.yield %a, %b, %shared : !u, !u, tensor<4xi64>
}

// CHECK-LABEL: @static_sizes
// CHECK-NEXT: onnx_ir.Constant dense<3> : tensor<1xi64>
// CHECK-NEXT: onnx_ir.yield
func.func @static_sizes(%x: tensor<?x3xf32>) -> !u {
  %shape = onnx_ir.Shape %x : (tensor<?x3xf32>) -> !u
  %width = onnx_ir.Slice %shape starts = [1] ends = [2] : (!u) -> !u
  onnx_ir.yield %width : !u
}

// CHECK-LABEL: @quantised_weights_stay_quantised
// CHECK: onnx_ir.DequantizeLinear
func.func @quantised_weights_stay_quantised() -> !u {
  %w = onnx_ir.Constant dense<[1, 2]> : tensor<2xi8>
  %scale = onnx_ir.Constant dense<0.5> : tensor<f32>
  %real = onnx_ir.DequantizeLinear %w, %scale : (tensor<2xi8>, tensor<f32>) -> !u
  onnx_ir.yield %real : !u
}
