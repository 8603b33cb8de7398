// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-lift-constants | FileCheck %s --check-prefix=LIFT

!any = !onnx_ir.unknown

// CHECK-LABEL: @cache(
// LIFT-LABEL: @cache(
func.func @cache(
    %q: tensor<?x8x?x16xf32, #onnx_ir.dims<b, s>>,
    %k: tensor<?x2x?x16xf32, #onnx_ir.dims<b, s>>,
    %v: tensor<?x2x?x32xf16, #onnx_ir.dims<b, s>>,
    %mask: tensor<?x?xi1, #onnx_ir.dims<s, covered>>,
    %pk: tensor<?x2x?x16xf32, #onnx_ir.dims<b, past>>,
    %pv: tensor<?x2x?x32xf16, #onnx_ir.dims<b, past>>) -> (!any) {
  // CHECK: onnx_ir.Attention {{.*}} -> (tensor<?x8x?x32xf32, #onnx_ir.dims<b, s>>, tensor<?x2x?x16xf32, #onnx_ir.dims<b, past + s>>, tensor<?x2x?x32xf16, #onnx_ir.dims<b, past + s>>, tensor<?x8x?x?xf32, #onnx_ir.dims<b, s, past + s>>)
  // LIFT: onnx_ir.Attention {{.*}}scale = 2.500000e-01 softmax_precision = f32 qk_matmul_output_mode = softmax :
  %0:4 = onnx_ir.Attention %q, %k, %v, %mask, %pk, %pv qk_matmul_output_mode = softmax : (tensor<?x8x?x16xf32, #onnx_ir.dims<b, s>>, tensor<?x2x?x16xf32, #onnx_ir.dims<b, s>>, tensor<?x2x?x32xf16, #onnx_ir.dims<b, s>>, tensor<?x?xi1, #onnx_ir.dims<s, covered>>, tensor<?x2x?x16xf32, #onnx_ir.dims<b, past>>, tensor<?x2x?x32xf16, #onnx_ir.dims<b, past>>) -> (!any, !any, !any, !any)
  onnx_ir.yield %0#0 : !any
}

// CHECK-LABEL: @joined_heads(
// LIFT-LABEL: @joined_heads(
func.func @joined_heads(
    %q: tensor<?x?x16xf32, #onnx_ir.dims<b, s>>,
    %k: tensor<?x?x8xf32, #onnx_ir.dims<b, t>>,
    %v: tensor<?x?x6xf32, #onnx_ir.dims<b, t>>,
    %short: tensor<1x1x1x2xf32>,
    %counts: tensor<?xi64, #onnx_ir.dims<b>>,
    %any: tensor<*xf32>) -> (!any, !any, !any) {
  // CHECK: onnx_ir.Attention {{.*}} -> (tensor<?x?x12xf32, #onnx_ir.dims<b, s>>, none, tensor<?x2x?x3xf32, #onnx_ir.dims<b, t>>)
  // LIFT: onnx_ir.Attention {{.*}}scale = 5.000000e-01 softmax_precision = f32 :
  %0:2 = onnx_ir.Attention %q, %k, %v q_num_heads = 4 kv_num_heads = 2 : (tensor<?x?x16xf32, #onnx_ir.dims<b, s>>, tensor<?x?x8xf32, #onnx_ir.dims<b, t>>, tensor<?x?x6xf32, #onnx_ir.dims<b, t>>) -> (!any, none, !any)
  // CHECK: onnx_ir.Attention {{.*}} -> tensor<?x?x12xf32, #onnx_ir.dims<b, s>>
  %1 = onnx_ir.Attention %q, %k, %v, %short, none, none, %counts q_num_heads = 4 kv_num_heads = 2 : (tensor<?x?x16xf32, #onnx_ir.dims<b, s>>, tensor<?x?x8xf32, #onnx_ir.dims<b, t>>, tensor<?x?x6xf32, #onnx_ir.dims<b, t>>, tensor<1x1x1x2xf32>, tensor<?xi64, #onnx_ir.dims<b>>) -> !any
  // CHECK: onnx_ir.Attention {{.*}} -> tensor<*xf32>
  %2 = onnx_ir.Attention %any, %any, %any : (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) -> !any
  onnx_ir.yield %0#0, %1, %2 : !any, !any, !any
}

// CHECK-LABEL: @linear(
// LIFT-LABEL: @linear(
func.func @linear(
    %q: tensor<?x?x64xf16, #onnx_ir.dims<b, t>>,
    %k: tensor<?x?x32xf16, #onnx_ir.dims<b, t>>,
    %v: tensor<?x?x12xf16, #onnx_ir.dims<b, t>>,
    %state: tensor<?x2x16x6xf32, #onnx_ir.dims<b>>,
    %gate: tensor<?x?x2xf16, #onnx_ir.dims<b, t>>) -> (!any, !any) {
  // CHECK: onnx_ir.LinearAttention {{.*}} -> (tensor<?x?x24xf16, #onnx_ir.dims<b, t>>, tensor<?x2x16x6xf32, #onnx_ir.dims<b>>)
  // LIFT: onnx_ir.LinearAttention {{.*}}scale = 2.500000e-01 :
  %0:2 = onnx_ir.LinearAttention %q, %k, %v, %state, %gate, %gate q_num_heads = 4 kv_num_heads = 2 : (tensor<?x?x64xf16, #onnx_ir.dims<b, t>>, tensor<?x?x32xf16, #onnx_ir.dims<b, t>>, tensor<?x?x12xf16, #onnx_ir.dims<b, t>>, tensor<?x2x16x6xf32, #onnx_ir.dims<b>>, tensor<?x?x2xf16, #onnx_ir.dims<b, t>>, tensor<?x?x2xf16, #onnx_ir.dims<b, t>>) -> (!any, !any)
  // CHECK: onnx_ir.LinearAttention {{.*}} -> (tensor<?x?x12xf16, #onnx_ir.dims<b, t>>, tensor<?x4x16x3xf16, #onnx_ir.dims<b>>, tensor<?x?x4x16x3xf16, #onnx_ir.dims<b, t>>)
  %1:3 = onnx_ir.LinearAttention %k, %k, %v q_num_heads = 2 kv_num_heads = 2 v_num_heads = 4 update_rule = linear : (tensor<?x?x32xf16, #onnx_ir.dims<b, t>>, tensor<?x?x32xf16, #onnx_ir.dims<b, t>>, tensor<?x?x12xf16, #onnx_ir.dims<b, t>>) -> (!any, !any, !any)
  onnx_ir.yield %0#0, %1#0 : !any, !any
}

// CHECK-LABEL: @rotary(
// LIFT-LABEL: @rotary(
func.func @rotary(
    %x: tensor<?x4x?x8xf32, #onnx_ir.dims<b, s>>,
    %joined: tensor<?x?x32xf32, #onnx_ir.dims<b, s>>,
    %table: tensor<50x4xf32>,
    %ids: tensor<1x?xi64, #onnx_ir.dims<s>>,
    %angles: tensor<?x?x2xf32, #onnx_ir.dims<b, s>>) -> (!any, !any) {
  // CHECK: onnx_ir.RotaryEmbedding {{.*}} -> tensor<?x4x?x8xf32, #onnx_ir.dims<b, s>>
  // LIFT: onnx_ir.RotaryEmbedding {{.*}}num_heads = 4 rotary_embedding_dim = 8 :
  %0 = onnx_ir.RotaryEmbedding %x, %table, %table, %ids : (tensor<?x4x?x8xf32, #onnx_ir.dims<b, s>>, tensor<50x4xf32>, tensor<50x4xf32>, tensor<1x?xi64, #onnx_ir.dims<s>>) -> !any
  // CHECK: onnx_ir.RotaryEmbedding {{.*}} -> tensor<?x?x32xf32, #onnx_ir.dims<b, s>>
  // LIFT: onnx_ir.RotaryEmbedding {{.*}}rotary_embedding_dim = 4 :
  %1 = onnx_ir.RotaryEmbedding %joined, %angles, %angles num_heads = 4 rotary_embedding_dim = 4 : (tensor<?x?x32xf32, #onnx_ir.dims<b, s>>, tensor<?x?x2xf32, #onnx_ir.dims<b, s>>, tensor<?x?x2xf32, #onnx_ir.dims<b, s>>) -> !any
  onnx_ir.yield %0, %1 : !any, !any
}
