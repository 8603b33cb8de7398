// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --verify-roundtrip --onnx-lift-constants | FileCheck %s

!any = !onnx_ir.unknown
!q = tensor<?x4x5x16xf16, #onnx_ir.dims<b>>
!k = tensor<?x2x7x16xf16, #onnx_ir.dims<b>>

// CHECK-LABEL: @modifiers(
func.func @modifiers(%q: !q, %k: !k) -> (!any, !any) {
  // CHECK: scale = 2.500000e-01 softmax_precision = f32 : {{.*}} -> tensor<?x4x5x16xf16, #onnx_ir.dims<b>>{{( loc.*)?$}}
  %0 = onnx_ir.FlexAttention %q, %k, %k : (!q, !k, !k) -> !any
  // CHECK: #onnx_ir.dims<b>> prob_mod(%{{.+}}: tensor<?x4x5x7xf32, #onnx_ir.dims<b>>
  // CHECK-NEXT: onnx_ir.Softmax {{.*}} axis = 3
  %1 = onnx_ir.FlexAttention %q, %k, %k : (!q, !k, !k) -> !any prob_mod(%p: !any) {
    %sharper = onnx_ir.Softmax %p : (!any) -> !any
    onnx_ir.yield %sharper : !any
  }
  onnx_ir.yield %0, %1 : !any, !any
}

// -----

!x = tensor<1x2x3x4xf32>
func.func @no_argument(%x: !x) {
  // expected-error @+1 {{FlexAttention: score_mod must take and yield one value}}
  %0 = onnx_ir.FlexAttention %x, %x, %x : (!x, !x, !x) -> !x score_mod {
    onnx_ir.yield %x : !x
  }
  onnx_ir.yield
}

// -----

!x = tensor<1x2x3x4xf32>
func.func @other_shape(%x: !x) {
  // expected-error @+1 {{a modifier must yield tensor<1x2x3x3xf32>, but yields tensor<1x2x3x4xf32>}}
  %0 = onnx_ir.FlexAttention %x, %x, %x : (!x, !x, !x) -> !x score_mod(%scores: !onnx_ir.unknown) {
    onnx_ir.yield %x : !x
  }
  onnx_ir.yield
}
