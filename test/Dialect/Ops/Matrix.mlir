// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --verify-roundtrip --onnx-infer-shapes | FileCheck %s
// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-pipeline | FileCheck %s --check-prefix=FINAL

// CHECK-LABEL: @eye_like
// CHECK: onnx_ir.EyeLike %{{.*}} : ({{.*}}) -> tensor<?x3xi32, #onnx_ir.dims<n>>
// CHECK: onnx_ir.EyeLike %{{.*}} k = -1 dtype = f16 : ({{.*}}) -> tensor<?x3xf16, #onnx_ir.dims<n>>
// CHECK: onnx_ir.EyeLike %{{.*}} : (tensor<*xf32>) -> tensor<?x?xf32, #onnx_ir.dims<u0, u1>>
// FINAL-LABEL: @eye_like
// FINAL: onnx_ir.EyeLike %{{[^ ]*}} dtype = i32 :
func.func @eye_like(%x: tensor<?x3xi32, #onnx_ir.dims<n>>, %any: tensor<*xf32>)
    -> (!onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown) {
  %a = onnx_ir.EyeLike %x k = 0 : (tensor<?x3xi32, #onnx_ir.dims<n>>) -> !onnx_ir.unknown
  %b = onnx_ir.EyeLike %x dtype = f16 k = -1 : (tensor<?x3xi32, #onnx_ir.dims<n>>) -> !onnx_ir.unknown
  %c = onnx_ir.EyeLike %any : (tensor<*xf32>) -> !onnx_ir.unknown
  onnx_ir.yield %a, %b, %c : !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown
}

// -----

// CHECK-LABEL: @trilu
// CHECK: onnx_ir.Trilu %{{.*}} k = %{{.*}} upper = false : ({{.*}}) -> tensor<2x3x4xf32>
// FINAL-LABEL: @trilu
// FINAL-NEXT: onnx_ir.Trilu %{{[^ ]*}} k = 2 upper = false : (tensor<2x3x4xf32>)
// FINAL-NEXT: onnx_ir.Trilu %{{[^ ]*}} k = 0 : (tensor<2x3x4xf32>)
func.func @trilu(%x: tensor<2x3x4xf32>) -> !onnx_ir.unknown {
  %k = onnx_ir.Constant dense<2> : tensor<1xi64>
  %a = onnx_ir.Trilu %x k = %k upper = false : (tensor<2x3x4xf32>, tensor<1xi64>) -> !onnx_ir.unknown
  %b = onnx_ir.Trilu %a : (!onnx_ir.unknown) -> !onnx_ir.unknown
  onnx_ir.yield %b : !onnx_ir.unknown
}

// -----

// FINAL-LABEL: @fold
// FINAL-NEXT{LITERAL}: dense<[[0, 1, 0], [0, 0, 1]]> : tensor<2x3xi32>
// FINAL-NEXT{LITERAL}: dense<[[1, 2, 0], [4, 5, 6]]> : tensor<2x3xi32>
// FINAL-NEXT: onnx_ir.yield
func.func @fold() -> (!onnx_ir.unknown, !onnx_ir.unknown) {
  %x = onnx_ir.Constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %eye = onnx_ir.EyeLike %x k = 1 : (tensor<2x3xi32>) -> !onnx_ir.unknown
  %lower = onnx_ir.Trilu %x k = 1 upper = false : (tensor<2x3xi32>) -> !onnx_ir.unknown
  onnx_ir.yield %eye, %lower : !onnx_ir.unknown, !onnx_ir.unknown
}

// -----

func.func @eye_like_of_vector(%x: tensor<3xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{EyeLike: 'x' (3) must have rank 2}}
  %a = onnx_ir.EyeLike %x : (tensor<3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @trilu_of_vector(%x: tensor<3xf32>) {
  // expected-error @+1 {{Trilu: operand 0 (3) must have rank 2 or more}}
  %a = onnx_ir.Trilu %x : (tensor<3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
